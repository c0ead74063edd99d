import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { HOUR_MS } from "@/lib/durations";
import { withSearch } from "@/lib/links";
import { listedSessions } from "@/testing/listed-sessions";
import { plannedDocument } from "@/testing/planned-fleet";
import { sessionDocument } from "@/testing/session-document";
import { startApi } from "@/testing/start-api";

const session = (id, hoursAgo, changes = {}) => {
  const turns = [{ pauseMs: 60_000, replyMs: 1500, calls: [{ tool: "book", fails: id === "a" }] }];
  const plan = { flow: "Shop", ending: "completed", model: "gpt-4o", tenant: "=acme", inputTokens: 1000 };
  const startsAt = Date.now() - hoursAgo * HOUR_MS;
  const visits = [{ step: "PayStep", turns }];
  return plannedDocument({ ...plan, decisionTokens: null, hasClock: true, startsAt, visits, ...changes }, id);
};

let api;
beforeAll(async () => {
  const documents = [
    session("a", 0.5, { ending: "aborted" }),
    session("b", 0.6),
    session("c", 30),
    session("d", 31, { flow: 'Old "\\\nflow', inputTokens: null }),
  ];
  api = await startApi({ documents, contextFields: "config.tenant" });
});
afterAll(() => api.stop());

const ask = (question, caller = api.admin) => caller.get(withSearch("/explore", question));

test("a viewer may not group by what a viewer may not filter on, and nobody by id", async () => {
  expect((await ask({ by: "tenant" }, api.viewer)).status).toBe(403);
  expect((await api.viewer.get("/explore.csv?by=flow,TENANT")).status).toBe(403);
  expect((await ask({ by: "tenant" }, api.operator)).body.rows[0].group).toEqual({ tenant: "=acme" });
  expect((await ask({ by: "id" })).status).toBe(400);
});

test.each([
  [{ by: "flow,step,status" }, "2 fields at most"],
  [{ by: "time,saved" }, "only once"],
  [{ by: "colour" }, 'no field "colour"'],
  [{ measures: "speed" }, 'no measure "speed"'],
  [{ compare: "previous" }, "give the query a period"],
  [{ by: "time", every: "hour", q: "saved:>-90d" }, "over 1000 hours"],
])("refuses %j", async (question, message) => expect((await ask(question)).body.error.message).toContain(message));

test("with no matches, counts are 0 and everything else is unknown", async () => {
  const { body } = await ask({ q: "flow:Missing", measures: "sessions,calls,abortRate,cost,reply.p95" });
  expect(body.rows).toMatchObject([
    { values: { sessions: 0, calls: 0, abortRate: null, cost: null, "reply.p95": null } },
  ]);
});

test("one session that used no tokens does not turn uncounted ones into 0", async () => {
  const uncounted = [session("talked", 1, { inputTokens: 0 }), session("silent", 1, { inputTokens: 0, visits: [] })];
  const own = await startApi({ documents: uncounted });
  onTestFinished(own.stop);
  expect((await own.viewer.get("/explore?measures=tokens,cost")).body.rows[0].values).toEqual({
    tokens: null,
    cost: null,
  });
});

test("a tool is given no time or tokens of its own", async () => {
  const { body } = await ask({ of: "tools", by: "tool", measures: "calls,reply.p50,tokens" });
  expect(body.rows[0].values).toEqual({ calls: 4, "reply.p50": null, tokens: null });
  expect(body.notes).toHaveLength(2);
});

test("compares with the period before, and keeps a group that has vanished", async () => {
  const { body } = await ask({ q: "saved:>-24h", by: "flow", measures: "sessions,abortRate", compare: "previous" });
  expect(body.rows).toMatchObject([
    { values: { sessions: 2, abortRate: 0.5 }, previous: { values: { sessions: 1, abortRate: 0 } } },
    { values: { sessions: 0, abortRate: null }, previous: { values: { sessions: 1, abortRate: 0 } } },
  ]);
  expect(await listedSessions(api, body.rows[0].previous.q)).toEqual(["c:completed"]);
});

test("compares each time group with the one a period earlier", async () => {
  const { body } = await ask({ q: "saved:>-24h", by: "time", measures: "sessions", compare: "previous" });
  const earlier = body.rows.filter(({ previous }) => previous);
  const listed = await Promise.all(earlier.map(({ previous }) => listedSessions(api, previous.q)));
  expect(listed).toEqual([["d:completed"], ["c:completed"]]);
});

test("the CSV leaves unknown figures empty, and starts no formula", async () => {
  const { text } = await api.operator.get("/explore.csv?by=tenant&measures=sessions,decisionTokens");
  expect(text).toBe(`tenant,sessions,decisionTokens,q\r\n'=acme,4,,"tenant:""=acme"""\r\n`);
});

test("metrics are Prometheus text for any role, without unknown figures", async () => {
  const { text, headers } = await api.viewer.get("/metrics");
  expect(headers.get("content-type")).toContain("text/plain; version=0.0.4");
  expect(text.split("\n")).toEqual(
    expect.arrayContaining([
      "flowscope_catalog_complete 1",
      'flowscope_sessions{flow="Shop",status="completed"} 2',
      'flowscope_sessions{flow="Old \\"\\\\\\nflow",status="completed"} 1',
      'flowscope_tokens{flow="Shop",model="gpt-4o"} 3000',
      'flowscope_tool_failed_calls{flow="Shop",tool="book"} 1',
      'flowscope_recent_reply_p95_seconds{flow="Shop"} 1.5',
    ]),
  );
  expect(text).not.toMatch(/^flowscope_(tokens\{flow="Old|decision_tokens)/m);
  expect((await api.nobody.get("/metrics")).status).toBe(401);
});

test("an empty flow name and a missing one are one series, which counts the sessions of both", async () => {
  const own = await startApi({ documents: ["", "", null].map((flow, at) => sessionDocument(`s${at}`, { flow })) });
  onTestFinished(own.stop);
  const { text } = await own.viewer.get("/metrics");
  expect(text.match(/^flowscope_sessions\b.*/gm)).toEqual(['flowscope_sessions{status="completed"} 3']);
});

test("a negative token count is unknown in every figure, and is shown as it is for its own session", async () => {
  const counting = (id, flow, totalTokens) =>
    sessionDocument(id, { flow, totalTokens, saveOn: new Date(), decisionUsage: { calls: 1, totalTokens } });
  const own = await startApi({
    documents: [counting("a", "Mixed", 70), counting("b", "Mixed", -500), counting("c", "Wrong", -9)],
  });
  onTestFinished(own.stop);
  const measures = ["tokens", "tokens.p50", "tokens.max", "decisionTokens"];
  const { rows } = (await ask({ by: "flow", measures: measures.join() }, own.admin)).body;
  expect(
    Object.fromEntries(rows.map(({ group, values }) => [group.flow, measures.map((name) => values[name])])),
  ).toEqual({
    Mixed: [70, 70, 70, 70],
    Wrong: [null, null, null, null],
  });
  const { tokens, decisionUsage } = (await own.admin.get(`/sessions/${await own.keyOf("b")}`)).body;
  expect([tokens.totalTokens, decisionUsage.totalTokens]).toEqual([-500, -500]);
});
