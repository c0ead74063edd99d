import { messagesAfterGaps } from "./compactions";
import { dialogueOf } from "./dialogue";
import { isOrdinaryReply } from "./injected-messages";
import type { PlacedMessage } from "./merged-messages";
import type { Instant, Session } from "./model";
import { onceFor } from "./once-for";
import { printPlace } from "./place";

/** One message of the user, and all that the system did until the next. */
export interface Turn {
  /** From 0. */
  index: number;
  /** Null when the system opened the session, or the turn's start was erased or compacted. */
  input: PlacedMessage | null;
  /** Compaction removed messages before this turn, so the time since the turn before is neither waiting nor work. */
  afterGap: boolean;
  /** Across all namespaces, without system prompts. Only the session's opening line can come before `input`. */
  messages: PlacedMessage[];
  /** The last ordinary AI message that is no child's, unless the turn went on after it. */
  reply: PlacedMessage | null;
  startedAt: Instant | null;
  endedAt: Instant | null;
  /** From the end of the turn before. */
  waitedMs: number | null;
  /** Null when nothing that has a time follows the turn's first message. */
  workedMs: number | null;
}

const guessedTurns = onceFor((session: Session) => splitIntoTurns(session, new Set()));

/** `overruled` holds printed places (`message.0.3`) of human messages for which the guess "likely injected" is reversed. */
export function turnsOf(session: Session, overruled?: ReadonlySet<string>): Turn[] {
  return overruled?.size ? splitIntoTurns(session, overruled) : guessedTurns(session);
}

function splitIntoTurns(session: Session, overruled: ReadonlySet<string>): Turn[] {
  const { merged, children, injected } = dialogueOf(session);
  const afterGaps = messagesAfterGaps(session, merged, children);
  const isInput = ({ message, place }: PlacedMessage) =>
    message.type === "human" && injected.has(message) === (overruled.size > 0 && overruled.has(printPlace(place)));

  const groups: Pick<Turn, "input" | "afterGap" | "messages">[] = [];
  for (const placed of merged) {
    const current = groups.at(-1);
    const afterGap = afterGaps.has(placed.message);
    const input = isInput(placed) ? placed : null;
    // The runtime's `Start` and the request that opened the session are one turn.
    const isUnopened = groups.length === 1 && !current?.input && current?.messages.every(isHuman);
    if (current && !afterGap && (!input || isUnopened)) {
      current.input ??= input;
      current.messages.push(placed);
    } else groups.push({ input, afterGap, messages: [placed] });
  }

  let previousEnd: Instant | null = null;
  return groups.map(({ input, afterGap, messages }, index) => {
    const startedAt = messages[0]?.time ?? null;
    const lastTimed = messages.findLast(({ time }) => time !== null);
    const endedAt = lastTimed?.time ?? null;
    const waitedMs = afterGap ? null : between(previousEnd, startedAt);
    const workedMs = lastTimed === messages[0] ? null : between(startedAt, endedAt);
    previousEnd = endedAt;
    const reply = replyAmong(messages.filter(({ message }) => !children.has(message)));
    return { index, input, afterGap, messages, reply, startedAt, endedAt, waitedMs, workedMs };
  });
}

const isHuman = ({ message }: PlacedMessage) => message.type === "human";

function between(from: Instant | null, to: Instant | null): number | null {
  return from === null || to === null ? null : to - from;
}

function replyAmong(messages: PlacedMessage[]): PlacedMessage | null {
  const last = messages.findLast(
    ({ message }) => isOrdinaryReply(message) || message.toolCalls.length > 0 || message.type === "human",
  );
  return last && isOrdinaryReply(last.message) ? last : null;
}
