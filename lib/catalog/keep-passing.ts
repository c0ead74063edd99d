import { parseCallName } from "@/lib/query/call-name";
import type { Field } from "@/lib/query/fields";
import type { Test } from "@/lib/query/resolve-query";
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

type ValueTest = Extract<Test, { kind: "equals" | "wildcard" | "unknown" }>;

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
    default:
      return keepByValue(table, slots, test, inputs);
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

function keepByValue(table: SessionTable, slots: Slots, test: ValueTest, { flags, seesContent }: TestInputs): Slots {
  const { field } = test;
  if (field.kind === "call") {
    return test.kind === "equals"
      ? keepCalling(table, slots, field, test.value)
      : without(slots, keepCalling(table, slots, field, "*"));
  }
  const column = columnOf(table, field);
  const matches = matcherOf(test);
  if (column instanceof TextColumn && test.kind === "equals") {
    const isShortName = field.name === "key" && SHORT_NAME.test(test.value);
    return isShortName ? column.startingWith(slots, test.value) : column.among(slots, [storableName(test.value)]);
  }
  if (column instanceof TextColumn || column instanceof NumberColumn) {
    return keep(slots, (slot) => matches(column.get(slot)));
  }
  const passes = (value: FieldValue) => keysOf(value).some(matches);
  const found = keepCoded(slots, valuesOf(table, flags, field, slots), passes);
  if (!seesContent || field.name !== "status" || test.kind === "unknown") return found;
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

function matcherOf(test: ValueTest): (value: string | number | null) => boolean {
  if (test.kind === "unknown") return (value) => value === null;
  if (test.kind === "wildcard") {
    const pieces = storableName(test.pattern).toLowerCase().split("*");
    return (value) => typeof value === "string" && hasPieces(value.toLowerCase(), pieces);
  }
  const wanted = storableName(test.value);
  if (test.field.name !== "label") return (value) => value === wanted;
  return (value) => typeof value === "string" && value.toLowerCase() === wanted.toLowerCase();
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
