import quickselect from "quickselect";
import { joined } from "./number-column";

/** Among fewer values than this, it is as quick to select from all of them. */
const MANY = 400;
/** A sample this large for each root of the count costs about as much to sort as what it leaves costs to search. */
const SAMPLED_A_ROOT = 1.2;
/** In standard deviations of where the rank lies in a sample, so that it is seldom missed. */
const MARGIN = 3;

/** The least value that this share of them do not exceed. They can come in several pieces, which it may reorder. */
export function percentileOf(pieces: readonly Float64Array[], share: number): number | null {
  const count = pieces.reduce((sum, { length }) => sum + length, 0);
  return count === 0 ? null : rankedAmong(pieces, count, Math.max(1, count - Math.floor(count * (1 - share))) - 1);
}

function rankedAmong(pieces: readonly Float64Array[], count: number, rank: number): number {
  if (rank === count - 1) return highestOf(pieces);
  if (count > MANY) {
    const { below, near } = narrowDown(pieces, count, rank);
    const isHit = rank >= below && rank < below + near.length;
    if (isHit && near.length < count * 0.75) return rankedAmong([near], near.length, rank - below);
  }
  return rankedAt(joined(pieces), rank);
}

function highestOf(pieces: readonly Float64Array[]): number {
  let highest = Number.NEGATIVE_INFINITY;
  for (const piece of pieces) for (let at = 0; at < piece.length; at++) if (piece[at]! > highest) highest = piece[at]!;
  return highest;
}

/** Like `percentileOf`, but between the two nearest values. */
export function interpolatedPercentileOf(values: Float64Array, share: number): number | null {
  if (values.length === 0) return null;
  const rank = (values.length - 1) * share;
  const [lower, upper] = [rankedAt(values, Math.floor(rank)), rankedAt(values, Math.ceil(rank))];
  return lower + (upper - lower) * (rank % 1);
}

function rankedAt(values: Float64Array, rank: number): number {
  quickselect(values as unknown as number[], rank);
  return values[rank]!;
}

let draft = new Float64Array(0);

/** A sample tells roughly where the rank lies. One pass then keeps the values near it, and counts those below. */
function narrowDown(pieces: readonly Float64Array[], count: number, rank: number) {
  const sample = sampleOf(pieces, Math.floor(Math.sqrt(count) / SAMPLED_A_ROOT)).sort();
  const share = rank / count;
  const margin = 1 + MARGIN * Math.sqrt(sample.length * share * (1 - share));
  const low = sample[Math.floor(share * sample.length - margin)] ?? Number.NEGATIVE_INFINITY;
  const high = sample[Math.ceil(share * sample.length + margin)] ?? Number.POSITIVE_INFINITY;
  if (draft.length < count) draft = new Float64Array(Math.ceil(count * 1.1));
  const near = draft;
  let below = 0;
  let kept = 0;
  for (const piece of pieces) {
    for (let at = 0; at < piece.length; at++) {
      const value = piece[at]!;
      const isBelow = +(value < low);
      near[kept] = value;
      below += isBelow;
      kept += +(value <= high) - isBelow;
    }
  }
  return { below, near: near.slice(0, kept) };
}

function sampleOf(pieces: readonly Float64Array[], every: number): Float64Array {
  const sample: number[] = [];
  let at = 0;
  for (const piece of pieces) {
    for (; at < piece.length; at += every) sample.push(piece[at]!);
    at -= piece.length;
  }
  return Float64Array.from(sample);
}
