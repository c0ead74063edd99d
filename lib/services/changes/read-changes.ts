import { type Actor, authorize, can } from "@/lib/access/permissions";
import type { Change } from "@/lib/changes/change";
import type { FoundChange } from "@/lib/changes/found-change";
import { DAY_MS } from "@/lib/durations";
import { Problem } from "@/lib/problem";
import type { Runtime } from "@/lib/services/runtime";
import { requireWholeCatalog } from "@/lib/services/source/catalog-coverage";
import type { Instant } from "@/lib/session/model";
import { readDeploys } from "./deploys";

/** Every change and deploy marker, newest first. While the catalog has a gap, some may be false or missing. */
export async function readChanges(actor: Actor, runtime: Runtime): Promise<Change[]> {
  authorize(actor, "structure:read");
  return (await foundChanges(runtime)).map((change) => shownTo(actor, change));
}

/** The changes to these flows in the day up to `at`, nearest first. */
export async function changesBefore(
  actor: Actor,
  runtime: Runtime,
  { flows, at }: { flows: readonly (string | null)[]; at: Instant },
): Promise<Change[]> {
  return (await readChanges(actor, runtime)).filter(
    (change) => (change.flow === null || flows.includes(change.flow)) && change.at <= at && change.at > at - DAY_MS,
  );
}

/** It checks no permission, and a deploy has its name. */
export async function requireChange(runtime: Runtime, id: string): Promise<FoundChange> {
  const find = async () => (await foundChanges(runtime)).find((change) => change.id === id);
  let change = await find();
  if (!change) {
    await requireWholeCatalog(runtime, "This change has not been found yet.");
    change = await find();
  }
  if (change) return change;
  throw new Problem("not-found", "There is no such change. The sessions that showed it may have been deleted.");
}

export function shownTo(actor: Actor, { terms: _terms, texts: _texts, ...change }: FoundChange): Change {
  return change.kind === "deploy" && !can(actor, "content:read") ? { ...change, to: null } : change;
}

/** Newest first. It checks no permission, and a deploy has its name. */
export async function foundChanges(runtime: Runtime): Promise<FoundChange[]> {
  const [found, deploys] = await Promise.all([runtime.catalog.changes(), readDeploys(runtime)]);
  return [...found, ...deploys].sort((a, b) => b.at - a.at);
}
