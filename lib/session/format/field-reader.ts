import type { Defect, Instant } from "../model";
import { readTime } from "../read-time";
import { isStoredObject, type Path, type StoredObject } from "../stored-value";

/** Reads fields of an expected type. An absent or null field gives null; one of another type gives null and a defect. */
export class FieldReader {
  readonly defects: Defect[] = [];

  flag(path: Path, problem: string): null {
    this.defects.push({ path, problem });
    return null;
  }

  text(parent: StoredObject, at: Path, key: string): string | null {
    const value = parent[key] ?? null;
    return value === null || typeof value === "string" ? value : this.flag([...at, key], "is not text");
  }

  number(parent: StoredObject, at: Path, key: string): number | null {
    const value = parent[key] ?? null;
    if (value === null) return null;
    const isNumeric = typeof value === "number" || typeof value === "bigint";
    const isDigits = typeof value === "string" && /^-?\d+(\.\d+)?$/.test(value);
    const number = isNumeric || isDigits ? Number(value) : Number.NaN;
    if (Number.isNaN(number)) return this.flag([...at, key], "is not a number");
    // One absurd counter would swamp every sum that it is part of.
    return Math.abs(number) <= Number.MAX_SAFE_INTEGER ? number : this.flag([...at, key], "is too large to be true");
  }

  time(parent: StoredObject, at: Path, key: string): Instant | null {
    const value = parent[key] ?? null;
    return value === null ? null : (readTime(value) ?? this.flag([...at, key], "is not an unambiguous date"));
  }

  object(parent: StoredObject, at: Path, key: string): StoredObject | null {
    const value = parent[key] ?? null;
    return value === null || isStoredObject(value) ? value : this.flag([...at, key], "is not an object");
  }

  list(parent: StoredObject, at: Path, key: string): unknown[] {
    const value = parent[key] ?? [];
    return Array.isArray(value) ? value : (this.flag([...at, key], "is not a list") ?? []);
  }

  /** The items of a list that `readItem` can read. */
  items<Item>(parent: StoredObject, at: Path, key: string, readItem: (item: unknown, index: number) => Item | null) {
    return this.list(parent, at, key)
      .map(readItem)
      .filter((item) => item !== null);
  }
}
