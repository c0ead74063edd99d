import type { Codes } from "./coded-column";
import type { NumberArray } from "./number-column";

/*
 * The loops over the sessions in which a query spends most of its time. They keep three rules:
 *
 * - Nothing follows a loop but a plain `return`. V8 compiles a long loop while it first runs, knowing nothing of the
 *   code after it, and would then drop back to its interpreter there on every later call.
 * - They count with an index, since `for…of` is several times slower.
 * - They test without a branch, unless the processor can predict it. In most columns, nearly all amounts are known or
 *   nearly none.
 */

type Rows = Int32Array;
type Marks = Uint8Array;
export type Bounds = [values: NumberArray, low: number, high: number];
/** Row `n` has the code `codes[at[n]]`, which counts `weight` times in its combination. */
export type WeightedCodes = [codes: Codes, at: Rows, weight: number];

// Each `select` writes the slots that pass to `kept`, and gives their number.

export function selectMarked(slots: Rows, kept: Rows, marks: Marks): number {
  let count = 0;
  for (let at = 0; at < slots.length; at++) {
    const slot = slots[at]!;
    kept[count] = slot;
    count += marks[slot]!;
  }
  return count;
}

export function selectCoded(slots: Rows, kept: Rows, codes: Codes, wanted: Marks): number {
  let count = 0;
  for (let at = 0; at < slots.length; at++) {
    const slot = slots[at]!;
    kept[count] = slot;
    count += wanted[codes[slot]!]!;
  }
  return count;
}

export function selectBetween(slots: Rows, kept: Rows, [values, low, high]: Bounds): number {
  let count = 0;
  for (let at = 0; at < slots.length; at++) {
    const slot = slots[at]!;
    kept[count] = slot;
    count += isBetween(values[slot]!, low, high);
  }
  return count;
}

export function selectWithin(slots: Rows, kept: Rows, one: Bounds, two: Bounds, three: Bounds): number {
  const [[values1, low1, high1], [values2, low2, high2], [values3, low3, high3]] = [one, two, three];
  let count = 0;
  for (let at = 0; at < slots.length; at++) {
    const slot = slots[at]!;
    kept[count] = slot;
    count +=
      isBetween(values1[slot]!, low1, high1) &
      isBetween(values2[slot]!, low2, high2) &
      isBetween(values3[slot]!, low3, high3);
  }
  return count;
}

function isBetween(value: number, low: number, high: number): number {
  return +(value >= low) & +(value <= high);
}

/** Fills `gaps` with the first places that are not among the slots. */
export function fillGaps(slots: Rows, gaps: Rows): Rows {
  for (let at = 0, count = 0; count < gaps.length; at++) {
    for (const slot = slots[at]!; at + count < slot; count++) gaps[count] = at + count;
  }
  return gaps;
}

/** Copies the value of each slot to the slot's position in `picked`. */
export function pickAt<Picked extends NumberArray>(slots: Rows, values: NumberArray, picked: Picked): Picked {
  for (let at = 0; at < slots.length; at++) picked[at] = values[slots[at]!]!;
  return picked;
}

/** Adds `each` to the count of every slot's code. */
export function tally(slots: Rows, codes: Codes, counts: Int32Array, each: 1 | -1): Int32Array {
  for (let at = 0; at < slots.length; at++) counts[codes[slots[at]!]!]! += each;
  return counts;
}

/** Gives the number of known values, and puts their least, most and sum in `found`. */
export function measureSpan(slots: Rows, values: NumberArray, found: Float64Array): number {
  let known = 0;
  for (let at = 0; at < slots.length; at++) {
    const value = values[slots[at]!]!;
    if (Number.isNaN(value)) continue;
    known++;
    if (value < found[0]!) found[0] = value;
    if (value > found[1]!) found[1] = value;
    found[2]! += value;
  }
  return known;
}

