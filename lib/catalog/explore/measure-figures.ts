import type { NumberArray } from "@/lib/catalog/columns/number-column";
import type { SessionColumns } from "@/lib/catalog/session-columns";
import type { MeasureName } from "@/lib/explore/measures";
import type { Flag } from "@/lib/query/fields";
import type { FactKind } from "./group-rows";
import type { Figure, GroupedFacts } from "./grouped-facts";

interface MeasureFigure {
  kind: FactKind;
  figure(facts: GroupedFacts): Figure;
}

type Column = (columns: SessionColumns) => { values: NumberArray };

const size = (kind: FactKind): MeasureFigure => ({ kind, figure: (facts) => facts.size() });

const sum = (kind: FactKind, column: Column): MeasureFigure => ({
  kind,
  figure: (facts) => facts.sum(column(facts.table.columns).values),
});

const flagged = (flag: Flag): MeasureFigure => ({
  kind: "sessions",
  figure: (facts) => facts.marked(facts.filter.flags[flag](facts.table)),
});

const stalled = (flag: Flag): MeasureFigure => ({
  kind: "sessions",
  figure: (facts) => facts.ended(facts.filter.flags[flag](facts.table)),
});

const rate = (part: MeasureFigure, whole: MeasureFigure): MeasureFigure => ({
  kind: part.kind,
  figure(facts) {
    const [ofPart, ofWhole] = [part.figure(facts), whole.figure(facts)];
    return (inCells) => {
      const [some, all] = [ofPart(inCells), ofWhole(inCells)];
      return (cell) => (all(cell) ? (some(cell) ?? 0) / (all(cell) as number) : null);
    };
  },
});

const percentile = (kind: FactKind, column: Column, share: number): MeasureFigure => ({
  kind,
  figure: (facts) => facts.percentile(column(facts.table.columns).values, share),
});

function percentiles<Name extends string>(name: Name, kind: FactKind, column: Column) {
  const at = (share: number) => percentile(kind, column, share);
  return { [`${name}.p50`]: at(0.5), [`${name}.p95`]: at(0.95) } as Record<`${Name}.${"p50" | "p95"}`, MeasureFigure>;
}

const sessions = size("sessions");
const aborted: MeasureFigure = {
  kind: "sessions",
  figure: (facts) => facts.ended(facts.table.columns.isAborted.values),
};
const calls = sum("calls", ({ calls }) => calls.columns.calls);
const failedCalls = sum("calls", ({ calls }) => calls.columns.failed);

export const MEASURE_FIGURES: Record<MeasureName, MeasureFigure> = {
  sessions,
  aborted,
  abortRate: rate(aborted, sessions),
  dropOff: stalled("abandoned"),
  dropOffRate: rate(stalled("abandoned"), sessions),
  stalled: stalled("stalled"),
  tokens: sum("sessions", ({ usedTokens }) => usedTokens),
  ...percentiles("tokens", "sessions", ({ usedTokens }) => usedTokens),
  "tokens.max": percentile("sessions", ({ usedTokens }) => usedTokens, 1),
  decisionTokens: sum("sessions", ({ usedDecisionTokens }) => usedDecisionTokens),
  cost: sum("sessions", ({ spentHigh }) => spentHigh),
  costLow: sum("sessions", ({ spentLow }) => spentLow),
  ...percentiles("cost", "sessions", ({ spentHigh }) => spentHigh),
  unpriced: flagged("unpriced"),
  unrecorded: flagged("unrecorded"),
  cachedInput: sum("sessions", ({ cachedInput }) => cachedInput),
  cacheableInput: sum("sessions", ({ cacheableInput }) => cacheableInput),
  turns: sum("sessions", ({ turns }) => turns),
  ...percentiles("turns", "sessions", ({ turns }) => turns),
  replies: size("replies"),
  ...percentiles("reply", "replies", ({ replies }) => replies.columns.ms),
  visits: sum("steps", ({ steps }) => steps.columns.visits),
  ...percentiles("stepTime", "stays", ({ stays }) => stays.columns.ms),
  calls,
  failedCalls,
  failureRate: rate(failedCalls, calls),
};
