import type { Actor } from "@/lib/access/permissions";
import { Problem } from "@/lib/problem";
import { runJob } from "@/lib/services/jobs/run-job";
import { storedTextOf } from "@/lib/services/jobs/stored-text";
import type { Runtime } from "@/lib/services/runtime";
import type { Found } from "@/lib/session/find-in-session";
import type { JsonNode, JsonText } from "@/lib/session/json-node";
import { valueAtPositions } from "@/lib/session/positions";
import { textNode, toJsonNode } from "@/lib/session/to-json-node";
import type { Sought } from "./find-in-document";
import { messageBodies } from "./message-bodies";
import { auditRead, openContent, type SnapshotRequest } from "./snapshots";
import { stepParts } from "./step-parts";
import { partLink, valueLink } from "./stored-nodes";

const RAW_TEXT_AT_FIRST = 100_000;

export async function readMessages(actor: Actor, runtime: Runtime, request: SnapshotRequest & { page: number }) {
  const snapshot = await openContent(actor, runtime, request);
  return { items: [...messageBodies(snapshot, request.page).values()] };
}

/** A whole text, or the entries of an object or list from `from` on. */
export async function readValue(
  actor: Actor,
  runtime: Runtime,
  { path, from, step, ...request }: SnapshotRequest & { path: number[]; from: number; step?: string | undefined },
): Promise<JsonNode> {
  const snapshot = await openContent(actor, runtime, request);
  if (step !== undefined) return stepParts(snapshot, step, from);
  const value = valueAtPositions(snapshot.session.document, path);
  if (value === undefined) throw new Problem("not-found", "The session has no value at that path.");
  if (typeof value === "string") return { kind: "text", text: value };
  return toJsonNode(value, { from, more: (below, next) => valueLink(snapshot, [...path, ...below], next) });
}

export async function readStoredText(
  actor: Actor,
  runtime: Runtime,
  { whole, ...request }: SnapshotRequest & { whole: boolean },
): Promise<JsonText> {
  const snapshot = await openContent(actor, runtime, request);
  await auditRead(actor, runtime, snapshot, "raw");
  const more = () => partLink(snapshot, "raw", { whole: "true" });
  return textNode(await storedTextOf(snapshot.stored), whole ? Number.POSITIVE_INFINITY : RAW_TEXT_AT_FIRST, more);
}

export async function findText(
  actor: Actor,
  runtime: Runtime,
  { text, within, ...request }: SnapshotRequest & Sought,
): Promise<Found> {
  const { stored } = await openContent(actor, runtime, request);
  return runJob("find", [stored], { text, within });
}
