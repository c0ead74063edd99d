import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { openWorkspace } from "@/lib/workspace/open-workspace";
import { scratchFolder } from "@/testing/scratch";
import { idForRequest, isWellFormedId } from "./replay-id";

const made = { name: "made" };
let workspace;

beforeEach(async () => {
  workspace = await openWorkspace({ dataDir: scratchFolder() });
  vi.useFakeTimers({ toFake: ["Date"] });
});
afterEach(() => {
  vi.useRealTimers();
  return workspace.close();
});

function idAt(time, request = "same") {
  vi.setSystemTime(Date.parse(`2026-03-01T10:00:${time}Z`));
  return idForRequest({ workspace }, made, request, ({ isFresh }) => isFresh);
}

test("a double click gets one id at any moment, also before its record is there", async () => {
  const [first, second, other] = await Promise.all([idAt("04.999"), idAt("05.001"), idAt("05.001", "other")]);
  expect([second, isWellFormedId(first)]).toEqual([first, true]);
  expect(other).not.toBe(first);
});

test("a request that comes later, or whose record has been used, gets a higher id", async () => {
  const first = await idAt("00");
  await workspace.records.insert(made, first, { isFresh: true });
  expect(await idAt("01")).toBe(first);
  await workspace.records.replace(made, first, 1, { isFresh: false });
  const second = await idAt("02");
  expect(await idAt("03")).toBe(second);
  expect([first < second, second < (await idAt("08"))]).toEqual([true, true]);
});
