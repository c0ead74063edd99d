import { knownAt } from "@/lib/catalog/columns/groups";
import type { NumberArray } from "@/lib/catalog/columns/number-column";
import { percentileOf } from "@/lib/catalog/columns/percentiles";
import type { SessionFilter } from "@/lib/catalog/session-filter";
import type { SessionTable } from "@/lib/catalog/session-table";
import type { FactKind, GroupedRows } from "./group-rows";
import type { GroupsInCells } from "./keyed-groups";

/** Gives a figure for each cell, from those of its groups. Null is unknown. */
export type Figure = (inCells: GroupsInCells) => (cell: number) => number | null;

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
    return (inCells) => {
      const groupsByCell = inCells.list();
      return (cell) => {
        const [groups, pieces] = [groupsByCell[cell] as Float64Array, [] as Float64Array[]];
        for (let at = 0; at < groups.length; at++) pieces.push(amounts[groups[at] as number] as Float64Array);
        return percentileOf(pieces, share);
      };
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
  return (inCells) => {
    const sums = inCells.sum(byGroup);
    return (cell) => knownAt(sums, cell);
  };
}
