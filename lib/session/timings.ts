import { dialogueOf } from "./dialogue";
import { QUICKEST_ANSWER_MS } from "./injected-messages";
import type { MessagePlace, PlacedMessage } from "./merged-messages";
import type { Message, Session } from "./model";
import { type Turn, turnsOf } from "./turns";
import { topLevelPath } from "./visits";

export interface Timing {
  step: string | null;
  ms: number;
}

interface ReplyTiming extends Timing {
  place: MessagePlace;
}

export interface Timings {
  /** From the customer's message to the reply, under the top-level step that took most of that time. */
  replies: ReplyTiming[];
  /** From the first to the last message of a visit to a top-level step, the customer's pauses included. */
  stays: Timing[];
}

type StepOf = (message: Message) => string | null;

/** Neighbouring messages of one step. */
interface Run {
  step: string | null;
  first: PlacedMessage;
  last: PlacedMessage;
}

/** Only what the message ids time honestly. Whatever could hide a wait for the customer is left out. */
export function timingsOf(session: Session, stepOf: StepOf): Timings {
  const { merged, children } = dialogueOf(session);
  // Children can run side by side, so their time counts as their parent's.
  const isTopLevel = ({ message }: PlacedMessage) => !children.has(message);
  const runs = runsOf(merged.filter(isTopLevel), stepOf);
  const missing = missingVisits(session, runs);
  const hasLostMessages = [...missing.values()].some((visits) => visits > 0);
  const isCompacted = ({ place }: PlacedMessage) => session.namespaces[place.namespace]?.summary != null;
  const replies = turnsOf(session).map((turn) =>
    replyTiming(turn, turn.messages.filter(isTopLevel), stepOf, hasLostMessages),
  );
  const stays = runs.map(({ step, first, last }) => {
    const ms = missing.get(step) === 0 && !isCompacted(first) ? between(first, last) : null;
    return ms === null ? null : { step, ms };
  });
  return { replies: replies.filter((reply) => reply !== null), stays: stays.filter((stay) => stay !== null) };
}

function runsOf(messages: PlacedMessage[], stepOf: StepOf): Run[] {
  const runs: Run[] = [];
  for (const placed of messages) {
    const [step, run] = [stepOf(placed.message), runs.at(-1)];
    if (run && run.step === step) run.last = placed;
    else runs.push({ step, first: placed, last: placed });
  }
  return runs;
}

/** For each step that has messages, how many of its visits have none: it erased them, or they were compacted. */
function missingVisits(session: Session, runs: Run[]): Map<string | null, number> {
  const missing = new Map<string | null, number>();
  for (const { step } of runs) missing.set(step, (missing.get(step) ?? 0) - 1);
  for (const { stepName } of topLevelPath(session)) {
    const visits = missing.get(stepName);
    if (visits !== undefined) missing.set(stepName, visits + 1);
  }
  return missing;
}

function replyTiming(
  { input, reply }: Turn,
  messages: PlacedMessage[],
  stepOf: StepOf,
  hasLostMessages: boolean,
): ReplyTiming | null {
  const ms = input && reply && between(input, reply);
  if (!ms) return null;
  const spent = new Map<string | null, number>();
  let before = input;
  for (const placed of messages.slice(messages.indexOf(input) + 1, messages.indexOf(reply) + 1)) {
    const [step, gap] = [stepOf(placed.message), between(before, placed) ?? 0];
    const isHandOver = placed.message.type === "human" || step !== stepOf(before.message);
    // Whole turns, and the customer's pauses between them, may have been erased from such a gap.
    if (hasLostMessages && isHandOver && gap >= QUICKEST_ANSWER_MS) return null;
    spent.set(step, (spent.get(step) ?? 0) + gap);
    if (placed.message.time !== null) before = placed;
  }
  const [step] = [...spent].reduce((most, next) => (next[1] > most[1] ? next : most), [null, -1]);
  return { step, ms, place: reply.place };
}

/** Ids that repeat one time, or run backwards, are no clock. */
function between({ message: from }: PlacedMessage, { message: to }: PlacedMessage): number | null {
  return from.time !== null && to.time !== null && to.time > from.time ? to.time - from.time : null;
}
