import type { Condition, Test } from "@/lib/query/resolve-query";
import type { TextSearch } from "@/lib/query/resolve-text";
import { conjunctsOf, leavesOf } from "@/lib/query/syntax";
import type { Bounds } from "./columns/loops";
import { inAny, keepWithin, type Slots, without } from "./columns/slots";
import { boundsOf, keepPassing, type TestInputs } from "./keep-passing";
import type { Flags } from "./session-fields";
import { type SessionTable, untilChanged } from "./session-table";

/** A query, ready to be put to the mirror. It finds its matches once, however many figures are taken from them. */
export interface SessionFilter {
  matches(table: SessionTable): Slots;
  /** Those of the slots that match. */
  among(table: SessionTable, slots: Slots): Slots;
  /** The matches if the parts that are only about this field were left out. */
  matchesBesides(table: SessionTable, field: string): Slots;
  /** The text that a matching session can be expected to hold. */
  searches: TextSearch[];
  /** By this query's clock. */
  flags: Flags;
}

export function compileFilter(condition: Condition, inputs: TestInputs): SessionFilter {
  function keepMatching(table: SessionTable, slots: Slots, part: Condition): Slots {
    // A session whose value is unknown fails the test, and so passes its negation.
    if ("part" in part) return without(slots, keepMatching(table, slots, part.part));
    if (!("parts" in part)) return keepPassing(table, slots, part, inputs);
    if (part.kind === "or") return inAny(slots, matchesOfEach(table, slots, part.parts));
    // Comparisons go last and together: they tend to keep the most, and several take only one loop.
    const [bounds, others] = [[] as Bounds[], [] as Condition[]];
    for (const inner of conjunctsOf(part)) {
      if (inner.kind === "compare") bounds.push(boundsOf(table, inner));
      else others.push(inner);
    }
    return keepWithin(
      others.reduce((left, inner) => keepMatching(table, left, inner), slots),
      bounds,
    );
  }

  /** One at a time, since a query can have hundreds of alternatives. */
  function* matchesOfEach(table: SessionTable, slots: Slots, parts: readonly Condition[]) {
    for (const part of parts) yield keepMatching(table, slots, part);
  }

  const parts = conjunctsOf(condition);
  const among = (table: SessionTable, slots: Slots) => keepMatching(table, slots, condition);
  const matches = untilChanged((table) => among(table, table.all()));
  return {
    matches,
    among,
    matchesBesides(table, field) {
      const others = parts.filter((part) => !leavesOf(part).every((test) => isAbout(test, field)));
      if (others.length === parts.length) return matches(table);
      return keepMatching(table, table.all(), { kind: "and", parts: others });
    },
    searches: soughtText(condition, true),
    flags: inputs.flags,
  };
}

/** Keeps some of a filter's matches. */
export function narrowed(filter: SessionFilter, narrow: (table: SessionTable, slots: Slots) => Slots): SessionFilter {
  return {
    ...filter,
    matches: untilChanged((table) => narrow(table, filter.matches(table))),
    among: (table, slots) => narrow(table, filter.among(table, slots)),
    matchesBesides: (table, field) => narrow(table, filter.matchesBesides(table, field)),
  };
}

function isAbout(test: Test, field: string): boolean {
  return "field" in test && test.field.name === field;
}

function soughtText(part: Condition, wanted: boolean): TextSearch[] {
  if ("part" in part) return soughtText(part.part, !wanted);
  if ("parts" in part) return part.parts.flatMap((inner) => soughtText(inner, wanted));
  return part.kind === "text" && wanted && part.spellings.length > 0 ? [part] : [];
}
