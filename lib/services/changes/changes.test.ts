import { writeFileSync } from "node:fs";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { withSearch } from "@/lib/links";
import { filesHolding } from "@/testing/files-holding";
import { promptFleet } from "@/testing/prompt-fleet";
import { scratchSource } from "@/testing/scratch";
import { startApi } from "@/testing/start-api";

const OLD = "You rent out tents. A booking holds at most 5 tents.\n\nAsk for the dates before you name a price.";
const NEW = OLD.replace("Ask for the dates", "Quietly check the weather");
const START = 120;

/** After the edit the temperature is higher too, replies are nine times slower, and half of the sessions abort. */
const documents = promptFleet({
  seed: 3,
  sessions: START + 40,
  varying: ["name", "date of the day", "json", "list", "tenant"],
  fixedText: (position) => (position < START ? OLD : NEW),
}).map((document, position) => {
  const isNew = position >= START;
  const stamp = (ms) => new Date(Date.parse(document.createdOn) + ms).toISOString();
  document.flow.memory.BookStep.messages.push(
    { type: "human", content: "I need a tent", id: `BookStep|${stamp(1000)}|1000000001` },
    { type: "ai", content: "Gladly", id: `BookStep|${stamp(1000 + (isNew ? 9 : 1) * (900 + position))}|1000000002` },
  );
  if (isNew) document.flow.model.params = { temperature: 0.9, user: "Quackenbush" };
  const error = [{ timestamp: stamp(20_000), level: "error", message: "The answer had no price" }];
  return isNew && position % 2 ? { ...document, runStatus: "aborted", error } : document;
});
const AT = documents[START].createdOn;

let api;
let prompt;
const listed = async (q = "", { viewer } = api) => (await viewer.get(withSearch("/changes", { q }))).body.items;
const countOf = async (q, { viewer } = api) => (await viewer.get(withSearch("/sessions", { q }))).body.total;

beforeAll(async () => {
  api = await startApi({ documents });
  prompt = (await listed()).find(({ kind }) => kind === "prompt");
});
afterAll(() => api.stop());

test("the edit and the new temperature are the only changes", async () => {
  expect((await listed()).sort((a, b) => a.kind.localeCompare(b.kind))).toMatchObject([
    { kind: "params", flow: "HotelFlow", step: null, at: AT, from: "temperature=0.2", to: "temperature=0.9" },
    { kind: "prompt", flow: "HotelFlow", step: "BookStep", at: AT, from: "first" },
  ]);
});

test("a query keeps the changes of its flows, within its time limits", async () => {
  const queries = ["flow:HotelFlow", "flow:Other", `saved:>=${AT} status:aborted`, `saved:<${AT}`, "saved:2026-03-28"];
  expect(await Promise.all(queries.map(async (q) => (await listed(q)).length))).toEqual([2, 0, 2, 0, 2]);
  expect((await api.viewer.get("/changes?q=tent")).status).toBe(403);
});

test("versions and parameters are query fields, for filtering and grouping", async () => {
  const queries = ["prompt:BookStep/first", `prompt:BookStep/${prompt.to}`, "params:temperature=0.9", "params:*user*"];
  expect(await Promise.all(queries.map((q) => countOf(q)))).toEqual([START, 40, 40, 0]);
  const { rows } = (await api.viewer.get("/explore?by=prompt&measures=aborted")).body;
  expect(rows.map(({ group, values }) => [group.prompt, values.aborted])).toEqual([
    [`BookStep/${prompt.to}`, 20],
    ["BookStep/first", 0],
  ]);
});

test("before against after says worse only where it is, and each figure opens its sessions", async () => {
  for (const { id } of await listed()) {
    const { verdict, effects, before, after, nearby } = (await api.viewer.get(`/changes/${id}`)).body;
    expect([verdict, before.sessions, after.sessions, nearby.length]).toEqual(["worse", START, 40, 1]);
    const worse = effects.filter((effect) => effect.verdict !== "unsure").map(({ measure }) => measure);
    expect(worse).toEqual(["aborts", "findings", "reply"]);
    expect(effects[0].after).toMatchObject({ count: 20, of: 40 });
    for (const { count, of, q } of effects.map((effect) => effect.after)) expect(await countOf(q)).toBe(count ?? of);
  }
});

