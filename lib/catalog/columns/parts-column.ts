import type { Column } from "./number-column";
import { Runs } from "./runs";
import type { Slots } from "./slots";

export type Columns = Record<string, Column<unknown>>;
export type RecordOf<Own extends Columns> = { [Name in keyof Own]: ReturnType<Own[Name]["get"]> };

/** Parts, each with the slot that it belongs to at the same position. */
export interface PartRows {
  parts: Int32Array;
  slots: Int32Array;
}

/** A list of records for each slot, such as a session's tool calls. Each field of them is a column, read by part. */
export class PartsColumn<Own extends Columns> implements Column<RecordOf<Own>[]> {
  private readonly runs = new Runs();
  private readonly named: [keyof Own, Column<unknown>][];

  constructor(readonly columns: Own) {
    this.named = Object.entries(columns);
  }

  countAt(slot: number): number {
    return this.runs.lengths.get(slot);
  }

  /** Where the slot's parts lie in each of the columns. */
  rangeAt(slot: number): [start: number, end: number] {
    const start = this.runs.starts.get(slot);
    return [start, start + this.countAt(slot)];
  }

  get(slot: number): RecordOf<Own>[] {
    const start = this.runs.starts.get(slot);
    const recordAt = (part: number) => Object.fromEntries(this.named.map(([name, own]) => [name, own.get(part)]));
    return Array.from({ length: this.countAt(slot) }, (_, at) => recordAt(start + at) as RecordOf<Own>);
  }

  set(slot: number, records: RecordOf<Own>[]): void {
    const [earlier, length] = [this.runs.starts.get(slot), this.countAt(slot)];
    const start = this.runs.place(slot, records.length);
    for (const [name, column] of this.named) {
      for (let at = 0; at < length; at++) column.clear(earlier + at);
      for (let at = 0; at < records.length; at++) column.set(start + at, records[at]![name]);
    }
  }

  clear(slot: number): void {
    this.set(slot, []);
  }

  /** The parts of these slots, or only those that are marked in `only`. */
  of(owners: Slots, only?: Uint8Array): PartRows {
    const [starts, lengths] = [this.runs.starts.values, this.runs.lengths.values];
    let most = 0;
    for (let at = 0; at < owners.length; at++) most += lengths[owners[at]!]!;
    const [parts, slots] = [new Int32Array(most), new Int32Array(most)];
    let count = 0;
    for (let at = 0; at < owners.length; at++) {
      const slot = owners[at]!;
      for (let left = lengths[slot]!, part = starts[slot]!; left > 0; left--, part++) {
        parts[count] = part;
        slots[count] = slot;
        count += only ? only[part]! : 1;
      }
    }
    return { parts: parts.subarray(0, count), slots: slots.subarray(0, count) };
  }

  save(): unknown[] {
    return [this.runs.save(), ...this.named.map(([, column]) => column.save())];
  }

  load(saved: unknown): void {
    const [runs, ...columns] = saved as unknown[];
    this.runs.load(runs);
    for (const [at, [, column]] of this.named.entries()) column.load(columns[at]);
  }
}
