import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { catalogPath, removeCatalogFile } from "@/lib/catalog/catalog-file";
import { COMMAND_LINE } from "@/lib/services/access/system-actors";
import { backUpWorkspace } from "@/lib/services/backup/back-up-workspace";
import { restoreWorkspace } from "@/lib/services/backup/restore-workspace";
import { handMadeDocument, stamped, toolUse } from "@/testing/hand-made-session";
import { listedSessions } from "@/testing/listed-sessions";
import { scratchFolder, scratchSource } from "@/testing/scratch";
import { startApi } from "@/testing/start-api";
import { startMongod } from "@/testing/start-mongod";

const TALK = [stamped("human", "Hello", 0), stamped("ai", "How can I help?", 1), stamped("human", "A room", 2)];
const session = (id, fields = {}) => handMadeDocument({ id, runStatus: "completed", messages: TALK, ...fields });
const looping = (id) =>
  session(id, { messages: [TALK[0], ...[1, 3, 5, 7, 9].flatMap((at) => toolUse("find_room", { city: "Oslo" }, at))] });

async function start(settings = {}, documents = [session("a"), session("b")]) {
  const source = scratchSource(documents);
  const api = await startApi({ source, ...settings });
  onTestFinished(api.stop);
  const label = async (id, body) => api.operator.post(`/sessions/${await api.keyOf(id)}/labels`, body);
  const ids = async (q) => (await listedSessions(api, q)).map((listed) => listed.split(":")[0]);
  return { ...api, source, label, ids };
}

test("a label is found at once by queries, facets, completion and the CSV file, in any letter case", async () => {
  const { label, ids, operator } = await start();
  expect(await label("a", { label: " Wrong  answer " })).toMatchObject({
    status: 201,
    body: { label: "Wrong answer" },
  });
  await label("a", { label: "wrong ANSWER", at: "message.0.1" });
  await label("a", { label: "=1+1" });
  expect(await ids('label:"wrong answer"')).toEqual(["a"]);
  expect(await ids('label:other OR label:"WRONG answer"')).toEqual(["a"]);
  expect([await ids("label:*"), await ids("label:none"), await ids("-label:wr*")]).toEqual([["a"], ["b"], ["b"]]);
  expect((await operator.get("/facets?also=label")).body.facets.label).toEqual([
    { value: "=1+1", count: 1 },
    { value: "Wrong answer", count: 1 },
    { value: null, count: 1 },
  ]);
  expect((await operator.get("/explore?q=label:*&by=label&measures=sessions")).body.rows).toHaveLength(2);
  expect((await operator.get("/query/values?field=label&text=ans")).body.items).toHaveLength(1);
  expect((await operator.get("/sessions.csv")).text).toContain(`,"'=1+1,Wrong answer"\r\n`);
});

