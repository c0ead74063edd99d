import { formatCount, formatDuration } from "@/lib/format";
import type { Session } from "@/lib/session/model";
import { attributeSteps } from "@/lib/session/step-attribution";
import { timingsOf } from "@/lib/session/timings";
import { turnsOf } from "@/lib/session/turns";
import { type Finding, finding } from "./kinds";

/** With fewer sessions, a flow has no usual. */
export const FEWEST_FOR_USUAL = 10;

type Quartiles = [lower: number, median: number, upper: number];

export interface Usual {
  median: number;
  /** Anything above it is far from the usual. */
  limit: number;
}

/** Of a flow's sessions: their messages, and the slowest reply of each, in milliseconds. */
export type FlowUsual = Record<"messages" | "slowestReply", Usual | null>;

/**
 * Far from the usual is several times the median, a gap that a person would notice, and beyond the flow's own spread
 * (Tukey's fence). Reply times have a long tail, so they get more room.
 */
const FAR = {
  messages: { times: 2, gap: 10, spreads: 1.5 },
  slowestReply: { times: 3, gap: 5000, spreads: 3 },
};

export function usualOf(figure: keyof FlowUsual, [lower, median, upper]: Quartiles): Usual {
  const { times, gap, spreads } = FAR[figure];
  return { median, limit: Math.floor(Math.max(times * median, median + gap, upper + spreads * (upper - lower))) };
}

/** They depend on the flow's other sessions, so they are not among the stored findings. */
export function unusualFindings(session: Session, usual: FlowUsual | undefined): Finding[] {
  const found: Finding[] = [];
  const messages = session.namespaces.reduce((sum, namespace) => sum + namespace.messages.length, 0);
  if (usual?.messages && messages > usual.messages.limit) {
    const facts = `It has ${formatCount(messages)} messages, where its flow usually has ${formatCount(usual.messages.median)}.`;
    found.push(finding("far-longer", [turnsOf(session).at(-1)?.messages.at(-1)?.place ?? { kind: "raw" }], { facts }));
  }
  if (usual?.slowestReply) {
    const { median, limit } = usual.slowestReply;
    const { replies } = timingsOf(session, attributeSteps(session, []).ofMessage);
    const slow = replies.filter(({ ms }) => ms > limit).sort((a, b) => b.ms - a.ms);
    if (slow[0]) {
      const facts = `A reply took ${formatDuration(slow[0].ms)}. In its flow, a session's slowest usually takes ${formatDuration(median)}.`;
      found.push(
        finding(
          "far-slower",
          slow.map(({ place }) => place),
          { facts },
        ),
      );
    }
  }
  return found;
}
