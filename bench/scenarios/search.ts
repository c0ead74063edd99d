import { DEMO_FLOWS } from "@/demo/flows/demo-flows";
import type { SessionList } from "@/lib/services/sessions/list-sessions";
import { type Bench, read, type Scenario } from "../harness/bench";
import { besideMongo } from "../harness/measure";
import { commonWord, rareWord } from "../harness/questions";

type Hits = { page: { saveOn: Date }[]; total: { count: number }[] };

const PAGE = 50;
const NAMESPACES = new Set(
  DEMO_FLOWS.flatMap(({ steps }) => steps).flatMap((step) => ("prompt" in step ? (step.namespace ?? step.name) : [])),
);
/** Naming every namespace is much faster than `$objectToArray`, and takes knowing them all. */
const MESSAGE_LISTS = [...[...NAMESPACES].map((name) => `flow.memory.${name}.messages`), "flows.memory.history"];
/** Flowscope searches state too, where an answer outlasts a memory that was erased or compacted. */
const STATE_TEXTS = ["flow", "flows"].flatMap((root) =>
  ["answer", "answers", "digest"].map((key) => `${root}.steps.state.${key}`),
);

async function searchFor(bench: Bench, name: string, timesFaster: number, question: (round: number) => string) {
  const flowscope = await bench.ready();
  return besideMongo(bench.options.rounds, {
    name,
    baseline: "scan of the messages and state",
    target: { timesFaster },
    question,
    flowscope: (q) => read<SessionList>(flowscope, "/sessions", { q }),
    mongodb(word) {
      const content = new RegExp(`\\b${word}\\b`, "i");
      const said = { $elemMatch: { type: { $ne: "system" }, content } };
      const places = [
        ...MESSAGE_LISTS.map((path) => ({ [path]: said })),
        ...STATE_TEXTS.map((path) => ({ [path]: content })),
      ];
      const pipeline = [
        { $match: { $or: places } },
        { $project: { id: 1, saveOn: 1 } },
        { $facet: { page: [{ $sort: { saveOn: -1 } }, { $limit: PAGE }], total: [{ $count: "count" }] } },
      ];
      return bench.corpus.sessions.aggregate<Hits>(pipeline).next();
    },
    common: ({ items, total }, hits, word) => [
      { total, page: items.map(({ saveOn, snippet }) => [saveOn, snippet?.match.toLowerCase()]) },
      { total: hits?.total[0]?.count ?? 0, page: hits?.page.map(({ saveOn }) => [saveOn.toISOString(), word]) },
    ],
  });
}

export const search: Scenario = async (bench) => [
  await searchFor(bench, "Search for a rare word, with snippets", 150, (round) =>
    rareWord(bench.options.sessions, round),
  ),
  await searchFor(bench, "Search for a common word, with snippets", 30, commonWord),
];
