import type { Document } from "mongodb";
import type { MeasureName } from "@/lib/explore/measures";
import type { Exploration } from "@/lib/services/explore/explore";
import { read, type Scenario } from "../harness/bench";
import { besideMongo, tally } from "../harness/measure";
import { BY_SCAN, broadFilter } from "../harness/questions";

const MESSAGES = {
  $reduce: {
    input: { $objectToArray: "$flow.memory" },
    initialValue: [],
    in: { $concatArrays: ["$$value", "$$this.v.messages"] },
  },
};
const countIf = (test: Document) => ({ $sum: { $cond: [test, 1, 0] } });

const TOOL_STAGES = [
  {
    $project: {
      result: {
        $map: {
          input: { $filter: { input: MESSAGES, cond: { $eq: ["$$this.type", "tool"] } } },
          in: { name: "$$this.name", status: "$$this.status" },
        },
      },
    },
  },
  { $unwind: "$result" },
  { $group: { _id: "$result.name", calls: { $sum: 1 }, checked: countIf({ $eq: ["$result.status", "error"] }) } },
];

const TIMED_MESSAGES = {
  $map: {
    input: { $filter: { input: MESSAGES, cond: { $in: ["$$this.type", ["human", "ai"]] } } },
    in: { type: "$$this.type", at: { $toDate: { $arrayElemAt: [{ $split: ["$$this.id", "|"] }, 1] } } },
  },
};
/** From each human message to the next AI message, which is as near to a turn as a query gets. */
const REPLY_TIMES = {
  $reduce: {
    input: { $sortArray: { input: TIMED_MESSAGES, sortBy: { at: 1 } } },
    initialValue: { asked: null, ms: [] },
    in: {
      asked: { $cond: [{ $eq: ["$$this.type", "human"] }, "$$this.at", null] },
      ms: {
        $cond: [
          { $and: ["$$value.asked", { $eq: ["$$this.type", "ai"] }] },
          { $concatArrays: ["$$value.ms", [{ $subtract: ["$$this.at", "$$value.asked"] }]] },
          "$$value.ms",
        ],
      },
    },
  },
};
const REPLY_STAGES = [
  { $project: { flow: "$flow.name", reply: REPLY_TIMES } },
  { $unwind: { path: "$reply.ms", includeArrayIndex: "turn", preserveNullAndEmptyArrays: true } },
  {
    $group: {
      _id: "$flow",
      checked: countIf({ $not: "$turn" }),
      reply: { $percentile: { input: "$reply.ms", p: [0.5, 0.95], method: "approximate" } },
    },
  },
];

const TENANT_STAGES = [
  {
    $group: {
      _id: "$flow.context.config.tenant",
      sessions: { $sum: 1 },
      tokens: { $sum: "$tokens.totalTokens" },
      checked: countIf({ $eq: ["$runStatus", "aborted"] }),
    },
  },
];

/** The first measure must equal the aggregation's `checked`. */
const QUESTIONS = [
  { name: "failed calls by tool", of: "tools", by: "tool", measures: "failedCalls,calls", stages: TOOL_STAGES },
  { name: "reply time by flow", by: "flow", measures: "sessions,reply.p50,reply.p95", stages: REPLY_STAGES },
  { name: "cost and aborts by tenant", by: "tenant", measures: "aborted,sessions,tokens,cost", stages: TENANT_STAGES },
];

export const explore: Scenario = async (bench) => {
  const flowscope = await bench.ready();
  const results = [];
  for (const { name, of = "sessions", by, measures, stages } of QUESTIONS) {
    const checked = measures.split(",")[0] as MeasureName;
    const result = await besideMongo(bench.options.rounds, {
      name: `Explore: ${name}`,
      baseline: measures.includes("cost") ? "aggregation, without prices" : "aggregation",
      target: { timesFaster: 30 },
      question: (round) => broadFilter(bench.corpus, round),
      flowscope: ({ q }) => read<Exploration>(flowscope, "/explore", { q, of, by, measures }),
      mongodb: ({ match }) =>
        bench.corpus.sessions
          .aggregate<{ _id: string; checked: number }>([{ $match: match }, ...stages], BY_SCAN)
          .toArray(),
      common({ rows }, groups) {
        // MongoDB also counts the tools that a model made up.
        const real = groups.filter(({ _id }) => of !== "tools" || rows.some(({ group }) => group[by] === _id));
        return [
          tally(
            rows,
            ({ group }) => group[by],
            ({ values }) => values[checked] ?? 0,
          ),
          tally(
            real,
            ({ _id }) => _id,
            (group) => group.checked,
          ),
        ];
      },
    });
    results.push(result);
  }
  return results;
};
