import type { Catalog } from "@/lib/catalog/catalog";
import { Groups, knownAt } from "@/lib/catalog/columns/groups";
import { justBelow, keepBetween, marksOf, positions } from "@/lib/catalog/columns/slots";
import type { Steps } from "@/lib/catalog/columns/steps";
import { rangesOf } from "@/lib/catalog/columns/summaries";
import { CLOCK_SKEW_MS, DEPARTED_META, type DepartedIncident } from "@/lib/catalog/departed-incidents";
import type { SessionTable } from "@/lib/catalog/session-table";
import { groupBy } from "@/lib/group-by";
import type { IncidentFacts } from "@/lib/incidents/assessment";
import { FEWEST_RISING_SESSIONS, type FlowActivity, LONGEST_LULL_MS, riseEdges } from "@/lib/incidents/rise";
import type { Instant } from "@/lib/session/model";
import { allWithIncidents, earlierOf, laterOf, occurrencesOf, severestKind } from "./occurrences";
import { keepSaved } from "./saved-times";

/** Of every incident, or `only` one. Sessions that have just been deleted count too. */
export async function incidentFacts(
  catalog: Catalog,
  now: Instant,
  only?: string,
): Promise<Map<string, IncidentFacts>> {
  const found = await catalog.scan((table) => listedFacts(table, now, only));
  // Asked second, so that a session deleted between the two questions is in both answers and not in neither.
  const departed = (await catalog.progress()).meta<DepartedIncident[]>(DEPARTED_META) ?? [];
  for (const { incident, ...gone } of departed.filter((one) => only === undefined || one.incident === only)) {
    const listed = found.get(incident) ?? gone;
    found.set(incident, { ...listed, lastSeen: Math.max(listed.lastSeen ?? 0, gone.lastSeen) });
  }
  return found;
}

function listedFacts(table: SessionTable, now: Instant, only: string | undefined): Map<string, IncidentFacts> {
  const { identity, firstAt, lastAt } = table.columns.occurrences.columns;
  const at = occurrencesOf(table, allWithIncidents(table), only).parts;
  const byIdentity = { by: identity, at };
  const groups = new Groups(at.length, [byIdentity]);
  const firstSeen = groups.least({ values: firstAt.values, at });
  const plausible = (time: Instant) => (time <= now + CLOCK_SKEW_MS ? time : Number.NaN);
  const lastTimes = new Float64Array(at).map((part) => plausible(lastAt.values[part] as Instant));
  const lastSeen = groups.most({ values: lastTimes, at: positions(at.length) });
  const found = new Map<string, IncidentFacts>();
  for (const group of groups.sizes.keys()) {
    const { incident, kind, cause, provider } = groups.sharedValue(group, byIdentity);
    const other = found.get(incident);
    found.set(incident, {
      kind: severestKind(kind, other?.kind),
      cause,
      provider,
      firstSeen: earlierOf(knownAt(firstSeen, group), other?.firstSeen),
      lastSeen: laterOf(knownAt(lastSeen, group), other?.lastSeen),
    });
  }
  return found;
}

/**
 * By incident, for those that could be rising. A session counts at its last save, but an affected one at its
 * occurrence, so that saving old sessions again makes no rise.
 */
export function recentActivity(catalog: Catalog, now: Instant): Promise<Map<string, FlowActivity[]>> {
  const edges = riseEdges(now);
  const none = () => edges.slice(1).map(() => 0);
  return catalog.scanInSteps(function* (table) {
    const mayRise = [...groupBy(affectedCells(table, edges), ({ incident }) => incident)].filter(
      ([, cells]) =>
        cells.reduce((sum, { sessions }) => sum + sessions, 0) >= FEWEST_RISING_SESSIONS &&
        cells.some(({ lastAt }) => lastAt >= now - LONGEST_LULL_MS),
    );
    const traffic = mayRise.length > 0 ? yield* trafficByFlow(table, edges) : undefined;
    const activityOf = ([flow, cells]: [string | null, ReturnType<typeof affectedCells>]) => {
      const own: FlowActivity = { flow, affected: none(), all: [...(traffic?.get(flow) ?? none())], firstAt: [] };
      for (const { happened, saved, sessions, firstAt } of cells) {
        addAt(own.affected, happened, sessions);
        addAt(own.all, happened, sessions);
        if (saved !== null && saved in own.all) addAt(own.all, saved, -sessions);
        own.firstAt[happened] = Math.min(own.firstAt[happened] ?? firstAt, firstAt);
      }
      return own;
    };
    return new Map(mayRise.map(([key, cells]) => [key, [...groupBy(cells, ({ flow }) => flow)].map(activityOf)]));
  });
}

function affectedCells(table: SessionTable, edges: Instant[]) {
  const { occurrences, flow, saveOn } = table.columns;
  const { identity, lastAt } = occurrences.columns;
  const [from, to] = [edges[0] as Instant, edges.at(-1) as Instant];
  const recent = keepBetween(occurrences.of(allWithIncidents(table)).parts, lastAt.values, from, justBelow(to));
  const { parts, slots } = occurrences.of(allWithIncidents(table), marksOf(recent, lastAt.size));
  const byIdentity = { by: identity, at: parts };
  const byFlow = { by: flow, at: slots };
  const byTime = { by: rangesOf(parts, lastAt.values, edges), at: parts };
  const bySave = { by: rangesOf(slots, saveOn.values, edges), at: slots };
  const groups = new Groups(parts.length, [byIdentity, byFlow, byTime, bySave]);
  const times = { values: lastAt.values, at: parts };
  const [first, last] = [groups.least(times), groups.most(times)];
  return groups.sizes.map((sessions, group) => ({
    incident: groups.sharedValue(group, byIdentity).incident,
    flow: groups.sharedValue(group, byFlow),
    happened: groups.sharedValue(group, byTime) as number,
    saved: groups.sharedValue(group, bySave),
    sessions,
    firstAt: first[group] as Instant,
    lastAt: last[group] as Instant,
  }));
}

function* trafficByFlow(table: SessionTable, edges: Instant[]): Steps<Map<string | null, number[]>> {
  yield;
  const at = keepSaved(table, table.all(), edges[0] as Instant, edges.at(-1) as Instant);
  const byFlow = { by: table.columns.flow, at };
  const bySave = { by: rangesOf(at, table.columns.saveOn.values, edges), at };
  yield;
  const groups = new Groups(at.length, [byFlow, bySave]);
  const traffic = new Map<string | null, number[]>();
  for (const [group, sessions] of groups.sizes.entries()) {
    const flow = groups.sharedValue(group, byFlow);
    const counts = traffic.get(flow) ?? edges.slice(1).map(() => 0);
    traffic.set(flow, addAt(counts, groups.sharedValue(group, bySave) as number, sessions));
  }
  return traffic;
}

function addAt(counts: number[], bucket: number, sessions: number): number[] {
  counts[bucket] = (counts[bucket] ?? 0) + sessions;
  return counts;
}
