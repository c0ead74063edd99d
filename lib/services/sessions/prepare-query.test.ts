import fc from "fast-check";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { withSearch } from "@/lib/links";
import { idKeyOf } from "@/lib/sources/source-key";
import { SAVED_AT, sessionDocument } from "@/testing/session-document";
import { startApi } from "@/testing/start-api";

// So that a small fleet is taken in several stretches, as a large one is.
vi.mock("@/lib/catalog/columns/stretches", async (original) => {
  const { stretchesOf } = await original();
  return { stretchesOf: (slots) => stretchesOf(slots, 17) };
});

const HOUR = 3_600_000;
const STATUSES = ["running", "completed", "aborted", "paused"];
const FLOWS = ["HotelFlow", "hotelflow", "none", 'Odd "flow" (2)', "a*"];
const STEPS = ["Ask", "Book", "Pay", "A->B"];
const MODELS = ["gpt-4o", "openai/gpt-4o-mini"];
const WORDS = ["refund", "refunded", "José", "late", "checkout"];
const oneOf = (values) => fc.constantFrom(...values);
const maybe = (values) => fc.option(values, { freq: 4 });
const small = fc.integer({ min: 0, max: 6 });

const facts = fc
  .sample(
    fc.record({
      status: maybe(oneOf(STATUSES)),
      flow: maybe(oneOf(FLOWS)),
      steps: fc.array(oneOf(STEPS), { maxLength: 4 }),
      model: oneOf(MODELS),
      tokens: maybe(small),
      revision: maybe(small),
      saved: maybe(small.map((hours) => SAVED_AT + hours * HOUR)),
      tenant: maybe(oneOf(["acme", "zenith"])),
      messages: fc.array(fc.array(oneOf(WORDS), { minLength: 1, maxLength: 3 }), { maxLength: 2 }),
    }),
    200,
  )
  .map((fact, index) => ({ ...fact, id: `s${index}` }));

let api;
beforeAll(async () => {
  const documents = facts.map((fact) =>
    sessionDocument(fact.id, {
      flow: fact.flow,
      steps: fact.steps,
      model: fact.model,
      totalTokens: fact.tokens,
      context: { tenant: fact.tenant },
      messages: fact.messages.map((words) => words.join(" ")),
      runStatus: fact.status,
      revision: fact.revision,
      saveOn: fact.saved,
    }),
  );
  api = await startApi({ documents, contextFields: "tenant" });
});
afterAll(() => api.stop());

// Each generated query comes with the plain filter that it stands for.
const named = (field, values, read) =>
  maybe(oneOf(values)).map((value) => ({
    q: `${field}:${value === null ? "none" : JSON.stringify(value)}`,
    holds: (fact) => {
      const held = [read(fact) ?? []].flat();
      return value === null ? held.length === 0 : held.includes(value);
    },
  }));
const COMPARISONS = {
  "": (a, b) => a === b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
};
const compared = (field, scale, print = String) =>
  fc.tuple(oneOf(Object.keys(COMPARISONS)), small.map(scale)).map(([sign, value]) => ({
    q: `${field}:${sign}${print(value)}`,
    holds: (fact) => fact[field] !== null && COMPARISONS[sign](fact[field], value),
  }));
const said = (fact, text) => fact.messages.some((words) => ` ${words.join(" ")} `.includes(text));

