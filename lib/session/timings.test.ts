import { expect, test } from "vitest";
import { WrittenConversation } from "@/testing/written-conversation";
import { readSession } from "./format/read-session";
import { timingsOf } from "./timings";

function secondsIn(document) {
  const { session } = readSession(document);
  const { replies, stays } = timingsOf(session, ({ idStep }) => idStep);
  const print = (timings) => timings.map(({ step, ms }) => `${step} ${Math.round(ms / 1000)}`);
  return { replies: print(replies), stays: print(stays) };
}

test("a reply's time leaves out the customer's pause, and a step's time includes it", () => {
  const talk = new WrittenConversation("Ask").userSays("hello").replies().userSays("two", 300).callsTool().replies();
  expect(secondsIn(talk.document())).toEqual({ replies: ["Ask 2", "Ask 4"], stays: ["Ask 306"] });
});

test("a reply that crosses steps counts under the one that took longest", () => {
  const talk = new WrittenConversation("Ask").userSays("hello").callsTool().callsTool();
  expect(secondsIn(talk.goesTo("Pay").appSays("Start").replies().document()).replies).toEqual(["Ask 6"]);
});

test("a nested step's time counts as its parent's", () => {
  const talk = new WrittenConversation("Ask").userSays("hello");
  talk.callsTool(() => void talk.entersChild("Child").appSays("Start", "Child").replies("Child").replies("Child"));
  expect(secondsIn(talk.replies().document()).replies).toEqual(["Ask 8"]);
});

test("a pause in erased memory is not taken for the system's work", () => {
  const talk = new WrittenConversation("Ask").userSays("hello").callsTool();
  talk.goesTo("Pay").appSays("Start").replies().userSays("card", 900).callsTool();
  talk.goesTo("Ask").appSays("Start").replies().userSays("again").callsTool().callsTool();
  talk.goesTo("Pay", { erases: true }).appSays("Start").replies();
  expect(secondsIn(talk.document())).toEqual({ replies: ["Ask 6"], stays: [] });
});

test("a message with no reply, or with ids that do not move, has no time", () => {
  expect(secondsIn(new WrittenConversation("Ask").userSays("hello").callsTool().document()).replies).toEqual([]);
  const answered = JSON.stringify(new WrittenConversation("Ask").userSays("hello").replies().document());
  const frozen = JSON.parse(answered.replace(/\|[^|"]+Z\|/g, "|2026-01-01T00:00:00.000Z|"));
  expect(secondsIn(frozen)).toEqual({ replies: [], stays: [] });
});
