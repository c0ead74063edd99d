import { type Coded, type Codes, codesFor, encode } from "./coded-column";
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
  private firstRows: number[] = [];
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
    const { ofRow } = this;
    const counts = new Float64Array(this.sizes.length);
    // Marks are rare, so here a branch is the quicker way.
    for (let row = 0; row < ofRow.length; row++) {
      if (values[at[row]!] !== 0) counts[ofRow[row]!]! += also.values[also.at[row]!]!;
    }
    return counts;
  }

  /** By group, and NaN for one with no known amount. So are `least` and `most`. */
  sum({ values, at }: Amounts): Float64Array {
    const { ofRow, sizes } = this;
    // Each sum has a neighbour that takes the unknown amounts. It stays -0 only while nothing is added to it.
    const sums = new Float64Array(sizes.length * 2).fill(-0);
    for (let row = 0; row < ofRow.length; row++) {
      // `+ 0` is for an amount that is -0 itself.
      const value = values[at[row]!]! + 0;
      sums[ofRow[row]! * 2 + +Number.isNaN(value)]! += value;
    }
    return new Float64Array(sizes.length).map((_, group) =>
      Object.is(sums[group * 2], -0) ? Number.NaN : sums[group * 2]!,
    );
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
    for (let row = 0; row < ofRow.length; row++) {
      const value = values[at[row]!]!;
      const group = ofRow[row]!;
      gathered[ends[group]!] = value;
      ends[group]! += 1 - +Number.isNaN(value);
    }
    return sizes.map((_, group) => gathered.subarray(starts[group], ends[group]));
  }

  private extremes({ values, at }: Amounts, sign: 1 | -1): Float64Array {
    const { ofRow } = this;
    const best = new Float64Array(this.sizes.length).fill(Number.NEGATIVE_INFINITY);
    for (let row = 0; row < ofRow.length; row++) {
      const value = sign * values[at[row]!]!;
      if (value > best[ofRow[row]!]!) best[ofRow[row]!] = value;
    }
    return best.map((value) => (value === Number.NEGATIVE_INFINITY ? Number.NaN : sign * value));
  }

  /** Numbers from 0 the combinations of codes that occur. A split that is missing weighs nothing. */
  private splitBy(splits: Split[]): void {
    const [one, two = one, three = one] = splits as [Split];
    const [codes1, codes2, codes3] = [one.by.codes, two.by.codes, three.by.codes];
    const [at1, at2, at3] = [one.at, two.at, three.at];
    const [weight2, weight3] = [1, 2].map((at) => (splits[at] ? combinationsOf(splits.slice(0, at)) : 0)) as [0, 0];
    const [ofRow, firstRows] = [this.ofRow, [] as number[]];
    const numbers = new Int32Array(combinationsOf(splits));
    const sizes = new Int32Array(Math.min(numbers.length, ofRow.length));
    for (let row = 0; row < ofRow.length; row++) {
      const combination = codes1[at1[row]!]! + codes2[at2[row]!]! * weight2 + codes3[at3[row]!]! * weight3;
      if (numbers[combination] === 0) numbers[combination] = firstRows.push(row);
      const group = numbers[combination]! - 1;
      ofRow[row] = group;
      sizes[group]!++;
    }
    [this.firstRows, this.sizes] = [firstRows, Array.from(sizes.subarray(0, firstRows.length))];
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
