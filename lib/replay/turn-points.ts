import { groupBy } from "@/lib/group-by";
import { dialogueOf } from "@/lib/session/dialogue";
import { fatalErrorOf } from "@/lib/session/format/run-status";
import { QUICKEST_ANSWER_MS } from "@/lib/session/injected-messages";
import type { PlacedMessage } from "@/lib/session/merged-messages";
import type { Instant, Message, Session } from "@/lib/session/model";
import { type Turn, turnsOf } from "@/lib/session/turns";
import { topLevelPath, type Visit } from "@/lib/session/visits";
import { type Alignment, alignVisits } from "./align-visits";
import { modelCallers } from "./model-answers";

/** The beginning of a turn, which is the only kind of moment at which a session can be resumed. */
export interface TurnPoint extends Turn {
  input: PlacedMessage;
  /** The run that opened the session with no message of the user. Its input is the runtime's `Start`. */
  isOpening: boolean;
  /** The step that has the message. */
  cursor: string | null;
  /** Its visit in the sequence, where the sequence has one. */
  visit: Visit | null;
  /** Another visit to the same step fits the messages just as well. */
  ambiguous: boolean;
  /** The step that received the message and passed it on to `cursor`, and whose own messages are gone. */
  forwarder: string | null;
  /** The top-level visits that the turn went through, from `visit` on, each with its messages of this turn. */
  route: Stop[];
  /** When the next turn began, whether or not that one can be replayed. */
  nextAt: Instant | null;
  children: ReadonlySet<Message>;
}

export interface Stop {
  visit: Visit;
  messages: PlacedMessage[];
  /** No turn has any message from this visit. */
  isSilent: boolean;
}

export function turnPointsOf(session: Session, overruled: readonly string[] = []): TurnPoint[] {
  const path = topLevelPath(session);
  const turns = turnsOf(session, new Set(overruled));
  const { merged, children } = dialogueOf(session);
  const { positions, ambiguous } = alignVisits(
    merged.filter(({ message }) => !children.has(message)),
    path,
  );
  const heard = new Set(positions.values());
  const callers = modelCallers(session);
  const names = new Set(session.steps.map(({ name }) => name));
  const onlyStep = names.size === 1 ? session.steps[0]?.name : undefined;

  const startOf = ({ input, messages }: Turn) => positions.get(input ?? (messages[0] as PlacedMessage));
  const forwarderOf = (turn: Turn) => {
    const [previous, at] = [turns[turn.index - 1], startOf(turn) ?? 0];
    const name = path[at - 1]?.stepName ?? null;
    const isFirstOfVisit = previous?.messages.every((placed) => positions.get(placed) !== at);
    return turn.input && !turn.afterGap && isFirstOfVisit && !heard.has(at - 1) && callers.has(name) ? name : null;
  };
  const routeOf = (turn: Turn, from: number): Stop[] => {
    const next = turns[turn.index + 1];
    const byVisit = groupBy(turn.messages, (placed) => positions.get(placed));
    const own = Math.max(from, ...[...byVisit.keys()].map((at) => at ?? 0));
    const last = next ? (startOf(next) ?? own) - Number(forwarderOf(next) !== null) : path.length - 1;
    return path.slice(from, Math.max(own, last) + 1).map((visit, offset) => ({
      visit,
      messages: byVisit.get(from + offset) ?? [],
      isSilent: !heard.has(from + offset),
    }));
  };

  return turns.flatMap((turn) => {
    const input = turn.input ?? openingOf(turn, path, positions);
    if (!input) return [];
    const at = positions.get(input);
    return {
      ...turn,
      input,
      isOpening: turn.input === null,
      cursor: input.message.idStep ?? onlyStep ?? null,
      visit: path[at ?? (onlyStep ? 0 : -1)] ?? null,
      ambiguous: ambiguous.has(input),
      forwarder: forwarderOf(turn),
      route: at === undefined ? [] : routeOf(turn, at),
      nextAt: turns[turn.index + 1]?.startedAt ?? null,
      children,
    };
  });
}

/** The first stored message can also be that of a later step, where everything before it was erased. */
function openingOf({ index, afterGap, messages: [first] }: Turn, path: Visit[], positions: Alignment["positions"]) {
  if (index > 0 || afterGap || first?.message.type !== "human") return null;
  return path.length === 0 || (positions.get(first) ?? 0) === 0 ? first : null;
}

/** The error that aborted the session. */
export function failureOf(session: Session): string | null {
  if (session.runStatus !== "aborted") return null;
  return fatalErrorOf(session)?.message ?? "";
}

/** Null when the session did not abort, or the message that caused it was not stored. */
export function failedTurnOf(session: Session, points: TurnPoint[]): TurnPoint | null {
  const last = points.at(-1);
  if (session.runStatus !== "aborted" || !last) return null;
  const failedAt = fatalErrorOf(session)?.time ?? null;
  // An error that follows a reply this closely came from the same turn: nobody answers so fast.
  const rightAfter = failedAt !== null && last.endedAt !== null && failedAt - last.endedAt < QUICKEST_ANSWER_MS;
  return last.reply === null || rightAfter ? last : null;
}

/** The first turn that a sequence entry received or, if it heard nothing from the user, the turn that entered it. */
export function turnBeforeEntry(points: TurnPoint[], entryIndex: number): TurnPoint | null {
  const own = points.find(({ visit }) => visit?.index === entryIndex);
  return own ?? points.findLast(({ visit }) => visit !== null && visit.index < entryIndex) ?? null;
}
