import { expect, it } from "vitest";
import { handMadeSession, stamped, toolUse } from "@/testing/hand-made-session";
import { dialogueOf } from "./dialogue";
import { turnsOf } from "./turns";

const withMemory = (memory) => handMadeSession({ flow: { memory } });
const texts = (turns) => turns.map(({ messages }) => messages.map(({ message }) => message.text));

const [call, result] = toolUse("pay", {}, 12);
const handOver = withMemory({
  PayStep: { messages: [stamped("system", "Prompt", 99), stamped("human", "Hi", 12.1), stamped("ai", "Card?", 15)] },
  AskStep: {
    messages: [
      stamped("human", "Hello", 0),
      stamped("ai", "Yes?", 1),
      stamped("human", "Pay", 11),
      call,
      { ...result, id: stamped("tool", "", 11.999).id },
    ],
  },
});

it("merges namespaces by time, keeps array order inside one, and separates waiting from working", () => {
  const turns = turnsOf(handOver);
  expect(texts(turns)).toEqual([
    ["Hello", "Yes?"],
    ["Pay", "", "ok", "Hi", "Card?"],
  ]);
  expect(turns.map(({ waitedMs, workedMs, reply }) => [waitedMs, workedMs, reply?.message.text])).toEqual([
    [null, 1000, "Yes?"],
    [10_000, 4000, "Card?"],
  ]);
});

it("follows an overruled guess, both ways", () => {
  const inputs = (place) => turnsOf(handOver, new Set([place])).map(({ input }) => input?.message.text);
  expect(inputs("message.0.1")).toEqual(["Hello", "Pay", "Hi"]);
  expect(inputs("message.1.2")).toEqual(["Hello"]);
});

it("marks the runtime's texts, but not an answer given in the next step's namespace or after compaction", () => {
  const session = withMemory({
    a: { messages: [stamped("human", "Start", 0), stamped("ai", "Name?", 1)] },
    b: { messages: [stamped("human", "Ada", 9), stamped("ai", "Transition to step:PayStep", 10)] },
    c: { summary: "Earlier turns", messages: [stamped("human", "Go on", 20)] },
  });
  expect([...dialogueOf(session).injected.keys()].map(({ text }) => text)).toEqual([
    "Start",
    "Transition to step:PayStep",
  ]);
});

it("knows no timing without times in the ids, and none for a turn with no reply", () => {
  const untimed = [
    { type: "human", content: "Hello", timestamp: "2026-05-04T10:00:00Z" },
    { type: "ai", content: "Yes?", timestamp: "2026-05-04T10:00:05Z" },
  ];
  expect(turnsOf(handMadeSession({ messages: untimed }))).toMatchObject([{ startedAt: null, workedMs: null }]);
  expect(turnsOf(handMadeSession({ messages: [stamped("human", "Hello", 0)] }))).toMatchObject([{ workedMs: null }]);
});

it("does not take the time of compacted turns for a slow reply", () => {
  const session = withMemory({
    a: { messages: [stamped("human", "Hello", 0), ...toolUse("open", {}, 2)] },
    b: { summary: "Ten turns", messages: [stamped("ai", "So it is.", 300), stamped("human", "Thanks", 310)] },
  });
  expect(turnsOf(session).map(({ afterGap, waitedMs, workedMs }) => [afterGap, waitedMs, workedMs])).toEqual([
    [false, null, 2000],
    [true, null, null],
    [false, 10_000, null],
  ]);
});
