import { chanceOf, type Share, shareOf } from "@/lib/incidents/contrast";
import type { Sides } from "./found-change";

export const EFFECT_LABELS = {
  aborts: "Aborted",
  findings: "With a finding",
  dropOff: "Dropped off",
  reply: "Reply time",
  tokens: "Tokens",
  cost: "Cost",
} as const;

export type EffectName = keyof typeof EFFECT_LABELS;

/** `unsure` does not say that nothing changed, only that the sessions do not show it. */
export type EffectVerdict = "worse" | "better" | "unsure";

/** How often luck may pass for an effect, in one measure and one direction. */
const FALSE_VERDICTS = 0.001;
/** That chance, in standard deviations. */
const LEAST_Z = 3.09;
/** With enough sessions any difference is beyond chance, so it must also be this large a part of the lower figure. */
const SMALLEST_EFFECT = 0.1;
const FEWEST_VALUES = 5;
const OUTCOMES: EffectName[] = ["aborts", "findings", "dropOff"];

export function isClearlyHigher(higher: Share, lower: Share): boolean {
  const differs = lower.of > 0 && shareOf(higher) > shareOf(lower) * (1 + SMALLEST_EFFECT);
  return differs && chanceOf(higher, lower) <= FALSE_VERDICTS;
}

/** For an amount of which less is better, from one value for each session and the medians that are shown. */
export function judgeAmounts(values: Sides<number[]>, medians: Sides<number | null>): EffectVerdict {
  const { before, after } = medians;
  if (before === null || after === null) return "unsure";
  if (Math.min(values.before.length, values.after.length) < FEWEST_VALUES) return "unsure";
  const z = rankZ(values);
  if (z >= LEAST_Z && after > before * (1 + SMALLEST_EFFECT)) return "worse";
  return z <= -LEAST_Z && before > after * (1 + SMALLEST_EFFECT) ? "better" : "unsure";
}

/** Saving tokens makes up for no failure, so a worse outcome decides alone. */
export function overallVerdict(effects: { measure: EffectName; verdict: EffectVerdict }[]): EffectVerdict | "mixed" {
  const worse = effects.filter(({ verdict }) => verdict === "worse");
  const isBetter = effects.some(({ verdict }) => verdict === "better");
  if (worse.length === 0) return isBetter ? "better" : "unsure";
  return isBetter && !worse.some(({ measure }) => OUTCOMES.includes(measure)) ? "mixed" : "worse";
}

/** The Mann-Whitney test: above 0 when the later values tend to be higher. Ties only make it more cautious. */
function rankZ({ before, after }: Sides<number[]>): number {
  const sorted = new Float64Array(before).sort();
  let [below, notAbove, wins] = [0, 0, 0];
  for (const value of new Float64Array(after).sort()) {
    while ((sorted[below] ?? value) < value) below++;
    while ((sorted[notAbove] ?? Number.POSITIVE_INFINITY) <= value) notAbove++;
    wins += (below + notAbove) / 2;
  }
  const pairs = before.length * after.length;
  return (wins - pairs / 2) / Math.sqrt((pairs * (before.length + after.length + 1)) / 12);
}
