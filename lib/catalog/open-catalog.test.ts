import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { parseQuery } from "@/lib/query/parse-query";
import { resolveQuery } from "@/lib/query/resolve-query";
import { filesHolding } from "@/testing/files-holding";
import { scratchFolder } from "@/testing/scratch";
import { rowOf } from "./catalog-entry";
import { catalogPath, snapshotFolder } from "./catalog-file";
import { CatalogLost, openCatalogWriter } from "./catalog-writer";
import { sessionAmounts } from "./changes/session-amounts";
import { incidentCounts } from "./insights/incident-counts";
import { latestKeys } from "./insights/latest-saves";
import { countSessions, matchingSessions } from "./matching-sessions";
import { openCatalog } from "./open-catalog";
import { readSessionPage } from "./session-page";

const opened = [];
const keep = (store) => opened.push(store) && store;
afterEach(() => Promise.all(opened.splice(0).map((store) => store.close())));

const newConfig = () => ({
  dataDir: join(scratchFolder(), "it's here"),
  sourceAddress: { kind: "files", path: "/x" },
  stallMinutes: 30,
});
const entry = (key, summary = {}, text = "hello") =>
  rowOf({
    key,
    ref: `ref\0${key}`,
    stamp: "1",
    text: { customer: text, assistant: "", tool: "", other: "" },
    occurrences: [{ incident: "overload", kind: "error", count: 1 }],
    activity: [],
    prompts: [],
    summary: { id: key, saveOn: 1000, moves: [], visitedSteps: [], incidents: ["overload"], ...summary },
  });
const many = (count) => Array.from({ length: count }, (_, index) => entry(`k${index}`));
const filterOf = (catalog, q) =>
  catalog.compile(resolveQuery(parseQuery(q), catalog.fields, { now: 0, timeZone: "UTC" }), 0);
const count = async (catalog, q = "") => {
  await catalog.refresh();
  return countSessions(catalog, await filterOf(catalog, q));
};

async function openBoth(config = newConfig()) {
  return { config, catalog: keep(await openCatalog(config)), writer: keep(openCatalogWriter(config)) };
}

test("follows inserts, updates, deletes and documents that stop being sessions", async () => {
  const { catalog, writer } = await openBoth();
  writer.write({ sessions: many(4) });
  expect(await count(catalog, "hello")).toBe(4);
  writer.write({
    sessions: [entry("k0", {}, "first"), entry("k0", { flow: "F" }, "goodbye")],
    deletes: ["k1"],
    skipped: [{ key: "k2", ref: "r", stamp: "2", reason: "Not JSON", location: "line 3" }],
    meta: { done: true },
  });
  const progress = await catalog.progress();
  expect([progress.indexed, progress.skipped, progress.meta("done")]).toEqual([2, 1, true]);
  expect(await Promise.all(["hello", "first", "goodbye flow:F"].map((q) => count(catalog, q)))).toEqual([1, 0, 1]);
  expect(await incidentCounts(catalog, await filterOf(catalog, ""))).toMatchObject([{ sessions: 2 }]);
  expect([await catalog.locate("k0"), await catalog.locate("k2")]).toEqual(["ref\0k0", null]);
  expect(await catalog.listSkipped("", 9)).toEqual([{ key: "k2", ref: "r", reason: "Not JSON", location: "line 3" }]);
  expect(writer.listKeys("k0", 9)).toEqual(["k2", "k3"]);
});

