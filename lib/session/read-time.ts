import type { Instant } from "./model";

/** What `toISOString` writes, on a day that every month has. Each message holds one, so it gets a short cut. */
const USUAL_TIME = /^\d{4}-\d\d-(?:[01]\d|2[0-8])T\d\d:\d\d:\d\d\.\d{3}Z$/;
const ISO_TIME =
  /^(\d{4})[-/](\d\d)[-/](\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:[.,]\d+)?)?)\s*(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?)?$/i;
/** `toString()` and `toUTCString()` spellings, which name their month and zone. */
const SPELLED_OUT_TIME =
  /^[\w ,]*\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[\w ,]* \d{4},? \d\d?:\d\d(?::\d\d)? ?(?:GMT|UTC|Z|[+-]\d{4})/i;
const EPOCH = /^\d{9,13}(\.\d+)?$/;
/** As milliseconds this is 1973; as seconds, the year 5138. */
const SMALLEST_EPOCH_IN_MILLISECONDS = 1e11;
const END_OF_YEAR_9999 = 253_402_300_799_999;

/** Null for anything that is not one certain instant, such as `01/02/2026`. A time with no zone is UTC, as PicoFlow writes. */
export function readTime(value: unknown): Instant | null {
  const instant = Math.round(toMilliseconds(value));
  return instant >= 0 && instant <= END_OF_YEAR_9999 ? instant : null;
}

function toMilliseconds(value: unknown): number {
  if (value instanceof Date) return value.getTime();
  if (typeof value === "number" || typeof value === "bigint") return fromEpoch(Number(value));
  if (typeof value !== "string" || value.length > 100) return Number.NaN;
  if (USUAL_TIME.test(value)) return Date.parse(value);
  const text = value.trim();
  const iso = ISO_TIME.exec(text);
  if (iso) {
    const [, year, month, day, clock = "00:00", zone = "Z"] = iso;
    // Date.parse would roll 31 February over into March.
    if (Number(day) > 28 && new Date(`${year}-${month}-${day}`).getUTCDate() !== Number(day)) return Number.NaN;
    return Date.parse(`${year}-${month}-${day}T${clock.replace(",", ".")}${offsetOf(zone)}`);
  }
  if (EPOCH.test(text)) return fromEpoch(Number(text));
  return SPELLED_OUT_TIME.test(text) ? Date.parse(text) : Number.NaN;
}

function offsetOf(zone: string): string {
  if (!/^[+-]/.test(zone)) return "Z";
  return `${zone.slice(0, 3)}:${zone.length > 3 ? zone.slice(-2) : "00"}`;
}

function fromEpoch(epoch: number): number {
  return epoch < SMALLEST_EPOCH_IN_MILLISECONDS ? epoch * 1000 : epoch;
}
