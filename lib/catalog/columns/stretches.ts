import type { Slots } from "./slots";

/** Work on this many sessions is short enough not to hold up others, and its arrays stay small. */
const STRETCH = 1 << 16;

/** The slots in pieces, between which long work can pause. */
export function stretchesOf(slots: Slots, size = STRETCH): Slots[] {
  return Array.from({ length: Math.ceil(slots.length / size) }, (_, at) => slots.subarray(at * size, (at + 1) * size));
}
