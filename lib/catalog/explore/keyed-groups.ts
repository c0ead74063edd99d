import { CodedColumn, encode } from "@/lib/catalog/columns/coded-column";
import { Groups } from "@/lib/catalog/columns/groups";
import { positions } from "@/lib/catalog/columns/slots";
import type { Steps } from "@/lib/catalog/mirror";
import type { GroupKey } from "@/lib/explore/dimensions";
import type { FactKind } from "./group-rows";
import type { GroupedFacts } from "./grouped-facts";

/** Gives the key of a coarser group, or undefined to leave the group out. Keep any key that comes from a list. */
export type Rekey = (key: GroupKey) => GroupKey | undefined;

const GROUPS_IN_A_STEP = 1024;

/**
 * The groups of every kind of fact, in columns. A group has a row for each combination of keys that it stands for,
 * since a list puts it in several cells. Nothing here reads the table once it has been added.
 */
export class KeyedGroups {
  private readonly keys: CodedColumn<GroupKey>[];
  private readonly groupOfRow: number[] = [];
  private readonly rowsOfKind = new Map<FactKind, [start: number, end: number]>();

  constructor(dimensions: number) {
    this.keys = Array.from({ length: dimensions }, () => new CodedColumn<GroupKey>(null));
  }

  *add(facts: GroupedFacts): Steps<void> {
    const start = this.groupOfRow.length;
    for (let group = 0; group < facts.groupCount; group++) {
      for (const own of facts.keysOf(group)) {
        const row = this.groupOfRow.push(group) - 1;
        for (const [at, column] of this.keys.entries()) column.set(row, own[at] as GroupKey);
      }
      if (group % GROUPS_IN_A_STEP === 0) yield;
    }
    this.rowsOfKind.set(facts.kind, [start, this.groupOfRow.length]);
  }

  /** The sessions make the cells, and the groups of their parts go to those. A dimension with no `Rekey` stays as it is. */
  *intoCells(rekeys: readonly Rekey[]) {
    const rows = positions(this.groupOfRow.length);
    const splits = this.keys.map(({ codes, values }, at) => {
      const rekey = rekeys[at];
      if (!rekey) return { by: { codes, values }, at: rows };
      return { by: encode(positions(values.length), values.length, (code) => rekey(values[code] ?? null)), at: codes };
    });
    const cells = new Groups(rows.length, splits);
    const groups = new Map<FactKind, Float64Array[]>();
    for (const [kind, [start, end]] of this.rowsOfKind) {
      yield;
      const values = new Float64Array(rows.length).fill(Number.NaN);
      values.set(this.groupOfRow.slice(start, end), start);
      groups.set(kind, cells.gather({ values, at: rows }));
    }
    yield;
    const keys = cells.sizes.map((_, cell) => splits.map((split) => cells.sharedValue(cell, split)));
    const isKept = (cell: number) => groups.get("sessions")?.[cell]?.length !== 0 && !keys[cell]?.includes(undefined);
    /** `keys` and each kind's `groups` are by cell. */
    return { kept: positions(keys.length).filter(isKept), keys: keys as GroupKey[][], groups };
  }
}
