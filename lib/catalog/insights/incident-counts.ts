import type { Catalog } from "@/lib/catalog/catalog";
import { Groups, knownAt } from "@/lib/catalog/columns/groups";
import { pickAt } from "@/lib/catalog/columns/loops";
import { compareValues, firstInOrder } from "@/lib/catalog/columns/ranking";
import { keepCoded, keepMarked, mark, marksOf, positions } from "@/lib/catalog/columns/slots";
import { countValues } from "@/lib/catalog/columns/summaries";
import type { SessionFilter } from "@/lib/catalog/session-filter";
import type { SessionTable } from "@/lib/catalog/session-table";
import { groupBy } from "@/lib/group-by";
import type { IncidentIdentity } from "@/lib/incidents/describe-incident";
import type { Level } from "@/lib/incidents/everyday";
import type { Instant } from "@/lib/session/model";
import {
  allWithIncidents,
  earlierOf,
  keepAffected,
  laterOf,
  occurrencesOf,
  severestKind,
  withIncidents,
} from "./occurrences";
import { type FlowSaves, savesByFlow } from "./saved-times";

export interface IncidentCount extends IncidentIdentity, Level {
  aborted: number;
  firstSeen: Instant | null;
  lastSeen: Instant | null;
  /** Its commonest flow, and how many it touches. */
  flow: string | null;
  flows: number;
}

type Share = ReturnType<typeof sharesOf>[number];

/** Among the filter's sessions: every incident, or `only` one. */
export function incidentCounts(catalog: Catalog, filter: SessionFilter, only?: string): Promise<IncidentCount[]> {
  return catalog.scan((table) => {
    const traffic = new Map(countValues(filter.matches(table), table.columns.flow));
    const byIncident = groupBy(sharesOf(table, filter, only), ({ identity }) => identity.incident);
    return Array.from(byIncident.values(), (shares) => addUp(shares, traffic));
  });
}

/** An incident has a share for each flow and for each tool or wording. */
function sharesOf(table: SessionTable, filter: SessionFilter, only: string | undefined) {
  const { occurrences, flow, findings, isAborted } = table.columns;
  const { parts, slots } = occurrencesOf(table, withIncidents(filter).matches(table), only);
  const byIdentity = { by: occurrences.columns.identity, at: parts };
  const byFlow = { by: flow, at: slots };
  const groups = new Groups(parts.length, [byIdentity, byFlow]);
  const hasEndedBadly = marksOf(
    keepCoded(slots, findings, (kinds) => kinds.includes("unrecovered-tool-error")),
    table.size,
  );
  for (const marks of [isAborted.values, filter.flags.stalled(table)]) mark(keepMarked(slots, marks), hasEndedBadly);
  const aborted = groups.count({ values: isAborted.values, at: slots });
  const endedBadly = groups.count({ values: hasEndedBadly, at: slots });
  const firstSeen = groups.least({ values: occurrences.columns.firstAt.values, at: parts });
  const lastSeen = groups.most({ values: occurrences.columns.lastAt.values, at: parts });
  return groups.sizes.map((sessions, group) => ({
    identity: groups.sharedValue(group, byIdentity),
    flow: groups.sharedValue(group, byFlow),
    sessions,
    aborted: aborted[group] as number,
    endedBadly: endedBadly[group] as number,
    firstSeen: knownAt(firstSeen, group),
    lastSeen: knownAt(lastSeen, group),
  }));
}

function addUp(shares: Share[], traffic: Map<string | null, number>): IncidentCount {
  const [{ identity }] = shares as [Share];
  const sum = (name: "sessions" | "aborted" | "endedBadly") => shares.reduce((all, share) => all + share[name], 0);
  // The least, so that the answer does not depend on the order in which sessions were read.
  const least = (name: "cause" | "provider" | "template" | "step") =>
    shares.reduce(
      (one, { identity: other }) => (compareValues(other[name], one) < 0 ? other[name] : one),
      identity[name],
    );
  const flows = commonestFirst(shares, ({ flow }) => flow);
  const ownFlows = [...new Set(shares.map(({ flow }) => flow))];
  return {
    incident: identity.incident,
    kind: shares.reduce((kind, share) => severestKind(kind, share.identity.kind), identity.kind),
    cause: least("cause"),
    provider: least("provider"),
    template: least("template"),
    step: least("step"),
    tools: commonestFirst(shares, (share) => share.identity.tool),
    sessions: sum("sessions"),
    aborted: sum("aborted"),
    endedBadly: sum("endedBadly"),
    firstSeen: shares.reduce<Instant | null>((first, share) => earlierOf(first, share.firstSeen), null),
    lastSeen: shares.reduce<Instant | null>((last, share) => laterOf(last, share.lastSeen), null),
    flow: flows[0] ?? null,
    flows: flows.length,
    inItsFlows: ownFlows.reduce((all, flow) => all + (traffic.get(flow) ?? 0), 0),
  };
}

function commonestFirst(shares: Share[], nameOf: (share: Share) => string | null): string[] {
  const counts = new Map<string, number>();
  for (const share of shares) {
    const name = nameOf(share);
    if (name !== null) counts.set(name, (counts.get(name) ?? 0) + share.sessions);
  }
  return [...counts].sort(([aName, a], [bName, b]) => b - a || compareValues(aName, bName)).map(([name]) => name);
}

export interface IncidentExample {
  key: string;
  flow: string | null;
  step: string | null;
  model: string | null;
  runStatus: string | null;
  at: Instant | null;
  place: string | null;
}

/** Latest first. */
export function incidentExamples(catalog: Catalog, incident: string, most: number): Promise<IncidentExample[]> {
  return catalog.scan((table) => {
    const { lastAt, place } = table.columns.occurrences.columns;
    const { parts, slots } = occurrencesOf(table, allWithIncidents(table), incident);
    const slotAt = (row: number) => slots[row] as number;
    const order = {
      values: pickAt(parts, lastAt.values, new Float64Array(parts.length)),
      descending: true,
      breakTie: (one: number, other: number) => table.columns.key.compare(slotAt(one), slotAt(other)),
    };
    return firstInOrder(positions(parts.length), order, most).map((row) => {
      const session = table.pick(slotAt(row), ["key", "flow", "currentStep", "mainModel", "runStatus"]);
      const { currentStep: step, mainModel: model, ...rest } = session;
      return { ...rest, step, model, at: lastAt.get(parts[row] as number), place: place.get(parts[row] as number) };
    });
  });
}

/** Most affected first. */
export function affectedFlows(catalog: Catalog, incident: string): Promise<FlowSaves[]> {
  return catalog.scan((table) => savesByFlow(table, keepAffected(table, allWithIncidents(table), incident)));
}
