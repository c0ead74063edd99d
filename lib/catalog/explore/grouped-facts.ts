import type { NumberArray } from "@/lib/catalog/columns/number-column";
import { percentileOf } from "@/lib/catalog/columns/percentiles";
import { keysOf } from "@/lib/catalog/session-fields";
import type { SessionFilter } from "@/lib/catalog/session-filter";
import type { SessionTable } from "@/lib/catalog/session-table";
import type { GroupKey } from "@/lib/explore/dimensions";
import type { FactKind, GroupedRows } from "./group-rows";

/** Gives a figure for some groups together. Null is unknown. */
export type Figure = (groups: Float64Array) => number | null;

/** Takes figures from the grouped facts of one kind. */
export class GroupedFacts {
  private readonly summed = new Map<NumberArray, Float64Array>();
  private readonly endedAtStep = new Map<NumberArray, Float64Array>();
  private readonly gathered = new Map<NumberArray, Float64Array[]>();

  constructor(
    readonly table: SessionTable,
    readonly filter: SessionFilter,
    readonly kind: FactKind,
    readonly grouped: GroupedRows,
  ) {}

  get groupCount(): number {
    return this.grouped.groups.sizes.length;
  }

  /** The keys of every cell that the group belongs to. */
  keysOf(group: number): GroupKey[][] {
    let cells: GroupKey[][] = [[]];
    for (const split of this.grouped.splits) {
      const longer: GroupKey[][] = [];
      for (const key of keysOf(this.grouped.groups.sharedValue(group, split))) {
        for (const keys of cells) longer.push([...keys, key]);
      }
      cells = longer;
    }
    return cells;
  }

  size(): Figure {
    return addingUp(Float64Array.from(this.grouped.groups.sizes));
  }

  sum(values: NumberArray): Figure {
    return this.total(values, "sum");
  }

  marked(marks: Uint8Array): Figure {
    return this.total(marks, "count");
  }

  /** Counts the marked sessions. Among steps, a session counts only at the one where it ended. */
  ended(marks: Uint8Array): Figure {
    const { isByStep, groups, parts, slots } = this.grouped;
    if (!isByStep) return this.marked(marks);
    const isCurrent = { values: this.table.columns.steps.columns.isCurrent.values, at: parts };
    const counts = this.endedAtStep.get(marks) ?? groups.count({ values: marks, at: slots }, isCurrent);
    this.endedAtStep.set(marks, counts);
    return addingUp(counts);
  }

  percentile(values: NumberArray, share: number): Figure {
    const amounts = this.gathered.get(values) ?? this.grouped.groups.gather({ values, at: this.at });
    this.gathered.set(values, amounts);
    return (groups) => {
      const pieces: Float64Array[] = [];
      for (let at = 0; at < groups.length; at++) pieces.push(amounts[groups[at] as number] as Float64Array);
      return percentileOf(pieces, share);
    };
  }

  /** A count and its rate are often asked for together, and share one pass. */
  private total(values: NumberArray, how: "sum" | "count"): Figure {
    const totals = this.summed.get(values) ?? this.grouped.groups[how]({ values, at: this.at });
    this.summed.set(values, totals);
    return addingUp(totals);
  }

  private get at(): Int32Array {
    return this.kind === "sessions" ? this.grouped.slots : this.grouped.parts;
  }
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