test("the newest matches are the list's first rows, also when few or none of them are among the latest saves", async () => {
  const { catalog, writer } = await openBoth();
  const flowOf = (at) => (at < 5 ? "Old" : at % 2400 === 10 ? "Rare" : "Busy");
  const saved = (at) => entry(`k${at}`, { flow: flowOf(at), saveOn: at === 2 ? null : Math.floor(at / 2) });
  writer.write({ sessions: Array.from({ length: 2500 }, (_, at) => saved(at)) });
  const newest = async (q) => {
    await catalog.refresh();
    return latestKeys(catalog, await filterOf(catalog, q), 3);
  };
  expect(await newest("flow:Busy")).toEqual(["k2498", "k2499", "k2496"]);
  expect(await newest("flow:Old")).toEqual(["k4", "k3", "k0"]);
  expect(await newest("flow:Rare")).toEqual(["k2410", "k10"]);

  writer.write({ deletes: ["k2498"], sessions: [entry("k7", { flow: "Busy", saveOn: 9000 })] });
  expect(await newest("flow:Busy")).toEqual(["k7", "k2499", "k2496"]);
});

test.each(["-saved", "saved", "-tokens", "flow"])(
  "paging by %s through 550 ties repeats no row and skips no unchanged one",
  async (sort) => {
    const { catalog, writer } = await openBoth();
    writer.write({ sessions: many(550) });
    await catalog.refresh();
    const seen = [];
    let cursor;
    do {
      const page = await readSessionPage(catalog, await filterOf(catalog, ""), { sort, limit: 100, cursor });
      seen.push(...page.rows.map(({ key }) => key));
      cursor = page.nextCursor;
      const saved = [entry(page.rows[0].key, { saveOn: 2000 }), entry(page.rows[1].key, { saveOn: 500 })];
      writer.write({ sessions: [...many(550).filter(({ key }) => !seen.includes(key)), ...saved] });
      await catalog.refresh();
    } while (cursor);
    expect([seen.length, new Set(seen).size]).toEqual([550, 550]);
  },
);

test("a list matches whole names only, whatever characters they hold", async () => {
  const { catalog, writer } = await openBoth();
  const names = ["a", "ab", ",", "a,", 'x"a', '"a"', "b\na", "it's", "$q0", "a\\", "é\0"];
  const lists = [...names.map((name) => [name]), ["first,", ",last"], []];
  writer.write({ sessions: lists.map((models, index) => entry(`k${index}`, { models })) });
  await catalog.refresh();
  const field = catalog.fields.find(({ name }) => name === "model");
  for (const value of names) {
    const filter = await catalog.compile({ kind: "equals", field, value }, 0);
    const { rows } = await readSessionPage(catalog, filter, { sort: "saved", limit: 9 });
    expect(rows.map(({ models }) => models)).toEqual([[value]]);
  }
  const queries = ["is:mixed", "model:none", "model:*last", "-model:a*"];
  expect(await Promise.all(queries.map((q) => count(catalog, q)))).toEqual([1, 1, 1, 9]);
});

test("a costly query lets others in while it is matched, and the next one sees later saves", async () => {
  const { catalog, writer } = await openBoth();
  writer.write({ sessions: [entry("k1", { totalTokens: 5 }), entry("k2", { totalTokens: 500, id: null })] });
  expect(await count(catalog, "id:none")).toBe(1);
  const q = Array.from({ length: 50 }, (_, at) => `tokens:${at}`).join(" OR ");
  // Every step now seems long enough to pause after.
  let clock = performance.now();
  const slowed = vi.spyOn(performance, "now").mockImplementation(() => (clock += 10));
  let [isMatched, others] = [false, 0];
  const matching = count(catalog, q).finally(() => (isMatched = true));
  for (; !isMatched; others++) await catalog.scan(() => {});
  slowed.mockRestore();
  expect(await matching).toBe(1);
  expect(others).toBeGreaterThan(50);

  writer.write({ deletes: ["k1"], sessions: [entry("k2", { totalTokens: 7 }), entry("k3", { totalTokens: 8 })] });
  expect(await count(catalog, q)).toBe(2);
});

