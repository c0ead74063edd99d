import { flatMap } from "@/lib/flat-map";
import { calledTools } from "@/lib/session/called-tools";
import { hasKnownText } from "@/lib/session/injected-messages";
import { messagePlace } from "@/lib/session/merged-messages";
import type { Message, Namespace, Session } from "@/lib/session/model";
import { callSignature, pairToolCalls, type ToolPair } from "@/lib/session/tool-pairs";
import { type Finding, type FindingKind, finding } from "./kinds";

const LOOP_IN_A_ROW = 3;
/** With other calls in between, the model may be working its way out, so it gets longer. */
const LOOP_IN_A_TURN = 5;

export function toolFindings(session: Session): Finding[] {
  let realTools: Set<string> | undefined;
  return flatMap(session.namespaces, (namespace, position) => {
    const report = (kind: FindingKind, messages: Message[], name: string | null | undefined): Finding[] => {
      if (messages.length === 0) return [];
      realTools ??= new Set(calledTools(session));
      const tool = name && realTools.has(name) ? name : null;
      const evidence = [...new Set(messages)].map((message) => messagePlace(position, message));
      return [finding(kind, evidence, { count: messages.length, tool, content: tool ? null : (name ?? null) })];
    };
    const { pairs, orphans } = pairToolCalls(namespace);
    const loop = longestLoop(namespace, pairs);
    // A malformed neighbour may be the missing half, and is reported as malformed.
    const isSure = (message: Message, side: number) => !namespace.messages[message.index + side]?.malformed;
    const unanswered = pairs.filter(({ message, result }) => result === null && isSure(message, 1));
    const uncalled = orphans.filter((message) => isSure(message, -1));
    return [
      ...report("tool-loop", loop.map(messageOfPair), loop[0]?.call.name),
      ...report("unanswered-call", unanswered.map(messageOfPair), unanswered[0]?.call.name),
      ...report("orphan-result", uncalled, uncalled[0]?.name),
    ];
  });
}

function messageOfPair({ message }: ToolPair): Message {
  return message;
}

/** The most identical calls made with no message of the user between them, if they are enough to be a loop. */
function longestLoop({ messages }: Namespace, pairs: ToolPair[]): ToolPair[] {
  if (pairs.length < LOOP_IN_A_ROW) return [];
  let longest: ToolPair[] = [];
  for (const turn of callsByTurn(messages, pairs)) {
    if (turn.length < LOOP_IN_A_ROW) continue;
    const identical = new Map<string, { pairs: ToolPair[]; inARow: boolean }>();
    let previous = "";
    let streak = 0;
    for (const pair of turn) {
      const signature = callSignature(pair.call);
      streak = signature === previous ? streak + 1 : 1;
      previous = signature;
      const group = identical.get(signature) ?? { pairs: [], inARow: false };
      identical.set(signature, group);
      group.pairs.push(pair);
      group.inARow ||= streak >= LOOP_IN_A_ROW;
      const isLoop = group.inARow || group.pairs.length >= LOOP_IN_A_TURN;
      if (isLoop && group.pairs.length > longest.length) longest = group.pairs;
    }
  }
  return longest;
}

function callsByTurn(messages: Message[], pairs: ToolPair[]): ToolPair[][] {
  const turns: ToolPair[][] = [[]];
  let next = 0;
  for (const pair of pairs) {
    if (messages.slice(next, pair.message.index).some(isFromUser)) turns.push([]);
    next = pair.message.index;
    turns.at(-1)?.push(pair);
  }
  return turns;
}

/** Steps that hand over to each other inject a human message each time round, with no user involved. */
function isFromUser(message: Message): boolean {
  return message.type === "human" && !hasKnownText(message);
}
