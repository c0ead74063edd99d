import { Groups, type Split } from "@/lib/catalog/columns/groups";
import type { NumberArray } from "@/lib/catalog/columns/number-column";
import type { PartRows } from "@/lib/catalog/columns/parts-column";
import { percentileOf } from "@/lib/catalog/columns/percentiles";
import { keepCoded } from "@/lib/catalog/columns/slots";
import { rangesOf } from "@/lib/catalog/columns/summaries";
import { type FieldValue, keysOf, numbersOf, valuesOf } from "@/lib/catalog/session-fields";
import type { SessionFilter } from "@/lib/catalog/session-filter";
import type { SessionTable } from "@/lib/catalog/session-table";
import { type Dimension, type GroupKey, isOwnStep } from "@/lib/explore/dimensions";
import type { Subject } from "@/lib/explore/measures";

/** What a measure is taken from: the sessions themselves, or one kind of their parts. */
export type FactKind = "sessions" | "steps" | "replies" | "stays" | "calls";

/** Gives a figure for some groups together. Null is unknown. */
export type Figure = (groups: Float64Array) => number | null;

export interface Grouping {
  of: Subject;
  by: readonly Dimension[];
}

/**
 * The facts of one kind that belong to matching sessions, in groups that are alike in every dimension. A list is one
 * value here, so a group can belong to several of the answer's cells.
 */
export class GroupedFacts {
  /** The facts are steps, each with a session that may have ended there or elsewhere. */
  private readonly isByStep: boolean;
  private readonly rows: PartRows;
  private readonly splits: Split<FieldValue>[];
  private readonly groups: Groups;
  private readonly summed = new Map<NumberArray, Float64Array>();
  private readonly gathered = new Map<NumberArray, Float64Array[]>();

  constructor(
    readonly table: SessionTable,
    readonly filter: SessionFilter,
    { of, by }: Grouping,
    readonly kind: FactKind,
  ) {
    const isOwn = (dimension: Dimension) =>
      isOwnStep(of, dimension) || (dimension.field.name === "tool" && (of === "tools" || kind === "calls"));
    const own = by.filter(isOwn).map(({ field }) => field.name);
    const parts = kind !== "sessions" ? kind : of === "steps" ? "steps" : "calls";
    this.isByStep = of === "steps" && own.includes("step");
    this.rows = kind !== "sessions" ? table.columns[kind].of(filter.matches(table)) : sessionsOnce(this, of, own);
    this.splits = by.map((dimension): Split<FieldValue> => {
      const { field, edges } = dimension;
      if (isOwn(dimension)) {
        const column = field.name === "tool" ? table.columns.calls.columns.tool : table.columns[parts].columns.step;
        return { by: column, at: this.rows.parts };
      }
      const matches = filter.matches(table);
      const values = edges
        ? rangesOf(matches, numbersOf(table, field), edges)
        : valuesOf(table, filter.flags, field, matches);
      return { by: values, at: this.rows.slots };
    });
    this.groups = new Groups(this.rows.slots.length, this.splits);
  }

  get groupCount(): number {
    return this.groups.sizes.length;
  }

  /** The keys of every cell that the group belongs to. */
  keysOf(group: number): GroupKey[][] {
    let cells: GroupKey[][] = [[]];
    for (const split of this.splits) {
      const longer: GroupKey[][] = [];
      for (const key of keysOf(this.groups.sharedValue(group, split))) {
        for (const keys of cells) longer.push([...keys, key]);
      }
      cells = longer;
    }
    return cells;
  }

  size(): Figure {
    return addingUp(Float64Array.from(this.groups.sizes));
  }

  sum(values: NumberArray): Figure {
    return this.total(values, "sum");
  }

  marked(marks: Uint8Array): Figure {
    return this.total(marks, "count");
  }

  /** Counts the marked sessions. Among steps, a session counts only at the one where it ended. */
  ended(marks: Uint8Array): Figure {
    if (!this.isByStep) return this.marked(marks);
    const { parts, slots } = this.rows;
    const isCurrent = this.table.columns.steps.columns.isCurrent.values;
    const values = new Uint8Array(isCurrent.length);
    for (let row = 0; row < parts.length; row++) {
      if (marks[slots[row] as number] !== 0) values[parts[row] as number] = isCurrent[parts[row] as number] as number;
    }
    return addingUp(this.groups.count({ values, at: parts }));
  }

  percentile(values: NumberArray, share: number): Figure {
    const amounts = this.gathered.get(values) ?? this.groups.gather({ values, at: this.at });
    this.gathered.set(values, amounts);
    return (groups) => {
      const pieces: Float64Array[] = [];
      for (let at = 0; at < groups.length; at++) pieces.push(amounts[groups[at] as number] as Float64Array);
      return percentileOf(pieces, share);
    };
  }

  /** A count and its rate are often asked for together, and share one pass. */
  private total(values: NumberArray, how: "sum" | "count"): Figure {
    const totals = this.summed.get(values) ?? this.groups[how]({ values, at: this.at });
    this.summed.set(values, totals);
    return addingUp(totals);
  }

  private get at(): Int32Array {
    return this.kind === "sessions" ? this.rows.slots : this.rows.parts;
  }
}

/** Each session once, or once for each of its steps or tools if the groups are made of those. */
function sessionsOnce({ table, filter }: GroupedFacts, of: Subject, own: string[]): PartRows {
  const { steps, calls, visitedSteps, tools } = table.columns;
  const matches = filter.matches(table);
  if (own.length === 0) {
    const names = of === "steps" ? visitedSteps : tools;
    const slots = of === "sessions" ? matches : keepCoded(matches, names, ({ length }) => length > 0);
    return { slots, parts: slots };
  }
  if (of === "steps") return steps.of(matches);
  if (own.length > 1) return calls.of(matches);
  return calls.of(matches, calls.columns[own[0] === "tool" ? "isFirstOfTool" : "isFirstOfStep"].values);
}

function addingUp(byGroup: Float64Array): Figure {
  return (groups) => {
    // NaN and not null until the end, so that no number has to be boxed on the way.
    let all = Number.NaN;
    for (let at = 0; at < groups.length; at++) {
      const own = byGroup[groups[at] as number] as number;
      if (!Number.isNaN(own)) all = Number.isNaN(all) ? own : all + own;
    }
    return Number.isNaN(all) ? null : all;
  };
}
