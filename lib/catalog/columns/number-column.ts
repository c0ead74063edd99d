export type NumberArray = Float64Array | Int32Array | Uint8Array;

/** One value for each slot. It grows as slots are written. */
export interface Column<Value> {
  get(slot: number): Value;
  set(slot: number, value: Value): void;
  /** Leaves nothing of the value, so that it cannot reach a snapshot. */
  clear(slot: number): void;
  /** What `load` takes. It shares the column's memory. */
  save(): unknown;
  load(saved: unknown): void;
}

const GROWTH = 1.5;

/** Numbers in a typed array, where a million of them are scanned in about a millisecond. */
export class NumberColumn<Values extends NumberArray, Value extends number | null = number> implements Column<Value> {
  /** Longer than `size`. An unknown value is NaN, which fails every comparison. */
  values: Values;
  size = 0;

  constructor(private readonly allocate: (length: number) => Values) {
    this.values = allocate(0);
  }

  get(slot: number): Value {
    const value = this.values[slot] ?? 0;
    return (Number.isNaN(value) ? null : value) as Value;
  }

  set(slot: number, value: Value): void {
    this.reach(slot + 1);
    this.values[slot] = value ?? Number.NaN;
  }

  clear(slot: number): void {
    this.set(slot, 0 as Value);
  }

  reach(size: number): void {
    if (size <= this.size) return;
    this.size = size;
    if (size <= this.values.length) return;
    const larger = this.allocate(Math.ceil(size * GROWTH));
    larger.set(this.values);
    this.values = larger;
  }

  save(): unknown {
    return this.values.subarray(0, this.size);
  }

  load(saved: unknown): void {
    this.values = saved as Values;
    this.size = this.values.length;
  }
}

export const amountColumn = <Value extends number | null = number | null>() =>
  new NumberColumn<Float64Array, Value>((length) => new Float64Array(length));
/** For small whole numbers that are always known. */
export const countColumn = () => new NumberColumn((length) => new Int32Array(length));
/** For 1 and 0. */
export const markColumn = () => new NumberColumn((length) => new Uint8Array(length));

/** A single piece is not copied. */
export function joined(pieces: readonly Float64Array[]): Float64Array {
  if (pieces.length === 1) return pieces[0]!;
  const whole = new Float64Array(pieces.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}
