import { flatMap } from "@/lib/flat-map";
import { matchesOf } from "@/lib/matches-of";
import { FRIENDLY, HOSTILE, IRRITATED, TENSE } from "./upset-phrases";
import { wholeWords } from "./words";

/** One message of the customer, and the reply that it got. */
export interface Exchange {
  /** As `plainWords` gives it. */
  plain: string;
  reply: string;
}

export interface UpsetSign {
  /** Which exchange has it. */
  at: number;
  /** In lower case, and without apostrophes. */
  words: string;
  tier: "hostile" | "irritated" | "tense";
}

/**
 * A logistic regression over the logarithms of these counts. It was fitted to the STAR dialogues, as `bench/signals.ts`
 * does (see `upset-phrases.ts` for their credit).
 */
export const UPSET_MODEL = {
  base: -1.07,
  weights: {
    hostile: 1.72,
    irritated: 0.5,
    messagesWithSigns: 1.33,
    friendly: -0.51,
    addresses: 0.74,
    words: -0.61,
    apologies: 0.64,
  },
};
type UpsetCounts = typeof UPSET_MODEL.weights;

/** The model's chance that the customer is upset. */
const UPSET_FROM = 0.22;
/** So many different signs of irritation need no model. */
const ENOUGH_IRRITATED = 3;
/** A long talk is judged in stretches, or calm words would add up. */
export const STRETCH = 20;

const SIGNS = new RegExp(
  `${wholeWords([HOSTILE, IRRITATED, TENSE].map((tier) => `(${tier.join("|")})`))}|[?!]{2,}`,
  "g",
);
const FRIENDLY_WORDS = new RegExp(wholeWords(FRIENDLY), "g");
/** Talk about the assistant, apart from thanks and polite requests. */
const ADDRESS = /\b(?<!(?:thank|can|could|would) )you(?:re?)?\b/g;
const APOLOGY = /sorry|unfortunately|cannot|unable/i;
const NEGATION_BEFORE = /\b(?:not|isnt|wasnt|arent|no need to|mean to be|sorry for being) (?:\w+ )?$/;

/** The words that show the customer to be upset, strongest first. None if the customer is not. */
export function upsetSigns(exchanges: readonly Exchange[]): UpsetSign[] {
  const found: UpsetSign[] = [];
  for (let start = 0; start < exchanges.length; start += STRETCH) {
    const stretch = exchanges.slice(start, start + STRETCH);
    const signs = signsIn(stretch);
    if (!isUpset(stretch, signs)) continue;
    for (const sign of signs) found.push({ ...sign, at: start + sign.at });
  }
  return flatMap(["hostile", "irritated", "tense"], (tier) => found.filter((sign) => sign.tier === tier));
}

export function isUpset(exchanges: readonly Exchange[], signs: UpsetSign[], model = UPSET_MODEL): boolean {
  if (signs.some(({ tier }) => tier === "hostile")) return true;
  const isTelling = signs.length > 1 || signs[0]?.tier === "irritated";
  if (!isTelling) return false;
  const counts = upsetCounts(exchanges, signs);
  return counts.irritated >= ENOUGH_IRRITATED || upsetChance(counts, model) >= UPSET_FROM;
}

export function signsIn(exchanges: readonly Exchange[]): UpsetSign[] {
  const signs: UpsetSign[] = [];
  exchanges.forEach(({ plain }, at) => {
    for (const match of matchesOf(SIGNS, plain)) {
      const [words, hostile, irritated] = match;
      if (NEGATION_BEFORE.test(plain.slice(Math.max(0, match.index - 30), match.index))) continue;
      signs.push({ at, words, tier: hostile ? "hostile" : irritated ? "irritated" : "tense" });
    }
  });
  return signs;
}

export function upsetCounts(exchanges: readonly Exchange[], signs: UpsetSign[]): UpsetCounts {
  const all = exchanges.map(({ plain }) => plain).join("\n");
  const different = (tier: UpsetSign["tier"]) =>
    new Set(signs.filter((sign) => sign.tier === tier).map(({ words }) => words)).size;
  return {
    hostile: different("hostile"),
    irritated: different("irritated"),
    messagesWithSigns: new Set(signs.map(({ at }) => at)).size,
    friendly: new Set(all.match(FRIENDLY_WORDS)).size,
    addresses: all.match(ADDRESS)?.length ?? 0,
    words: all.match(/[a-z]+|[?!]+/g)?.length ?? 0,
    apologies: exchanges.filter(({ reply }) => APOLOGY.test(reply)).length,
  };
}

function upsetChance(counts: UpsetCounts, { base, weights }: typeof UPSET_MODEL): number {
  const names = Object.keys(weights) as (keyof UpsetCounts)[];
  const logOdds = names.reduce((sum, name) => sum + weights[name] * Math.log2(1 + counts[name]), base);
  return 1 / (1 + Math.exp(-logOdds));
}
