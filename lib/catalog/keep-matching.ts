import { groupBy } from "@/lib/group-by";
import type { Condition } from "@/lib/query/resolve-query";
import { conjunctsOf } from "@/lib/query/syntax";
import { inAny, keepMarked, keepWithin, mark, type Slots, without } from "./columns/slots";
import type { Steps } from "./columns/steps";
import { stretchesOf } from "./columns/stretches";
import { boundsOf, isName, keepNamed, keepPassing, type NameTest, type TestInputs } from "./keep-passing";
import type { SessionTable } from "./session-table";

/** Those of the slots whose sessions meet a condition. Each step is one test. */
export function* keepMatching(table: SessionTable, slots: Slots, part: Condition, inputs: TestInputs): Steps<Slots> {
  if (slots.length === 0) return slots;
  yield;
  // A session whose value is unknown fails the test, and so passes its negation.
  if ("part" in part) return without(slots, yield* keepMatching(table, slots, part.part, inputs));
  if ("parts" in part) return yield* (part.kind === "or" ? keepAny : keepAll)(table, slots, part.parts, inputs);
  if (!readsEveryKey(part)) return keepPassing(table, slots, part, inputs);
  const found: Slots[] = [];
  for (const stretch of stretchesOf(slots)) {
    found.push(keepPassing(table, stretch, part, inputs));
    yield;
  }
  return inAny(slots, found);
}

/** Comparisons go last and together: they tend to keep the most, and several take only one loop. */
function* keepAll(table: SessionTable, slots: Slots, parts: Condition[], inputs: TestInputs): Steps<Slots> {
  const conjuncts = parts.flatMap((part) => conjunctsOf(part));
  let left = slots;
  for (const part of conjuncts) if (part.kind !== "compare") left = yield* keepMatching(table, left, part, inputs);
  const bounds = conjuncts.flatMap((part) => (part.kind === "compare" ? [boundsOf(table, part)] : []));
  return keepWithin(left, bounds);
}

function* keepAny(table: SessionTable, slots: Slots, parts: Condition[], inputs: TestInputs): Steps<Slots> {
  const { names, others } = splitAlternatives(parts);
  if (names[0] && names.length + others.length === 1) return keepNamed(table, slots, names[0], inputs);
  const marks = new Uint8Array(table.size);
  for (const ofOneField of names) {
    yield;
    mark(keepNamed(table, slots, ofOneField, inputs), marks);
  }
  for (const part of others) mark(yield* keepMatching(table, slots, part, inputs), marks);
  return keepMarked(slots, marks);
}

/** The names of one field, such as a pasted list of ids, are looked for in one pass. */
function splitAlternatives(parts: Condition[]) {
  const names = groupBy(parts.filter(isName), ({ field }) => field.name);
  return { names: [...names.values()] as [NameTest, ...NameTest[]][], others: parts.filter((part) => !isName(part)) };
}

const readsEveryKey = (part: Condition) => part.kind === "wildcard" && part.field.name === "key";

/** Roughly how long `keepMatching` can take, in plain passes over a column. */
export function passesFor(part: Condition): number {
  const total = (parts: Condition[]) => parts.reduce((sum, inner) => sum + passesFor(inner), 0);
  if ("part" in part) return 1 + passesFor(part.part);
  if (part.kind === "or") {
    const { names, others } = splitAlternatives(part.parts);
    return names.length + total(others);
  }
  if ("parts" in part) return total(part.parts);
  if (readsEveryKey(part)) return 40;
  return part.kind === "text" || ("field" in part && part.field.kind === "call") ? 4 : 1;
}
