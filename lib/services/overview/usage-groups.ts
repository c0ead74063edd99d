import { compareValues } from "@/lib/catalog/columns/ranking";
import { groupBy } from "@/lib/group-by";
import { totalUsage, type Usage } from "@/lib/incidents/usage";
import type { Grouping } from "@/lib/incidents/usage-queries";
import type { UsageCell } from "./usage-figures";

export interface UsageTotals {
  usage: Usage;
  /** In the period before, where there is one to compare with. */
  previous: Usage | null;
}

export interface UsageGroup extends UsageTotals {
  /** The flow or model; null for sessions that name none. */
  name: string | null;
}

export function usageTotals(cells: UsageCell[], isCompared: boolean): UsageTotals {
  return {
    usage: totalUsage(cells.filter((cell) => cell.isCurrent)),
    previous: isCompared ? totalUsage(cells.filter((cell) => !cell.isCurrent)) : null,
  };
}

/** Most tokens first. */
export function usageGroups(by: Grouping, cells: UsageCell[], isCompared: boolean): UsageGroup[] {
  return [...groupBy(cells, (cell) => cell[by])]
    .map(([name, own]) => ({ name, ...usageTotals(own, isCompared) }))
    .filter(({ usage }) => usage.sessions > 0)
    .sort(
      (a, b) =>
        (b.usage.tokens ?? 0) - (a.usage.tokens ?? 0) ||
        b.usage.sessions - a.usage.sessions ||
        compareValues(a.name, b.name),
    );
}
