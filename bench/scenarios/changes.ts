import type { PrintedChange } from "@/lib/changes/change";
import { read, type Scenario } from "../harness/bench";
import { besideMongo, timed } from "../harness/measure";
import { BY_SCAN, broadFilter } from "../harness/questions";

type Listed = { items: PrintedChange[] };
type FirstSeen = { _id: { flow: string; model: string }; first: Date };

const SYSTEM_PROMPT = { $first: "$namespace.v.messages.content" };
/** MongoDB cannot tell fixed text from data, so it is told where the generator's fixed text is. */
const TASK = { $arrayElemAt: [{ $split: [SYSTEM_PROMPT, "\n\n"] }, 1] };

/** When each flow was first seen with each model, set of parameters and prompt of a namespace. */
const FIRST_SEEN = [
  { $match: { version: 1.5 } },
  { $project: { createdOn: 1, "flow.name": 1, "flow.model": 1, namespace: { $objectToArray: "$flow.memory" } } },
  { $unwind: "$namespace" },
  {
    $group: {
      _id: { flow: "$flow.name", model: "$flow.model.name", params: "$flow.model.params", task: TASK },
      first: { $min: "$createdOn" },
    },
  },
];

export const changes: Scenario = async (bench) => {
  await bench.ready();
  await bench.stop();
  const flowscope = await bench.caughtUp();
  const { ms } = await timed(() => read(flowscope, "/changes"));
  const cached = await besideMongo(bench.options.rounds, {
    name: "Change list, cached: filtered from changes already found",
    baseline: "aggregation",
    target: { timesFaster: 30 },
    question: (round) => broadFilter(bench.corpus, round),
    flowscope: ({ q }) => read<Listed>(flowscope, "/changes", { q }),
    mongodb: () => bench.corpus.sessions.aggregate<FirstSeen>(FIRST_SEEN, BY_SCAN).toArray(),
    common({ items }, seen, { match }) {
      const firsts = new Map<string, Map<string, number>>();
      for (const { _id, first } of seen) {
        const models = firsts.get(_id.flow) ?? new Map<string, number>();
        firsts.set(_id.flow, models.set(_id.model, Math.min(models.get(_id.model) ?? Number(first), Number(first))));
      }
      const moves = [...firsts].flatMap(([flow, models]) => {
        const [, ...later] = [...models].sort(([, a], [, b]) => a - b);
        return later
          .filter(([, at]) => at >= Number(match.saveOn.$gte))
          .map(([model, at]) => `${flow} ${model} ${new Date(at).toISOString()}`);
      });
      const ours = items.filter(({ kind, step }) => kind === "model" && step === null);
      return [ours.map(({ flow, to, at }) => `${flow} ${to} ${at}`).sort(), moves.sort()];
    },
  });
  return [
    cached,
    { name: "Change list, not cached: the first after a start", samples: [ms], baseline: cached.baseline },
  ];
};
