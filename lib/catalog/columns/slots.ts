import type { Coded } from "./coded-column";
import { type Bounds, fillGaps, selectBetween, selectCoded, selectMarked, selectWithin } from "./loops";
import type { NumberArray } from "./number-column";

/** Chosen places in the columns, in rising order. Never change one: queries share them. */
export type Slots = Int32Array;

/** For any test. The others below are faster, since they call nothing for each slot. */
export function keep(slots: Slots, passes: (slot: number) => boolean): Slots {
  const kept = new Int32Array(slots.length);
  let count = 0;
  for (let at = 0; at < slots.length; at++) if (passes(slots[at]!)) kept[count++] = slots[at]!;
  return kept.subarray(0, count);
}

/** Tests each distinct value once. */
export function keepCoded<Value>(slots: Slots, { codes, values }: Coded<Value>, passes: (value: Value) => boolean) {
  const wanted = new Uint8Array(values.map((value) => Number(passes(value))));
  return keptOf(slots, selectCoded(slots, draftFor(slots), codes, wanted));
}

/** From `low` to `high`, both included. */
export function keepBetween(slots: Slots, ...bounds: Bounds): Slots {
  return keptOf(slots, selectBetween(slots, draftFor(slots), bounds));
}

/** `keepBetween` for several columns. */
export function keepWithin(slots: Slots, all: readonly Bounds[]): Slots {
  const byColumn = new Map<NumberArray, Bounds>();
  for (const [values, low, high] of all) {
    const [, otherLow = low, otherHigh = high] = byColumn.get(values) ?? [];
    byColumn.set(values, [values, Math.max(low, otherLow), Math.min(high, otherHigh)]);
  }
  const [one, two, three = two, ...rest] = byColumn.values();
  if (!one || !two || !three) return one ? keepBetween(slots, ...one) : slots;
  return keepWithin(keptOf(slots, selectWithin(slots, draftFor(slots), one, two, three)), rest);
}

/** The very next number, for a bound that is not itself included. Half an epsilon and a little rounds up to one step. */
export function justAbove(value: number): number {
  const step = Math.abs(value) * (Number.EPSILON / 2) * (1 + Number.EPSILON) + Number.MIN_VALUE;
  return Number.isFinite(value) ? value + step : value;
}

export const justBelow = (value: number) => -justAbove(-value);

/** `marks` has 1 or 0 for each slot. */
export function keepMarked(slots: Slots, marks: Uint8Array): Slots {
  return keptOf(slots, selectMarked(slots, draftFor(slots), marks));
}

export function without(slots: Slots, some: Slots): Slots {
  if (some.length === 0) return slots;
  return keepMarked(slots, mark(some, new Uint8Array((slots.at(-1) ?? 0) + 1).fill(1), 0));
}

/** Not `onceFor`: an array with a property of its own is another type to V8, which slows every loop that meets both. */
const knownGaps = new WeakMap<Slots, Slots>();

/** The places before the last of the slots that are not among them. */
export function gapsIn(slots: Slots): Slots {
  const gaps = knownGaps.get(slots) ?? fillGaps(slots, new Int32Array((slots.at(-1) ?? -1) + 1 - slots.length));
  knownGaps.set(slots, gaps);
  return gaps;
}

export function inAny(slots: Slots, lists: readonly Slots[]): Slots {
  const marks = new Uint8Array((slots.at(-1) ?? 0) + 1);
  for (const some of lists) mark(some, marks);
  return keepMarked(slots, marks);
}

export function marksOf(slots: ArrayLike<number>, size: number): Uint8Array {
  return mark(slots, new Uint8Array(size));
}

export function mark(slots: ArrayLike<number>, marks: Uint8Array, value = 1): Uint8Array {
  for (let at = 0; at < slots.length; at++) marks[slots[at]!] = value;
  return marks;
}

let counting = new Int32Array(0);

/** 0, 1, 2 and so on. */
export function positions(length: number): Slots {
  if (counting.length < length) counting = new Int32Array(Math.ceil(length * 1.1)).map((_, at) => at);
  return counting.subarray(0, length);
}

let draft = new Int32Array(0);

/** Every filter writes to the same array, since a new one of full length for each keeps the garbage collector busy. */
function draftFor({ length }: Slots): Int32Array {
  if (draft.length < length) draft = new Int32Array(Math.ceil(length * 1.1));
  return draft;
}

function keptOf(slots: Slots, count: number): Slots {
  return count === slots.length ? slots : draft.slice(0, count);
}
