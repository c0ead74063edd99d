import type { SourceRef } from "@/lib/sources/source";
import type { Catalog } from "./catalog";
import { keepBetween } from "./columns/slots";
import { assertSameEpoch } from "./same-epoch";
import type { SessionFilter } from "./session-filter";

export interface LocatedSession {
  key: string;
  ref: SourceRef;
  /** Its stored size when it was indexed. */
  bytes: number;
}

/** In the order given, without those that are no longer listed. */
export async function locateSessions(catalog: Catalog, sessions: { key: string; bytes: number }[]) {
  const refs = await catalog.locateMany(sessions.map(({ key }) => key));
  return sessions.flatMap(({ key, bytes }): LocatedSession[] => {
    const ref = refs.get(key);
    return ref === undefined ? [] : [{ key, ref, bytes }];
  });
}

export function countSessions(catalog: Catalog, filter: SessionFilter): Promise<number> {
  return catalog.scan((table) => filter.matches(table).length);
}

/** The matches, and how many of them are new or were saved again after the catalog's change number `since`. */
export function countChanged(catalog: Catalog, filter: SessionFilter, since: number) {
  return catalog.scan((table) => {
    const matches = filter.matches(table);
    const changed = keepBetween(matches, table.columns.change.values, since + 1, Number.POSITIVE_INFINITY);
    return { changed: changed.length, total: matches.length };
  });
}

/** Those that match now, each once, in batches and in the order they were first indexed. */
export async function* matchingSessions(
  catalog: Catalog,
  filter: SessionFilter,
  batchSize = 200,
): AsyncGenerator<LocatedSession[]> {
  const { epoch } = await catalog.version();
  const rows = await catalog.scan((table) => table.rowsAt(filter.matches(table)));
  rows.sort();
  for (let start = 0; start < rows.length; start += batchSize) {
    const located = await locateSessions(catalog, await sizesAtRows(catalog, rows.subarray(start, start + batchSize)));
    await assertSameCatalog(catalog, epoch);
    yield located;
  }
  await assertSameCatalog(catalog, epoch);
}

/** In the order given, without those that are gone. */
export function sizesAtRows(catalog: Catalog, rows: ArrayLike<number>): Promise<{ key: string; bytes: number }[]> {
  return catalog.scan((table) => table.slotsOf(rows).map((slot) => table.pick(slot, ["key", "bytes"])));
}

/** A long read must fail, not end early, when the catalog starts over beneath it. */
export async function assertSameCatalog(catalog: Catalog, epoch: string): Promise<void> {
  assertSameEpoch((await catalog.version()).epoch, epoch);
}
