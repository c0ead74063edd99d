import { type Coded, CodedColumn, type Codes, codesFor } from "./coded-column";
import type { NumberArray } from "./number-column";
import { gapsIn, positions, type Slots } from "./slots";

/** The values that the slots hold, each with how many hold it. */
export function countValues<Value>(slots: Slots, coded: Coded<Value>): [Value, number][] {
  const counts = countCodes(slots, coded);
  const found: [Value, number][] = [];
  for (let code = 0; code < counts.length; code++) if (counts[code]) found.push([coded.values[code]!, counts[code]!]);
  return found;
}

/** Where nearly all slots are chosen, it is quicker to take the others off the column's own totals. */
function countCodes(slots: Slots, coded: Coded<unknown>): Int32Array {
  const isNearlyAll = coded instanceof CodedColumn && slots.length > 0.9 * coded.size;
  if (!isNearlyAll) return tally(slots, coded.codes, new Int32Array(coded.values.length), 1);
  const beyond = positions(coded.size).subarray(slots.at(-1)! + 1);
  return tally(beyond, coded.codes, tally(gapsIn(slots), coded.codes, coded.totals(), -1), -1);
}

function tally(slots: Slots, codes: Codes, counts: Int32Array, each: 1 | -1): Int32Array {
  for (let at = 0; at < slots.length; at++) counts[codes[slots[at]!]!]! += each;
  return counts;
}

/** Of the known values. The others are null when `known` is 0. */
export function spanOf(slots: Slots, values: NumberArray) {
  let known = 0;
  let sum = 0;
  let least = Number.POSITIVE_INFINITY;
  let most = Number.NEGATIVE_INFINITY;
  for (let at = 0; at < slots.length; at++) {
    const value = values[slots[at]!]!;
    if (Number.isNaN(value)) continue;
    known++;
    sum += value;
    if (value < least) least = value;
    if (value > most) most = value;
  }
  return known > 0 ? { known, least, most, mean: sum / known } : { known, least: null, most: null, mean: null };
}

/**
 * Which range between two edges each of the slots is in: the position of its lower edge, -1 below the first, and null
 * for an unknown value.
 */
export function rangesOf(slots: Slots, values: NumberArray, edges: readonly number[]): Coded<number | null> {
  const codes = codesFor(values.length, edges.length + 2);
  const bounds = Float64Array.from([Number.NEGATIVE_INFINITY, ...edges, Number.POSITIVE_INFINITY]);
  // Ranges of time are nearly even, apart from the two outer ones, so a division finds the right one or its neighbour.
  const from = +(edges[1] ?? 0);
  const last = edges.length;
  const perUnit = last > 3 ? (last - 3) / (edges[last - 2]! - from) : 0;
  for (let at = 0; at < slots.length; at++) {
    const slot = slots[at]!;
    const value = values[slot]!;
    if (Number.isNaN(value)) continue;
    const guess = (value - from) * perUnit + 2;
    let range = guess < 0 ? 0 : guess > last ? last : guess | 0;
    while (value < bounds[range]!) range--;
    while (range < last && value >= bounds[range + 1]!) range++;
    codes[slot] = range + 1;
  }
  return { codes, values: [null, -1, ...edges.keys()] };
}
