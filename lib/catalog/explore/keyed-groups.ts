import { type Coded, encode } from "@/lib/catalog/columns/coded-column";
import { type Amounts, Groups } from "@/lib/catalog/columns/groups";
import type { NumberArray } from "@/lib/catalog/columns/number-column";
import { positions } from "@/lib/catalog/columns/slots";
import type { Steps } from "@/lib/catalog/columns/steps";
import { type FieldValue, keysOf } from "@/lib/catalog/session-fields";
import type { GroupKey } from "@/lib/explore/dimensions";
import type { FactKind, GroupedStretch } from "./group-rows";

/** Gives the key of a coarser group, or undefined to leave the group out. Keep any key that comes from a list. */
export type Rekey = (key: GroupKey) => GroupKey | undefined;

/** How the groups of one kind of fact fall into the cells of an answer. */
export interface GroupsInCells {
  /** Adds up an amount of each group by cell, with NaN for a cell that has no known one. */
  sum(byGroup: Float64Array): Float64Array;
  /** The groups of each cell. */
  list(): Float64Array[];
}

const GROUPS_IN_A_STEP = 4096;

/** One dimension's key for each row. */
class KeyColumn {
  readonly codes: number[] = [];
  readonly keys: GroupKey[] = [];
  private readonly codeOfKey = new Map<GroupKey, number>();
  private readonly codesOfValue = new Map<FieldValue, number[]>();

  codesOf(value: FieldValue): number[] {
    let codes = this.codesOfValue.get(value);
    if (!codes) {
      codes = keysOf(value).map((key) => this.codeOf(key));
      this.codesOfValue.set(value, codes);
    }
    return codes;
  }

  rekeyed(rekey: Rekey = (key) => key): { by: Coded<GroupKey | undefined>; at: Int32Array } {
    const { codes, keys } = this;
    const by = encode(positions(keys.length), keys.length, (code) => rekey(keys[code] as GroupKey));
    return { by, at: new Int32Array(codes) };
  }

  private codeOf(key: GroupKey): number {
    if (!this.codeOfKey.has(key)) this.codeOfKey.set(key, this.keys.push(key) - 1);
    return this.codeOfKey.get(key) as number;
  }
}

/**
 * The groups of every kind of fact, in columns. A group has a row for each combination of keys that it stands for,
 * since a list puts it in several cells. Nothing here reads the table once it has been added.
 */
export class KeyedGroups {
  private readonly columns: KeyColumn[];
  private readonly groupOfRow: number[] = [];
  private readonly rowsOfKind = new Map<FactKind, [start: number, end: number]>();

  constructor(dimensions: number) {
    this.columns = Array.from({ length: dimensions }, () => new KeyColumn());
  }

  *add(kind: FactKind, stretches: readonly GroupedStretch[]): Steps<void> {
    const start = this.groupOfRow.length;
    let earlier = 0;
    for (const stretch of stretches) {
      yield* this.addStretch(stretch, earlier);
      earlier += stretch.groups.sizes.length;
    }
    this.rowsOfKind.set(kind, [start, this.groupOfRow.length]);
  }

  /** A dimension with no `Rekey` stays as it is. The caller must drop the cells that have an undefined key. */
  *intoCells(rekeys: readonly Rekey[]) {
    const splits = this.columns.map((column, at) => column.rekeyed(rekeys[at]));
    yield;
    const cells = new Groups(this.groupOfRow.length, splits);
    yield;
    return {
      keys: cells.sizes.map((_, cell) => splits.map((split) => cells.sharedValue(cell, split))),
      byKind: new Map(Array.from(this.rowsOfKind.keys(), (kind) => [kind, this.inCells(cells, kind)])),
    };
  }

  private *addStretch({ groups, splits }: GroupedStretch, earlierGroups: number): Steps<void> {
    const { columns, groupOfRow } = this;
    const chosen: number[] = [];
    const addRows = (group: number, dimension: number) => {
      const [column, split] = [columns[dimension], splits[dimension]];
      if (column && split) {
        for (const code of column.codesOf(groups.sharedValue(group, split))) {
          chosen[dimension] = code;
          addRows(group, dimension + 1);
        }
        return;
      }
      groupOfRow.push(earlierGroups + group);
      for (let at = 0; at < columns.length; at++) columns[at]?.codes.push(chosen[at] as number);
    };
    for (let group = 0; group < groups.sizes.length; group++) {
      addRows(group, 0);
      if (group % GROUPS_IN_A_STEP === 0) yield;
    }
  }

  private inCells(cells: Groups, kind: FactKind): GroupsInCells {
    // Every group has a row, so this holds the number of each.
    const ownNumbers = positions(this.groupOfRow.length);
    let lists: Float64Array[] | undefined;
    return {
      sum: (byGroup) => cells.sum(this.byRow(kind, byGroup)),
      list: () => {
        lists ??= cells.gather(this.byRow(kind, ownNumbers));
        return lists;
      },
    };
  }

  /** The rows of other kinds are unknown. */
  private byRow(kind: FactKind, byGroup: NumberArray): Amounts {
    const { groupOfRow } = this;
    const [start, end] = this.rowsOfKind.get(kind) ?? [0, 0];
    const values = new Float64Array(groupOfRow.length).fill(Number.NaN);
    for (let row = start; row < end; row++) values[row] = byGroup[groupOfRow[row] as number] as number;
    return { values, at: positions(values.length) };
  }
}
