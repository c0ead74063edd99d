import type { Overview } from "@/lib/services/overview/get-overview";
import { read, type Scenario } from "../harness/bench";
import { besideMongo, tally } from "../harness/measure";
import { BY_SCAN, broadFilter } from "../harness/questions";

type Usage = { cells: { _id: { flow: string }; sessions: number; total: number }[]; top: { total: number }[] };

const SIX_HOURS = { date: "$saveOn", unit: "hour", binSize: 6 };
const COUNTERS = { total: "totalTokens", input: "inputTokens", output: "outputTokens", cached: "cachedInputTokens" };
const each = (value: (name: string, counter: string) => unknown) =>
  Object.fromEntries(Object.entries(COUNTERS).map(([name, counter]) => [name, value(name, counter)]));

const USAGE_STAGES = [
  {
    $project: {
      ...{ saveOn: 1, runStatus: 1, flow: "$flow.name", model: "$flow.model.name", step: "$flow.currentStep" },
      ...each((_name, counter) => `$tokens.${counter}`),
    },
  },
  {
    $facet: {
      cells: [
        {
          $group: {
            _id: { flow: "$flow", model: "$model", status: "$runStatus", bar: { $dateTrunc: SIX_HOURS } },
            sessions: { $sum: 1 },
            ...each((name) => ({ $sum: `$${name}` })),
          },
        },
      ],
      perSession: [
        {
          $group: { _id: "$flow", tokens: { $percentile: { input: "$total", p: [0.5, 0.95], method: "approximate" } } },
        },
      ],
      top: [{ $sort: { total: -1 } }, { $limit: 10 }],
      stalled: [{ $match: { runStatus: "running" } }, { $sortByCount: "$step" }],
    },
  },
];

export const overview: Scenario = async (bench) => {
  const flowscope = await bench.ready();
  const result = await besideMongo(bench.options.rounds, {
    name: "Overview",
    baseline: "aggregation, without prices or incidents",
    target: { timesFaster: 30 },
    question: (round) => broadFilter(bench.corpus, round),
    flowscope: ({ q }) => read<Overview>(flowscope, "/overview", { q, range: "all" }),
    mongodb: ({ match }) =>
      bench.corpus.sessions.aggregate<Usage>([{ $match: match }, ...USAGE_STAGES], BY_SCAN).next(),
    common({ groups }, usage) {
      const cells = usage?.cells ?? [];
      return [
        (["sessions", "tokens"] as const).map((figure) =>
          tally(
            groups,
            ({ name }) => name,
            ({ usage }) => usage[figure] ?? 0,
          ),
        ),
        (["sessions", "total"] as const).map((figure) =>
          tally(
            cells,
            ({ _id }) => _id.flow,
            (cell) => cell[figure],
          ),
        ),
      ];
    },
  });
  return [result];
};
