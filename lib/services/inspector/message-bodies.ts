import { dialogueOf } from "@/lib/session/dialogue";
import { shownParts } from "@/lib/session/format/shown-parts";
import type { JsonNode, JsonText } from "@/lib/session/json-node";
import { MESSAGES_PER_PAGE } from "@/lib/session/message-pages";
import type { Message, Namespace } from "@/lib/session/model";
import { INTO_JSON, jsonInText, positionsOf } from "@/lib/session/positions";
import { isStoredObject, type Path, valueAt } from "@/lib/session/stored-value";
import { type NodeOptions, textNode, toJsonNode } from "@/lib/session/to-json-node";
import type { MessageBody } from "./session-view";
import type { Snapshot } from "./snapshots";
import { nodeAt, valueLink } from "./stored-nodes";

const LONGEST_TEXT = 20_000;
const CLIPPED_TEXT = 2000;
/** A page whose messages hold more than this is clipped harder. */
const LIGHT_PAGE = 300_000;
const MOST_PARTS = 20;

/** One page of the messages of all namespaces, counted one namespace after another. */
export function messageBodies(snapshot: Snapshot, page: number): Map<Message, MessageBody> {
  const onPage: [Namespace, Message][] = [];
  let skip = page * MESSAGES_PER_PAGE;
  for (const namespace of snapshot.session.namespaces) {
    const messages = namespace.messages.slice(skip, skip + MESSAGES_PER_PAGE - onPage.length);
    for (const message of messages) onPage.push([namespace, message]);
    skip = Math.max(0, skip - namespace.messages.length);
  }
  const texts = onPage.flatMap(([, message]) => [message, ...message.reasoning]);
  const weight = texts.reduce((sum, { text }) => sum + Math.min(text?.length ?? 0, LONGEST_TEXT), 0);
  const room = weight > LIGHT_PAGE ? CLIPPED_TEXT : LONGEST_TEXT;
  return new Map(onPage.map(([namespace, message]) => [message, bodyOf(snapshot, namespace, message, room)]));
}

function bodyOf(snapshot: Snapshot, namespace: Namespace, message: Message, room: number): MessageBody {
  const { document } = snapshot.session;
  const { content, text, toolCalls } = message;
  const path = [...namespace.messagesPath, message.index];
  const longestText = text.length > room ? CLIPPED_TEXT : room;
  const limits = (shares: number) => ({ longestText, budget: room / shares });
  const node = (below: Path, shares = 1): JsonNode =>
    nodeAt(snapshot, [...path, ...below], limits(shares)) ?? toJsonNode(null);
  const words = (value: string): JsonText =>
    textNode(value, room, () => {
      const below = positionsOfText(message.raw, value);
      return below && valueLink(snapshot, [...positionsOf(document, path), ...below]);
    });
  const parts = shownParts(message);

  const body: MessageBody = {
    parts: [],
    reasoning: message.reasoning.slice(0, MOST_PARTS).map(({ text }) => (text === null ? null : words(text))),
    refusal: message.refusal === null ? null : words(message.refusal),
    name: message.name,
    status: message.status,
    direct: message.direct,
    injected: dialogueOf(snapshot.session).injected.get(message) ?? null,
    calls: toolCalls.map(({ name, args, argsPath }) => {
      const at = [...path, ...argsPath];
      if (valueAt(document, at) === args) return { name, args: node(argsPath, toolCalls.length) };
      return { name, args: jsonNodeIn(snapshot, at, args, limits(toolCalls.length)) };
    }),
    invalidCalls: message.invalidToolCalls.map(({ name, args, error }) => {
      return { name, args: words(args), error: error === null ? null : words(error) };
    }),
    stored: valueLink(snapshot, positionsOf(document, path)),
  };
  if (message.malformed) body.parts = [node([])];
  else body.parts = parts.length > MOST_PARTS ? [node(["content"])] : parts.map((part) => node(part.path));

  const json = typeof content === "string" && !message.malformed ? jsonInText(content) : undefined;
  if (json !== undefined) {
    body.json = jsonNodeIn(snapshot, [...path, "content"], json, { longestText: CLIPPED_TEXT, budget: 2 * room });
  }
  return body;
}

/** The tree of `json`, which the document holds as text at `path`. */
function jsonNodeIn(snapshot: Snapshot, path: Path, json: unknown, limits: NodeOptions): JsonNode {
  const more = (below: number[], from: number) =>
    valueLink(snapshot, [...positionsOf(snapshot.session.document, path), INTO_JSON, ...below], from);
  return toJsonNode(json, { ...limits, more });
}

/** Providers keep reasoning and refusals in many places, so the link to a clipped one is found by its text. */
function positionsOfText(value: unknown, text: string): number[] | undefined {
  if (value === text) return [];
  if (!Array.isArray(value) && !isStoredObject(value)) return undefined;
  for (const [position, child] of Object.values(value).entries()) {
    const below = positionsOfText(child, text);
    if (below) return [position, ...below];
  }
  return undefined;
}
