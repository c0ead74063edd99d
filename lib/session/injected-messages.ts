import type { PlacedMessage } from "./merged-messages";
import type { Message, Session } from "./model";

/** Why a message was probably written by the runtime or the app. The document has no marker for it. */
export type InjectionSign = "known-text" | "follows-no-reply";

const INJECTED_AS_HUMAN =
  /^(?:Start|I'm done with chat|Continue to step: ?\S+|Follow system prompt(?: and respond properly)?\.?)$/;
const INJECTED_AS_AI = /^Transition to step: ?\S+$/;
/** The runtime writes these only on entering a step, and a person might well type them. */
const ALSO_TYPED = new Set(["Start", "I'm done with chat"]);
/** Code hands over between steps within milliseconds; a model and a person need longer. */
export const QUICKEST_ANSWER_MS = 1000;

export function hasKnownText({ type, text }: Message): boolean {
  if (text.length > 200) return false;
  return type === "human" ? INJECTED_AS_HUMAN.test(text.trim()) : type === "ai" && INJECTED_AS_AI.test(text.trim());
}

/** An AI message that the user could have read and answered. */
export function isOrdinaryReply(message: Message): boolean {
  return message.type === "ai" && message.toolCalls.length === 0 && !hasKnownText(message);
}

export function likelyInjected(
  session: Session,
  merged: PlacedMessage[],
  children: Set<Message>,
): Map<Message, InjectionSign> {
  const signs = new Map<Message, InjectionSign>();
  const isUsers = (placed: PlacedMessage, at: number) => {
    const before = merged[at - 1];
    if (children.has(placed.message)) return false;
    if (!before) return !isOpeningLine(session, placed, merged[1]);
    if (at === 1 && signs.has(before.message) && before.message.type === "human") {
      if (before.place.namespace === placed.place.namespace) return true;
    }
    return beginsTurn(session, before, placed, children.has(before.message));
  };
  merged.forEach((placed, at) => {
    const { message } = placed;
    if (hasKnownText(message)) {
      if (children.has(message) || !wasTyped(message, merged[at - 1]?.message)) signs.set(message, "known-text");
    } else if (message.type === "human" && !isUsers(placed, at)) {
      // A copy that was passed on keeps the mark of its original.
      const isOriginal = message.markedAsUsers && !repeatsEarlier(merged, at);
      if (!isOriginal) signs.set(message, "follows-no-reply");
    }
  });
  return signs;
}

function wasTyped(message: Message, before: Message | undefined): boolean {
  if (message.markedAsUsers) return true;
  if (!before || message.idStep === null || !ALSO_TYPED.has(message.text.trim())) return false;
  return isOrdinaryReply(before) && before.idStep === message.idStep;
}

function repeatsEarlier(merged: PlacedMessage[], at: number): boolean {
  const { text } = (merged[at] as PlacedMessage).message;
  for (let earlier = at - 1; earlier >= 0; earlier--) {
    const { message } = merged[earlier] as PlacedMessage;
    if (message.markedAsUsers) return message.text === text;
  }
  return false;
}

/** A first step can open with words of its own in place of `Start`, and the user's request follows at once. */
function isOpeningLine(session: Session, first: PlacedMessage, second: PlacedMessage | undefined): boolean {
  if (second?.message.type !== "human" || second.place.namespace !== first.place.namespace) return false;
  if (first.time === null || second.time === null || second.message.idStep !== first.message.idStep) return false;
  const isCompacted = session.namespaces[first.place.namespace]?.summary != null;
  return !isCompacted && second.time - first.time < QUICKEST_ANSWER_MS && !hasKnownText(second.message);
}

function beginsTurn(session: Session, before: PlacedMessage, placed: PlacedMessage, followsChild: boolean): boolean {
  const [from, to] = [before.message.idStep, placed.message.idStep];
  const followsReply = before.message.type === null || isOrdinaryReply(before.message);
  const isSameNamespace = before.place.namespace === placed.place.namespace;
  const followsCompaction = !isSameNamespace && session.namespaces[placed.place.namespace]?.summary != null;
  if (before.time === null || placed.time === null) return isSameNamespace ? followsReply : followsCompaction;

  // A stored reply ends its turn, however soon a script answers it. A child's reply does not.
  if (followsReply && !followsChild && (from === to || !returnsFromChild(session, from, to))) return true;
  if (placed.time - before.time < QUICKEST_ANSWER_MS) return false;
  if (from === to || followsCompaction) return true;
  // The pause can also be a model's, whose answer was routed on and never stored, or that of children with no memory.
  const savedOn = session.steps.find(({ name }) => name === from)?.savedOn ?? null;
  const wasJustSaved = savedOn !== null && savedOn <= placed.time && placed.time - savedOn < QUICKEST_ANSWER_MS;
  if (wasJustSaved && savedOn - before.time >= QUICKEST_ANSWER_MS / 2) return false;
  return before.message.type === "human"
    ? passesErasedVisit(session, from, to)
    : !entersWithChildren(session, from, to);
}

/** Whether the way from one step to the other led through a third that talks, which may have replied unseen. */
function passesErasedVisit({ sequence, namespaces }: Session, from: string | null, to: string | null): boolean {
  const talkers = new Set(
    namespaces.flatMap(({ messages }) => messages.flatMap((message) => (hasKnownText(message) ? [] : message.idStep))),
  );
  const way = sequence.filter(({ level, stepName }) => level === 1 && talkers.has(stepName));
  const leadsThere = (steps: number) =>
    way.some(({ stepName }, at) => stepName === from && way[at + steps]?.stepName === to);
  return leadsThere(2) && !leadsThere(1);
}

/** Version 1 stores no levels, but names the parent again after its child. */
function returnsFromChild({ sequence, envelope }: Session, child: string | null, parent: string | null): boolean {
  const names = (at: number) => [at - 1, at, at + 1].map((position) => sequence[position]?.stepName).join();
  const wanted = [parent, child, parent].join();
  return envelope === "flows" && sequence.some(({ stepName }, at) => stepName === child && names(at) === wanted);
}

function entersWithChildren({ sequence }: Session, from: string | null, to: string | null): boolean {
  let previous: string | null = null;
  return sequence.some(({ stepName, level }, at) => {
    if (level > 1) return false;
    const isMove = previous === from && stepName === to;
    previous = stepName;
    return isMove && (sequence[at + 1]?.level ?? 1) > 1;
  });
}
