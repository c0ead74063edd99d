import { type Actor, authorize, can } from "@/lib/access/permissions";
import { affectedFlows, incidentCounts, incidentExamples } from "@/lib/catalog/insights/incident-counts";
import { countSaves, savedBetween, savedSpan } from "@/lib/catalog/insights/saved-times";
import { timeBuckets } from "@/lib/catalog/time-buckets";
import { DAY_MS } from "@/lib/durations";
import { describeIncident } from "@/lib/incidents/describe-incident";
import type { Rise } from "@/lib/incidents/rise";
import { term } from "@/lib/query/edit-query";
import type { Runtime } from "@/lib/services/runtime";
import { prepareQuery, type QueryInput } from "@/lib/services/sessions/prepare-query";
import { catalogGap } from "@/lib/services/source/catalog-coverage";
import type { Instant } from "@/lib/session/model";
import { chartEdges, chartSpan, MOST_BUCKETS } from "./chart-span";
import { notesOf } from "./incident-notes";
import { summarizeIncident } from "./list-incidents";
import { emptiedCount, noSuchIncident, readStandings, requireIncident } from "./read-standing";

export type IncidentDetail = Awaited<ReturnType<typeof getIncident>>;

const MOST_EXAMPLES = 8;
const MOST_FLOWS = 8;
/** After an incident has stopped. Years of later sessions would squeeze it into one bar. */
const LEAST_QUIET_SHOWN_MS = 30 * DAY_MS;

export async function getIncident(
  actor: Actor,
  runtime: Runtime,
  { key, q, tz = "UTC" }: QueryInput & { key: string },
) {
  authorize(actor, "structure:read");
  await requireIncident(runtime, key);
  const { catalog } = runtime;
  const countWithin = async (query?: string) =>
    (await incidentCounts(catalog, await prepareQuery(actor, runtime, { q: query, tz }), key))[0];
  const [{ stateOf }, found] = await Promise.all([readStandings(runtime, key), countWithin()]);
  const standing = stateOf(key);
  const { state, triage, revision } = standing;
  const count = found ?? (state && emptiedCount(key, state));
  if (!count) throw noSuchIncident();

  const [flows, examples, notes, matching] = await Promise.all([
    affectedFlows(catalog, key),
    incidentExamples(catalog, key, MOST_EXAMPLES),
    can(actor, "content:read") ? notesOf(runtime, key) : null,
    q?.trim() ? countWithin(q).then((within) => within?.sessions ?? 0) : null,
  ]);
  const inItsFlows = flows.length > MOST_FLOWS ? "" : flows.map(({ flow }) => term("flow", flow)).join(" OR ");
  const { advice, whyGrouped } = describeIncident(count, false);
  return {
    ...summarizeIncident(actor, count, standing),
    ...{ advice, whyGrouped, examples, notes, revision },
    /** How many of its sessions match `q`. Nothing else in the answer depends on `q`. */
    matching,
    /** With no sessions: why they may only be missing from the catalog. Null when they are really gone. */
    catalogGap: found ? null : await catalogGap(runtime),
    trend: await trendOf(actor, runtime, { key, inItsFlows, tz, rise: state?.rise }),
    lastChange: notes && triage && { by: triage.changedBy, at: triage.changedAt },
    /** What has happened to it, oldest first. */
    transitions: state?.transitions ?? [],
    byFlow: flows.slice(0, MOST_FLOWS).map(({ flow, sessions }) => ({ flow, sessions })),
  };
}

interface TrendRequest {
  key: string;
  inItsFlows: string;
  tz: string;
  rise: Rise | null | undefined;
}

/** It starts well before the incident or its rise, since a beginning only shows against the quiet before it. */
async function trendOf(actor: Actor, runtime: Runtime, { key, inItsFlows, tz, rise }: TrendRequest) {
  const { catalog } = runtime;
  const own = await prepareQuery(actor, runtime, { q: term("incident", key) });
  const peers = await prepareQuery(actor, runtime, { q: inItsFlows });
  const [ownSpan, span] = await Promise.all([chartSpan(catalog, own), chartSpan(catalog, peers)]);
  if (ownSpan.oldest === null) return null;
  const start = rise?.at ?? bulkStart(await chartEdges(catalog, own, ownSpan, tz));
  const last = Math.max(ownSpan.newest ?? start, start);
  const longestQuiet = Math.max(2 * (last - start), LEAST_QUIET_SHOWN_MS);
  const end = Math.max(Math.min(span.newest ?? start, last + longestQuiet), start);
  const from = Math.max(Math.min(span.oldest ?? start, start), start - Math.max(2 * (end - start), DAY_MS));
  const edges = timeBuckets(from, end, tz, MOST_BUCKETS);
  const [all, affected, earlier] = await Promise.all([
    countSaves(catalog, peers, edges),
    countSaves(catalog, own, edges),
    savedSpan(catalog, savedBetween(own, null, edges[0] as Instant)),
  ]);
  const endsEarly = ownSpan.ahead === 0 && (span.newest ?? end) >= (edges.at(-1) as Instant);
  return { edges, affected, all, earlier: earlier.sessions, endsEarly };
}

/** Past the long first bucket, if a few old sessions were given one. */
function bulkStart([first = 0, second = first, third = Number.POSITIVE_INFINITY]: Instant[]): Instant {
  return second - first > 1.5 * (third - second) ? second : first;
}
