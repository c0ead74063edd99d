import fc from "fast-check";
import { expect, it } from "vitest";
import { readTime } from "./read-time";

const instant = Date.UTC(2026, 2, 8, 9, 30);

it.each([
  new Date(instant),
  instant,
  instant / 1000,
  BigInt(instant),
  String(instant),
  "2026-03-08T09:30:00.000Z",
  "2026-03-08t09:30:00z",
  " 2026-03-08 09:30:00 ",
  "2026/03/08 09:30",
  "2026-03-08T15:00:00+0530",
  "2026-03-08T01:30:00.0000000-08:00",
  "Sun, 08 Mar 2026 09:30:00 GMT",
  "Sun Mar 08 2026 15:00:00 GMT+0530 (India Standard Time)",
])("reads %s as the same instant", (value) => {
  expect(readTime(value)).toBe(instant);
});

it.each(["01/02/2026", "Mar 8 2026 09:30", "2026-02-31", "soon", "", "42", -1, 1e300, Number.NaN, true, {}])(
  "gives no instant for %s",
  (value) => expect(readTime(value)).toBeNull(),
);

it.each(["2026-13-08T09:30", "2026-03-00T09:30", "2026-03-08T25:30", "2026-03-08T09:60"])(
  "does not roll %s over",
  (start) => expect(readTime(`${start}:00.000Z`)).toBeNull(),
);

it("reads any ISO time back", () => {
  const dates = fc.date({ min: new Date(0), max: new Date("9999-12-31"), noInvalidDate: true });
  fc.assert(fc.property(dates, (date) => readTime(date.toISOString()) === date.getTime()));
});
