import { flatMap } from "@/lib/flat-map";
import type { PlacedMessage } from "@/lib/session/merged-messages";
import type { Session } from "@/lib/session/model";
import { turnsOf } from "@/lib/session/turns";
import { type Finding, type FindingKind, finding } from "./kinds";
import { type Exchange, upsetSigns } from "./upset-words";
import { plainWords, saysTheSame, wholeWords } from "./words";

/** Shorter texts, such as "Yes, please" or "Anything else?", recur in any talk. */
const SHORTEST_REPEAT = 20;
const MOST_QUOTED = 6;

const PERSON =
  "(?:(?:real|live|actual|human) (?:person|human|agent|representative|being|support)|human|person|operator|representative|supervisor|manager|agent)";
const ASKS_FOR_PERSON = new RegExp(
  wholeWords([
    `(?:(?:speak|talk|chat) (?:to|with)|(?:transfer|connect|put) me (?:through |over )?(?:to|with)|transferred to|escalate (?:this|it) to) (?:(?:an?|your|some) ${PERSON}|someone(?: else)?|somebody(?: else)?|customer (?:service|support))`,
    "(?:get me|give me|i (?:want|need|demand)) (?:an?|your) (?:(?:real|live|actual) (?:person|human|agent)|human|supervisor|manager)",
    "^(?:human|(?:live |human )?agent|operator|representative|real person)(?=,?(?: please)?[ .!?]*$)",
  ]),
);
const CORRECTS = new RegExp(
  wholeWords([
    "i(?:ve| have)? (?:already|just) (?:told you|said|gave you|given you|answered)|(?:told|gave) you (?:that |this )?(?:already|before|twice)",
    "(?:like|as) i (?:already )?(?:said|told you)|no,? i (?:said|meant|asked)|for the (?:second|third|last) time",
    "not what i (?:said|asked|meant|wanted)|i (?:didnt|did not|never) (?:say|said|ask for|asked for) (?:that|this|it)",
    "you (?:misunderstood|misheard|got (?:it|that) wrong|made a mistake)|(?:thats|that is|youre|you are) (?:wrong|incorrect|not (?:right|correct))",
  ]),
);

export interface PlacedExchange extends Exchange {
  input: PlacedMessage;
  answer: PlacedMessage | null;
}

/** What the app sent in the customer's name is left out. */
export function exchangesOf(session: Session): PlacedExchange[] {
  return flatMap(turnsOf(session), ({ input, reply }) =>
    input ? [{ input, answer: reply, plain: plainWords(input.message.text), reply: reply?.message.text ?? "" }] : [],
  );
}

/** What the customer's words, and the replies to them, show of how the talk went. */
export function conversationFindings(session: Session): Finding[] {
  const exchanges = exchangesOf(session);
  const signs = upsetSigns(exchanges).map(({ at, words }) => ({ placed: exchanges[at]?.input, words }));
  const requests = exchanges.map(({ input, plain }) => saying(input, ASKS_FOR_PERSON.exec(plain)?.[0]));
  const corrections = exchanges.map(({ input, plain }, at) =>
    repeats(input.message.text, exchanges[at - 1]?.input.message.text)
      ? { placed: input }
      : saying(input, CORRECTS.exec(plain)?.[0]),
  );
  const echoes = exchanges.map(({ answer, reply }, at) => ({
    placed: repeats(reply, exchanges[at - 1]?.reply) ? answer : null,
  }));
  return [
    ...report("upset-user", signs),
    ...report("asked-for-person", requests),
    ...report("user-repeated", corrections),
    ...report("repeated-reply", echoes),
  ];
}

interface Sighting {
  placed?: PlacedMessage | null;
  words?: string;
}

function saying(placed: PlacedMessage, words: string | undefined): Sighting {
  return words ? { placed, words } : {};
}

function repeats(text: string, before: string | undefined): boolean {
  return before !== undefined && text.trim().length >= SHORTEST_REPEAT && saysTheSame(text, before);
}

function report(kind: FindingKind, sightings: Sighting[]): Finding[] {
  const places = sightings.map(({ placed }) => placed?.place).filter((place) => place !== undefined);
  if (places.length === 0) return [];
  const evidence = [...new Set(places)];
  const quotes = sightings.flatMap(({ placed, words }) => (placed && words ? [{ placed, words }] : []));
  const different = [...new Map(quotes.map((quote) => [quote.words, quote])).values()].slice(0, MOST_QUOTED);
  const quoted = different.map(({ placed, words }) => `“${asWritten(words, placed.message.text)}”`);
  return [finding(kind, evidence, { content: quoted.length > 0 ? `The customer wrote ${quoted.join(", ")}.` : null })];
}

/** With the capitals and apostrophes that `plainWords` took out. */
function asWritten(words: string, text: string): string {
  const letters = [...words].map((letter) => letter.replace(/[^\w ]/, "\\$&"));
  return new RegExp(`${/^\w/.test(words) ? "\\b" : ""}${letters.join("['’]?")}`, "i").exec(text)?.[0] ?? words;
}
