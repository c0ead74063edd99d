import { z } from "zod";
import type { Actor } from "@/lib/access/permissions";
import { savedBetween } from "@/lib/catalog/insights/saved-times";
import { topSpenders } from "@/lib/catalog/insights/top-spenders";
import { RANGE_NAMES } from "@/lib/incidents/ranges";
import { chartEdges, chartSpan } from "@/lib/services/incidents/chart-span";
import { rankIncidents } from "@/lib/services/incidents/list-incidents";
import type { Runtime } from "@/lib/services/runtime";
import { prepareQuery, queryInput } from "@/lib/services/sessions/prepare-query";
import { defaultRange, periodUpTo, wholePeriod } from "./period";
import { rankProblems } from "./problems";
import { findRunaways } from "./runaways";
import { againstWeekBefore, type Comparison, spendStories } from "./spend-stories";
import {
  perSession,
  readUsage,
  readUsageCells,
  stalledSteps,
  tokensPerSession,
  usageCells,
  usageSeries,
} from "./usage-figures";
import { usageGroups, usageTotals } from "./usage-groups";

export const overviewInput = queryInput.extend({
  by: z.enum(["flow", "model"]).default("flow").describe("What `groups` and `series` are split by"),
  range: z.enum(RANGE_NAMES).optional().describe("Default `24h`, or `all` when nothing was saved in the last day"),
});

export type Overview = Awaited<ReturnType<typeof getOverview>>;

const INCIDENTS_WEIGHED = 200;
const MOST_GROUPS = 50;
const CHARTED_GROUPS = 6;
const MOST_STALLED_STEPS = 8;

/** A session counts whole at its last save: its counters are cumulative, and have no split by time, step or model. */
export async function getOverview(actor: Actor, runtime: Runtime, input: z.infer<typeof overviewInput>) {
  const { catalog } = runtime;
  const filter = await prepareQuery(actor, runtime, input);
  const span = await chartSpan(catalog, filter);
  const now = Date.now();
  const { range = defaultRange(span, now), tz = "UTC" } = input;
  const period =
    range === "all"
      ? wholePeriod(await chartEdges(catalog, filter, span, tz), span.newest ?? now)
      : periodUpTo(now, range, span, tz);
  const { edges } = period;
  const covered = savedBetween(filter, period.previousFrom ?? period.from, period.to);
  const inPeriod = period.previousFrom === null ? covered : savedBetween(covered, period.from, period.to);
  const { by } = input;
  const ranking = { limit: INCIDENTS_WEIGHED, status: "unresolved", sort: "impact", period } as const;
  const usage = await readUsage(catalog, covered, edges);
  const [cells, weekBefore, perFlow, perModel, overall, byTokens, byCost, stalled, incidents] = await Promise.all([
    usageCells(usage),
    period.weekBefore ? readUsageCells(catalog, savedBetween(filter, ...period.weekBefore), period.weekBefore) : [],
    perSession(usage, "flow"),
    by === "model" ? perSession(usage, "model") : null,
    tokensPerSession(usage),
    topSpenders(catalog, inPeriod, "totalTokens"),
    topSpenders(catalog, inPeriod, "costHigh"),
    stalledSteps(catalog, inPeriod),
    rankIncidents(actor, runtime, inPeriod, ranking),
  ]);

  const runaways = await findRunaways(catalog, inPeriod, perFlow);

  const isCompared = period.previousFrom !== null;
  const total = usageTotals(cells, isCompared);
  const groups = usageGroups(by, cells, isCompared);
  const charted = groups.slice(0, CHARTED_GROUPS).map(({ name }) => name);
  const percentiles = new Map((perModel ?? perFlow).map(({ name, tokens, cost }) => [name, { tokens, cost }]));
  const comparisons: Comparison[] = isCompared ? [{ against: "period", cells }] : [];
  if (weekBefore.length > 0) comparisons.push(againstWeekBefore(cells, weekBefore));
  return {
    period,
    span,
    /** The source is a set of files, so it is no surprise if nothing has been saved lately. */
    isDump: runtime.config.sourceAddress.kind === "files",
    total: { ...total, tokensPerSession: overall },
    by,
    groups: groups.slice(0, MOST_GROUPS).map((group) => ({ ...group, perSession: percentiles.get(group.name) })),
    groupCount: groups.length,
    series: await usageSeries(usage, by, charted),
    spenders: { tokens: byTokens, cost: byCost },
    stalled: {
      sessions: stalled.reduce((sum, { sessions }) => sum + sessions, 0),
      steps: stalled.slice(0, MOST_STALLED_STEPS),
    },
    attention: {
      problems: rankProblems(incidents.items),
      unresolved: incidents.total,
      spend: spendStories(comparisons, runaways),
    },
  };
}