test("the list compares as many of its newest changes as it is asked to, just as their own pages do", async () => {
  const compared = async (count) => (await api.viewer.get(`/changes?compare=${count}`)).body.items;
  expect((await compared(1)).map((change) => "comparison" in change)).toEqual([true, false]);
  for (const { id, comparison } of await compared(2)) {
    const { verdict, before, after, effects } = (await api.viewer.get(`/changes/${id}`)).body;
    expect(comparison).toEqual({ verdict, before, after, effects });
  }
  expect((await api.viewer.get("/changes?compare=51")).status).toBe(400);
});

test("the difference holds only fixed text, is audited, and is refused to a viewer", async () => {
  const path = `/changes/${prompt.id}/difference`;
  const { body, text } = await api.operator.get(path);
  expect(body.parts.filter(({ kind }) => kind !== "same")).toEqual([
    { kind: "removed", text: "Ask for the dates before you name a price." },
    { kind: "added", text: "Quietly check the weather before you name a price." },
  ]);
  expect(text).toContain("You are speaking with …, who can be reached at …");
  expect(text).toContain("at most 5 tents");
  expect(text).not.toMatch(/@|kestrel|lakeside|2026|orders"/);
  expect((await api.admin.get("/audit?action=change.difference")).body.items).toHaveLength(1);
  expect((await api.viewer.get(path)).status).toBe(403);
  expect((await api.viewer.get(`/changes/${prompt.id}`)).text).not.toContain("weather");
});

test("no prompt text is in the catalog or the workspace", () => {
  expect(filesHolding(api.runtime.config.dataDir, "check the weather").filter((file) => !/history/.test(file))).toEqual(
    [],
  );
});

test("an incident names the changes before it, and its sessions share them", async () => {
  const [{ key }] = (await api.viewer.get("/incidents")).body.items;
  expect((await api.viewer.get(`/incidents/${key}/changes`)).body.items).toHaveLength(2);
  const [{ contrasts }] = (await api.viewer.get(`/incidents/${key}/contrasts`)).body.flows;
  expect(contrasts.map(({ value }) => value)).toEqual(
    expect.arrayContaining([`BookStep/${prompt.to}`, "temperature=0.9"]),
  );
});

test("a labelled session keeps its version", async () => {
  const [{ key }] = (await api.viewer.get("/sessions?q=prompt:BookStep/first")).body.items;
  await api.operator.send("POST", `/sessions/${key}/labels`, { label: "odd" });
  expect(await countOf("prompt:BookStep/first")).toBe(START);
});

test("another instance that reads the sessions in another order, and bit by bit, finds the same", async () => {
  const shuffled = documents.toSorted((a, b) => a.id.localeCompare(b.id));
  const source = scratchSource(shuffled.slice(0, 30));
  const other = await startApi({ source });
  onTestFinished(other.stop);
  await countOf("prompt:BookStep/first", other);
  writeFileSync(source, shuffled.map((document) => JSON.stringify(document)).join("\n"));
  await expect.poll(() => listed("", other), { timeout: 20_000 }).toEqual(await listed());
  await expect.poll(() => countOf(`prompt:BookStep/${prompt.to}`, other)).toBe(40);
});

test("a deploy marker is added once, keeps its name from a viewer, and can be removed", async () => {
  const deploy = { name: "release 42", at: AT };
  const post = (body, who = api.operator) => who.send("POST", "/deploys", body);
  const [{ status, body }] = await Promise.all([post(deploy), post(deploy)]);
  expect([status, body]).toMatchObject([201, { kind: "deploy", flow: null, at: AT, to: "release 42" }]);
  expect((await listed("flow:HotelFlow")).filter(({ kind }) => kind === "deploy")).toMatchObject([
    { to: null, title: "The app was deployed" },
  ]);
  expect((await api.operator.get(`/changes/${body.id}`)).body).toMatchObject({ to: "release 42", verdict: "worse" });
  const refused = [post(deploy, api.viewer), post({ name: " " }), post({ name: "x", at: "2999-01-01T00:00:00Z" })];
  expect((await Promise.all(refused)).map((answer) => answer.status)).toEqual([403, 400, 400]);
  await api.operator.send("DELETE", `/deploys/${body.id}`);
  expect((await api.operator.get(`/changes/${body.id}`)).status).toBe(404);
});
