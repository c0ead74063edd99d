import { TZDate, tzOffset } from "@date-fns/tz";
import { addDays, addMonths, startOfDay, startOfMonth, startOfWeek, startOfYear } from "date-fns";
import type { Instant } from "@/lib/session/model";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const MONTH = 30.5 * DAY;
const CLOCK_WIDTHS = [1000, 5000, 15_000, MINUTE, 5 * MINUTE, 15 * MINUTE, 30 * MINUTE, HOUR];

/**
 * The edges of about `most` buckets or fewer, or of buckets of one `width`, that cover `from` to `to`, both included.
 * A bucket runs from its edge up to the next. Edges fall on round times of the zone's clock, so a daylight-saving day
 * has 23 or 25 hours.
 */
export function timeBuckets(
  from: Instant,
  to: Instant,
  timeZone: string,
  most: number | { width: number } = 90,
): Instant[] {
  const least = typeof most === "number" ? (to - from) / most : most.width;
  const edges: Instant[] = [];
  for (const edge of edgesOnwards(from, timeZone, least)) {
    if (edge <= from) edges.length = 0;
    if (edge !== edges.at(-1)) edges.push(edge);
    if (edge > to) break;
  }
  return edges;
}

function* edgesOnwards(from: Instant, timeZone: string, least: number): Generator<Instant> {
  const local = new TZDate(from, timeZone);
  const width = CLOCK_WIDTHS.find((candidate) => candidate >= least);
  const hours = [3, 6, 12, 24].find((candidate) => candidate * HOUR >= least);
  const midnight = startOfDay(local);
  if (width) {
    for (let edge = +local - ((+local - +midnight) % width); ; edge += width) yield edge;
  } else if (hours) {
    // Reckoning in the zone's calendar is slow, and only needed on a day when its clock is put forward or back.
    const offsetAt = (time: Instant) => tzOffset(timeZone, new Date(time));
    for (let days = 1, day = +midnight; ; days++) {
      const own = offsetAt(day - 1) === offsetAt(day + DAY) ? null : new TZDate(day, timeZone);
      const next = own ? +startOfDay(addDays(midnight, days)) : day + DAY;
      for (let hour = 0; hour < 24; hour += hours) yield own?.setHours(hour, 0, 0, 0) ?? day + hour * HOUR;
      day = next;
    }
  } else if (least <= 7 * DAY) {
    const monday = startOfWeek(local, { weekStartsOn: 1 });
    for (let days = 0; ; days += 7) yield +startOfDay(addDays(monday, days));
  } else {
    const months = least <= MONTH ? 1 : 12 * Math.ceil(least / (12 * MONTH));
    const first = months === 1 ? startOfMonth(local) : startOfYear(local);
    for (let passed = 0; ; passed += months) yield +startOfDay(addMonths(first, passed));
  }
}
