/** What a customer has to say comes at the start or the end. The middle of a long message is mostly pasted. */
const READ_AT_EACH_END = 400;
/** The share of their words that two texts must have in common to say the same. */
const SAME_FROM = 0.85;

/** The form that phrases are written against: lower case, and without apostrophes. */
export function plainWords(text: string): string {
  const read =
    text.length > 2 * READ_AT_EACH_END ? `${text.slice(0, READ_AT_EACH_END)}…${text.slice(-READ_AT_EACH_END)}` : text;
  return read.toLowerCase().replace(/['’]/g, "");
}

/** The source of a pattern that finds any of the phrases. */
export function wholeWords(phrases: string[]): string {
  return `\\b(?=[a-z])(?:${phrases.join("|")})(?![a-z0-9])`;
}

/** Nearly the same words, and the very same numbers: another date or amount is something new. */
export function saysTheSame(one: string, other: string): boolean {
  if (one === other) return true;
  if (Math.min(one.length, other.length) < SAME_FROM * Math.max(one.length, other.length)) return false;
  const [words, otherText] = [wordsIn(plainWords(one)), plainWords(other)];
  if (lacksTooMany(otherText, words)) return false;
  const [ours, theirs] = [new Set(words), new Set(wordsIn(otherText))];
  const unshared = [...ours, ...theirs].filter((word) => !ours.has(word) || !theirs.has(word));
  const all = (ours.size + theirs.size + unshared.length) / 2;
  return all > 0 && unshared.length <= (1 - SAME_FROM) * all && !unshared.some((word) => /\d/.test(word));
}

/** Most texts differ within their first words, which shows without taking the other text apart. */
function lacksTooMany(text: string, words: string[]): boolean {
  // Even if all its other words were shared, more than these would bring the share below `SAME_FROM`.
  const most = words.length * (1 / SAME_FROM - 1) + 1;
  const lacking = new Set<string>();
  for (const word of words) {
    if (!text.includes(word)) lacking.add(word);
    if (lacking.size > most) return true;
  }
  return false;
}

function wordsIn(plain: string): string[] {
  return plain.match(/[\p{L}\p{N}]+/gu) ?? [];
}
