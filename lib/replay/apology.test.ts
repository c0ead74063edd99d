import { expect, test } from "vitest";
import { isApology } from "./apology";

test.each([
  ['{"reason":"timeout","message":"Please try again later"}', true],
  ['{"result":"unavailable","Message":"Something went wrong"}', true],
  ['[{"type":"text","text":"Something went wrong"}]', true],
  ["[ledger] Something went wrong", true],
  ["A technical issue occurred.", true],
  ["We ran into a technical problem, sorry.", true],
  ['{"statusMessage":"Something went wrong"}', true],
  ['{"msg":"Something went wrong"}', true],
  ["We are having a technical problem.", true],
  ['{"success":true,"message":"Ticket 7 was opened for your technical issue"}', false],
  ['{"ticket": 7, "subject": "Something went wrong at check-in"}', false],
  ["Sorry, there is no such order.", false],
])("%s is an apology: %s", (text, expected) => {
  expect(isApology({ text, status: "success" })).toBe(expected);
});
