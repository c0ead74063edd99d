import { renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { catalogPath } from "@/lib/catalog/catalog-file";
import { DAY_MS, HOUR_MS } from "@/lib/durations";
import { systemActor } from "@/lib/services/access/system-actors";
import { restoreWorkspace } from "@/lib/services/backup/restore-workspace";
import { writeBackupFile } from "@/lib/workspace/backup-file";
import { scratchFolder, scratchSource } from "@/testing/scratch";
import { sessionWith, toolExchange } from "@/testing/session-with";
import { startApi } from "@/testing/start-api";
import { waitFor } from "@/testing/wait-for";
import { assessIncidents } from "./assess-incidents";
import { INCIDENT_STATES, NOTES, TRIAGE } from "./incident-records";

const KEY = "rate-limit-openai";
const PATH = `/incidents/${KEY}`;
const TEXT = "LLM call failed. Reason:error. Error:429 Rate limit reached for org-Zanzibar";
const iso = (time) => new Date(time).toISOString();
const ago = (milliseconds) => Date.now() - milliseconds;

const healthy = (id, at, name = "TripFlow") =>
  sessionWith({ id, runStatus: "completed", createdOn: iso(at), saveOn: iso(at), flow: { name } });
const failed = (id, at, savedAt = at) => ({
  ...healthy(id, savedAt),
  runStatus: "aborted",
  error: [{ timestamp: iso(at), level: "error", message: TEXT }],
});
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

async function start(first) {
  const documents = [healthy("always", ago(DAY_MS)), ...first];
  const source = scratchSource(documents);
  const api = await startApi({ source });
  onTestFinished(() => api.stop());
  const settle = (now?: number) => waitFor("a whole round", () => assessIncidents(api.runtime, undefined, now));
  await settle();
  return {
    ...api,
    settle,
    read: async () => (await api.operator.get(PATH)).body,
    transitions: async () => (await api.viewer.get(PATH)).body.transitions.map(({ type, isNews }) => [type, isNews]),
    resolve: async (revision = 0) => api.operator.send("PATCH", PATH, { revision, status: "resolved" }),
    /** It waits for the catalog, and for no assessment. */
    async store(next) {
      writeFileSync(`${source}.new`, [documents[0], ...next].map((one) => JSON.stringify(one)).join("\n"));
      renameSync(`${source}.new`, source);
      await waitFor("the sessions", async () => (await api.viewer.get("/sessions")).body.total === next.length + 1);
    },
  };
}

test("a recurrence that is deleted before any assessment has seen it still reopens the incident", async () => {
  const first = failed("first", ago(DAY_MS));
  const api = await start([first]);
  await api.resolve();
  const paused = vi.spyOn(api.runtime.workspace.records, "replace").mockResolvedValue(false);
  await api.store([first, failed("again", Date.now() + 1)]);
  await api.store([first]);
  paused.mockRestore();
  await api.settle();
  expect(await api.read()).toMatchObject({ status: "open", reopened: true, sessions: 1 });
  await api.resolve(1);
  await api.settle();
  expect(await api.read()).toMatchObject({ status: "resolved" });
});

test("only an error dated after the resolution reopens an incident, and deleting it changes nothing", async () => {
  const first = failed("first", ago(3 * DAY_MS));
  const api = await start([first]);
  await api.resolve();
  const late = failed("late", ago(DAY_MS), Date.now());
  await api.store([first, late]);
  await api.settle();
  expect(await api.read()).toMatchObject({ status: "resolved", sessions: 2 });

  await api.store([first, late, failed("again", Date.now() + 1)]);
  await expect.poll(api.read).toMatchObject({ status: "open", reopened: true });
  await api.operator.post(`${PATH}/notes`, { text: "Asked for a higher limit" });
  await api.store([]);
  await api.settle();
  const emptied = { title: "Rate limit (OpenAI)", status: "open", reopened: true, sessions: 0 };
  expect(await api.read()).toMatchObject({
    ...emptied,
    catalogGap: null,
    notes: [{ text: "Asked for a higher limit" }],
  });
  expect((await api.viewer.get("/incidents")).body.items).toMatchObject([emptied]);
  expect((await api.viewer.get("/incidents?q=flow:Other")).body.items).toEqual([]);
  expect((await api.viewer.get(`${PATH}/contrasts`)).body).toEqual({ flows: [] });

  expect((await api.resolve(1)).body).toMatchObject({ status: "resolved", reopened: false });
  expect(await api.transitions()).toEqual([
    ["new", false],
    ["resolved", true],
    ["reopened", true],
    ["resolved", true],
  ]);
});

test("an outage has one rate and one start, in every list and period and on its page", async () => {
  const calm = many(600, (index) =>
    healthy(`calm-${index}`, ago(2 * HOUR_MS + index * 8 * HOUR_MS), index % 3 ? "Other" : "TripFlow"),
  );
  const api = await start(calm);
  const began = ago(HOUR_MS);
  await api.store([
    ...calm,
    ...many(50, (index) => (index % 10 < 9 ? failed : healthy)(`now-${index}`, began + index * 60_000)),
  ]);
  await expect.poll(async () => (await api.read()).rise?.since).toEqual({ count: 45, of: 50 });

  const { rise, rate, firstSeen } = await api.read();
  expect([rise.at, firstSeen, rise.flows, rate]).toEqual([began, began, ["TripFlow"], rise.since]);
  for (const path of ["/incidents", "/incidents?q=saved:>-30m"]) {
    expect((await api.viewer.get(path)).body.items).toMatchObject([{ rise, rate }]);
  }
  for (const range of ["1h", "7d", "all"]) {
    expect((await api.viewer.get(`/overview?range=${range}`)).body.attention.problems).toMatchObject([{ rise, rate }]);
  }
  await api.settle(Date.now() + 2 * DAY_MS);
  expect((await api.transitions()).slice(0, 3)).toEqual([
    ["new", false],
    ["rising", false],
    ["calmed", false],
  ]);
});

test("without a rise, the list and the page both give the share of its flows' sessions", async () => {
  const api = await start([failed("one", ago(DAY_MS)), healthy("other", ago(DAY_MS), "Other")]);
  expect((await api.read()).rate).toEqual({ count: 1, of: 2 });
  expect((await api.viewer.get("/incidents")).body.items[0].rate).toEqual({ count: 1, of: 2 });
  expect((await api.viewer.get(`${PATH}?q=saved:>-1h`)).body).toMatchObject({ sessions: 1, matching: 0 });
});

test("saving old failures again makes no rise", async () => {
  const old = (index) => ago(13 * DAY_MS - index * 5 * HOUR_MS);
  const calm = many(600, (index) => healthy(`calm-${index}`, old(index / 10)));
  const api = await start([...calm, ...many(60, (index) => failed(`old-${index}`, old(index), Date.now()))]);
  expect(await api.read()).toMatchObject({ sessions: 60, rise: null });
});

test("assessors that race store each transition once", async () => {
  const api = await start([]);
  await api.store([failed("fresh", Date.now())]);
  await Promise.all(many(8, (index) => assessIncidents(api.runtime, undefined, Date.now() + index)));
  await api.settle();
  expect(await api.transitions()).toEqual([["new", true]]);
});

test("a half-built catalog is not assessed, and a rebuild changes nothing", async () => {
  const api = await start([failed("first", ago(HOUR_MS))]);
  const stored = () => api.runtime.workspace.records.list(INCIDENT_STATES);
  const before = await stored();
  await api.stopIndexer();
  rmSync(catalogPath(api.runtime.config));
  await api.runtime.catalog.refresh();
  expect(await assessIncidents(api.runtime, undefined, Date.now() + 60 * DAY_MS)).toBe(false);
  expect((await api.read()).catalogGap).toMatch(/still indexing|not receiving/);
  api.startIndexer();
  await api.settle();
  expect(await stored()).toEqual(before);
});

async function backUp(api) {
  const [path, safetyCopy] = ["backup", "safety"].map((name) => join(scratchFolder(), name));
  await api.admin.get(`/sessions/${await api.keyOf("always")}`);
  await writeBackupFile(path, api.runtime.workspace.records.dump());
  return () => restoreWorkspace(systemActor("cli"), api.runtime, { path, safetyCopy, replace: false });
}

test("a restore does not resolve an incident that has happened again, nor repeat a transition", async () => {
  const api = await start([failed("first", ago(HOUR_MS))]);
  await api.resolve();
  const restore = await backUp(api);
  await api.store([failed("again", Date.now() + 1), healthy("other", ago(HOUR_MS))]);
  await expect.poll(api.read).toMatchObject({ reopened: true });
  const { transitions } = await api.read();
  await api.store([]);
  await restore();
  await api.settle();
  expect(await api.read()).toMatchObject({ status: "open", reopened: true, transitions });
});

test("what happened before a restore is no news after it", async () => {
  const api = await start([]);
  const restore = await backUp(api);
  const before = failed("before", Date.now());
  await restore();
  await api.store([before]);
  await api.settle();
  expect(await api.transitions()).toEqual([["new", false]]);
});

test("triage and notes stored before states were kept still open, without any session", async () => {
  const api = await start([]);
  const { records } = api.runtime.workspace;
  await records.insert(TRIAGE, KEY, {
    status: "resolved",
    owner: "Ana",
    seenThrough: 1,
    changedBy: "Ana",
    changedAt: 2,
  });
  await records.insert(NOTES, "other-3f9a1c0b77de/1", { id: "1", author: "Ana", at: 2, text: "Seen before" });
  await api.settle();
  expect(await api.read()).toMatchObject({ title: "Rate limit (OpenAI)", status: "resolved", owner: "Ana" });
  expect((await api.operator.get("/incidents/other-3f9a1c0b77de")).body.notes).toMatchObject([{ text: "Seen before" }]);
});

test("the state of an incident that nobody worked on expires", async () => {
  const api = await start([failed("first", ago(HOUR_MS))]);
  await api.store([]);
  expect(await api.read()).toMatchObject({ sessions: 0 });
  expect((await api.viewer.get("/incidents")).body.items).toEqual([]);
  // The server's own round goes by the real clock, and can write the state again.
  const statusInAMonth = () => api.settle(Date.now() + 31 * DAY_MS).then(() => api.viewer.get(PATH));
  await expect.poll(statusInAMonth).toMatchObject({ status: 404 });
});

test("an operator reads the error's own text, as an audited read of its session", async () => {
  const api = await start([failed("first", ago(HOUR_MS))]);
  expect((await api.viewer.get(`${PATH}/message`)).status).toBe(403);
  expect((await api.operator.get(`${PATH}/message`)).body.message.text).toBe(TEXT);
  const { items } = (await api.admin.get(`/audit?target=${await api.keyOf("first")}`)).body;
  expect(items).toMatchObject([{ action: "session.read" }]);
});

test("a repeated tool call names its tools, commonest first", async () => {
  const loop = (id, tool) =>
    sessionWith({ id, messages: many(3, (call) => toolExchange(tool, {}, "", `c${call}`)).flat() });
  const api = await start([loop("a", "find"), loop("b", "track"), loop("c", "track"), loop("d", "pay")]);
  expect((await api.viewer.get("/incidents/tool-loop")).body.title).toBe("Repeated tool call: track, find and 1 more");
});
