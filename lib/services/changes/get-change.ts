import { type Actor, authorize } from "@/lib/access/permissions";
import { type Change, printChange } from "@/lib/changes/change";
import { HOUR_MS } from "@/lib/durations";
import type { Runtime } from "@/lib/services/runtime";
import { compareChange } from "./compare-change";
import { readChanges, requireChange, shownTo } from "./read-changes";

export type ChangeDetail = Awaited<ReturnType<typeof getChange>>;

/** Effects of changes this close together cannot be told apart. */
const NEARBY_MS = 24 * HOUR_MS;
const MOST_NEARBY = 10;

export async function getChange(actor: Actor, runtime: Runtime, id: string) {
  authorize(actor, "structure:read");
  const found = await requireChange(runtime, id);
  const change = shownTo(actor, found);
  const [comparison, all] = await Promise.all([compareChange(actor, runtime, found), readChanges(actor, runtime)]);
  const distanceOf = ({ at }: Change) => Math.abs(at - change.at);
  const nearby = all
    .filter((other) => other.id !== id && distanceOf(other) <= NEARBY_MS)
    .filter(({ flow }) => flow === null || change.flow === null || flow === change.flow)
    .sort((a, b) => distanceOf(a) - distanceOf(b));
  return {
    ...printChange(change),
    ...comparison,
    /** Other changes to the same flow within a day, nearest first. Any of them may be behind an effect. */
    nearby: nearby.slice(0, MOST_NEARBY).map(printChange),
  };
}
