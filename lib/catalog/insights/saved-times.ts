import type { Catalog } from "@/lib/catalog/catalog";
import { Groups, knownAt } from "@/lib/catalog/columns/groups";
import { compareValues } from "@/lib/catalog/columns/ranking";
import { justBelow, keepBetween, type Slots } from "@/lib/catalog/columns/slots";
import { countValues, rangesOf, spanOf } from "@/lib/catalog/columns/summaries";
import { narrowed, type SessionFilter } from "@/lib/catalog/session-filter";
import type { SessionTable } from "@/lib/catalog/session-table";
import type { Instant } from "@/lib/session/model";
import { withIncidents } from "./occurrences";

export interface SavedSpan {
  sessions: number;
  /** Sessions with no save time, which no chart can place. */
  undated: number;
  oldest: Instant | null;
  newest: Instant | null;
  mean: Instant | null;
}

export function savedSpan(catalog: Catalog, filter: SessionFilter): Promise<SavedSpan> {
  return catalog.scan((table) => {
    const slots = filter.matches(table);
    const { known, least, most, mean } = spanOf(slots, table.columns.saveOn.values);
    const undated = slots.length - known;
    return { sessions: slots.length, undated, oldest: least, newest: most, mean: mean && Math.round(mean) };
  });
}

/** Narrows a filter to the sessions last saved from `from` up to, but not including, `to`. */
export function savedBetween(filter: SessionFilter, from: Instant | null, to: Instant): SessionFilter {
  return narrowed(filter, (table, slots) => keepSaved(table, slots, from ?? Number.NEGATIVE_INFINITY, to));
}

export function keepSaved(table: SessionTable, slots: Slots, from: Instant, to: Instant): Slots {
  return keepBetween(slots, table.columns.saveOn.values, from, justBelow(to));
}

export interface FlowSaves {
  flow: string | null;
  sessions: number;
  oldest: Instant | null;
  newest: Instant | null;
}

/** Most sessions first. */
export function savesByFlow({ columns }: SessionTable, at: Slots): FlowSaves[] {
  const byFlow = { by: columns.flow, at };
  const groups = new Groups(at.length, [byFlow]);
  const saves = { values: columns.saveOn.values, at };
  const [oldest, newest] = [groups.least(saves), groups.most(saves)];
  return groups.sizes
    .map((sessions, group) => ({
      flow: groups.sharedValue(group, byFlow),
      sessions,
      oldest: knownAt(oldest, group),
      newest: knownAt(newest, group),
    }))
    .sort((a, b) => b.sessions - a.sessions || compareValues(a.flow, b.flow));
}

/** The sessions saved in each bucket. Those outside the edges are left out. */
export function countSaves(catalog: Catalog, filter: SessionFilter, edges: readonly Instant[]): Promise<number[]> {
  return catalog.scan((table) => {
    const slots = filter.matches(table);
    const counts = new Map(countValues(slots, rangesOf(slots, table.columns.saveOn.values, edges)));
    return edges.slice(1).map((_, bucket) => counts.get(bucket) ?? 0);
  });
}

export interface Trends {
  /** The incident's sessions by last save, one count for each bucket. */
  ofIncident(key: string): number[];
  /** The incident's sessions that were saved since `recentFrom`. */
  recentOf(key: string): number;
}

export function incidentTrends(catalog: Catalog, filter: SessionFilter, edges: Instant[], recentFrom: Instant) {
  return catalog.scan((table): Trends => {
    const { incidents, saveOn } = table.columns;
    const affected = withIncidents(filter).matches(table);
    const at = keepSaved(table, affected, edges[0] as Instant, edges.at(-1) as Instant);
    const [byIncidents, byBucket] = [
      { by: incidents, at },
      { by: rangesOf(at, saveOn.values, edges), at },
    ];
    const groups = new Groups(at.length, [byIncidents, byBucket]);
    const none = () => new Array<number>(Math.max(0, edges.length - 1)).fill(0);
    const trends = new Map<string, number[]>();
    for (const [group, size] of groups.sizes.entries()) {
      const bucket = groups.sharedValue(group, byBucket) as number;
      for (const key of groups.sharedValue(group, byIncidents)) {
        const trend = trends.get(key) ?? none();
        trend[bucket] = (trend[bucket] ?? 0) + size;
        trends.set(key, trend);
      }
    }
    const recent = new Map<string, number>();
    for (const [keys, count] of countValues(keepSaved(table, at, recentFrom, Number.POSITIVE_INFINITY), incidents)) {
      for (const key of keys) recent.set(key, (recent.get(key) ?? 0) + count);
    }
    return { ofIncident: (key) => trends.get(key) ?? none(), recentOf: (key) => recent.get(key) ?? 0 };
  });
}
