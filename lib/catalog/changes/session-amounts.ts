import type { Catalog } from "@/lib/catalog/catalog";
import { interpolatedPercentileOf } from "@/lib/catalog/columns/percentiles";
import type { SessionColumns } from "@/lib/catalog/session-columns";
import type { SessionFilter } from "@/lib/catalog/session-filter";

/** More would settle nothing that these leave open. */
const SAMPLE_SIZE = 2000;

const AMOUNTS = {
  // A session's replies are not independent of each other, so each session gives one value: its median.
  reply: ({ replies }: SessionColumns, slot: number) =>
    interpolatedPercentileOf(replies.columns.ms.values.slice(...replies.rangeAt(slot)), 0.5),
  tokens: ({ usedTokens }: SessionColumns, slot: number) => usedTokens.get(slot),
  cost: ({ usedTokens, costHigh }: SessionColumns, slot: number) => (usedTokens.get(slot) ? costHigh.get(slot) : null),
};

/** The known amounts of a fair sample of the filter's sessions. */
export function sessionAmounts(catalog: Catalog, filter: SessionFilter, of: keyof typeof AMOUNTS): Promise<number[]> {
  return catalog.scan((table) => {
    const sample = table.columns.key.sample(filter.matches(table), SAMPLE_SIZE);
    return Array.from(sample, (slot) => AMOUNTS[of](table.columns, slot)).filter((amount) => amount !== null);
  });
}
