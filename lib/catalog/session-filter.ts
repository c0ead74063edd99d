import type { Condition, Test } from "@/lib/query/resolve-query";
import type { TextSearch } from "@/lib/query/resolve-text";
import { conjunctsOf, leavesOf } from "@/lib/query/syntax";
import type { Catalog } from "./catalog";
import type { Slots } from "./columns/slots";
import { withoutPause } from "./columns/steps";
import { keepMatching, passesFor } from "./keep-matching";
import type { TestInputs } from "./keep-passing";
import { assertSameEpoch } from "./same-epoch";
import type { Flags } from "./session-fields";
import { type SessionTable, untilChanged } from "./session-table";

/** At a million sessions, more than this would hold up other requests. */
const MOST_PASSES_AT_ONCE = 10;

/** A query, ready to be put to the mirror. It finds its matches once, however many figures are taken from them. */
export interface SessionFilter {
  matches(table: SessionTable): Slots;
  /** Those of the slots that match. */
  among(table: SessionTable, slots: Slots): Slots;
  /** The filter without the parts that are only about this field. */
  besides(field: string): Promise<SessionFilter>;
  /** The text that a matching session can be expected to hold. */
  searches: TextSearch[];
  /** By this query's clock. */
  flags: Flags;
}

export interface FilterInputs extends TestInputs, Pick<Catalog, "scanInSteps"> {
  /** Of the catalog that the query was put to. */
  epoch: string;
}

/** A costly query is matched at once, with pauses. Like a search for text, it then stands for the rows that it found. */
export async function compileFilter(condition: Condition, inputs: FilterInputs): Promise<SessionFilter> {
  const isCostly = passesFor(condition) > MOST_PASSES_AT_ONCE;
  const rows = isCostly ? await matchingRows(condition, inputs) : null;

  function among(table: SessionTable, slots: Slots): Slots {
    // In another catalog, the same rows are other sessions.
    if (rows || inputs.rowsHolding.size > 0) assertSameEpoch(table.epoch, inputs.epoch);
    return rows ? table.amongRows(slots, rows) : withoutPause(keepMatching(table, slots, condition, inputs));
  }

  const filter: SessionFilter = {
    matches: untilChanged((table) => among(table, table.all())),
    among,
    async besides(field) {
      const parts = conjunctsOf(condition);
      const others = parts.filter((part) => !leavesOf(part).every((test) => isAbout(test, field)));
      return others.length === parts.length ? filter : compileFilter({ kind: "and", parts: others }, inputs);
    },
    searches: soughtText(condition, true),
    flags: inputs.flags,
  };
  return filter;
}

function matchingRows(condition: Condition, inputs: FilterInputs): Promise<Int32Array> {
  return inputs.scanInSteps(function* (table) {
    return table.rowsAt(yield* keepMatching(table, table.all(), condition, inputs));
  });
}

/** Keeps some of a filter's matches. */
export function narrowed(filter: SessionFilter, narrow: (table: SessionTable, slots: Slots) => Slots): SessionFilter {
  return {
    ...filter,
    matches: untilChanged((table) => narrow(table, filter.matches(table))),
    among: (table, slots) => narrow(table, filter.among(table, slots)),
    besides: async (field) => narrowed(await filter.besides(field), narrow),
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
