import { z } from "zod";
import { type Actor, authorize } from "@/lib/access/permissions";
import { aggregate } from "@/lib/catalog/explore/aggregate";
import { type PrintedChange, printChange } from "@/lib/changes/change";
import { changeTitle } from "@/lib/changes/describe-change";
import { withoutField } from "@/lib/query/edit-query";
import { type Field, findField } from "@/lib/query/fields";
import type { Condition } from "@/lib/query/resolve-query";
import { conjunctsOf } from "@/lib/query/syntax";
import type { Runtime } from "@/lib/services/runtime";
import { prepareQuery, type QueryInput, queryInput, readQuery } from "@/lib/services/sessions/prepare-query";
import type { Instant } from "@/lib/session/model";
import { CohortFinder } from "./cohort-finder";
import { type ChangeComparison, compareChange } from "./compare-change";
import { foundChanges, shownTo } from "./read-changes";

export const changesInput = queryInput.extend({
  compare: z.coerce.number().int().min(0).max(50).default(0).describe("How many of the newest get a `comparison`"),
});

export type ListedChange = PrintedChange & { title: string; comparison?: ChangeComparison };

/** A change is found among all sessions. The query then keeps those of its sessions' flows, within its time limits. */
export async function listChanges(
  actor: Actor,
  runtime: Runtime,
  input: z.infer<typeof changesInput>,
  signal: AbortSignal,
) {
  authorize(actor, "structure:read");
  const limits = readQuery(runtime, input);
  const q = withoutField(withoutField(input.q ?? "", "saved"), "created");
  const [changes, flows] = await Promise.all([
    foundChanges(runtime),
    q.trim() === "" ? null : flowsMatching(actor, runtime, { ...input, q }),
  ]);
  const isOfItsFlows = (flow: string | null) => flows === null || (flow === null ? flows.size > 0 : flows.has(flow));
  const kept = changes.filter(({ flow, at }) => isOfItsFlows(flow) && isWithin(limits, at));
  const cohorts = new CohortFinder(actor, runtime);
  const items: ListedChange[] = [];
  for (const found of kept) {
    signal.throwIfAborted();
    const change = shownTo(actor, found);
    const comparison = items.length < input.compare ? await compareChange(actor, runtime, found, cohorts) : undefined;
    items.push({ ...printChange(change), title: changeTitle(change), comparison });
  }
  /** Newest first. */
  return { items };
}

async function flowsMatching(actor: Actor, runtime: Runtime, input: QueryInput) {
  const field = findField(runtime.catalog.fields, "flow") as Field;
  const filter = await prepareQuery(actor, runtime, input);
  const cells = await aggregate(runtime.catalog, filter, { of: "sessions", by: [{ field }], measures: ["sessions"] });
  return new Set(cells.map(({ keys }) => keys[0]));
}

function isWithin(condition: Condition, at: Instant): boolean {
  return conjunctsOf(condition).every((part) => holdsAt(part, at) !== false);
}

/** Null for a part that is not only about time. */
function holdsAt(part: Condition, at: Instant): boolean | null {
  if ("part" in part) {
    const holds = holdsAt(part.part, at);
    return holds === null ? null : !holds;
  }
  if ("parts" in part) {
    const all = part.parts.map((inner) => holdsAt(inner, at));
    if (all.includes(null)) return null;
    return part.kind === "and" ? all.every(Boolean) : all.some(Boolean);
  }
  if (part.kind !== "compare" || part.field.kind !== "time") return null;
  const { comparison, value } = part;
  return at === value ? comparison.includes("=") : comparison.includes(at < value ? "<" : ">");
}
