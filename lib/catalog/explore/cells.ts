import { knownAt } from "@/lib/catalog/columns/groups";
import { compareValues, firstInOrder } from "@/lib/catalog/columns/ranking";
import { keep, positions } from "@/lib/catalog/columns/slots";
import type { Steps } from "@/lib/catalog/columns/steps";
import type { GroupKey } from "@/lib/explore/dimensions";
import { COUNTS, type MeasureName, type Values } from "@/lib/explore/measures";
import type { Figure } from "./grouped-facts";
import type { KeyedGroups, Rekey } from "./keyed-groups";
import { MEASURE_FIGURES } from "./measure-figures";

export interface Cell<Name extends MeasureName = MeasureName> {
  /** One for each of `by`. */
  keys: GroupKey[];
  values: Values<Name>;
}

/** A measure that the subject does not have is not among the figures. */
export interface Measured {
  groups: KeyedGroups;
  figures: Map<MeasureName, Figure>;
}

export interface Regrouping {
  /** One for each of `by`. */
  rekeys?: readonly Rekey[];
  /** Gives this many cells, highest in the first measure first. Without it, all of them come in no fixed order. */
  limit?: number;
}

export function* cellsOf<Name extends MeasureName>(
  measured: Measured,
  measures: readonly Name[],
  { rekeys = [], limit }: Regrouping,
): Steps<Cell<Name>[]> {
  const { keys, byKind } = yield* measured.groups.intoCells(rekeys);
  const figures = {} as Record<MeasureName, (cell: number) => number | null>;
  for (const name of new Set(["sessions" as const, ...measures])) {
    yield;
    const inCells = byKind.get(MEASURE_FIGURES[name].kind);
    const at = inCells && measured.figures.get(name)?.(inCells);
    const nothing = at && COUNTS.has(name) ? 0 : null;
    figures[name] = (cell) => at?.(cell) ?? nothing;
  }
  yield;
  // The sessions make the cells, and the groups of their parts go to those.
  const sizeOf = (cell: number) => figures.sessions(cell) as number;
  const kept = keep(positions(keys.length), (cell) => sizeOf(cell) > 0 && !keys[cell]?.includes(undefined));
  const first = measures[0] ?? "sessions";
  const firsts = new Float64Array(keys.length);
  for (const cell of kept) firsts[cell] = figures[first](cell) ?? Number.NaN;
  yield;
  const keysOf = (cell: number) => keys[cell] as GroupKey[];
  const breakTie = (one: number, other: number) =>
    sizeOf(other) - sizeOf(one) || compareKeys(keysOf(one), keysOf(other));
  const chosen = limit === undefined ? kept : firstInOrder(kept, { values: firsts, descending: true, breakTie }, limit);
  const answer: Cell<Name>[] = [];
  for (const cell of chosen) {
    yield;
    const values = {} as Values<Name>;
    for (const name of measures) values[name] = name === first ? knownAt(firsts, cell) : figures[name](cell);
    answer.push({ keys: keysOf(cell), values });
  }
  return answer;
}

function compareKeys(one: GroupKey[], other: GroupKey[]): number {
  let at = 0;
  while (at < one.length && one[at] === other[at]) at++;
  return compareValues(one[at] ?? null, other[at] ?? null);
}
