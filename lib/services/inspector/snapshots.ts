import { LRUCache } from "lru-cache";
import { type Actor, authorize } from "@/lib/access/permissions";
import { Problem } from "@/lib/problem";
import { recordAudit } from "@/lib/services/audit/record-audit";
import { loadSession } from "@/lib/services/load-session";
import type { LoadedSession } from "@/lib/services/loaded-session";
import type { Runtime } from "@/lib/services/runtime";
import { copyKeys } from "@/lib/session/copy-key";

/** One revision, held while someone reads it, since the source keeps only the newest. */
export interface Snapshot extends LoadedSession {
  stamp: string;
  /** Who has an audit entry for reading it. */
  readers: Set<string>;
}

export interface SnapshotRequest {
  key: string;
  /** Without one, the newest revision. */
  stamp?: string | undefined;
}

const HELD_BYTES = 48 * 1024 * 1024;
const HELD_MS = 30 * 60_000;
const held = new WeakMap<Runtime, LRUCache<string, Snapshot>>();

function heldBy(runtime: Runtime): LRUCache<string, Snapshot> {
  const cache =
    held.get(runtime) ??
    new LRUCache<string, Snapshot>({
      maxSize: HELD_BYTES,
      sizeCalculation: ({ stored }) => stored.bytes + 1000,
      ttl: HELD_MS,
      ttlAutopurge: true,
      updateAgeOnGet: true,
    });
  held.set(runtime, cache);
  return cache;
}

export async function openSnapshot(runtime: Runtime, { key, stamp }: SnapshotRequest): Promise<Snapshot> {
  // Loaded even when a snapshot is held, so that a deleted or erased session is never served from memory.
  const loaded = await loadSession(runtime, key);
  const earlier = stamp === undefined ? undefined : heldBy(runtime).get(`${key} ${stamp}`);
  if (earlier) return earlier;

  const wanted = stamp === undefined || stamp === stampOf(loaded) ? loaded : await recorded(runtime, loaded, stamp);
  const snapshot = { ...wanted, stamp: stampOf(wanted), readers: new Set<string>() };
  heldBy(runtime).set(`${key} ${snapshot.stamp}`, snapshot);
  return snapshot;
}

function stampOf({ session, stored }: LoadedSession): string {
  return [session.revision, session.saveOn, stored.bytes].join("-");
}

/** After a restart, or on another instance, the revision being read is not held, but history may have it. */
async function recorded(runtime: Runtime, newest: LoadedSession, stamp: string): Promise<LoadedSession> {
  const { key, origin } = newest;
  for (const { revision, saveOn, hash } of runtime.history.list(key)) {
    if (!stamp.startsWith([revision, saveOn, ""].join("-"))) continue;
    const copy = await loadSession(runtime, copyKeys.revision(key, hash));
    if (stampOf(copy) === stamp) return { ...copy, key, origin };
  }
  throw new Problem("conflict", "The session has changed since it was opened. Load its newer revision.");
}

/** Opening a session is audited each time. Its further parts are covered by that entry, or get one of their own. */
export async function openContent(actor: Actor, runtime: Runtime, request: SnapshotRequest): Promise<Snapshot> {
  authorize(actor, "content:read");
  const snapshot = await openSnapshot(runtime, request);
  const reader = `${actor.kind} ${actor.id}`;
  if (!snapshot.readers.has(reader)) {
    await auditRead(actor, runtime, snapshot);
    snapshot.readers.add(reader);
  }
  return snapshot;
}

export async function auditRead(actor: Actor, runtime: Runtime, snapshot: Snapshot, part?: string): Promise<void> {
  const { key, origin, sourceKey, origins, session } = snapshot;
  const details = { revision: session.revision, ...(part && { part }), ...(origin !== "source" && { sourceKey }) };
  await recordAudit(actor, runtime, { action: "session.read", target: key, details, sessions: origins });
}