/** A slot gets the position of the first bound that its value is below, and keeps 0 if that is unknown. */
export function fillRanges(slots: Rows, values: NumberArray, bounds: Float64Array, codes: Codes): Codes {
  // Most ranges of time are even, apart from the two outer ones, so a division usually finds the right one.
  const last = bounds.length - 2;
  const from = last > 3 ? bounds[2]! : 0;
  const perUnit = last > 3 ? (last - 3) / (bounds[last - 1]! - from) : 0;
  for (let at = 0; at < slots.length; at++) {
    const slot = slots[at]!;
    const value = values[slot]!;
    if (Number.isNaN(value)) continue;
    const guess = (value - from) * perUnit + 2;
    const range = guess < 0 ? 0 : guess > last ? last : guess | 0;
    codes[slot] = value >= bounds[range]! && value < bounds[range + 1]! ? range + 1 : firstAbove(bounds, value);
  }
  return codes;
}

/** The last bound counts as above every value. */
function firstAbove(bounds: Float64Array, value: number): number {
  let first = 0;
  for (let left = bounds.length - 1; left > 1; left -= left >> 1) {
    first += (left >> 1) * +(bounds[first + (left >> 1)]! <= value);
  }
  return first + 1;
}

// The others are about rows in groups. Row `n` is in group `ofRow[n]`, and has the amount `values[at[n]]`.

/**
 * Makes a group of each combination of codes that occurs, and gives their number. It fills `ofRow`, `sizes` and
 * `firstRows`. `numbers` has a place for every possible combination, which gets its group plus one. The first weight is 1.
 */
export function numberGroups(
  ofRow: Codes,
  [[codes1, at1], [codes2, at2, weight2], [codes3, at3, weight3]]: [WeightedCodes, WeightedCodes, WeightedCodes],
  { numbers, sizes, firstRows }: Record<"numbers" | "sizes" | "firstRows", Int32Array>,
): number {
  let count = 0;
  for (let row = 0; row < ofRow.length; row++) {
    const combination = codes1[at1[row]!]! + codes2[at2[row]!]! * weight2 + codes3[at3[row]!]! * weight3;
    let number = numbers[combination]!;
    if (number === 0) {
      firstRows[count] = row;
      number = numbers[combination] = ++count;
    }
    ofRow[row] = number - 1;
    sizes[number - 1]!++;
  }
  return count;
}

export function addKnown(ofRow: Codes, values: NumberArray, at: Rows, sums: Float64Array): Float64Array {
  for (let row = 0; row < ofRow.length; row++) {
    const value = values[at[row]!]!;
    // `+ 0` turns an amount of -0 into 0.
    if (!Number.isNaN(value)) sums[ofRow[row]!]! += value + 0;
  }
  return sums;
}

/** Of the marked rows only, which are rare. */
export function addMarked(
  ofRow: Codes,
  marks: NumberArray,
  marksAt: Rows,
  values: NumberArray,
  at: Rows,
  sums: Float64Array,
) {
  for (let row = 0; row < ofRow.length; row++) if (marks[marksAt[row]!] !== 0) sums[ofRow[row]!]! += values[at[row]!]!;
  return sums;
}

export function raiseTo(ofRow: Codes, values: NumberArray, at: Rows, sign: 1 | -1, highest: Float64Array) {
  for (let row = 0; row < ofRow.length; row++) {
    const value = sign * values[at[row]!]!;
    if (value > highest[ofRow[row]!]!) highest[ofRow[row]!] = value;
  }
  return highest;
}

/** Puts each known amount at its group's end in `gathered`, and moves that end on. */
export function appendKnown(ofRow: Codes, values: NumberArray, at: Rows, gathered: Float64Array, ends: Int32Array) {
  for (let row = 0; row < ofRow.length; row++) {
    const value = values[at[row]!]!;
    if (!Number.isNaN(value)) gathered[ends[ofRow[row]!]!++] = value;
  }
}