test("rows that a query found are never taken for those of a later catalog", async () => {
  const { config, catalog, writer } = await openBoth();
  writer.write({ sessions: [entry("wanted", { flow: "Own" }, "zebra")] });
  await catalog.refresh();
  const [byFlow, ...byRows] = await Promise.all(
    ["flow:Own", "zebra", "-hello", "key:want*"].map((q) => filterOf(catalog, q)),
  );
  rmSync(catalogPath(config));
  expect(() => writer.meta("token")).toThrow(CatalogLost);
  writer.write({ sessions: [entry("other"), entry("wanted", { flow: "Own" }, "zebra")] });
  await catalog.refresh();

  const keysOf = async (filter) => (await matchingSessions(catalog, filter).next()).value.map(({ key }) => key);
  expect(await keysOf(byFlow)).toEqual(["wanted"]);
  for (const filter of byRows) await expect(keysOf(filter)).rejects.toThrow("began to rebuild");
  expect(await keysOf(await filterOf(catalog, "key:want*"))).toEqual(["wanted"]);
});

test("starts over when it was made by other code", async () => {
  const { config, writer } = await openBoth();
  writer.write({ sessions: many(3) });
  vi.stubEnv("CATALOG_CODE_DIGEST", "the next release");
  const upgraded = await openBoth(config).finally(() => vi.unstubAllEnvs());
  expect(upgraded.writer.listKeys("", 9)).toEqual([]);
});

test("starts over when the file is deleted, damaged or made from other settings", async () => {
  const { config, catalog, writer } = await openBoth();
  writer.write({ sessions: many(3), meta: { token: "t" } });
  expect(await count(catalog)).toBe(3);
  rmSync(catalogPath(config));
  expect(await count(catalog)).toBe(0);
  expect(() => writer.meta("token")).toThrow(CatalogLost);
  writer.write({ sessions: many(2), meta: { token: "t" } });
  expect(await count(catalog, "hello")).toBe(2);
  expect(keep(openCatalogWriter(config)).meta("token")).toBe("t");

  const other = await openBoth({ ...config, contextFields: "tenant" });
  expect([await count(other.catalog), other.writer.meta("token")]).toEqual([0, null]);

  const damaged = { ...newConfig(), dataDir: scratchFolder() };
  writeFileSync(catalogPath(damaged), "not a database ".repeat(999));
  keep(openCatalogWriter(damaged)).write({ sessions: many(1) });
  expect(await count(keep(await openCatalog(damaged)))).toBe(1);
});

test("follows an indexer that restarted after the prices were edited", async () => {
  const prices = join(scratchFolder(), "prices.json");
  writeFileSync(prices, "{}");
  const { config, catalog, writer } = await openBoth({ ...newConfig(), prices });
  writer.write({ sessions: many(3) });
  writeFileSync(prices, '{"edited": {}}');
  expect(await count(catalog)).toBe(3);
  keep(openCatalogWriter(config)).write({ sessions: many(1) });
  expect(await count(catalog)).toBe(1);
});

test("a restart from a snapshot, sound or damaged, gives what the catalog holds now", async () => {
  const config = newConfig();
  const writer = keep(openCatalogWriter(config));
  writer.write({ sessions: many(10_500) });
  const restart = async () => {
    const catalog = await openCatalog(config);
    const counts = [await count(catalog), await count(catalog, "flow:F"), await count(catalog, "hello")];
    const keys = new Set();
    for await (const batch of matchingSessions(catalog, await filterOf(catalog, ""), 3000))
      for (const { key } of batch) keys.add(key);
    await catalog.close();
    return [...counts, keys.size];
  };
  expect(await restart()).toEqual([10_500, 0, 10_500, 10_500]);
  writer.write({ deletes: ["k1", "k2"], sessions: [entry("k3", { flow: "F" }, "changed"), entry("new")] });
  expect(await restart()).toEqual([10_499, 1, 10_498, 10_499]);

  const folder = snapshotFolder(catalogPath(config));
  const column = join(folder, readdirSync(folder)[0], "flow");
  writeFileSync(column, readFileSync(column).fill(1, 100, 200));
  expect(await restart()).toEqual([10_499, 1, 10_498, 10_499]);
  expect(existsSync(folder)).toBe(true);
  writer.purge();
  expect(existsSync(folder)).toBe(false);
});

