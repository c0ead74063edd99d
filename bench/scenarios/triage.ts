import { strictEqual } from "node:assert";
import type { Scenario } from "../harness/bench";
import { COVERING_INDEX } from "../harness/corpus";
import { besideMongo, tally } from "../harness/measure";
import { broadFilter, triageScreen } from "../harness/questions";

type Cell = { _id: Record<"status" | "flow" | "step" | "model", string> & { bar: number }; count: number };

const PAGE = 50;
const COVERED = { ...Object.fromEntries(Object.keys(COVERING_INDEX).map((field) => [field, 1])), _id: 0 };
/** Flowscope also counts the models of single steps, which no index can cover. Only this one is used that way. */
const STEP_MODEL = "gemini-2.5-flash";

export const triage: Scenario = async (bench) => {
  const flowscope = await bench.ready();
  const { sessions } = bench.corpus;
  const covered = sessions.find(broadFilter(bench.corpus, 0).match, { hint: COVERING_INDEX, projection: COVERED });
  const { executionStats } = await covered.explain("executionStats");
  strictEqual(executionStats.totalDocsExamined, 0, "The baseline's index does not cover its query.");
  const result = await besideMongo(bench.options.rounds, {
    name: "Triage screen: page, count, four facets, histogram",
    baseline: "covering index",
    target: { timesFaster: 70 },
    question: (round) => broadFilter(bench.corpus, round),
    flowscope: ({ q }) => triageScreen(flowscope, q),
    // One pass over the index gives every count, which beats a query for each facet.
    mongodb({ match }, { histogram: [first] }) {
      const from = new Date(first?.from ?? 0);
      const width = Date.parse(first?.to ?? "") - from.getTime();
      const bar = { $floor: { $divide: [{ $subtract: ["$saveOn", from] }, width] } };
      const _id = {
        status: "$runStatus",
        flow: "$flow.name",
        step: "$flow.currentStep",
        model: "$flow.model.name",
        bar,
      };
      const hint = COVERING_INDEX;
      return Promise.all([
        sessions.find(match, { hint, projection: COVERED, sort: { saveOn: -1 }, limit: PAGE }).toArray(),
        sessions.aggregate<Cell>([{ $match: match }, { $group: { _id, count: { $sum: 1 } } }], { hint }).toArray(),
      ]);
    },
    common(ours, [page, cells]) {
      const count = (row: { count: number }) => row.count;
      const summary = (counts: (name: "status" | "flow" | "step" | "model") => Record<string, number>) => ({
        status: counts("status"),
        flow: counts("flow"),
        step: counts("step"),
        model: { ...counts("model"), [STEP_MODEL]: 0 },
      });
      const bars = ours.histogram.map(({ count }, bar) => ({ bar, count }));
      return [
        {
          page: ours.items.map(({ saveOn }) => saveOn),
          total: ours.total,
          facets: summary((name) => tally(ours.facets[name] ?? [], ({ value }) => value, count)),
          bars: tally(bars, ({ bar }) => bar, count),
        },
        {
          page: page.map(({ saveOn }) => saveOn.toISOString()),
          total: cells.reduce((sum, cell) => sum + cell.count, 0),
          facets: summary((name) => tally(cells, ({ _id }) => _id[name], count)),
          bars: tally(cells, ({ _id }) => _id.bar, count),
        },
      ];
    },
  });
  return [result];
};
