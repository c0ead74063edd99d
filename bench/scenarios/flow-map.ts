import { DEMO_FLOWS } from "@/demo/flows/demo-flows";
import type { FlowMap } from "@/lib/services/overview/get-flow-map";
import { read, type Scenario } from "../harness/bench";
import { besideMongo, tally } from "../harness/measure";
import { BY_SCAN, broadFilter } from "../harness/questions";

type Path = { _id: { steps: string[] }; sessions: number };

const TOP_LEVEL = { $filter: { input: "$flow.sequence", cond: { $eq: ["$$this.level", 1] } } };
/** Sessions share a few paths, so grouping by whole path leaves little to unfold afterwards. */
const BY_PATH = {
  $group: {
    _id: { steps: { $map: { input: TOP_LEVEL, in: "$$this.stepName" } }, status: "$runStatus" },
    sessions: { $sum: 1 },
  },
};

export const flowMap: Scenario = async (bench) => {
  const flowscope = await bench.ready();
  const result = await besideMongo(bench.options.rounds, {
    name: "Flow map",
    baseline: "aggregation",
    target: { timesFaster: 30 },
    question: (round) => ({
      ...broadFilter(bench.corpus, round),
      flow: DEMO_FLOWS[round % DEMO_FLOWS.length]?.name ?? "",
    }),
    flowscope: ({ q, flow }) => read<FlowMap>(flowscope, "/flow-map", { q, flow }),
    mongodb: ({ match, flow }) =>
      bench.corpus.sessions.aggregate<Path>([{ $match: { ...match, "flow.name": flow } }, BY_PATH], BY_SCAN).toArray(),
    common(map, paths) {
      const moves = paths.flatMap(({ _id: { steps }, sessions }) =>
        steps.slice(1).map((to, index) => ({ from: steps[index], to, sessions })),
      );
      const traffic = (rows: typeof moves) =>
        tally(
          rows,
          ({ from, to }) => [from, to],
          ({ sessions }) => sessions,
        );
      return [traffic(map.moves), traffic(moves)];
    },
  });
  return [result];
};
