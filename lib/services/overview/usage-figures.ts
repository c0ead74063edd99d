import type { Catalog } from "@/lib/catalog/catalog";
import { aggregate, type Totals, totalsOf } from "@/lib/catalog/explore/aggregate";
import type { Cell, Regrouping } from "@/lib/catalog/explore/cells";
import type { Rekey } from "@/lib/catalog/explore/keyed-groups";
import { stalledAmong } from "@/lib/catalog/explore/narrow-filter";
import type { SessionFilter } from "@/lib/catalog/session-filter";
import { byField } from "@/lib/explore/dimensions";
import type { Usage } from "@/lib/incidents/usage";
import { GROUP_FIELDS, type Grouping } from "@/lib/incidents/usage-queries";
import type { Instant } from "@/lib/session/model";

type Name = string | null;

export interface UsageCell extends Usage {
  /** False for the time that the period is compared with. */
  isCurrent: boolean;
  flow: Name;
  model: Name;
}

export interface PerSession {
  name: Name;
  /** Each is `[p50, p95]`, or null where no session has the figure. */
  tokens: [number, number] | null;
  cost: [number, number] | null;
  mostTokens: number | null;
}

/** Only the buckets that have sessions, oldest first. */
export type UsagePoints = (Usage & { bucket: number })[];

const SUMS = [
  ...(["sessions", "aborted", "tokens", "decisionTokens", "costLow", "cost"] as const),
  ...(["unpriced", "unrecorded", "cachedInput", "cacheableInput"] as const),
];
const SPREAD = ["tokens.max", "tokens.p50", "tokens.p95", "cost.p50", "cost.p95"] as const;
const KEY_AT = { bucket: 0, flow: 1, model: 2 } as const;

export type UsageFigures = Totals<(typeof SUMS | typeof SPREAD)[number]>;

/** One scan by bucket, flow and model, from which come all of the overview's totals, tables and charts. */
export function readUsage(catalog: Catalog, filter: SessionFilter, edges: Instant[]): Promise<UsageFigures> {
  return totalsOf(catalog, filter, { of: "sessions", by: dimensionsOf(edges), measures: [...SUMS, ...SPREAD] });
}

/** For a time that is only compared with, and so needs no percentiles. */
export async function readUsageCells(catalog: Catalog, filter: SessionFilter, edges: Instant[]): Promise<UsageCell[]> {
  return usageCells(await totalsOf(catalog, filter, { of: "sessions", by: dimensionsOf(edges), measures: SUMS }));
}

function dimensionsOf(edges: Instant[]) {
  return [byField("saved", edges), byField(GROUP_FIELDS.flow), byField(GROUP_FIELDS.model)];
}

const asItIs: Rekey = (key) => key;
const together: Rekey = () => null;
/** The bucket of the sessions that were saved before the first edge. */
const BEFORE_PERIOD = -1;
const withinPeriod =
  (rekey: Rekey): Rekey =>
  (bucket) =>
    bucket === BEFORE_PERIOD ? undefined : rekey(bucket);

/** By flow or by model, with all values of the other together. */
function splitBy(by: Grouping, bucket: Rekey, name: Rekey): Regrouping {
  return { rekeys: [withinPeriod(bucket), together, together].with(KEY_AT[by], name) };
}

export async function usageCells(totals: Totals<(typeof SUMS)[number]>): Promise<UsageCell[]> {
  const cells = await totals(SUMS, { rekeys: [(bucket) => Number(bucket !== BEFORE_PERIOD)] });
  return cells.map(({ keys: [inPeriod, flow, model], values }) =>
    Object.assign(usageOf(values), { isCurrent: inPeriod === 1, flow: flow as Name, model: model as Name }),
  );
}

/** A series for each of the names, and one for all the others together. */
export async function usageSeries(totals: UsageFigures, by: Grouping, names: Name[]) {
  const seriesOf: Rekey = (name) => names.indexOf(name as Name);
  const cells = await totals(SUMS, splitBy(by, asItIs, seriesOf));
  const pointsOf = (series: number): UsagePoints =>
    cells
      .flatMap(({ keys, values }) =>
        keys[KEY_AT[by]] === series ? Object.assign(usageOf(values), { bucket: keys[KEY_AT.bucket] as number }) : [],
      )
      .sort((a, b) => a.bucket - b.bucket);
  return { named: names.map((name, series) => ({ name, points: pointsOf(series) })), others: pointsOf(-1) };
}

export async function perSession(totals: UsageFigures, by: Grouping): Promise<PerSession[]> {
  const cells = await totals(SPREAD, splitBy(by, together, asItIs));
  return cells.map(({ keys, values }) => ({
    name: keys[KEY_AT[by]] as Name,
    tokens: pair(values["tokens.p50"], values["tokens.p95"]),
    cost: pair(values["cost.p50"], values["cost.p95"]),
    mostTokens: values["tokens.max"],
  }));
}

/** Over all of the period's sessions. */
export async function tokensPerSession(totals: UsageFigures): Promise<PerSession["tokens"]> {
  const [all] = await totals(["tokens.p50", "tokens.p95"], splitBy("flow", together, together));
  return all ? pair(all.values["tokens.p50"], all.values["tokens.p95"]) : null;
}

function pair(p50: number | null, p95: number | null): [number, number] | null {
  return p50 === null || p95 === null ? null : [p50, p95];
}

function usageOf(values: Cell<(typeof SUMS)[number]>["values"]): Usage {
  const { sessions, aborted, tokens, decisionTokens, costLow, cost: costHigh } = values;
  const { unpriced, unrecorded, cachedInput, cacheableInput } = values;
  const usage = {
    sessions,
    aborted,
    tokens,
    decisionTokens,
    costLow,
    costHigh,
    unpriced,
    unrecorded,
    cachedInput,
    cacheableInput,
  };
  return usage as Usage;
}

export interface StalledStep {
  flow: Name;
  step: Name;
  sessions: number;
}

/** Most sessions first. */
export async function stalledSteps(catalog: Catalog, filter: SessionFilter): Promise<StalledStep[]> {
  const by = [byField("flow"), byField("step")];
  const cells = await aggregate(catalog, stalledAmong(filter), { of: "sessions", by, measures: ["sessions"] });
  return cells.map(({ keys: [flow, step], values: { sessions } }) => ({ flow, step, sessions }) as StalledStep);
}
