import type { Actor } from "@/lib/access/permissions";
import { countSessions } from "@/lib/catalog/matching-sessions";
import { narrowed, type SessionFilter } from "@/lib/catalog/session-filter";
import type { FoundChange, Sides } from "@/lib/changes/found-change";
import { DAY_MS } from "@/lib/durations";
import { allOf, term } from "@/lib/query/edit-query";
import type { Runtime } from "@/lib/services/runtime";
import { prepareQuery } from "@/lib/services/sessions/prepare-query";
import type { Instant } from "@/lib/session/model";

/** Some sessions, and the query that lists them. */
export interface Cohort {
  q: string;
  filter: SessionFilter;
}

/** A whole week on each side holds every hour and weekday. */
const SPAN_MS = 7 * DAY_MS;
/** With fewer sessions than this in the week before, all earlier ones are taken. */
const FEWEST_BEFORE = 30;

const isoText = (time: Instant) => new Date(time).toISOString();

/** Finds the sessions that changes are judged by. It lasts for one request, in which each flow is looked for once. */
export class CohortFinder {
  private readonly filters = new Map<string, Promise<SessionFilter>>();

  constructor(
    private readonly actor: Actor,
    private readonly runtime: Runtime,
  ) {}

  async sidesOf({ kind, flow, at, until, rollout, terms }: FoundChange): Promise<Sides<Cohort>> {
    const q = flow === null ? "" : term("flow", flow);
    const ownFlow = { q, filter: await this.filterOf(q) };
    // A session keeps the model that it began with, but is given the newest prompt at every turn.
    const clock = kind === "prompt" ? "saved" : "created";
    const from = (time: Instant) => `${clock}:>=${isoText(time)}`;
    const upTo = (time: Instant) => `${clock}:<${isoText(time)}`;
    const end = Math.min(until ?? Number.POSITIVE_INFINITY, at + SPAN_MS);
    // Old and new that ran side by side met the same customers, which is the fairest comparison of all.
    const oldEnd = upTo(rollout || kind === "prompt" ? end : at);
    // A session that got the new prompt just before a rollback is saved just after it.
    const newEnd = kind === "prompt" ? `created:<${isoText(end)}` : upTo(end);
    const weekBefore = await this.within(ownFlow, allOf(terms.before, from(at - SPAN_MS), oldEnd));
    const isWeekEnough = (await countSessions(this.runtime.catalog, weekBefore.filter)) >= FEWEST_BEFORE;
    return {
      before: isWeekEnough ? weekBefore : await this.within(ownFlow, allOf(terms.before, oldEnd)),
      after: await this.within(ownFlow, allOf(terms.after, from(at), newEnd)),
    };
  }

  /** Those of the cohort that match `q` too. */
  async within(cohort: Cohort, q: string): Promise<Cohort> {
    return { q: allOf(cohort.q, q), filter: narrowed(cohort.filter, (await this.filterOf(q)).among) };
  }

  private filterOf(q: string): Promise<SessionFilter> {
    const filter = this.filters.get(q) ?? prepareQuery(this.actor, this.runtime, { q });
    this.filters.set(q, filter);
    return filter;
  }
}
