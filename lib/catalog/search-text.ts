import { extraWords } from "@/lib/query/extra-words";
import { foldText } from "@/lib/query/fold-text";
import { decodeEscapes } from "@/lib/query/read-tokens";
import { SPEAKERS } from "@/lib/query/syntax";
import { dialogueOf } from "@/lib/session/dialogue";
import { isAttachment } from "@/lib/session/format/read-content";
import type { Message, Session } from "@/lib/session/model";
import type { Place } from "@/lib/session/place";
import { isStoredObject } from "@/lib/session/stored-value";

export interface Passage {
  place: Place;
  text: string;
  column: keyof SearchText;
}

const SPEAKER_OF = { human: "customer", ai: "assistant", tool: "tool" } as const;

/** Framework keys of step state. `_prompt` is a system prompt, which would match in every session of its flow. */
const UNSEARCHED_KEYS = new Set(["_prompt", "_saveOn", "_stopTool"]);
const SHORTEST_BLOB = 256;
const ENCODED_BLOB = new RegExp(`(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{${SHORTEST_BLOB}}[A-Za-z0-9+/]*`, "g");
/** A word that `foldText` never yields, so no phrase runs from one passage into the next. */
const PASSAGE_BREAK = " ¶ ";

/** The columns of the search index. */
export const SEARCH_COLUMNS = [...SPEAKERS, "other"] as const;
export type SearchText = Record<(typeof SEARCH_COLUMNS)[number], string>;

/** Everything that a search can find in a session, in reading order. Some passages have no text. */
export function* searchPassages(session: Session): Generator<Passage> {
  const { merged, injected } = dialogueOf(session);
  for (const { message, place } of merged) {
    if (message.type === "system") continue;
    const column = message.type === null || injected.has(message) ? "other" : SPEAKER_OF[message.type];
    yield { place, text: messageText(message), column };
    if (message.toolCalls.length === 0) continue;
    yield { place, text: valueText(message.toolCalls.map((call) => [call.name, call.args])), column: "tool" };
  }
  const other = (place: Place, value: unknown): Passage => ({ place, text: valueText(value), column: "other" });
  for (const [namespace, { summary }] of session.namespaces.entries())
    yield other({ kind: "summary", namespace }, summary);
  for (const { array, index, message, extra } of session.diagnostics) {
    yield other({ kind: "diagnostic", array, index }, [message, extra]);
  }
  for (const { index, state } of session.steps) yield other({ kind: "state", index }, state);
  yield other({ kind: "context" }, session.context);
}

/** What the search index is given for a session. */
export function searchText(session: Session): SearchText {
  const texts: Record<keyof SearchText, string[]> = { customer: [], assistant: [], tool: [], other: [] };
  for (const { text, column } of searchPassages(session)) if (text !== "") texts[column].push(text);
  const { customer, assistant, tool, other } = texts;
  return { customer: indexed(customer), assistant: indexed(assistant), tool: indexed(tool), other: indexed(other) };
}

function indexed(passages: string[]): string {
  const text = passages.join("\x1e");
  const extras = new Set(extraWords(text).map(({ words }) => words));
  return [foldText(text).replaceAll("\x1e", PASSAGE_BREAK), ...extras].join(PASSAGE_BREAK);
}

function messageText({ type, raw, content, text }: Message): string {
  // Version 1 content can be any object, whose attachments `text` would include.
  return valueText(type === null ? raw : isStoredObject(content) ? content : text);
}

function valueText(value: unknown): string {
  if (typeof value === "string") return readable(value);
  if (value == null || isAttachment(value)) return "";
  if (Array.isArray(value)) return value.map(valueText).filter(Boolean).join(" ");
  if (value instanceof Date) return value.toJSON() ?? "";
  if (!isStoredObject(value)) return typeof value === "object" && "sub_type" in value ? "" : String(value);
  return Object.keys(value)
    .filter((key) => !UNSEARCHED_KEYS.has(key))
    .map((key) => `${key}: ${valueText(value[key])}`)
    .join(", ");
}

/** Tool results are often JSON in a string, where `Jos\u00e9` and `\nJosé` would hide the word. */
function readable(text: string): string {
  const isEscapedJson = text.includes("\\") && /^\s*["[{]/.test(text);
  const decoded = isEscapedJson ? decodeEscapes(text) : text;
  return hasLongRun(decoded) ? decoded.replace(ENCODED_BLOB, "…") : decoded;
}

/** Hops from space to space, so that prose is spared the pattern's look at every character. */
function hasLongRun(text: string): boolean {
  for (let start = 0; start + SHORTEST_BLOB <= text.length; ) {
    const space = text.lastIndexOf(" ", start + SHORTEST_BLOB - 1);
    if (space < start) return true;
    start = space + 1;
  }
  return false;
}
