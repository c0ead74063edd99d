import { deserialize, serialize } from "node:v8";
import fc from "fast-check";
import { expect, test } from "vitest";
import { encode, nameColumn, namesColumn } from "./coded-column";
import { Groups } from "./groups";
import { amountColumn } from "./number-column";
import { PartsColumn } from "./parts-column";
import { percentileOf } from "./percentiles";
import { firstInOrder } from "./ranking";
import { justAbove, justBelow, keep, keepWithin, positions, without } from "./slots";
import { countValues, rangesOf } from "./summaries";
import { TextColumn } from "./text-column";

const SLOTS = 8;
const name = fc.option(fc.constantFrom("", "a", "b", "null", "[]", "é\0", "__proto__"));
const amount = fc.option(fc.integer({ min: -5, max: 30 }));
const amountsOf = (list) => Float64Array.from(list, (value) => value ?? Number.NaN);
const part = fc.record({ name, amount }, { noNullPrototype: true });

test.each([
  ["names", nameColumn, name, null],
  ["lists", namesColumn, fc.array(fc.constantFrom("a", "b", "a,b"), { maxLength: 3 }), []],
  ["texts", () => new TextColumn(), fc.option(fc.string({ unit: "grapheme", maxLength: 40, size: "max" })), null],
  [
    "parts",
    () => new PartsColumn({ name: nameColumn(), amount: amountColumn() }),
    fc.array(part, { size: "medium" }),
    [],
  ],
])("a column of %s holds what was last written, through any writes and restarts", (_, create, value, empty) => {
  const step = fc.tuple(fc.constantFrom("set", "set", "clear", "restart"), fc.nat(SLOTS - 1), value);
  fc.assert(
    fc.property(fc.array(step, { maxLength: 60, size: "max" }), (steps) => {
      let column = create();
      const expected = Array.from({ length: SLOTS }, () => empty);
      for (const [action, slot, written] of steps) {
        if (action === "restart") {
          const saved = serialize(column.save());
          column = create();
          column.load(deserialize(saved));
        } else {
          column[action](slot, written);
          expected[slot] = action === "set" ? written : empty;
        }
      }
      expect(expected.map((_, slot) => column.get(slot))).toEqual(expected);
    }),
  );
});

test("the first in order are those of a whole sort, with unknown values last", () => {
  const lists = fc.array(amount, { maxLength: 3000, size: "max" });
  fc.assert(
    fc.property(lists, fc.boolean(), fc.nat(5), (list, descending, most) => {
      const rank = (slot) => (list[slot] === null ? 99 : descending ? -list[slot] : list[slot]);
      const sorted = [...list.keys()].sort((a, b) => rank(a) - rank(b) || b - a);
      const order = { values: amountsOf(list), descending, breakTie: (a, b) => b - a };
      expect(firstInOrder(positions(list.length), order, most)).toEqual(sorted.slice(0, most));
    }),
    { numRuns: 40 },
  );
});

test("a value is in the range whose edges hold it, however uneven they are", () => {
  const edges = fc
    .uniqueArray(fc.integer({ min: -3, max: 28 }), { minLength: 1 })
    .map((it) => it.sort((a, b) => a - b));
  fc.assert(
    fc.property(fc.array(amount), edges, (list, edges) => {
      const { codes, values } = rangesOf(positions(list.length), amountsOf(list), edges);
      const expected = list.map((value) => (value === null ? null : edges.findLastIndex((edge) => edge <= value)));
      expect(list.map((_, slot) => values[codes[slot]])).toEqual(expected);
    }),
  );
});

const FIELDS = [0, 1, 2, 4];

test.each([0, 300, 100_000])("groups add up as plain lists do, with %i values that no row has", (unused) => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(9), name, name, amount, fc.boolean()), { size: "medium" }), (rows) => {
      const at = positions(rows.length);
      const splits = FIELDS.map((field) => {
        const { codes, values } = encode(at, rows.length, (row) => rows[row][field]);
        return { by: { codes, values: values.concat(new Array(unused)) }, at };
      });
      const groups = new Groups(rows.length, splits);
      const amounts = { values: amountsOf(rows.map((row) => row[3])), at };
      const [most, amountsIn] = [groups.most(amounts), groups.gather(amounts)];
      const sums = groups.sum(amounts);
      expect([...groups.sum({ values: new Uint8Array(rows.length).fill(1), at })]).toEqual(groups.sizes);
      const marked = groups.count({ values: Uint8Array.from(rows, (row) => Number(row[3] > 9)), at });
      expect(groups.sum({ values: amounts.values.map((value) => -value), at }).map((sum) => 0 - sum)).toEqual(sums);
      expect(groups.sizes.length).toBe(
        new Set(rows.map((row) => JSON.stringify(FIELDS.map((field) => row[field])))).size,
      );
      for (const [group, size] of groups.sizes.entries()) {
        const own = rows.filter((row) =>
          splits.every((split, nth) => row[FIELDS[nth]] === groups.sharedValue(group, split)),
        );
        const known = own.flatMap((row) => row[3] ?? []).sort((a, b) => a - b);
        expect([size, marked[group], sums[group], most[group], percentileOf([amountsIn[group]], 0.5)]).toEqual([
          own.length,
          known.filter((value) => value > 9).length,
          known.length > 0 ? known.reduce((a, b) => a + b) : Number.NaN,
          known.at(-1) ?? Number.NaN,
          known[Math.ceil(known.length / 2) - 1] ?? null,
        ]);
      }
    }),
    { numRuns: 25 },
  );
});

