import { fatalErrorOf } from "./format/run-status";
import type { PlacedMessage } from "./merged-messages";
import type { Diagnostic, Instant, Message, Session } from "./model";
import { pairToolCalls } from "./tool-pairs";

export interface StepAttribution {
  /** Null unless it is a step that the flow registered or ran: an id can hold any text. */
  ofMessage(message: Message): string | null;
  /** Entries need not name a step. Then it is inferred from the message before. */
  ofDiagnostic(diagnostic: Diagnostic): string | null;
  messageBefore(diagnostic: Diagnostic): PlacedMessage | undefined;
}

export function attributeSteps(session: Session, merged: PlacedMessage[]): StepAttribution {
  const known = new Set<unknown>(session.steps.map(({ name }) => name));
  for (const { stepName } of session.sequence) known.add(stepName);
  const firstKnown = (...names: unknown[]) => (names.find((name) => known.has(name)) as string | undefined) ?? null;

  const steps = new Map<Message, string | null>();
  for (const namespace of session.namespaces) {
    // A step's namespace defaults to its own name.
    const own = firstKnown(namespace.name);
    for (const message of namespace.messages) steps.set(message, known.has(message.idStep) ? message.idStep : own);
    // A result's id can carry the next step's name, so it goes with its call.
    for (const { message, result } of pairToolCalls(namespace).pairs) {
      if (result) steps.set(result, steps.get(message) ?? steps.get(result) ?? null);
    }
  }

  const timed = merged.filter(({ time }) => time !== null);
  const fatal = fatalErrorOf(session);
  const messageBefore = ({ time }: Diagnostic) => (time === null ? undefined : lastAtOrBefore(timed, time));
  return {
    messageBefore,
    ofMessage: (message) => steps.get(message) ?? null,
    ofDiagnostic(diagnostic) {
      const before = messageBefore(diagnostic);
      const inferred = diagnostic === fatal ? session.currentStep : before && steps.get(before.message);
      return firstKnown(diagnostic.extra.step, diagnostic.extra.stepName, inferred);
    },
  };
}

function lastAtOrBefore(timed: PlacedMessage[], time: Instant): PlacedMessage | undefined {
  let [low, high] = [0, timed.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((timed[middle]?.time ?? 0) <= time) low = middle + 1;
    else high = middle;
  }
  return timed[low - 1];
}
