import type { PlacedMessage } from "./merged-messages";
import type { Message, Session } from "./model";

/** The messages of steps that ran as children, inside another step's turn. No user wrote or read them. */
export function childMessages({ sequence }: Session, merged: PlacedMessage[]): Set<Message> {
  const hasLevels = sequence.some(({ levelStored }) => levelStored);
  const children = new Set<Message>();
  if (hasLevels && sequence.every(({ level }) => level === 1)) return children;

  const nested = new Set<string | null>(sequence.filter(({ level }) => level > 1).map(({ stepName }) => stepName));
  const topLevel = new Set<string | null>(sequence.filter(({ level }) => level === 1).map(({ stepName }) => stepName));
  merged.forEach(({ message }, at) => {
    if (nested.has(message.idStep) && !topLevel.has(message.idStep)) children.add(message);
    if (message.toolCalls.length === 0) return;
    for (const between of betweenQuestionAndCall(merged, at)) {
      if (!hasLevels || nested.has(between.idStep)) children.add(between);
    }
  });
  return children;
}

/** A call is stored once its handler has ended, so what other steps stored since its question ran inside that handler. */
function betweenQuestionAndCall(merged: PlacedMessage[], callAt: number): Message[] {
  const caller = merged[callAt]?.message.idStep;
  const between: Message[] = [];
  for (let at = callAt - 1; at >= 0; at--) {
    const { message } = merged[at] as PlacedMessage;
    // A tool result can carry another step's name.
    if (message.type !== "tool" && message.idStep === caller) return message.type === "human" ? between : [];
    const before = merged[at - 1]?.message;
    const isConversation =
      message.type === "human" && before?.type === "ai" && before.idStep === message.idStep && !before.toolCalls.length;
    if (isConversation) break;
    between.push(message);
  }
  return [];
}
