import { hasFailed } from "./failed-call";
import type { Message, Namespace, ToolCall } from "./model";
import { onceFor } from "./once-for";
import { printStoredJson } from "./stored-json";
import { isStoredObject } from "./stored-value";

export interface ToolPair {
  /** The AI message that holds the call. */
  message: Message;
  call: ToolCall;
  result: Message | null;
  /** Its result is an error. */
  failed: boolean;
}

export interface ToolPairing {
  /** Every call, in stored order. */
  pairs: ToolPair[];
  /** Results that answer no call. */
  orphans: Message[];
}

/** Open calls by one key. The newest message's calls are answered first, each message's in their order. */
class OpenCalls {
  private readonly batches = new Map<string | null, { pairs: ToolPair[]; next: number }[]>();

  add(key: string | null, pair: ToolPair): void {
    const stack = this.batches.get(key) ?? [];
    const newest = stack.at(-1);
    if (newest?.pairs[0]?.message === pair.message) newest.pairs.push(pair);
    else stack.push({ pairs: [pair], next: 0 });
    this.batches.set(key, stack);
  }

  take(key: string | null): ToolPair | undefined {
    const stack = this.batches.get(key) ?? [];
    for (let batch = stack.at(-1); batch; batch = stack.at(-1)) {
      const pair = batch.pairs[batch.next++];
      if (!pair) stack.pop();
      else if (pair.result === null) return pair;
    }
    return undefined;
  }
}

/** Ids can repeat, so a result answers the nearest open call with its id. Where either side has no id, the name decides. */
export const pairToolCalls = onceFor(({ messages }: Namespace): ToolPairing => {
  const pairing: ToolPairing = { pairs: [], orphans: [] };
  const [byId, withoutId, byName] = [new OpenCalls(), new OpenCalls(), new OpenCalls()];
  const someResultLacksId = messages.some(({ type, toolCallId }) => type === "tool" && toolCallId === null);
  for (const message of messages) {
    for (const call of message.toolCalls) {
      const pair: ToolPair = { message, call, result: null, failed: false };
      pairing.pairs.push(pair);
      if (call.id === null) withoutId.add(call.name, pair);
      else byId.add(call.id, pair);
      // A result with no name either can answer any call.
      if (someResultLacksId) for (const name of [call.name, null]) byName.add(name, pair);
    }
    if (message.type !== "tool") continue;
    const { toolCallId, name } = message;
    const pair = toolCallId === null ? byName.take(name) : (byId.take(toolCallId) ?? withoutId.take(name));
    if (pair) {
      pair.result = message;
      pair.failed = hasFailed(message);
    } else pairing.orphans.push(message);
  }
  return pairing;
});

/** The same for calls of one tool with the same arguments, in any order. */
export function callSignature({ name, args }: ToolCall): string {
  return `${name} ${printStoredJson(sortedKeys(args))}`;
}

function sortedKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(sortedKeys);
  if (!isStoredObject(value)) return value;
  const keys = Object.keys(value).sort();
  return Object.fromEntries(keys.map((key) => [key, sortedKeys(value[key])]));
}
