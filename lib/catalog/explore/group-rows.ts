import { Groups, type Split } from "@/lib/catalog/columns/groups";
import type { PartRows } from "@/lib/catalog/columns/parts-column";
import { keepCoded, type Slots } from "@/lib/catalog/columns/slots";
import type { Steps } from "@/lib/catalog/columns/steps";
import { stretchesOf } from "@/lib/catalog/columns/stretches";
import { rangesOf } from "@/lib/catalog/columns/summaries";
import { type FieldValue, numbersOf, valuesOf } from "@/lib/catalog/session-fields";
import type { SessionFilter } from "@/lib/catalog/session-filter";
import type { SessionTable } from "@/lib/catalog/session-table";
import { type Dimension, isOwnStep } from "@/lib/explore/dimensions";
import type { Subject } from "@/lib/explore/measures";

/** What a measure is taken from: the sessions themselves, or one kind of their parts. */
export type FactKind = "sessions" | "steps" | "replies" | "stays" | "calls";

export interface Grouping {
  of: Subject;
  by: readonly Dimension[];
}

/** The facts of one stretch of sessions. */
export interface GroupedStretch extends PartRows {
  splits: Split<FieldValue>[];
  groups: Groups;
}

export interface GroupedRows {
  /** Each has groups of its own, which are numbered on from those of the last. */
  stretches: GroupedStretch[];
  /** The rows are steps, each with a session that may have ended there or elsewhere. */
  isByStep: boolean;
}

/**
 * The facts of one kind that belong to matching sessions, in groups that are alike in every dimension. A list is one
 * value here, so a group can belong to several of the answer's cells.
 */
export function* groupRows(
  table: SessionTable,
  filter: SessionFilter,
  { of, by }: Grouping,
  kind: FactKind,
): Steps<GroupedRows> {
  const isOwn = (dimension: Dimension) =>
    isOwnStep(of, dimension) || (dimension.field.name === "tool" && (of === "tools" || kind === "calls"));
  const own = by.filter(isOwn).map(({ field }) => field.name);
  const partsKind = kind !== "sessions" ? kind : of === "steps" ? "steps" : "calls";
  const matches = filter.matches(table);
  const columns = by.map((dimension) => {
    const { field, edges } = dimension;
    if (isOwn(dimension)) {
      const values = field.name === "tool" ? table.columns.calls.columns.tool : table.columns[partsKind].columns.step;
      return { values, isOfParts: true };
    }
    const values = edges
      ? rangesOf(matches, numbersOf(table, field), edges)
      : valuesOf(table, filter.flags, field, matches);
    return { values, isOfParts: false };
  });
  const stretches: GroupedStretch[] = [];
  // Parts far outnumber sessions, and grouping them all at once would hold up other requests.
  for (const some of kind === "sessions" && own.length === 0 ? [matches] : stretchesOf(matches)) {
    yield;
    const { parts, slots } = kind === "sessions" ? sessionsOnce(table, some, of, own) : table.columns[kind].of(some);
    const splits = columns.map(
      ({ values, isOfParts }): Split<FieldValue> => ({ by: values, at: isOfParts ? parts : slots }),
    );
    stretches.push({ parts, slots, splits, groups: new Groups(slots.length, splits) });
  }
  return { stretches, isByStep: of === "steps" && own.includes("step") };
}

/** Each session once, or once for each of its steps or tools if the groups are made of those. */
function sessionsOnce({ columns }: SessionTable, matches: Slots, of: Subject, own: string[]): PartRows {
  const { steps, calls, visitedSteps, tools } = columns;
  if (own.length === 0) {
    const names = of === "steps" ? visitedSteps : tools;
    const slots = of === "sessions" ? matches : keepCoded(matches, names, ({ length }) => length > 0);
    return { slots, parts: slots };
  }
  if (of === "steps") return steps.of(matches);
  if (own.length > 1) return calls.of(matches);
  return calls.of(matches, calls.columns[own[0] === "tool" ? "isFirstOfTool" : "isFirstOfStep"].values);
}