test("marks are not taken from a snapshot, and are found under an alias", async () => {
  const config = newConfig();
  const findings = { findings: ["refusal"] };
  const sessions = [...many(10_000), entry("own", findings), { ...entry("copy", findings), aliases: ["earlier"] }];
  keep(openCatalogWriter(config)).write({ sessions });
  const marks = { labels: ["rude"], wrongFindings: ["refusal"] };
  const counts = async (catalog) => [await count(catalog, "label:rude"), await count(catalog, "finding:refusal")];

  const first = await openCatalog(config);
  await first.refresh();
  await first.setMarks(new Map(["own", "earlier"].map((key) => [key, marks])), true);
  expect(await counts(first)).toEqual([2, 0]);
  await first.close();
  expect(existsSync(snapshotFolder(catalogPath(config)))).toBe(true);

  const second = keep(await openCatalog(config));
  await second.setMarks(new Map([["own", marks]]), true);
  expect([...(await counts(second)), await count(second)]).toEqual([1, 1, 10_002]);
});

test("a purge leaves no trace of a deleted session on disk", async () => {
  const { config, catalog, writer } = await openBoth();
  writer.write({ sessions: [...many(50), entry("gone", { id: "zanzibarid" }, "quintanilla")] });
  await catalog.refresh();
  const traces = () =>
    readdirSync(config.dataDir)
      .map((name) => join(config.dataDir, name))
      .filter((path) => statSync(path).isFile())
      .flatMap((path) => readFileSync(path, "latin1").match(/zanzibarid|quintanilla/g) ?? []);
  writer.write({ deletes: ["gone"] });
  expect(new Set(traces()).size).toBe(2);
  writer.purge();
  expect(traces()).toEqual([]);
  expect(await count(catalog, "hello")).toBe(50);
});

test("a snapshot holds nothing of a session that was deleted, nor any label", async () => {
  const config = newConfig();
  const writer = keep(openCatalogWriter(config));
  const gone = entry("gone", { id: "zanzibar-id", flow: "zanzibar-flow", context: { tenant: "zanzibar-tenant" } });
  gone.occurrences = [{ incident: "odd", kind: "error", template: "zanzibar-message" }];
  writer.write({ sessions: [gone, ...many(10_000)] });
  const catalog = await openCatalog(config);
  await catalog.setMarks(new Map([["k1", { labels: ["zanzibar-label"], wrongFindings: [] }]]), true);
  writer.write({ deletes: ["gone"] });
  expect(await count(catalog)).toBe(10_000);
  await catalog.close();
  const folder = snapshotFolder(catalogPath(config));
  expect(filesHolding(folder, "k9999")).not.toEqual([]);
  expect(filesHolding(folder, "zanzibar")).toEqual([]);
});

test("no snapshot is made of a session that was purged before the mirror noticed", async () => {
  const config = newConfig();
  const writer = keep(openCatalogWriter(config));
  writer.write({ sessions: [entry("gone", { id: "zanzibar-id" }), ...many(10_000)] });
  const catalog = await openCatalog(config);
  await catalog.refresh();
  writer.write({ deletes: ["gone"] });
  writer.purge();
  await catalog.close();
  expect(filesHolding(config.dataDir, "zanzibar")).toEqual([]);
});

test("a negative token count is left out of a change's amounts", async () => {
  const { catalog, writer } = await openBoth();
  writer.write({ sessions: [-5, 0, null, 7].map((totalTokens, at) => entry(`k${at}`, { totalTokens, costHigh: 2 })) });
  await catalog.refresh();
  const amounts = async (of) => sessionAmounts(catalog, await filterOf(catalog, ""), of);
  expect([await amounts("tokens"), await amounts("cost")]).toEqual([[7], [2]]);
});
