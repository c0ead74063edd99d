import { expect, test } from "vitest";
import { besideMongo } from "./measure";
import { growthSince, printTable } from "./report";
import { meets, percentile } from "./result";

const against = (ours, theirs) => ({ name: "Query", samples: [ours], baseline: { name: "scan", samples: [theirs] } });

test("percentiles are times that were measured", () => {
  const samples = Array.from({ length: 20 }, (_, index) => 20 - index);
  expect([0.5, 0.95, 1].map((share) => percentile(samples, share))).toEqual([10, 19, 20]);
});

test.each([
  [{ timesFaster: 10 }, against(10, 100), against(11, 100)],
  [{ atMostTimes: 3 }, against(30, 10), against(31, 10)],
  [{ atLeastTimes: 1 }, against(10, 10), against(9, 10)],
  [{ under: 5 }, { samples: [1, 2, 9] }, { samples: [1, 5, 9] }],
  [{ p95Under: 5 }, { samples: [1, 2, 4] }, { samples: [1, 2, 9] }],
])("%j is met by one result, and missed by another or by none", (target, good, bad) => {
  expect([good, bad, { samples: [] }].map((result) => meets(result, target))).toEqual([true, false, false]);
});

test("a query that grew faster than its corpus is reported as missed", () => {
  const query = (ms) => [{ name: "Query", samples: [ms], isQuery: true }];
  const table = printTable(growthSince({ sessions: 100, results: query(2) }, 1000, query(30)));
  expect(table).toMatch(/Growth: Query .* 15\.00x .* at most 10x .* MISSED/);
});

test("answers that disagree fail the measurement", async () => {
  const contest = {
    question: (round) => round,
    flowscope: async (round) => round,
    mongodb: async (round) => Math.min(round, 2),
    common: (ours, theirs) => [ours, theirs],
  };
  expect((await besideMongo(2, contest)).samples).toHaveLength(2);
  await expect(besideMongo(3, contest)).rejects.toThrow("3 !== 2");
});
