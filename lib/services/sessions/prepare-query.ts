import { z } from "zod";
import { type Actor, authorize, can } from "@/lib/access/permissions";
import type { SessionFilter } from "@/lib/catalog/session-filter";
import { parseQuery } from "@/lib/query/parse-query";
import { type Condition, resolveQuery } from "@/lib/query/resolve-query";
import { leavesOf, queryProblem } from "@/lib/query/syntax";
import { hashSearchText, recordAudit } from "@/lib/services/audit/record-audit";
import { followMarks } from "@/lib/services/review/follow-marks";
import { reviewedIn } from "@/lib/services/review/review-records";
import type { Runtime } from "@/lib/services/runtime";
import { requireWholeCatalog } from "@/lib/services/source/catalog-coverage";
import type { Instant } from "@/lib/session/model";
import { isTimeZone } from "@/lib/time-zone";

const MOST_SEARCHES = 32;

/** Extend it for the query string of any route that takes `q`. */
export const queryInput = z.object({
  q: z.string().optional().describe("A query, such as `status:aborted flow:HotelFlow tokens:>5000`"),
  tz: z
    .string()
    .refine(isTimeZone, "must be a time zone, such as Asia/Kolkata")
    .optional()
    .describe("The time zone of days and of times written without one (default UTC)"),
});

export type QueryInput = z.infer<typeof queryInput>;

export interface PreparedQuery extends SessionFilter {
  /** Adds the search to the audit trail of these sessions. Await it before showing their text. */
  auditShown(keys: string[]): Promise<void>;
}

/** Reads a query, refuses what the actor may not ask, and audits a text search before anything is told of its matches. */
export async function prepareQuery(actor: Actor, runtime: Runtime, input: QueryInput): Promise<PreparedQuery> {
  authorize(actor, "structure:read");
  const now = Date.now();
  const condition = readQuery(runtime, input, now);
  if (touchesContent(condition)) authorize(actor, "content:read");
  const searches = leavesOf(condition).flatMap((test) => (test.kind === "text" ? [test.text] : []));
  const auditShown = async (sessions: string[]) => {
    if (searches.length === 0) return;
    const target = hashSearchText(runtime, searches.join("\n"));
    await recordAudit(actor, runtime, { action: "session.search", target, sessions });
  };
  const [filter] = await Promise.all([
    compileQuery(runtime, condition, now, can(actor, "content:read")),
    auditShown([]),
  ]);
  return { ...filter, auditShown };
}

/** With the labels, wrong marks and reviews that any instance has written so far. It checks no permission. */
export async function compileQuery(runtime: Runtime, condition: Condition, now: Instant, seesContent = false) {
  await followMarks(runtime);
  const reviewed = new Map<string, string[]>();
  for (const test of leavesOf(condition)) {
    if (test.kind !== "review" || reviewed.has(test.id)) continue;
    reviewed.set(test.id, [...(await reviewedIn(runtime.workspace.records, test.id)).keys()]);
  }
  return runtime.catalog.compile(condition, now, seesContent, reviewed);
}

/** For work that must cover every match. The wait comes first, since a filter can hold the rows that it matched. */
export async function prepareWholeQuery(actor: Actor, runtime: Runtime, input: QueryInput, consequence: string) {
  await requireWholeCatalog(runtime, consequence);
  return prepareQuery(actor, runtime, input);
}

/** Checks a query's form, and no permission. */
export function readQuery(runtime: Runtime, { q = "", tz = "UTC" }: QueryInput, now = Date.now()): Condition {
  const query = parseQuery(q);
  const excess = leavesOf(query).filter((leaf) => leaf.kind === "text")[MOST_SEARCHES];
  if (excess) {
    throw queryProblem(
      `A query can search for ${MOST_SEARCHES} words at most. Quote a sentence as one phrase.`,
      excess.at,
    );
  }
  return resolveQuery(query, runtime.catalog.fields, { now, timeZone: tz });
}

/** A count reveals what it counts, so text, context and labels need the content permission even where no row is shown. */
export function touchesContent(condition: Condition): boolean {
  return leavesOf(condition).some((test) => test.kind === "text" || ("field" in test && test.field.isContent));
}
