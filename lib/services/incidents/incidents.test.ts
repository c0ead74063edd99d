import { appendFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { scratchSource } from "@/testing/scratch";
import { startApi } from "@/testing/start-api";
import { waitFor } from "@/testing/wait-for";

const LONG_AGO = Date.parse("2024-03-01T10:00:00Z");
const WRAPPER = "LLM call failed. Reason:error. Error:";

function stored(id, { error = "", at = LONG_AGO, tenant = "south", ...rest } = {}) {
  const saveOn = new Date(at).toISOString();
  return {
    id,
    version: 1.5,
    runStatus: error ? "aborted" : "completed",
    saveOn,
    error: error ? [{ timestamp: saveOn, level: "error", message: error }] : [],
    flow: {
      name: "PayFlow",
      model: { provider: "openai", name: "gpt-4o" },
      context: { config: { tenant } },
      currentStep: "Pay",
      steps: [{ name: "Pay", state: {} }],
      sequence: ["Pay"],
      memory: {},
    },
    ...rest,
  };
}

const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const unanswered = stored("cut-short", { error: "E11000 duplicate key error" });
unanswered.flow.memory = { Pay: { messages: [{ type: "ai", content: "", tool_calls: [{ name: "pay", id: "c1" }] }] } };

const source = scratchSource([
  ...many(1000, (index) =>
    stored(`many-${index}`, { error: `Ledger is sealed (req_${(index * 7919).toString(36)}X)` }),
  ),
  ...many(20, (index) => stored(`secret-${index}`, { error: "no such pet as zanzibar", tenant: "northwind" })),
  ...many(50, (index) => stored(`healthy-${index}`)),
  stored("unauthorized", { error: `${WRAPPER}401 status code (no body)` }),
  stored("limited", { error: `${WRAPPER}429 status code (no body)`, warn: ["Trying again, attempt 2"] }),
  stored("silent", { runStatus: "aborted" }),
  stored("undated", { saveOn: null, warn: ["hallucinated tool: zanzibar"] }),
  unanswered,
]);

let api;
beforeAll(async () => {
  api = await startApi({ source, contextFields: "tenant=config.tenant" });
});
afterAll(() => api.stop());

const listed = async (caller, search = "") => (await caller.get(`/incidents${search}`)).body.items;
const keyOfTitle = async (text) => (await listed(api.operator)).find(({ title }) => title.includes(text)).key;
const read = async (key) => (await api.operator.get(`/incidents/${key}`)).body;
const patch = (key, body, caller = api.operator) => caller.send("PATCH", `/incidents/${key}`, body);

describe("grouping", () => {
  test("one wrapper hides no cause, request ids split nothing, and an abort joins its error alone", async () => {
    expect((await listed(api.operator)).map(({ title, sessions }) => [title, sessions])).toEqual([
      ["Ledger is sealed (<id>)", 1000],
      ["no such pet as zanzibar", 20],
      ["Aborted with no error", 1],
      ["Bad API key (OpenAI)", 1],
      ["Duplicate key", 1],
      ["Hallucinated tool", 1],
      ["Rate limit (OpenAI)", 1],
    ]);
  });

  test("each incident's query lists exactly the sessions it counts, and its page opens", async () => {
    for (const { key, sessions } of await listed(api.viewer)) {
      expect((await api.viewer.get(`/sessions?q=incident:${key}`)).body.total).toBe(sessions);
      expect((await api.viewer.get(`/incidents/${key}`)).body.sessions).toBe(sessions);
      expect((await api.viewer.get(`/incidents/${key}/contrasts`)).body.flows[0].affected.sessions).toBe(sessions);
    }
  });

  test("a query and a limit narrow the list", async () => {
    expect(await listed(api.viewer, "?q=saved:>-1h")).toEqual([]);
    expect(await listed(api.viewer, "?q=id:limited")).toMatchObject([{ key: "rate-limit-openai", sessions: 1 }]);
    expect((await api.viewer.get("/incidents?limit=2")).body).toMatchObject({ total: 7, items: { length: 2 } });
    expect((await api.viewer.get("/incidents?limit=0")).status).toBe(400);
    expect((await api.viewer.get("/incidents/none,duplicate-key")).status).toBe(404);
  });

  test("an example points at its evidence", async () => {
    const { examples } = await read("rate-limit-openai");
    expect(examples).toMatchObject([{ key: await api.keyOf("limited"), place: "error.0", at: LONG_AGO }]);
  });
});

test("a viewer gets no message, context, owner or note, and cannot triage", async () => {
  const key = await keyOfTitle("zanzibar");
  await patch(key, { revision: 0, status: "acknowledged", owner: "Ottoline" });
  await api.operator.post(`/incidents/${key}/notes`, { text: "ask Ottoline" });
  const paths = ["/incidents", `/incidents/${key}`, `/incidents/${key}/contrasts`, "/overview"];
  const seenBy = async (caller) => (await Promise.all(paths.map(caller.get))).map(({ text }) => text).join();

  for (const content of [/zanzibar/, /northwind/, /ask Ottoline/]) expect(await seenBy(api.operator)).toMatch(content);
  expect(await seenBy(api.viewer)).not.toMatch(/zanzibar|northwind|Ottoline|Ledger/);
  expect((await api.viewer.get(`/incidents/${key}`)).body.status).toBe("acknowledged");
  expect((await api.viewer.get("/incidents?q=zanzibar")).status).toBe(403);
  expect((await patch(key, { revision: 1, status: "muted" }, api.viewer)).status).toBe(403);
  expect((await api.viewer.post(`/incidents/${key}/notes`, { text: "hi" })).status).toBe(403);
});

describe("triage", () => {
  test("of two edits from one revision one is refused, while two notes both stay", async () => {
    for (const revision of [0, 1]) {
      const answers = await Promise.all(["Ana", "Ben"].map((owner) => patch("duplicate-key", { revision, owner })));
      expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
      expect((await read("duplicate-key")).owner).toBe(answers.find(({ status }) => status === 200).body.owner);
    }
    await Promise.all(["one", "two"].map((text) => api.operator.post("/incidents/duplicate-key/notes", { text })));
    expect((await read("duplicate-key")).notes).toHaveLength(2);
  });

  test("a recurrence reopens what was resolved, and leaves what was muted", async () => {
    await patch("rate-limit-openai", { revision: 0, status: "resolved" });
    await patch("bad-key-openai", { revision: 0, status: "muted" });
    expect(await listed(api.viewer, "?status=resolved")).toMatchObject([{ key: "rate-limit-openai" }]);

    const again = [429, 401].map((code) => stored(`again-${code}`, { error: `${WRAPPER}${code}`, at: Date.now() + 1 }));
    appendFileSync(source, again.map((document) => `\n${JSON.stringify(document)}`).join(""));
    await waitFor("both recurrences", async () => (await read("bad-key-openai")).sessions === 2);
    await expect.poll(() => read("rate-limit-openai")).toMatchObject({ status: "open", reopened: true });
    expect(await read("bad-key-openai")).toMatchObject({ status: "muted" });

    await patch("rate-limit-openai", { revision: 1, owner: "Ana" });
    expect(await read("rate-limit-openai")).toMatchObject({ status: "open", reopened: true });
    await patch("rate-limit-openai", { revision: 2, status: "resolved" });
    expect(await read("rate-limit-openai")).toMatchObject({ status: "resolved", owner: "Ana" });
  });

  test("a note is deleted by its author or an admin", async () => {
    const path = "/incidents/aborted-silently/notes";
    const kept = (await api.admin.post(path, { text: "seen before" })).body;
    expect((await api.operator.send("DELETE", `${path}/${kept.id}`)).status).toBe(403);
    expect((await read("aborted-silently")).notes).toEqual([kept]);
    await api.admin.send("DELETE", `${path}/${kept.id}`);
    expect((await read("aborted-silently")).notes).toEqual([]);
  });
});

test("the trend of an incident that stopped years ago is not squeezed by the sessions since", async () => {
  const DAY = 86_400_000;
  const old = many(20, (day) => stored(`old-${day}`, { error: "The ledger is sealed", at: LONG_AGO + day * DAY }));
  const own = await startApi({ documents: [...old, stored("lately", { at: LONG_AGO + 800 * DAY })] });
  onTestFinished(() => own.stop());
  const [{ key }] = (await own.viewer.get("/incidents")).body.items;
  const { affected, earlier, endsEarly } = (await own.viewer.get(`/incidents/${key}`)).body.trend;
  expect([affected.filter(Boolean), earlier]).toEqual([many(20, () => 1), 0]);
  expect([affected.at(-1), endsEarly]).toEqual([0, true]);
});
