import { knownAt } from "@/lib/catalog/columns/groups";
import { compareValues, firstInOrder } from "@/lib/catalog/columns/ranking";
import { keep, positions } from "@/lib/catalog/columns/slots";
import type { Steps } from "@/lib/catalog/mirror";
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
  const { keys, byKind } = measured.groups.intoCells(rekeys);
  yield;
  const figureOf = (name: MeasureName) => {
    const inCells = byKind.get(MEASURE_FIGURES[name].kind);
    const at = inCells && measured.figures.get(name)?.(inCells);
    const nothing = at && COUNTS.has(name) ? 0 : null;
    return (cell: number) => at?.(cell) ?? nothing;
  };
  // The sessions make the cells, and the groups of their parts go to those.
  const sizeOf = figureOf("sessions");
  const kept = keep(positions(keys.length), (cell) => sizeOf(cell) !== 0 && !keys[cell]?.includes(undefined));
  const keysOf = (cell: number) => keys[cell] as GroupKey[];
  const [firsts, firstOf] = [new Float64Array(keys.length), figureOf(measures[0] ?? "sessions")];
  for (const cell of kept) firsts[cell] = firstOf(cell) ?? Number.NaN;
  const breakTie = (one: number, other: number) =>
    (sizeOf(other) as number) - (sizeOf(one) as number) || compareKeys(keysOf(one), keysOf(other));
  yield;
  const chosen = limit === undefined ? kept : firstInOrder(kept, { values: firsts, descending: true, breakTie }, limit);
  const figures = measures.map((name, at) => ({
    name,
    of: at === 0 ? (cell: number) => knownAt(firsts, cell) : figureOf(name),
  }));
  const answer: Cell<Name>[] = [];
  for (const cell of chosen) {
    const values = {} as Values<Name>;
    for (const { name, of } of figures) values[name] = of(cell);
    answer.push({ keys: keysOf(cell), values });
    yield;
  }
  return answer;
}

function compareKeys(one: GroupKey[], other: GroupKey[]): number {
  let at = 0;
  while (at < one.length && one[at] === other[at]) at++;
  return compareValues(one[at] ?? null, other[at] ?? null);
}
