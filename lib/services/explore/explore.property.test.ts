import fc from "fast-check";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { SUBJECTS } from "@/lib/explore/measures";
import { groupBy } from "@/lib/group-by";
import { withSearch } from "@/lib/links";
import { listedSessions } from "@/testing/listed-sessions";
import { plannedDocument, plannedSession } from "@/testing/planned-fleet";
import { startApi } from "@/testing/start-api";

// So that a small fleet is taken in several stretches, as a large one is.
vi.mock("@/lib/catalog/columns/stretches", async (original) => {
  const { stretchesOf } = await original();
  return { stretchesOf: (slots) => stretchesOf(slots, 17) };
});

const DOLLARS_PER_TOKEN = { "gpt-4o": 2.5e-6, "gpt-4o-mini": 0.15e-6 };

const fleet = fc.sample(plannedSession, { numRuns: 80, unbiased: true }).map((plan, index) => {
  const document = plannedDocument(plan, `session-${index}`);
  const visits = plan.visits.map(({ step, turns }) => ({
    step,
    replies: plan.hasClock ? turns.map(({ replyMs }) => replyMs) : [],
    stays: plan.hasClock ? [sum(turns.map(({ pauseMs, replyMs }) => pauseMs + replyMs)) - turns[0].pauseMs] : [],
    calls: turns.flatMap(({ calls }) => calls.map((call) => ({ ...call, step }))),
  }));
  const turns = sum(plan.visits.map((visit) => visit.turns.length));
  return { ...plan, document, visits, turns, calls: visits.flatMap(({ calls }) => calls) };
});

let api;
beforeAll(async () => {
  api = await startApi({ documents: fleet.map(({ document }) => document), contextFields: "config.tenant" });
});
afterAll(() => api.stop());

function sum(values) {
  const known = values.filter((value) => value != null && !Number.isNaN(value));
  return known.length === 0 ? null : known.reduce((total, value) => total + value);
}
const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? null;
const distinct = (values) => (values.length === 0 ? [null] : [...new Set(values)]);

const FILTERS = {
  "": () => true,
  "status:aborted OR flow:none": (session) => session.ending === "aborted" || session.flow === null,
  "-tool:book tokens:>5k": ({ calls, inputTokens }) => !calls.some(({ tool }) => tool === "book") && inputTokens > 5000,
  "failedCall:PayStep->*": ({ calls }) => calls.some(({ step, fails }) => step === "PayStep" && fails),
  "question turns:>1": ({ turns }) => turns > 1,
};

/** The groups of a session. A visit or a call has a step of its own, and a call a tool. */
const FIELDS = {
  flow: ({ flow }) => [flow],
  status: ({ ending }) => [ending],
  model: ({ model }) => [model],
  tenant: ({ tenant }) => [tenant ?? null],
  turns: ({ turns }) => [turns],
  visited: ({ visits }) => distinct(visits.map(({ step }) => step)),
  step: ({ visits }, part) => [part?.step ?? visits.at(-1)?.step ?? null],
  tool: ({ calls }, part) => (part?.tool ? [part.tool] : distinct(calls.map(({ tool }) => tool))),
  time: ({ document }) => [`${document.saveOn.slice(0, 10)}T00:00:00.000Z`],
};

