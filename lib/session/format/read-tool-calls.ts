import type { InvalidToolCall, Message, ToolCall } from "../model";
import { parseStoredJson, printStoredJson } from "../stored-json";
import { isStoredObject, type Path, type StoredObject } from "../stored-value";
import type { FieldReader } from "./field-reader";
import { isToolUsePart, partsOf } from "./read-content";

type Calls = Pick<Message, "toolCalls" | "invalidToolCalls">;

const textIn = (value: unknown) => (typeof value === "string" ? value : null);

/** LangChain's own lists come first. A provider's forms mostly repeat them, so they count only where both are empty. */
export function readToolCalls(message: StoredObject, path: Path, read: FieldReader): Calls {
  const toolCalls = read.items(message, path, "tool_calls", (call, index): ToolCall | null => {
    const at = [...path, "tool_calls", index];
    if (!isStoredObject(call) || typeof call.name !== "string") return read.flag(at, "is not a tool call");
    read.object(call, at, "args");
    const argsPath = ["tool_calls", index, "args"];
    return { index, name: call.name, id: read.text(call, at, "id"), args: call.args, argsPath };
  });
  const invalidToolCalls = read.list(message, path, "invalid_tool_calls").filter(isStoredObject).map(invalidCall);
  if (toolCalls.length > 0 || invalidToolCalls.length > 0 || message.type !== "ai") {
    return { toolCalls, invalidToolCalls };
  }
  return openAiCalls(message.additional_kwargs) ?? { toolCalls: callsInContent(message.content), invalidToolCalls };
}

function invalidCall({ name, id, args, error }: StoredObject): InvalidToolCall {
  const written = textIn(args) ?? (args == null ? "" : printStoredJson(args));
  return { name: textIn(name), id: textIn(id), args: written, error: textIn(error) };
}

function openAiCalls(extras: unknown): Calls | null {
  if (!isStoredObject(extras) || !Array.isArray(extras.tool_calls) || extras.tool_calls.length === 0) return null;
  const calls: Calls = { toolCalls: [], invalidToolCalls: [] };
  for (const [index, call] of extras.tool_calls.entries()) {
    if (!isStoredObject(call) || !isStoredObject(call.function)) continue;
    const { name, arguments: written } = call.function;
    const args = argumentsIn(written);
    const argsPath = ["additional_kwargs", "tool_calls", index, "function", "arguments"];
    if (args && typeof name === "string") calls.toolCalls.push({ index, name, id: textIn(call.id), args, argsPath });
    else calls.invalidToolCalls.push(invalidCall({ name, id: call.id, args: written }));
  }
  return calls;
}

function callsInContent(content: unknown): ToolCall[] {
  return partsOf(content).flatMap((part, index) => {
    if (!isToolUsePart(part)) return [];
    const [call, inside] = isStoredObject(part.functionCall) ? [part.functionCall, ["functionCall"]] : [part, []];
    if (typeof call.name !== "string") return [];
    const key = ["input", "arguments"].find((name) => name in call) ?? "args";
    const [id, args] = [textIn(call.call_id ?? call.id), argumentsIn(call[key]) ?? call[key]];
    return { index, name: call.name, id, args, argsPath: ["content", index, ...inside, key] };
  });
}

function argumentsIn(written: unknown): StoredObject | null {
  try {
    const args = typeof written === "string" ? parseStoredJson(written || "{}") : (written ?? {});
    return isStoredObject(args) ? args : null;
  } catch {
    return null;
  }
}
