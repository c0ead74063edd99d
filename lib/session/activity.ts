import { flatMap } from "@/lib/flat-map";
import type { Message, Session } from "./model";
import { attributeSteps } from "./step-attribution";
import { timingsOf } from "./timings";
import { pairToolCalls } from "./tool-pairs";
import { visitsOf } from "./visits";

/** What a session did in one step. It holds no content. */
export interface StepActivity {
  /** Null, with no visits, for messages that name no step that ran. */
  step: string | null;
  visits: number;
  /** Milliseconds, as `timingsOf` gives them. */
  replies: number[];
  stays: number[];
  tools: { tool: string; calls: number; failed: number }[];
}

/** `known` has the names that are safe to show: the steps that ran, and the tools that exist. */
export function activityOf(session: Session, known: { visitedSteps: string[]; tools: string[] }): StepActivity[] {
  const steps = new Map<string | null, StepActivity>();
  const at = (step: string | null) => {
    const activity = steps.get(step) ?? { step, visits: 0, replies: [], stays: [], tools: [] };
    steps.set(step, activity);
    return activity;
  };
  for (const { stepName } of visitsOf(session)) at(stepName).visits++;
  // The earliest documents have no sequence, and show only that a step ran.
  for (const step of known.visitedSteps) at(step).visits ||= 1;

  const { ofMessage } = attributeSteps(session, []);
  const stepOf = (message: Message) => steps.get(ofMessage(message))?.step ?? null;
  const { replies, stays } = timingsOf(session, stepOf);
  for (const { step, ms } of replies) at(step).replies.push(ms);
  for (const { step, ms } of stays) at(step).stays.push(ms);

  const realTools = new Set(known.tools);
  for (const { message, call, failed } of flatMap(session.namespaces, (namespace) => pairToolCalls(namespace).pairs)) {
    if (!realTools.has(call.name)) continue;
    const { tools } = at(stepOf(message));
    const use = tools.find(({ tool }) => tool === call.name) ?? { tool: call.name, calls: 0, failed: 0 };
    if (use.calls++ === 0) tools.push(use);
    if (failed) use.failed++;
  }
  return [...steps.values()];
}
