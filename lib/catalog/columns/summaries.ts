import { type Coded, CodedColumn, codesFor } from "./coded-column";
import { fillRanges, measureSpan, tally } from "./loops";
import type { NumberArray } from "./number-column";
import { gapsIn, positions, type Slots } from "./slots";

/** The values that the slots hold, each with how many hold it. */
export function countValues<Value>(slots: Slots, coded: Coded<Value>): [Value, number][] {
  const counts = countCodes(slots, coded);
  const found: [Value, number][] = [];
  for (let code = 0; code < counts.length; code++) if (counts[code]) found.push([coded.values[code]!, counts[code]!]);
  return found;
}

/** Where most slots are chosen, it is quicker to take the others off the column's own totals. */
function countCodes(slots: Slots, coded: Coded<unknown>): Int32Array {
  const isMost = coded instanceof CodedColumn && slots.length > 0.7 * coded.size;
  if (!isMost) return tally(slots, coded.codes, new Int32Array(coded.values.length), 1);
  const beyond = positions(coded.size).subarray(slots.at(-1)! + 1);
  return tally(beyond, coded.codes, tally(gapsIn(slots), coded.codes, coded.totals(), -1), -1);
}

/** Of the known values. The others are null when `known` is 0. */
export function spanOf(slots: Slots, values: NumberArray) {
  const found = Float64Array.of(Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, 0);
  const known = measureSpan(slots, values, found);
  if (known === 0) return { known, least: null, most: null, mean: null };
  return { known, least: found[0]!, most: found[1]!, mean: found[2]! / known };
}

/**
 * Which range between two edges each of the slots is in: the position of its lower edge, -1 below the first, and null
 * for an unknown value.
 */
export function rangesOf(slots: Slots, values: NumberArray, edges: readonly number[]): Coded<number | null> {
  const bounds = Float64Array.from([Number.NEGATIVE_INFINITY, ...edges, Number.POSITIVE_INFINITY]);
  const codes = fillRanges(slots, values, bounds, codesFor(values.length, edges.length + 2));
  return { codes, values: [null, -1, ...edges.keys()] };
}
