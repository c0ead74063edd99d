import type { Catalog } from "@/lib/catalog/catalog";
import type { SessionFilter } from "@/lib/catalog/session-filter";
import { highestIn } from "@/lib/catalog/session-order";
import { untilChanged } from "@/lib/catalog/session-table";
import type { Instant } from "@/lib/session/model";

export interface Save {
  row: number;
  at: Instant;
}

const LATELY = 2000;

const savedLately = untilChanged((table) =>
  Int32Array.from(highestIn(table, table.columns.saveOn.values, table.all(), LATELY)).sort(),
);

/** The keys of the newest few matches. Most filters have them among the latest saves, and then need no look at the rest. */
export function latestKeys(catalog: Catalog, filter: SessionFilter, most: number): Promise<string[]> {
  return catalog.scan((table) => {
    const recent = filter.among(table, savedLately(table));
    const slots = recent.length >= most ? recent : filter.matches(table);
    return table.keysAt(highestIn(table, table.columns.saveOn.values, slots, most));
  });
}

/** Newest first. */
export function latestSaves(catalog: Catalog, filter: SessionFilter, most: number): Promise<Save[]> {
  return catalog.scan((table) => {
    const { row, saveOn } = table.columns;
    return highestIn(table, saveOn.values, filter.matches(table), most).flatMap((slot) => {
      const at = saveOn.get(slot);
      return at === null ? [] : { row: row.get(slot), at };
    });
  });
}
