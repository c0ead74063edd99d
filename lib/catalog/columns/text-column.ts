import { crc32 } from "node:zlib";
import { type Column, countColumn, NumberColumn } from "./number-column";
import { Runs } from "./runs";
import { keep, keepBetween, type Slots } from "./slots";
import type { Steps } from "./steps";

const HASH_MASK = (1 << 18) - 1;
const TEXTS_IN_A_STEP = 1 << 15;

/** For texts that never repeat. As bytes they take half the memory, and the garbage collector has nothing to visit. */
export class TextColumn implements Column<string | null> {
  private readonly runs = new Runs();
  private readonly bytes = new NumberColumn<Buffer>((length) => Buffer.alloc(length));
  /** Part of a checksum, plus one. Null has 0. */
  private readonly hashes = countColumn();

  get(slot: number): string | null {
    if (this.hashes.get(slot) === 0) return null;
    const start = this.runs.starts.get(slot);
    return this.bytes.values.toString("utf8", start, start + this.runs.lengths.get(slot));
  }

  set(slot: number, text: string | null): void {
    const [earlier, length] = [this.runs.starts.get(slot), this.runs.lengths.get(slot)];
    if (length > 0) this.bytes.values.fill(0, earlier, earlier + length);
    const start = this.runs.place(slot, Buffer.byteLength(text ?? ""));
    this.bytes.reach(this.runs.end);
    if (text) this.bytes.values.write(text, start);
    this.hashes.set(slot, hashOf(text));
  }

  clear(slot: number): void {
    this.set(slot, null);
  }

  /** Those of the slots that hold one of the texts. */
  among(slots: Slots, texts: readonly (string | null)[]): Slots {
    const [wanted, likely, hashes] = [new Set(texts), new Uint8Array(HASH_MASK + 2), this.hashes.values];
    for (const text of texts) likely[hashOf(text)] = 1;
    const found = [];
    for (let at = 0; at < slots.length; at++) {
      const slot = slots[at]!;
      if (likely[hashes[slot]!] && wanted.has(this.get(slot))) found.push(slot);
    }
    return Int32Array.from(found);
  }

  /** About this many of the slots. Their checksums choose them, as good as at random and alike on every instance. */
  sample(slots: Slots, size: number): Slots {
    return keepBetween(slots, this.hashes.values, 0, Math.ceil((size / slots.length) * (HASH_MASK + 1)));
  }

  startingWith(slots: Slots, prefix: string): Slots {
    const [first, bytes, starts] = [Buffer.from(prefix)[0], this.bytes.values, this.runs.starts.values];
    return keep(slots, (slot) => bytes[starts[slot]!] === first && this.get(slot)?.startsWith(prefix) === true);
  }

  /** By their bytes. It makes no strings, since a sort can have a million ties to break. */
  compare(one: number, other: number): number {
    return this.compareWith(one, this.bytes.values, this.runs.starts.get(other), this.runs.lengths.get(other));
  }

  compareWith(slot: number, other: Buffer, otherStart = 0, otherLength = other.length): number {
    const [bytes, start, length] = [this.bytes.values, this.runs.starts.get(slot), this.runs.lengths.get(slot)];
    for (let at = 0; at < length && at < otherLength; at++) {
      const difference = bytes[start + at]! - other[otherStart + at]!;
      if (difference !== 0) return difference;
    }
    return length - otherLength;
  }

  /** The texts of these slots in turn, each filled up with zeros to one width, for another thread to compare. */
  *padded(slots: Slots): Steps<{ bytes: Uint8Array; width: number }> {
    const [texts, starts, lengths] = [this.bytes.values, this.runs.starts.values, this.runs.lengths.values];
    let width = 0;
    for (let at = 0; at < slots.length; at++) width = Math.max(width, lengths[slots[at]!]!);
    const bytes = new Uint8Array(slots.length * width);
    for (let at = 0; at < slots.length; at++) {
      if (at % TEXTS_IN_A_STEP === 0) yield;
      const start = starts[slots[at]!]!;
      const length = lengths[slots[at]!]!;
      for (let byte = 0; byte < length; byte++) bytes[at * width + byte] = texts[start + byte]!;
    }
    return { bytes, width };
  }

  save(): unknown[] {
    return [this.runs.save(), this.bytes.save(), this.hashes.save()];
  }

  load(saved: unknown): void {
    const [runs, bytes, hashes] = saved as unknown[];
    this.runs.load(runs);
    this.bytes.load(bytes);
    this.hashes.load(hashes);
  }
}

function hashOf(text: string | null): number {
  return text === null ? 0 : (crc32(text) & HASH_MASK) + 1;
}
