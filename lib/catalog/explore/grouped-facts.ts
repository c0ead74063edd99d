import { type Amounts, knownAt } from "@/lib/catalog/columns/groups";
import { joined, type NumberArray } from "@/lib/catalog/columns/number-column";
import { percentileOf } from "@/lib/catalog/columns/percentiles";
import type { SessionFilter } from "@/lib/catalog/session-filter";
import type { SessionTable } from "@/lib/catalog/session-table";
import type { FactKind, GroupedRows, GroupedStretch } from "./group-rows";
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
    return addingUp(this.byGroup(({ groups }) => Float64Array.from(groups.sizes)));
  }

  sum(values: NumberArray): Figure {
    return this.total(values, "sum");
  }

  marked(marks: Uint8Array): Figure {
    return this.total(marks, "count");
  }

  /** Counts the marked sessions. Among steps, a session counts only at the one where it ended. */
  ended(marks: Uint8Array): Figure {
    if (!this.grouped.isByStep) return this.marked(marks);
    const isCurrent = this.table.columns.steps.columns.isCurrent.values;
    const counts =
      this.endedAtStep.get(marks) ??
      this.byGroup(({ groups, parts, slots }) =>
        groups.count({ values: marks, at: slots }, { values: isCurrent, at: parts }),
      );
    this.endedAtStep.set(marks, counts);
    return addingUp(counts);
  }

  percentile(values: NumberArray, share: number): Figure {
    const amounts =
      this.gathered.get(values) ??
      this.grouped.stretches.flatMap((stretch) => stretch.groups.gather(this.amountsIn(stretch, values)));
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
    const totals =
      this.summed.get(values) ?? this.byGroup((stretch) => stretch.groups[how](this.amountsIn(stretch, values)));
    this.summed.set(values, totals);
    return addingUp(totals);
  }

  private byGroup(figuresOf: (stretch: GroupedStretch) => Float64Array): Float64Array {
    return joined(this.grouped.stretches.map(figuresOf));
  }

  private amountsIn({ slots, parts }: GroupedStretch, values: NumberArray): Amounts {
    return { values, at: this.kind === "sessions" ? slots : parts };
  }
}

function addingUp(byGroup: Float64Array): Figure {
  return (inCells) => {
    const sums = inCells.sum(byGroup);
    return (cell) => knownAt(sums, cell);
  };
}
