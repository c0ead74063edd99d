import { type Actor, authorize } from "@/lib/access/permissions";
import type { Runtime } from "@/lib/services/runtime";
import { dialogueOf } from "@/lib/session/dialogue";
import { saidMessages } from "@/lib/session/said-messages";
import { type Turn, turnsOf } from "@/lib/session/turns";
import { openSnapshot, type Snapshot, type SnapshotRequest } from "./snapshots";

export interface TurnView extends Pick<Turn, "index" | "afterGap" | "startedAt" | "endedAt" | "waitedMs" | "workedMs"> {
  openedByUser: boolean;
  /** With the time that orders each, which never runs backwards. */
  messages: [namespace: number, index: number, time: number | null][];
  /** Positions in `messages` of those that the customer wrote or probably read. */
  said: number[];
}

export interface Timeline {
  turns: TurnView[];
  /** The turn in which the user waited longest for the system. */
  slowest: number | null;
}

export async function viewTimeline(
  actor: Actor,
  runtime: Runtime,
  request: SnapshotRequest & { overrule: string[] },
): Promise<Timeline> {
  authorize(actor, "structure:read");
  return timelineOf(await openSnapshot(runtime, request), request.overrule);
}

export function timelineOf({ session }: Pick<Snapshot, "session">, overrule: string[] = []): Timeline {
  const turns = turnsOf(session, new Set(overrule));
  const { children } = dialogueOf(session);
  let slowest: Turn | undefined;
  for (const turn of turns) if (turn.input && (turn.workedMs ?? 0) > (slowest?.workedMs ?? 0)) slowest = turn;
  return {
    turns: turns.map((turn) => {
      const { index, input, afterGap, messages, startedAt, endedAt, waitedMs, workedMs } = turn;
      const said = saidMessages(turn, children);
      return {
        index,
        afterGap,
        openedByUser: input !== null,
        startedAt,
        endedAt,
        waitedMs,
        workedMs,
        messages: messages.map(({ place, time }) => [place.namespace, place.index, time]),
        said: messages.flatMap((placed, position) => (said.has(placed) ? position : [])),
      };
    }),
    slowest: slowest?.index ?? null,
  };
}
