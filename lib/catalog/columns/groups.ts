import { type Coded, type Codes, codesFor, encode } from "./coded-column";
import { addKnown, addMarked, appendKnown, numberGroups, raiseTo, type WeightedCodes } from "./loops";
import type { NumberArray } from "./number-column";
import { positions } from "./slots";

/** A value for each row that is grouped. Row `n` has the one at `at[n]`. */
export interface Split<Value = unknown> {
  by: Coded<Value>;
  at: Int32Array;
}

export interface Amounts {
  values: NumberArray;
  at: Int32Array;
}

/** A loop that reads this many splits takes about half as long as a loop for each. */
const AT_ONCE = 3;
/** Up to this many combinations of codes are counted in an array. More go through a map, which is far slower a row. */
const MOST_COMBINATIONS = 1 << 22;
const MOST_COMBINATIONS_A_ROW = 16;
const FEW_COMBINATIONS = 1 << 16;

/** Rows, grouped so that those of a group have the same code in every split. */
export class Groups {
  /** The rows of each group. */
  sizes: number[] = [];
  /** With no splits there is one group, which starts at row 0. */
  private firstRows: Int32Array = new Int32Array(1);
  private readonly ofRow: Codes;

  constructor(rows: number, splits: readonly Split[]) {
    this.ofRow = codesFor(rows, combinationsOf(splits));
    if (rows === 0) return;
    this.sizes = [rows];
    const most = Math.min(MOST_COMBINATIONS, FEW_COMBINATIONS + rows * MOST_COMBINATIONS_A_ROW);
    for (let next = 0; next < splits.length; ) {
      const together = next === 0 ? [] : [{ by: { codes: this.ofRow, values: this.sizes }, at: positions(rows) }];
      const chosen: Split[] = [...together, splits[next++]!];
      while (
        chosen.length < AT_ONCE &&
        splits[next] &&
        combinationsOf([...chosen, splits[next]!]) <= FEW_COMBINATIONS
      ) {
        chosen.push(splits[next++]!);
      }
      if (chosen.length > 1 && combinationsOf(chosen) > most) this.splitSparsely(chosen.at(-1)!);
      else this.splitBy(chosen);
    }
  }

  /** The value that the group's rows share in one of the splits. */
  sharedValue<Value>(group: number, { by, at }: Split<Value>): Value {
    return by.values[by.codes[at[this.firstRows[group]!]!]!] as Value;
  }

  /** By group, how many of its rows are marked, and in `also` too if that is given. A mark is 1 or 0. */
  count({ values, at }: Amounts, also: Amounts = { values, at }): Float64Array {
    return addMarked(this.ofRow, values, at, also.values, also.at, new Float64Array(this.sizes.length));
  }

  /** By group, and NaN for one with no known amount. So are `least` and `most`. */
  sum({ values, at }: Amounts): Float64Array {
    // A sum stays -0 only while nothing is added to it.
    const sums = addKnown(this.ofRow, values, at, new Float64Array(this.sizes.length).fill(-0));
    return sums.map((sum) => (Object.is(sum, -0) ? Number.NaN : sum));
  }

  least(amounts: Amounts): Float64Array {
    return this.extremes(amounts, -1);
  }

  most(amounts: Amounts): Float64Array {
    return this.extremes(amounts, 1);
  }

  /** Each group's known amounts. */
  gather({ values, at }: Amounts): Float64Array[] {
    const { ofRow, sizes } = this;
    const starts = new Int32Array(sizes.length);
    for (let group = 1; group < sizes.length; group++) starts[group] = starts[group - 1]! + sizes[group - 1]!;
    const [gathered, ends] = [new Float64Array(ofRow.length), starts.slice()];
    appendKnown(ofRow, values, at, gathered, ends);
    return sizes.map((_, group) => gathered.subarray(starts[group], ends[group]));
  }

  private extremes({ values, at }: Amounts, sign: 1 | -1): Float64Array {
    const best = raiseTo(
      this.ofRow,
      values,
      at,
      sign,
      new Float64Array(this.sizes.length).fill(Number.NEGATIVE_INFINITY),
    );
    return best.map((value) => (value === Number.NEGATIVE_INFINITY ? Number.NaN : sign * value));
  }

  private splitBy(splits: Split[]): void {
    // A split that is missing weighs nothing.
    const weighted = (nth: number): WeightedCodes => {
      const { by, at } = splits[nth] ?? splits[0]!;
      return [by.codes, at, nth < splits.length ? combinationsOf(splits.slice(0, nth)) : 0];
    };
    const numbers = new Int32Array(combinationsOf(splits));
    const most = Math.min(numbers.length, this.ofRow.length);
    const [sizes, firstRows] = [new Int32Array(most), new Int32Array(most)];
    const count = numberGroups(this.ofRow, [weighted(0), weighted(1), weighted(2)], { numbers, sizes, firstRows });
    [this.firstRows, this.sizes] = [firstRows, Array.from(sizes.subarray(0, count))];
  }

  private splitSparsely({ by: { codes, values }, at }: Split): void {
    const { ofRow } = this;
    const rows = positions(ofRow.length);
    const by = encode(rows, ofRow.length, (row) => ofRow[row]! * values.length + codes[at[row]!]!);
    this.splitBy([{ by, at: rows }]);
  }
}

function combinationsOf(splits: readonly Split[]): number {
  return splits.reduce((product, { by }) => product * by.values.length, 1);
}

/** For a figure of `Groups`. */
export function knownAt(figures: Float64Array, group: number): number | null {
  return Number.isNaN(figures[group]) ? null : figures[group]!;
}
