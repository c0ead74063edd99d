import { z } from "zod";
import type { IncidentIdentity } from "@/lib/incidents/describe-incident";
import { Problem } from "@/lib/problem";
import { readSort, type SortOrder } from "@/lib/query/sort-order";
import type { Catalog } from "./catalog";
import { pickAt } from "./columns/loops";
import { compareValues, firstInOrder } from "./columns/ranking";
import { keep, keepBetween, type Slots } from "./columns/slots";
import { latestError } from "./known-sessions";
import type { SessionRecord } from "./session-columns";
import type { SessionFilter } from "./session-filter";
import { type SessionOrder, type SortValue, sessionOrder } from "./session-order";
import type { SessionTable } from "./session-table";

const LISTED = [
  "key",
  "id",
  "flow",
  "runStatus",
  "otherStatus",
  "awaited",
  "version",
  "revision",
  "currentStep",
  "models",
  "findings",
  "labels",
  "createdOn",
  "saveOn",
  "totalTokens",
  "costLow",
  "costHigh",
  "errors",
  "warnings",
  "messages",
  "bytes",
] as const;

export interface ListedSummary extends Pick<SessionRecord, (typeof LISTED)[number]> {
  key: string;
  context: Record<string, string | null>;
  latestError: IncidentIdentity | null;
}

export interface PageRequest {
  sort: SortOrder;
  limit: number;
  cursor?: string;
}

/** The order, the last row's value and key, and the catalog's epoch and change at the first page. */
const cursorSchema = z.tuple([
  z.string(),
  z.union([z.string(), z.number(), z.null()]),
  z.string(),
  z.string(),
  z.int(),
]);

/** The rows of all matches, for `listedAtRows`. */
export async function orderedRows(catalog: Catalog, filter: SessionFilter, sort: SortOrder): Promise<Int32Array> {
  const unsorted = await catalog.scanInSteps(function* (table) {
    const slots = filter.matches(table);
    const order = sessionOrder(table, filter.flags, sort, slots);
    yield;
    const [rows, values] = [table.rowsAt(slots), pickAt(slots, order.values, new Float64Array(slots.length))];
    return { rows, values, keys: yield* table.columns.key.padded(slots), descending: order.descending };
  });
  return catalog.runApart("sort", unsorted);
}

/** In the order given, without those that are gone. */
export function listedAtRows(catalog: Catalog, rows: ArrayLike<number>): Promise<ListedSummary[]> {
  return catalog.scan((table) => listedAt(catalog, table, table.slotsOf(rows)));
}

/** Continues from the last row's values, not from a count of rows, so every page costs the same. */
export async function readSessionPage(catalog: Catalog, filter: SessionFilter, { sort, limit, cursor }: PageRequest) {
  const after = cursor ? readCursor(cursor, sort) : null;
  const { epoch, change: latest } = await catalog.version();
  const isContinued = after?.first.epoch === epoch;
  const change = isContinued ? after.first.change : latest;
  return catalog.scan((table) => {
    const matches = filter.matches(table);
    const order = sessionOrder(table, filter.flags, sort, matches);
    // A session saved since the first page may have been shown already, and would come round again in its new place.
    const unchanged = isContinued ? keepBetween(matches, table.columns.change.values, 0, change) : matches;
    const slots = firstInOrder(after ? keepBeyond(table, unchanged, order, after) : unchanged, order, limit + 1);
    const last = slots.length > limit ? slots[limit - 1] : undefined;
    const next = last !== undefined && JSON.stringify([sort, order.valueAt(last), table.keyAt(last), epoch, change]);
    return {
      rows: listedAt(catalog, table, slots.slice(0, limit)),
      total: matches.length,
      nextCursor: next ? Buffer.from(next).toString("base64url") : null,
      version: { epoch, change },
    };
  });
}

function keepBeyond(table: SessionTable, slots: Slots, order: SessionOrder, last: { value: SortValue; key: string }) {
  const key = Buffer.from(last.key);
  return keep(slots, (slot) => {
    const value = order.valueAt(slot);
    if (value === last.value) return table.columns.key.compareWith(slot, key) > 0;
    const isReversed = order.descending && value !== null && last.value !== null;
    return compareValues(value, last.value) > 0 !== isReversed;
  });
}

function listedAt({ fields }: Catalog, table: SessionTable, slots: number[]): ListedSummary[] {
  const contexts = fields.filter(({ context }) => context).map(({ name }) => [name, table.context(name)] as const);
  return slots.map((slot) =>
    Object.assign(table.pick(slot, LISTED), {
      context: Object.fromEntries(contexts.map(([name, column]) => [name, column.get(slot)])),
      latestError: table.columns.errors.get(slot) > 0 ? latestError(table, slot) : null,
    }),
  );
}

function readCursor(cursor: string, sort: SortOrder) {
  const refusal = new Problem("bad-request", "This cursor does not belong to this list. Start again without one.");
  let parsed: z.infer<typeof cursorSchema>;
  try {
    parsed = cursorSchema.parse(JSON.parse(Buffer.from(cursor, "base64url").toString()));
  } catch {
    throw refusal;
  }
  const [order, value, key, epoch, change] = parsed;
  const valueType = ["status", "flow", "step"].includes(readSort(sort).field) ? "string" : "number";
  if (order !== sort || (value !== null && typeof value !== valueType)) throw refusal;
  return { value, key, first: { epoch, change } };
}