const leaf = fc.oneof(
  named("status", STATUSES, (fact) => fact.status),
  named("flow", FLOWS, (fact) => fact.flow),
  named("step", STEPS, (fact) => fact.steps.at(-1)),
  named("first", STEPS, (fact) => fact.steps[0]),
  named("visited", STEPS, (fact) => fact.steps),
  named("model", MODELS, (fact) => fact.model),
  named("tenant", ["acme", "zenith"], (fact) => fact.tenant),
  compared("tokens", Number),
  compared("revision", Number),
  compared(
    "saved",
    (hours) => SAVED_AT + hours * HOUR,
    (time) => new Date(time).toISOString(),
  ),
  small.map((low) => ({
    q: `tokens:${low}..${low + 2}`,
    holds: ({ tokens }) => tokens !== null && tokens >= low && tokens <= low + 2,
  })),
  oneOf(WORDS).map((word) => ({ q: word.replace("é", "E"), holds: (fact) => said(fact, ` ${word}`) })),
  fc.array(oneOf(WORDS), { minLength: 1, maxLength: 2 }).map((words) => ({
    q: `"${words.join(" ")}"`,
    holds: (fact) => said(fact, ` ${words.join(" ")} `),
  })),
  fc.array(fc.oneof(fc.nat(220), fc.nat(9)), { minLength: 1, maxLength: 40 }).map((numbers) => ({
    q: `(${numbers.map((number) => `id:s${number}`).join(" OR ")})`,
    holds: ({ id }) => numbers.includes(Number(id.slice(1))),
  })),
  fc.shuffledSubarray(STEPS, { minLength: 2 }).map((steps) => ({
    q: `(${steps.map((step) => `visited:"${step}"`).join(" OR ")})`,
    holds: (fact) => fact.steps.some((step) => steps.includes(step)),
  })),
  fc.array(fc.tuple(small, oneOf([8, 24])), { minLength: 1, maxLength: 3 }).map((picks) => ({
    q: `(${picks.map(([number, length]) => `key:${idKeyOf(`s${number}`).slice(0, length)}`).join(" OR ")})`,
    holds: ({ id }) => picks.some(([number]) => id === `s${number}`),
  })),
  oneOf([
    { q: "key:*a*b", holds: ({ id }) => /a.*b$/.test(idKeyOf(id)) },
    { q: "id:none", holds: () => false },
    { q: "flow:hotel*", holds: (fact) => /^hotel/i.test(fact.flow) },
    { q: "model:*mini", holds: (fact) => fact.model.endsWith("mini") },
    { q: "move:Ask->Book", holds: (fact) => fact.steps.join().includes("Ask,Book") },
  ]),
);

const { query } = fc.letrec((tie) => ({
  operand: fc.oneof(
    { maxDepth: 3, depthIdentifier: "query" },
    { arbitrary: leaf, weight: 4 },
    { arbitrary: tie("operand").map(({ q, holds }) => ({ q: `NOT ${q}`, holds: (fact) => !holds(fact) })), weight: 2 },
    { arbitrary: tie("query").map(({ q, holds }) => ({ q: `(${q})`, holds })), weight: 1 },
  ),
  query: fc
    .array(fc.array(tie("operand"), { minLength: 1, maxLength: 2 }), { minLength: 1, maxLength: 3 })
    .map((groups) => ({
      q: groups.map((group) => group.map(({ q }) => q).join(" ")).join(" OR "),
      holds: (fact) => groups.some((group) => group.every(({ holds }) => holds(fact))),
    })),
}));

test("generated queries return what a plain filter over the documents returns", async () => {
  await fc.assert(
    fc.asyncProperty(query, async ({ q, holds }) => {
      const { items, total } = (await api.operator.get(withSearch("/sessions", { q, limit: "500" }))).body;
      const expected = facts.filter(holds).map(({ id }) => id);
      expect(items.map(({ id }) => id).sort()).toEqual(expected.sort());
      expect(total).toBe(expected.length);
    }),
    { numRuns: 120 },
  );
});

test("a long query has the facets of a short one that means the same", async () => {
  const facetsOf = async (q) => (await api.operator.get(withSearch("/facets", { q }))).body;
  const ruledOut = Array.from({ length: 30 }, (_, at) => `-tokens:${100 + at}`).join(" ");
  await fc.assert(
    fc.asyncProperty(fc.array(leaf, { minLength: 1, maxLength: 2 }), async (leaves) => {
      const q = leaves.map((one) => one.q).join(" ");
      const short = await facetsOf(q);
      expect(short.facets.status).toBeInstanceOf(Array);
      expect(await facetsOf(`${q} ${ruledOut}`)).toEqual(short);
    }),
    { numRuns: 25 },
  );
});