test.each([
  ["scattered", (at) => Math.sin(at) * 1000],
  ["mostly tied", (at) => at % 3],
  ["falling", (at) => -at],
  ["spaced so as to mislead a sample", (at) => (at % 20 === 0 ? at : -at)],
])("a percentile of many values in pieces is that of a whole sort, when they are %s", (_, valueAt) => {
  const values = new Float64Array(40_000).map((_, at) => valueAt(at + 20));
  const sorted = values.toSorted();
  for (const share of [0, 0.25, 0.5, 0.75, 1]) {
    const pieces = [values.slice(0, 7), values.slice(7, 7), values.slice(7, 25_001), values.slice(25_001)];
    expect(percentileOf(pieces, share)).toBe(sorted[Math.max(0, share * values.length - 1)]);
  }
});

test("leaving out some slots gives the others", () => {
  fc.assert(
    fc.property(fc.array(fc.boolean()), (chosen) => {
      const all = positions(chosen.length);
      const some = keep(all, (slot) => chosen[slot]);
      expect([...without(all, some)]).toEqual([...all].filter((slot) => !chosen[slot]));
    }),
  );
});

test("bounds on several columns keep the slots that are within each", () => {
  const lists = fc.array(fc.array(amount, { minLength: 60, maxLength: 60 }), { minLength: 5, maxLength: 5 });
  const limit = fc.tuple(fc.nat(4), fc.integer({ min: -6, max: 3 }), fc.integer({ min: 24, max: 31 }));
  fc.assert(
    fc.property(lists, fc.array(limit), (lists, limits) => {
      const columns = lists.map(amountsOf);
      const bounds = limits.map(([at, low, high]) => [columns[at], low, justBelow(high)]);
      const isWithin = (slot) =>
        limits.every(([at, low, high]) => columns[at][slot] >= low && columns[at][slot] < high);
      expect([...keepWithin(positions(60), bounds)]).toEqual([...positions(60)].filter(isWithin));
    }),
  );
});

test("no number lies between one and that just above it", () => {
  const bitsOf = (value) => new BigInt64Array(Float64Array.of(value).buffer)[0];
  fc.assert(
    fc.property(fc.oneof(fc.double({ min: 1e-290, max: 1e300, noNaN: true }), fc.integer({ min: 1 })), (value) => {
      expect([justBelow(value), justAbove(value)].map(bitsOf)).toEqual([bitsOf(value) - 1n, bitsOf(value) + 1n]);
    }),
    { examples: [[1], [4096]] },
  );
  expect([justBelow(0), justAbove(0)]).toEqual([-Number.MIN_VALUE, Number.MIN_VALUE]);
});

test("values are counted alike among few slots and among nearly all, after any writes", () => {
  const slot = fc.record({ first: name, last: name, rank: fc.nat(9) });
  fc.assert(
    fc.property(fc.array(slot, { size: "medium" }), fc.nat(10), (slots, least) => {
      const column = nameColumn();
      for (const write of ["first", "last"]) for (const [at, own] of slots.entries()) column.set(at, own[write]);
      const expected = new Map();
      for (const { last, rank } of slots) if (rank >= least) expected.set(last, (expected.get(last) ?? 0) + 1);
      const chosen = keep(positions(slots.length), (at) => slots[at].rank >= least);
      expect(new Map(countValues(chosen, column))).toEqual(expected);
    }),
  );
});

test("a sample of texts has about the size asked for, whatever their order, and leaves none of a few out", () => {
  const texts = Array.from({ length: 20_000 }, (_, at) => `text ${at}`);
  const sampleOf = (ordered, size) => {
    const column = new TextColumn();
    for (const [slot, text] of ordered.entries()) column.set(slot, text);
    return Array.from(column.sample(Int32Array.from(ordered.keys()), size), (slot) => ordered[slot]).sort();
  };
  const sample = sampleOf(texts, 2000);
  expect(Math.abs(sample.length - 2000)).toBeLessThan(150);
  expect(sampleOf(texts.toReversed(), 2000)).toEqual(sample);
  expect(sampleOf(texts, texts.length)).toHaveLength(texts.length);
  expect(sampleOf([], 2000)).toEqual([]);
});