function plainRows(q, of, by) {
  const members = fleet.filter(FILTERS[q]).flatMap((session) => {
    const parts = { sessions: [null], steps: session.visits, tools: session.calls }[of];
    return parts.flatMap((part) =>
      by
        .reduce(
          (groups, name) => groups.flatMap((g) => FIELDS[name](session, part).map((v) => ({ ...g, [name]: v }))),
          [{}],
        )
        .map((group) => ({ group, session, part })),
    );
  });
  return [...groupBy(members, ({ group }) => JSON.stringify(group)).values()].map((own) => {
    const { group } = own[0];
    const sessions = [...new Set(own.map(({ session }) => session))];
    const visits = of === "steps" ? own.map(({ part }) => part) : sessions.flatMap((session) => session.visits);
    const calls = (of === "tools" ? own.map(({ part }) => part) : visits.flatMap((visit) => visit.calls)).filter(
      ({ tool }) => !group.tool || tool === group.tool,
    );
    const endsHere = (session) => of !== "steps" || !group.step || session.visits.at(-1).step === group.step;
    const ended = (ending) => sessions.filter((session) => session.ending === ending && endsHere(session));
    const failing = sessions.filter((session) => session.calls.some((call) => call.fails && calls.includes(call)));
    const whole = (value) => (of === "sessions" ? value : null);
    const timed = (value) => (of === "tools" ? null : value);
    const replies = visits.flatMap((visit) => visit.replies);
    const values = {
      sessions: sessions.length,
      aborted: ended("aborted").length,
      abortRate: ended("aborted").length / sessions.length,
      dropOff: ended("running").length,
      tokens: whole(sum(sessions.map(({ inputTokens }) => inputTokens))),
      decisionTokens: whole(sum(sessions.map(({ decisionTokens }) => decisionTokens))),
      cost: whole(sum(sessions.map(({ inputTokens, model }) => inputTokens && inputTokens * DOLLARS_PER_TOKEN[model]))),
      turns: whole(sum(sessions.map(({ turns }) => turns))),
      visits: timed(visits.length),
      "reply.p50": timed(percentile(replies, 0.5)),
      "reply.p95": timed(percentile(replies, 0.95)),
      "stepTime.p50": timed(
        percentile(
          visits.flatMap(({ stays }) => stays),
          0.5,
        ),
      ),
      calls: calls.length,
      failedCalls: calls.filter(({ fails }) => fails).length,
    };
    return { group, values, sessions, aborted: ended("aborted"), failing };
  });
}

const listed = (sessions) => sessions.map(({ document }) => `${document.id}:${document.runStatus}`).sort();
const near = (values) =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, value && expect.closeTo(value, 9)]));

test("Explore gives what a plain computation gives, and each row and cell lists its own sessions", async () => {
  const measures = Object.keys(plainRows("", "sessions", [])[0].values).join();
  const question = fc.record({
    q: fc.constantFrom(...Object.keys(FILTERS)),
    of: fc.constantFrom(...SUBJECTS),
    by: fc.shuffledSubarray([...Object.keys(FIELDS)], { maxLength: 2 }),
    pick: fc.nat(),
  });
  const holds = fc.asyncProperty(question, async ({ q, of, by, pick }) => {
    const { body } = await api.admin.get(withSearch("/explore", { q, of, by: by.join(), measures, every: "day" }));
    const expected = plainRows(q, of, by);
    const byGroup = (rows, valuesOf) =>
      Object.fromEntries(rows.map((row) => [JSON.stringify(row.group), valuesOf(row)]));
    expect(byGroup(body.rows, ({ values }) => values)).toEqual(byGroup(expected, ({ values }) => near(values)));

    const { group, sessions, aborted, failing } = expected[pick % expected.length];
    const row = byGroup(body.rows, (each) => each)[JSON.stringify(group)];
    expect(await listedSessions(api, row.q)).toEqual(listed(sessions));
    expect(await listedSessions(api, row.queries.aborted)).toEqual(listed(aborted));
    expect(await listedSessions(api, row.queries.failedCalls)).toEqual(listed(failing));
  });
  await fc.assert(holds, { numRuns: 120 });
}, 60_000);

test("whatever field a subject is grouped by, a row's query lists as many sessions as the row counts", async () => {
  const { body: fields } = await api.admin.get("/query/fields");
  let checked = 0;
  for (const [at, { name }] of fields.items.entries()) {
    const of = SUBJECTS[at % SUBJECTS.length];
    const { status, body } = await api.admin.get(`/explore?of=${of}&by=${name}&measures=sessions,calls`);
    if (/^id$|Said$|call$/i.test(name)) expect(status).toBe(400);
    for (const { q, values } of status === 400 ? [] : [body.rows[0], body.rows.at(-1)]) {
      expect((await listedSessions(api, q)).length, q).toBe(values.sessions);
      checked++;
    }
  }
  expect(checked).toBeGreaterThan(50);
}, 60_000);
