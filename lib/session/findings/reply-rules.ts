import { flatMap } from "@/lib/flat-map";
import { shownParts } from "@/lib/session/format/shown-parts";
import { messagePlace } from "@/lib/session/merged-messages";
import type { Message, Session } from "@/lib/session/model";
import { type Finding, type FindingKind, finding } from "./kinds";

/** Answers of the model that threw no error, and gave the customer nothing. */
export function replyFindings({ namespaces }: Session): Finding[] {
  const report = (
    kind: FindingKind,
    shows: (message: Message, next: Message | undefined) => boolean,
    contentOf: (message: Message) => string | null | undefined = () => null,
  ): Finding[] => {
    const found = flatMap(namespaces, ({ messages }, namespace) =>
      messages
        .filter((message) => message.type === "ai" && shows(message, messages[message.index + 1]))
        .map((message) => ({ message, place: messagePlace(namespace, message) })),
    );
    const evidence = found.map(({ place }) => place);
    return found[0] ? [finding(kind, evidence, { content: contentOf(found[0].message) ?? null })] : [];
  };
  return [
    ...report(
      "invalid-tool-call",
      ({ invalidToolCalls }) => invalidToolCalls.length > 0,
      ({ invalidToolCalls }) => invalidToolCalls[0]?.name,
    ),
    ...report(
      "refusal",
      ({ refusal }) => refusal !== null,
      ({ refusal }) => refusal,
    ),
    // If the model was asked again at once, the customer had its second answer.
    ...report("empty-reply", (message, next) => next?.type !== "ai" && isEmpty(message)),
  ];
}

export function isEmpty(message: Message): boolean {
  const { malformed, toolCalls, invalidToolCalls, refusal } = message;
  if (malformed || refusal !== null || toolCalls.length + invalidToolCalls.length > 0) return false;
  return shownParts(message).every(({ value }) => typeof value === "string" && !/\S/.test(value));
}
