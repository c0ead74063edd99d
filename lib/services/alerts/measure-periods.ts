import { tz } from "@date-fns/tz";
import { subDays } from "date-fns";
import { totalsOf } from "@/lib/catalog/explore/aggregate";
import type { MeasureName } from "@/lib/explore/measures";
import { groupBy } from "@/lib/group-by";
import { timeRange } from "@/lib/query/edit-query";
import { type Field, findField } from "@/lib/query/fields";
import type { Runtime } from "@/lib/services/runtime";
import { readQuery } from "@/lib/services/sessions/prepare-query";
import type { Instant } from "@/lib/session/model";

export interface Period {
  from: Instant;
  to: Instant;
}

/** The same hours by the clock, also across a change to summer time. */
export function daysEarlier({ from, to }: Period, days: number, timeZone: string): Period {
  const earlier = (at: Instant) => subDays(at, days, { in: tz(timeZone) }).getTime();
  return { from: earlier(from), to: earlier(to) };
}

/** The same hours in each of the last three weeks that the sessions reach back to. */
export function earlierWeeks(period: Period, firstAt: Instant, timeZone: string): Period[] {
  return [7, 14, 21].map((days) => daysEarlier(period, days, timeZone)).filter(({ from }) => from >= firstAt);
}

export const builtInField = ({ catalog }: Runtime, name: string) => findField(catalog.fields, name) as Field;

/** Totals for any of these periods, which may overlap, from one query. Without a flow, they are of all flows. */
export async function measurePeriods<Name extends MeasureName>(runtime: Runtime, periods: Period[], measures: Name[]) {
  const edges = [...new Set(periods.flatMap(({ from, to }) => [from, to]))].sort((a, b) => a - b);
  const [first = 0, last = first] = [edges[0], edges.at(-1)];
  const filter = await runtime.catalog.compile(readQuery(runtime, { q: timeRange("saved", first, last) }), last);
  const by = [{ field: builtInField(runtime, "flow") }, { field: builtInField(runtime, "saved"), edges }];
  const cells = await (await totalsOf(runtime.catalog, filter, { of: "sessions", by, measures }))(measures);
  const byFlow = groupBy(cells, ({ keys: [flow] }) => flow);
  return (measure: Name, { from, to }: Period, flow?: string | null): number => {
    const [start, end] = [edges.indexOf(from), edges.indexOf(to)];
    return (flow === undefined ? cells : (byFlow.get(flow) ?? []))
      .filter(({ keys: [, at] }) => Number(at) >= start && Number(at) < end)
      .reduce((sum, { values }) => sum + (values[measure] ?? 0), 0);
  };
}
