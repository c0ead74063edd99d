import { parseCallName } from "@/lib/query/call-name";
import type { Field } from "@/lib/query/fields";
import type { Condition, Test } from "@/lib/query/resolve-query";
import type { TextSearch } from "@/lib/query/resolve-text";
import type { Bounds } from "./columns/loops";
import { NumberColumn } from "./columns/number-column";
import {
  inAny,
  justAbove,
  justBelow,
  keep,
  keepBetween,
  keepCoded,
  keepMarked,
  marksOf,
  type Slots,
  without,
} from "./columns/slots";
import { TextColumn } from "./columns/text-column";
import { columnOf, type FieldValue, type Flags, keysOf, numbersOf, valuesOf } from "./session-fields";
import type { SessionTable } from "./session-table";
import { storableName } from "./stored-summary";

/** The keys of the sessions that have been read in a review, by its id. */
export type ReviewedKeys = ReadonlyMap<string, readonly string[]>;

export interface TestInputs {
  reviewed?: ReviewedKeys | undefined;
  flags: Flags;
  /** Lets `status:` match a status that the app made up, too. */
  seesContent: boolean;
  /** What the search index has found. */
  rowsHolding: ReadonlyMap<TextSearch, Int32Array>;
}

export type NameTest = Extract<Test, { kind: "equals" }>;
type Key = string | number | null;

/** A UUID or 24 hex digits: a pasted id or key finds its session as well as mentions of it. */
const ID_SHAPE = /^(?:[0-9a-f]{24}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})$/i;
/** What the screens call a session: the start of its key. */
const SHORT_NAME = /^[0-9a-f]{8}$/;

/** Those of the slots whose sessions pass one test of a query. */
export function keepPassing(table: SessionTable, slots: Slots, test: Test, inputs: TestInputs): Slots {
  switch (test.kind) {
    case "flag":
      return keepMarked(slots, inputs.flags[test.flag](table));
    case "review":
      return table.columns.key.among(slots, inputs.reviewed?.get(test.id) ?? []);
    case "text":
      return keepMentioned(table, slots, test.text, inputs.rowsHolding.get(test) ?? []);
    case "compare":
      return keepBetween(slots, ...boundsOf(table, test));
    case "unknown":
      return keepUnknown(table, slots, test.field, inputs);
    case "wildcard":
      return keepByValue(table, slots, test.field, likePattern(test.pattern), inputs);
    case "equals": {
      const { field, value } = test;
      if (isName(test)) return keepNamed(table, slots, [test], inputs);
      return field.kind === "call"
        ? keepCalling(table, slots, field, value)
        : table.columns.key.startingWith(slots, value);
    }
  }
}

export function boundsOf(
  table: SessionTable,
  { field, comparison, value }: Extract<Test, { kind: "compare" }>,
): Bounds {
  const [low, high] = comparison.endsWith("=") ? [value, value] : [justAbove(value), justBelow(value)];
  return [
    numbersOf(table, field),
    comparison.startsWith("<") ? Number.NEGATIVE_INFINITY : low,
    comparison.startsWith(">") ? Number.POSITIVE_INFINITY : high,
  ];
}

function keepMentioned(table: SessionTable, slots: Slots, text: string, rows: ArrayLike<number>): Slots {
  const { id, key } = table.columns;
  const found = table.amongRows(slots, rows);
  if (SHORT_NAME.test(text)) return inAny(slots, [found, key.startingWith(slots, text)]);
  return ID_SHAPE.test(text) ? inAny(slots, [found, id.among(slots, [text]), key.among(slots, [text])]) : found;
}

/** Whether it asks for a field's whole value, and so can share a pass with others that ask about that field. */
export function isName(part: Condition): part is NameTest {
  if (part.kind !== "equals" || part.field.kind === "call") return false;
  return part.field.name !== "key" || !SHORT_NAME.test(part.value);
}

/** Those of the slots whose sessions pass any of these tests of one field. */
export function keepNamed(table: SessionTable, slots: Slots, tests: [NameTest, ...NameTest[]], inputs: TestInputs) {
  const [{ field }, names] = [tests[0], tests.map(({ value }) => storableName(value))];
  const column = columnOf(table, field);
  if (column instanceof TextColumn) return column.among(slots, names);
  const folded = (name: Key) => (field.name === "label" && typeof name === "string" ? name.toLowerCase() : name);
  const wanted = new Set(names.map(folded));
  return keepByValue(table, slots, field, (key) => wanted.has(folded(key)), inputs);
}

function keepUnknown(table: SessionTable, slots: Slots, field: Field, inputs: TestInputs): Slots {
  if (field.kind === "call") return without(slots, keepCalling(table, slots, field, "*"));
  const column = columnOf(table, field);
  if (column instanceof TextColumn) return column.among(slots, [null]);
  // Having no made-up status is usual, and does not make a status unknown.
  return keepByValue(table, slots, field, (key) => key === null, { ...inputs, seesContent: false });
}

function keepByValue(
  table: SessionTable,
  slots: Slots,
  field: Field,
  matches: (key: Key) => boolean,
  { flags, seesContent }: TestInputs,
): Slots {
  const column = columnOf(table, field);
  if (column instanceof TextColumn || column instanceof NumberColumn) {
    return keep(slots, (slot) => matches(column.get(slot)));
  }
  const passes = (value: FieldValue) => keysOf(value).some(matches);
  const found = keepCoded(slots, valuesOf(table, flags, field, slots), passes);
  if (!seesContent || field.name !== "status") return found;
  const madeUp = keepCoded(slots, table.columns.otherStatus, passes);
  return madeUp.length > 0 ? inAny(slots, [found, madeUp]) : found;
}

function keepCalling(table: SessionTable, slots: Slots, field: Field, name: string): Slots {
  const { step, tool } = parseCallName(name);
  const { calls } = table.columns;
  const rows = calls.of(slots);
  let { parts } = rows;
  if (field.name === "failedCall") parts = keepBetween(parts, calls.columns.failed.values, 1, Number.POSITIVE_INFINITY);
  if (step !== undefined) parts = keepCoded(parts, calls.columns.step, (own) => own === (step && storableName(step)));
  if (tool !== undefined) parts = keepCoded(parts, calls.columns.tool, (own) => own === storableName(tool));
  const isWanted = marksOf(parts, calls.columns.calls.size);
  return keepMarked(slots, marksOf(calls.of(slots, isWanted).slots, table.size));
}

function likePattern(pattern: string): (key: Key) => boolean {
  const pieces = storableName(pattern).toLowerCase().split("*");
  return (key) => typeof key === "string" && hasPieces(key.toLowerCase(), pieces);
}

/** It takes linear time, where a regular expression would backtrack over every `*`. */
function hasPieces(text: string, [first = "", ...rest]: string[]): boolean {
  if (rest.length === 0 || !text.startsWith(first)) return text === first;
  const last = rest.pop() as string;
  let from = first.length;
  for (const piece of rest) {
    const at = text.indexOf(piece, from);
    if (at < 0) return false;
    from = at + piece.length;
  }
  return text.length - last.length >= from && text.endsWith(last);
}
