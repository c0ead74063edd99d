import type { Field } from "@/lib/query/fields";
import type { Catalog } from "./catalog";
import { compareValues, firstInOrder } from "./columns/ranking";
import { positions, type Slots } from "./columns/slots";
import { countValues } from "./columns/summaries";
import { type Flags, keysOf, valuesOf } from "./session-fields";
import type { SessionFilter } from "./session-filter";
import type { SessionTable } from "./session-table";

const MOST_VALUES = 500;

export interface FacetValue {
  /** Null counts the sessions that have no value. */
  value: string | null;
  count: number;
}

/** The commonest values of a field among the matches of the query's other parts, so a choice hides no alternative. */
export async function countFacet(catalog: Catalog, filter: SessionFilter, field: Field): Promise<FacetValue[]> {
  return countAll(catalog, await filter.besides(field.name), field, MOST_VALUES);
}

/** Every value of a field among the matches, commonest first. */
export function countAll(catalog: Catalog, filter: SessionFilter, field: Field, most = Number.POSITIVE_INFINITY) {
  return catalog.scan(
    (table) => commonest(countField(table, filter.flags, field, filter.matches(table)), most),
    [field],
  );
}

/** For completion: the commonest values that contain some text, in any case. Those that start with it come first. */
export function suggestValues(catalog: Catalog, everything: SessionFilter, field: Field, text: string, limit: number) {
  const wanted = text.toLowerCase();
  return catalog.scan(
    (table) => {
      const [starting, containing]: [[string, number][], [string, number][]] = [[], []];
      for (const [value, count] of countField(table, everything.flags, field, everything.matches(table))) {
        const at = value?.toLowerCase().indexOf(wanted) ?? -1;
        if (value !== null && at >= 0) (at === 0 ? starting : containing).push([value, count]);
      }
      return [...commonest(starting, limit), ...commonest(containing, limit)].slice(0, limit);
    },
    [field],
  );
}

/** How many of the slots have each value. One with a list counts for each name in it. */
export function countField(table: SessionTable, flags: Flags, field: Field, slots: Slots): Map<string | null, number> {
  const counts = new Map<string | null, number>();
  for (const [value, count] of countValues(slots, valuesOf(table, flags, field, slots))) {
    for (const key of keysOf(value)) {
      const name = key === null ? null : String(key);
      counts.set(name, (counts.get(name) ?? 0) + count);
    }
  }
  return counts;
}

export function commonest(counts: Iterable<[string | null, number]>, most: number): FacetValue[] {
  const all = Array.from(counts, ([value, count]) => ({ value, count }));
  const order = {
    values: Float64Array.from(all, ({ count }) => count),
    descending: true,
    breakTie: (one: number, other: number) => compareValues(all[one]?.value ?? null, all[other]?.value ?? null),
  };
  return firstInOrder(positions(all.length), order, most).map((at) => all[at] as FacetValue);
}