test("a label is applied once, keeps its note, can be taken off, and is audited without its words", async () => {
  const { label, ids, operator, keyOf, runtime } = await start();
  const path = `/sessions/${await keyOf("a")}/labels`;
  await Promise.all([1, 2].map(() => label("a", { label: "rude", note: "Said no" })));
  const { body } = await label("a", { label: "rude" });
  expect((await operator.get(path)).body.items).toMatchObject([{ label: "rude", note: "Said no", on: "session" }]);
  await operator.send("DELETE", `${path}/${body.id}`);
  expect(await ids("label:rude")).toEqual([]);

  const chain = JSON.stringify(await runtime.workspace.records.list({ name: "audit" }));
  expect(chain.match(/(?<="action":")label\.\w+/g)).toEqual(["label.create", "label.add", "label.remove"]);
  expect(chain).not.toMatch(/rude|Said no/);
});

test("bad names, places and sessions are refused, and make no label", async () => {
  const { label, operator } = await start();
  for (const name of [" ", "a,b", "a\0b", "x".repeat(61)]) expect((await label("a", { label: name })).status).toBe(400);
  expect((await label("a", { label: "late", at: "message.0.9" })).status).toBe(422);
  expect((await operator.post(`/sessions/${"0".repeat(24)}/labels`, { label: "late" })).status).toBe(404);
  expect((await operator.get("/labels")).body.items).toEqual([]);
});

test("a label follows its message when older ones are dropped, and says when the message is gone", async () => {
  const { label, ids, operator, keyOf, source } = await start();
  await label("a", { label: "first", at: "message.0.0" });
  await label("a", { label: "last", at: "message.0.2" });
  const later = session("a", { revision: 8, saveOn: "2026-03-11T00:00:00Z", messages: TALK.slice(1) });
  appendFileSync(source, `\n${JSON.stringify(later)}\n`);
  await expect.poll(() => ids("revision:8 label:first")).toEqual(["a"]);
  expect((await operator.get(`/sessions/${await keyOf("a")}/labels`)).body.items).toMatchObject([
    { label: "first", on: "message", at: null },
    { label: "last", on: "message", at: "message.0.1" },
  ]);
});

test("a viewer learns nothing of labels", async () => {
  const { label, viewer, operator, keyOf } = await start();
  await label("a", { label: "secretive" });
  await operator.post("/views", { name: "Ours", q: "label:secretive" });
  const key = await keyOf("a");
  const refused = [
    "/sessions?q=-label:none",
    "/facets?also=label",
    "/query/values?field=label",
    "/labels",
    "/explore?by=label",
    "/reviews",
  ];
  for (const path of [...refused, `/sessions/${key}/labels`]) expect((await viewer.get(path)).status, path).toBe(403);
  for (const path of ["/sessions", "/sessions.csv", "/views", "/query/fields", `/sessions/${key}`]) {
    expect((await viewer.get(path)).text, path).not.toMatch(/secretive|"name":"label"/);
  }
});

test("each label gets a key of its own, and deleting a label takes it off every session", async () => {
  const { label, ids, operator } = await start();
  await label("a", { label: "wrong" });
  await label("b", { label: "weak" });
  const labels = async () => (await operator.get("/labels")).body.items;
  const [weak, wrong] = await labels();
  expect([weak.shortcut, wrong.shortcut]).toEqual(["a", "w"]);
  await operator.send("PATCH", `/labels/${weak.id}`, { shortcut: "w" });
  expect((await labels()).map(({ shortcut }) => shortcut)).toEqual(["w", null]);
  await operator.send("DELETE", `/labels/${wrong.id}`);
  await operator.post("/labels", { name: "wrong" });
  expect(await ids("label:*")).toEqual(["b"]);
});

test("a signal marked as wrong leaves the session's counts until the mark is undone", async () => {
  const { ids, operator, viewer, keyOf } = await start({}, [looping("a"), looping("b")]);
  const key = await keyOf("a");
  const mark = (method, kind) => operator.send(method, `/sessions/${key}/wrong-findings/${kind}`);
  const counted = async () => [
    await ids("finding:tool-loop"),
    await ids("incident:tool-loop"),
    (await viewer.get("/facets?also=finding")).body.facets.finding.find(({ value }) => value === "tool-loop").count,
    (await viewer.get(`/incidents?q=key:${key}`)).body.items.some((incident) => incident.key === "tool-loop"),
  ];
  await mark("PUT", "tool-loop");
  expect(await counted()).toEqual([["b"], ["b"], 1, false]);
  expect((await operator.get(`/sessions.csv?q=key:${key}`)).text).not.toContain("tool-loop");
  await mark("DELETE", "tool-loop");
  expect(await counted()).toEqual([["a", "b"], ["a", "b"], 2, true]);
  expect((await mark("PUT", "aborted")).status).toBe(422);
});

test("a session that is marked as not stalled is neither abandoned nor unanswered, and leaves that incident", async () => {
  const { ids, operator, keyOf } = await start({}, [session("a", { runStatus: "running" })]);
  expect(await ids("is:stalled incident:*")).toEqual(["a"]);
  await operator.send("PUT", `/sessions/${await keyOf("a")}/wrong-findings/stalled`);
  expect(await ids("is:stalled OR is:abandoned OR is:unanswered OR finding:stalled OR incident:*")).toEqual([]);
});

test("labels outlive a rebuilt catalog, and a restore turns them back", async () => {
  const api = await start();
  await api.label("a", { label: "kept" });
  const [path, safetyCopy] = ["backup", "before"].map((name) => join(scratchFolder(), name));
  await backUpWorkspace(COMMAND_LINE, api.runtime, path);
  await api.label("b", { label: "kept" });

  await api.stopIndexer();
  removeCatalogFile(catalogPath(api.runtime.config));
  await expect.poll(() => api.ids("")).toEqual([]);
  api.startIndexer();
  await expect.poll(() => api.ids("label:kept")).toEqual(["a", "b"]);

  await restoreWorkspace(COMMAND_LINE, api.runtime, { path, safetyCopy, replace: false });
  expect(await api.ids("label:kept")).toEqual(["a"]);
});

test("another instance sees a label with its next query", async () => {
  const mongod = await startMongod();
  onTestFinished(() => mongod.stop());
  const workspace = mongod.url("workspace");
  const one = await start({ workspace });
  const other = await start({ workspace, source: one.source });
  await one.label("a", { label: "shared" });
  expect(await other.ids("label:shared")).toEqual(["a"]);
});
