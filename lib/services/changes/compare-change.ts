import { type Actor, authorize } from "@/lib/access/permissions";
import { sessionAmounts } from "@/lib/catalog/changes/session-amounts";
import { aggregate } from "@/lib/catalog/explore/aggregate";
import { countSessions } from "@/lib/catalog/matching-sessions";
import {
  EFFECT_LABELS,
  type EffectName,
  type EffectVerdict,
  isClearlyHigher,
  judgeAmounts,
  overallVerdict,
} from "@/lib/changes/effects";
import type { FoundChange, Sides } from "@/lib/changes/found-change";
import { MEASURES, type Measure } from "@/lib/explore/measures";
import type { Runtime } from "@/lib/services/runtime";
import { stalledBefore } from "@/lib/session/findings/stalled-rule";
import { type Cohort, CohortFinder } from "./cohort-finder";

export interface Figure {
  /** A share from 0 to 1, or a median. Null is unknown. */
  value: number | null;
  /** For a share: the sessions that it counts. */
  count: number | null;
  /** The sessions behind the figure. */
  of: number;
  q: string;
}

export interface Effect extends Sides<Figure> {
  measure: EffectName;
  label: string;
  unit: Measure["unit"];
  verdict: EffectVerdict;
}

export type ChangeComparison = Awaited<ReturnType<typeof compareChange>>;

type Side = keyof Sides<unknown>;

const SHARES = { aborts: "status:aborted", findings: "-finding:none", dropOff: "is:abandoned" } as const;
const MEDIANS = { reply: "reply.p50", tokens: "tokens.p50", cost: "cost.p50" } as const;
/** A session that aborted or still runs has spent less, and that is no saving. */
const RAN_ITS_COURSE = "(status:completed OR is:stalled)";

async function onBothSides<Value>(read: (side: Side) => Promise<Value>): Promise<Sides<Value>> {
  const [before, after] = await Promise.all([read("before"), read("after")]);
  return { before, after };
}

/** Before against after. It holds no content. Comparisons that share `cohorts` take less time. */
export async function compareChange(
  actor: Actor,
  runtime: Runtime,
  change: FoundChange,
  cohorts = new CohortFinder(actor, runtime),
) {
  authorize(actor, "structure:read");
  const { catalog, config } = runtime;
  const sizeOf = async ({ q, filter }: Cohort) => ({ q, sessions: await countSessions(catalog, filter) });
  const all = await cohorts.sidesOf(change);
  const groups = await onBothSides((side) => sizeOf(all[side]));
  const finished = await onBothSides((side) => cohorts.within(all[side], RAN_ITS_COURSE));
  // A recent session has not yet had the time to fail or be left, so it cannot show that things got better.
  const settledBefore = new Date(stalledBefore(Date.now(), config.stallMinutes)).toISOString();
  const { sessions: settled } = await sizeOf(await cohorts.within(all.after, `saved:<${settledBefore}`));

  async function shareEffect(measure: keyof typeof SHARES): Promise<Effect> {
    const { before, after } = await onBothSides(async (side) => {
      const { q, sessions: count } = await sizeOf(await cohorts.within(all[side], SHARES[measure]));
      const of = groups[side].sessions;
      return { value: of > 0 ? count / of : null, count, of, q };
    });
    const isBetter = isClearlyHigher(before, { count: Math.min(after.count, settled), of: settled });
    const verdict = isClearlyHigher(after, before) ? "worse" : isBetter ? "better" : "unsure";
    return { measure, label: EFFECT_LABELS[measure], unit: "share", before, after, verdict };
  }

  async function medianEffect(measure: keyof typeof MEDIANS): Promise<Effect> {
    const median = MEDIANS[measure];
    const { before, after } = await onBothSides(async (side) => {
      const { q, filter } = (measure === "reply" ? all : finished)[side];
      const [[cell], amounts] = await Promise.all([
        aggregate(catalog, filter, { of: "sessions", by: [], measures: [median, "sessions"] }),
        sessionAmounts(catalog, filter, measure),
      ]);
      return {
        amounts,
        figure: { value: cell?.values[median] ?? null, count: null, of: cell?.values.sessions ?? 0, q },
      };
    });
    const verdict = judgeAmounts(
      { before: before.amounts, after: after.amounts },
      { before: before.figure.value, after: after.figure.value },
    );
    const { unit } = MEASURES[median];
    return { measure, label: EFFECT_LABELS[measure], unit, before: before.figure, after: after.figure, verdict };
  }

  const effects = await Promise.all([
    ...(["aborts", "findings", "dropOff"] as const).map(shareEffect),
    ...(["reply", "tokens", "cost"] as const).map(medianEffect),
  ]);
  return { verdict: overallVerdict(effects), ...groups, effects };
}
