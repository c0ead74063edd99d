import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { readSession } from "@/lib/session/format/read-session";
import { sessionWith } from "@/testing/session-with";
import { digestsOf } from "./sentences";
import { digestPrompts, readPrompt } from "./session-prompts";

const sessionOf = (content, parts = {}) =>
  readSession(sessionWith({ messages: [{ type: "system", content }], ...parts })).session;
const digestsIn = (content, parts) => digestPrompts(sessionOf(content, parts))[0]?.digests ?? "";

test("any text gives digests alone, and the same ones that its sentences have", () => {
  const piece = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.json(),
    fc.constantFrom(". ", "\n", "{", '["', "Ann ", "12 "),
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const text = pieces.join("");
      expect(digestsIn(text)).toMatch(/^(?:[A-Z][0-9a-z]{3})*$/);
      expect(readPrompt(sessionOf(text), "BookStep").flat().flatMap(digestsOf).join("")).toBe(digestsIn(text));
    }),
  );
});

test("JSON of any shape is one blank", () => {
  fc.assert(
    fc.property(fc.dictionary(fc.string(), fc.jsonValue()), fc.constantFrom(0, 2), (state, indent) => {
      expect(digestsIn(`Known: ${JSON.stringify(state, null, indent)}. Go on.`)).toBe(digestsIn("Known: {}. Go on."));
    }),
  );
});

test("a JSON Schema is part of the fixed text", () => {
  const schema = (...colours) => JSON.stringify({ type: "object", properties: { colour: { enum: colours } } }, null, 2);
  expect(digestsIn(schema("red"))).not.toBe(digestsIn(schema("red", "blue")));
});

test("line ends and indents do not count", () => {
  expect(digestsIn("  Be brief.\r\n\r\n\tBe kind.\r\n")).toBe(digestsIn("Be brief.\nBe kind."));
});

test("the session's own context and state are blanked where the prompt quotes them", () => {
  const quoting = (tenant, trouble) =>
    digestsIn(`You work for ${tenant}. They report ${trouble} since last week.`, {
      state: { trouble },
      flow: { context: { config: { tenant } } },
    });
  expect(quoting("kestrel", "a sore knee")).toBe(quoting("lakeside", "no sleep at all"));
});

test("a prompt's words are remembered for 30 seconds at most, since they can quote a customer", async () => {
  vi.resetModules();
  const splitting = vi.spyOn(await import("./sentences"), "splitSentences");
  const fresh = await import("./session-prompts");
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const readingsAfter = (ms) => {
    vi.advanceTimersByTime(ms);
    fresh.digestPrompts(sessionOf("Greet the guest warmly."));
    return splitting.mock.calls.length;
  };
  expect([0, 29_000, 1000, 30_000].map(readingsAfter)).toEqual([1, 1, 2, 3]);
});
