import type { Comparison } from "@/lib/services/incidents/get-contrasts";
import type { IncidentList } from "@/lib/services/incidents/list-incidents";
import { read, type Scenario } from "../harness/bench";
import { besideMongo } from "../harness/measure";
import { BY_SCAN, broadFilter } from "../harness/questions";

/** Planted incidents, by how Flowscope titles them and how their diagnostics begin. */
const PLANTED = [
  { title: /BigInt/, starts: "The number NaN", flow: "ReturnsFlow" },
  { title: /hallucinated|does not exist|made-up|invented/i, starts: "hallucinated tool", flow: "BillingFlow" },
] as const;

const MESSAGES = { $concatArrays: ["$error.message", "$warn.message"] };
/** The words up to and including a status code, which is as near to a fingerprint as a query gets. */
const OPENING = { $getField: { field: "match", input: { $regexFind: { input: "$$this", regex: /^\D*(\d{3})?/ } } } };

const GROUPING_STAGES = [
  { $match: { $or: [{ "error.0": { $exists: true } }, { "warn.0": { $exists: true } }] } },
  { $project: { saveOn: 1, opening: { $setUnion: { $map: { input: MESSAGES, in: OPENING } } } } },
  { $unwind: "$opening" },
  { $group: { _id: "$opening", sessions: { $sum: 1 }, first: { $min: "$saveOn" }, last: { $max: "$saveOn" } } },
];

function traitStages(flow: string, starts: string) {
  const hit = { $regexMatch: { input: "$$this", regex: `^${starts}` } };
  const affected = { $anyElementTrue: { $map: { input: MESSAGES, in: hit } } };
  const own = ["all", "$flow.model.name", "$flow.currentStep", "$flow.context.config.tenant", "$version"];
  return [
    { $match: { "flow.name": flow } },
    { $project: { affected, trait: { $setUnion: [own, "$flow.sequence.stepName"] } } },
    { $unwind: "$trait" },
    { $group: { _id: { affected: "$affected", trait: "$trait" }, sessions: { $sum: 1 } } },
  ];
}

export const incidents: Scenario = async (bench) => {
  const flowscope = await bench.ready();
  const { sessions } = bench.corpus;
  const list = await besideMongo(bench.options.rounds, {
    name: "Incident list",
    baseline: "aggregation, without trends",
    target: { timesFaster: 30 },
    question: (round) => broadFilter(bench.corpus, round),
    flowscope: ({ q }) => read<IncidentList>(flowscope, "/incidents", { q }),
    mongodb: ({ match }) =>
      sessions.aggregate<{ _id: string; sessions: number }>([{ $match: match }, ...GROUPING_STAGES], BY_SCAN).toArray(),
    common: ({ items }, groups) => [
      PLANTED.map(({ title }) => items.find((item) => title.test(item.title))?.sessions ?? "not listed"),
      PLANTED.map(({ starts }) => groups.find(({ _id }) => _id.startsWith(starts))?.sessions),
    ],
  });

  const { items } = await read<IncidentList>(flowscope, "/incidents");
  const shared = await besideMongo(bench.options.rounds, {
    name: "What an incident's sessions share",
    baseline: "aggregation, without tools or moves",
    target: { timesFaster: 30 },
    // The route takes nothing but the incident, so that is all that can vary.
    question: (round) => PLANTED[round % 2 === 0 ? 0 : 1],
    flowscope({ title }) {
      const key = items.find((item) => title.test(item.title))?.key;
      return read<{ flows: Comparison[] }>(flowscope, `/incidents/${key}/contrasts`);
    },
    mongodb: ({ flow, starts }) =>
      sessions
        .aggregate<{ _id: { affected: boolean; trait: unknown }; sessions: number }>(traitStages(flow, starts), BY_SCAN)
        .toArray(),
    common({ flows: [comparison] }, traits) {
      const having = (trait: string) => traits.find(({ _id }) => _id.affected && _id.trait === trait)?.sessions;
      const contrasts =
        comparison?.contrasts.filter(({ field }) => ["tenant", "step", "visited"].includes(field)) ?? [];
      return [
        [comparison?.affected.sessions, ...contrasts.map(({ affected }) => affected.count)],
        [having("all"), ...contrasts.map(({ value }) => having(value))],
      ];
    },
  });
  return [list, shared];
};
