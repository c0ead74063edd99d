import { type ExtraWords, extraWords } from "@/lib/query/extra-words";
import { foldText } from "@/lib/query/fold-text";
import type { Spelling, TextSearch } from "@/lib/query/resolve-text";
import type { Session } from "@/lib/session/model";
import { printPlace } from "@/lib/session/place";
import { type Passage, searchPassages } from "./search-text";

const CHARACTERS_BEFORE = 48;
const CHARACTERS_AFTER = 160;
const LONGEST_MATCH = 200;
const WORD_CHARACTER = "a-z0-9\\x80-\\uffff";
const GAP = `[^${WORD_CHARACTER}]+`;
const REST_OF_WORD = `[${WORD_CHARACTER}]*`;
/** The stretches that fold on their own: each letter outside ASCII with its marks, and ASCII as it comes. */
const FOLDING_UNIT = /[\0-\x7f]+|[^\0-\x7f][\p{M}\uff9e\uff9f\u1160-\u11ff]*/gu;

export interface Snippet {
  /** As `printPlace` writes it. */
  place: string;
  /** The place in words, such as "Customer message in Booking". */
  where: string;
  before: string;
  match: string;
  after: string;
}

type Span = [start: number, end: number];
type FoldedPassage = { passage: Passage; folded: string };

/**
 * Prepares the searches once. The snippet is the passage that has their words in the order typed, or else the one that
 * holds the most of them.
 */
export function snippetFinder(searches: readonly TextSearch[]): (session: Session) => Snippet | null {
  // Of several words in one passage, the longest is the one to mark.
  const finders = searches
    .toSorted((one, other) => other.text.length - one.text.length)
    .map(({ speaker, spellings }) => ({ speaker, pattern: patternOf(spellings.map(phraseOf)) }));
  const written = searches.map(({ spellings: [first] }) => first as Spelling);
  const inOrder = (some: Spelling[]) =>
    patternOf([
      some.map((one, at) => phraseOf(one) + (one.prefix && at < some.length - 1 ? REST_OF_WORD : "")).join(GAP),
    ]);
  const whole = inOrder(written);
  const pairs = written.slice(1).map((_, at) => inOrder(written.slice(at, at + 2)));

  const findersFor = ({ column }: Passage) => finders.filter(({ speaker }) => !speaker || speaker === column);

  function hitsIn({ passage, folded }: FoldedPassage): { score: number; span: () => Span } | null {
    let extras: ExtraWords[] | undefined;
    const spans: (() => Span)[] = [];
    for (const { pattern } of findersFor(passage)) {
      const hit = pattern.exec(folded);
      if (hit) {
        spans.push(() => originalSpan(passage.text, hit));
        continue;
      }
      extras ??= extraWords(passage.text);
      const extra = extras.find(({ words }) => pattern.test(words));
      if (extra) spans.push(() => [extra.start, extra.end]);
    }
    if (!spans[0]) return null;
    const neighbours = pairs.filter((pair) => pair.test(folded)).length;
    return { score: spans.length + neighbours / searches.length, span: spans[0] };
  }

  return (session) => {
    // Most sessions have the words as they were typed, and then no passage needs a score.
    const others: FoldedPassage[] = [];
    for (const passage of searchPassages(session)) {
      const wanted = findersFor(passage).length;
      if (wanted === 0 || passage.text === "") continue;
      const folded = foldText(passage.text);
      const phrase = wanted === finders.length ? whole.exec(folded) : null;
      if (phrase) return snippetAt(session, passage, originalSpan(passage.text, phrase));
      others.push({ passage, folded });
    }
    let best: { passage: Passage; score: number; span: () => Span } | undefined;
    for (const other of others) {
      const hits = hitsIn(other);
      if (hits && hits.score > (best?.score ?? 0)) best = { passage: other.passage, ...hits };
    }
    return best ? snippetAt(session, best.passage, best.span()) : null;
  };
}

function phraseOf({ words, prefix }: Spelling): string {
  return words.join(GAP) + (prefix ? "" : `(?![${WORD_CHARACTER}])`);
}

function patternOf(phrases: string[]): RegExp {
  return new RegExp(`(?<![${WORD_CHARACTER}])(?:${phrases.join("|")})`, "i");
}

function snippetAt(session: Session, passage: Passage, [start, fullEnd]: Span): Snippet {
  const { place, text } = passage;
  const end = Math.min(fullEnd, start + LONGEST_MATCH);
  const from = Math.max(0, start - CHARACTERS_BEFORE);
  const before = excerpt(text, from, start);
  const to = end + CHARACTERS_AFTER;
  return {
    place: printPlace(place),
    where: describePlace(session, passage),
    before: from > 0 ? `…${before.replace(/^\S* (?=\S)/, "")}` : before,
    match: excerpt(text, start, end),
    after: excerpt(text, end, to) + (to < text.length ? "…" : ""),
  };
}

/** Folding changes lengths (é stays one, ß becomes two), so positions are carried back a unit at a time. */
function originalSpan(text: string, hit: RegExpExecArray): Span {
  const [foldedStart, foldedEnd] = [hit.index, hit.index + hit[0].length];
  const foldedLengths = new Map<string, number>();
  let folded = 0;
  let start: number | undefined;
  for (const { 0: unit, index } of text.matchAll(FOLDING_UNIT)) {
    const isAscii = unit.charCodeAt(0) < 0x80;
    const length = isAscii ? unit.length : (foldedLengths.get(unit) ?? foldText(unit).length);
    if (!isAscii) foldedLengths.set(unit, length);
    if (foldedStart < folded + length) start ??= isAscii ? index + foldedStart - folded : index;
    if (start !== undefined && foldedEnd <= folded + length) {
      return [start, index + (isAscii ? foldedEnd - folded : unit.length)];
    }
    folded += length;
  }
  return [start ?? 0, text.length];
}

/** On one line, and without half an emoji at either end. */
function excerpt(text: string, from: number, to: number): string {
  return text
    .slice(from, to)
    .replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "")
    .replace(/\s+/g, " ")
    .toWellFormed();
}

function describePlace(session: Session, { place, column }: Passage): string {
  switch (place.kind) {
    case "message": {
      const namespace = session.namespaces[place.namespace];
      const tool = namespace?.messages[place.index]?.type === "tool" ? "Tool result" : "Tool call";
      const kind = { customer: "Customer message", assistant: "Assistant reply", tool, other: "Message" }[column];
      return `${kind} in ${namespace?.name}`;
    }
    case "summary":
      return `Summary of ${session.namespaces[place.namespace]?.name}`;
    case "state":
      return `State of ${session.steps.find((step) => step.index === place.index)?.name}`;
    case "diagnostic":
      return `Entry in ${place.array}`;
    default:
      return "Flow context";
  }
}
