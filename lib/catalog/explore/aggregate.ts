import type { Catalog } from "@/lib/catalog/catalog";
import type { Steps } from "@/lib/catalog/columns/steps";
import type { SessionFilter } from "@/lib/catalog/session-filter";
import type { SessionTable } from "@/lib/catalog/session-table";
import type { GroupKey } from "@/lib/explore/dimensions";
import { COUNTS, MEASURES, type MeasureName, type Values } from "@/lib/explore/measures";
import { type Cell, cellsOf, type Measured, type Regrouping } from "./cells";
import { type FactKind, type Grouping, groupRows } from "./group-rows";
import { GroupedFacts } from "./grouped-facts";
import { KeyedGroups } from "./keyed-groups";
import { MEASURE_FIGURES } from "./measure-figures";

export interface Question<Name extends MeasureName = MeasureName> extends Grouping {
  measures: readonly Name[];
  /** Keeps the groups that are highest in the first measure. */
  limit?: number;
}

/** Gives cells with some of a question's measures, in its own groups or in coarser ones. It scans nothing again. */
export type Totals<Name extends MeasureName> = <Wanted extends Name>(
  measures: readonly Wanted[],
  regrouping?: Regrouping,
) => Promise<Cell<Wanted>[]>;

/**
 * The one query behind every grouped figure. It gives the groups that have sessions, highest in the first measure
 * first. With nothing to group by, it gives one cell. It checks no permission.
 */
export async function aggregate<Name extends MeasureName>(
  catalog: Catalog,
  filter: SessionFilter,
  question: Question<Name>,
): Promise<Cell<Name>[]> {
  // Cells are ranked only when there is a limit.
  const { by, measures, limit = Number.POSITIVE_INFINITY } = question;
  const cells = await (await totalsOf(catalog, filter, question))(measures, { limit });
  return by.length === 0 && cells.length === 0 ? [emptyCell([], question)] : cells;
}

/** The figures of a group that has no sessions. */
export function emptyCell<Name extends MeasureName>(keys: GroupKey[], { of, measures }: Question<Name>): Cell<Name> {
  const isCounted = (name: MeasureName) => COUNTS.has(name) && MEASURES[name].of.includes(of);
  const values = Object.fromEntries(measures.map((name) => [name, isCounted(name) ? 0 : null]));
  return { keys, values: values as Values<Name> };
}

/** For a screen that shows the same sessions grouped in several ways, or that needs no ranking. */
export async function totalsOf<Name extends MeasureName>(
  catalog: Catalog,
  filter: SessionFilter,
  question: Question<Name>,
): Promise<Totals<Name>> {
  const fields = question.by.map(({ field }) => field);
  const measured = await catalog.scanInSteps((table) => measure(table, filter, question), fields);
  return (measures, regrouping = {}) => catalog.scanInSteps(() => cellsOf(measured, measures, regrouping));
}

/** Each kind of fact is grouped by itself. Nothing in the result reads the table. */
function* measure(table: SessionTable, filter: SessionFilter, question: Question): Steps<Measured> {
  const facts = new Map<FactKind, GroupedFacts>();
  const measured: Measured = { groups: new KeyedGroups(question.by.length), figures: new Map() };
  filter.matches(table);
  for (const name of new Set(["sessions" as const, ...question.measures])) {
    if (!MEASURES[name].of.includes(question.of)) continue;
    const { kind, figure } = MEASURE_FIGURES[name];
    if (!facts.has(kind)) {
      yield;
      const ofSessions = facts.get("sessions")?.grouped;
      // Sessions that count once for each of their steps are grouped just as those steps are.
      const rows =
        kind === "steps" && ofSessions?.isByStep ? ofSessions : yield* groupRows(table, filter, question, kind);
      facts.set(kind, new GroupedFacts(table, filter, kind, rows));
      yield* measured.groups.add(kind, rows.stretches);
    }
    yield;
    measured.figures.set(name, figure(facts.get(kind) as GroupedFacts));
  }
  return measured;
}
