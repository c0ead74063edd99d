import { type CodedColumn, nameColumn } from "./columns/coded-column";
import { pickAt } from "./columns/loops";
import { type Column, countColumn } from "./columns/number-column";
import { keepBetween, keepMarked, positions, type Slots } from "./columns/slots";
import { derivedValues, type SessionRecord, sessionColumns } from "./session-columns";
import type { MarkedSession } from "./session-marks";

const CONTEXT_PREFIX = "context.";

/** The summaries in memory, a column for each field. A session keeps its slot in them until it is removed. */
export class SessionTable {
  readonly columns = sessionColumns();
  /** Of the catalog whose rows these are. */
  epoch = "";
  /** Rises with every write. Whoever writes to a column directly raises it too. */
  version = 0;
  private readonly named: [string, Column<unknown>][] = Object.entries(this.columns);
  private readonly contexts = new Map<string, CodedColumn<string | null>>();
  /** Each slot plus one, so that 0 is none. */
  private readonly slotsByRow = countColumn();
  private vacant: number[] = [];
  private taken: Slots | null = null;

  /** The slots, vacant ones included. */
  get size(): number {
    return this.columns.row.size;
  }

  get count(): number {
    return this.size - this.vacant.length;
  }

  all(): Slots {
    if (this.vacant.length === 0) return positions(this.size);
    this.taken ??= keepBetween(positions(this.size), this.columns.row.values, 1, Number.POSITIVE_INFINITY);
    return this.taken;
  }

  /** -1 for a row that is not here. */
  slotOf(row: number): number {
    return this.slotsByRow.get(row) - 1;
  }

  /** In the order given, without the rows that are not here. */
  slotsOf(rows: ArrayLike<number>): number[] {
    return Array.from(rows, (row) => this.slotOf(row)).filter((slot) => slot >= 0);
  }

  rowsAt(slots: Slots): Int32Array {
    return pickAt(slots, this.columns.row.values, new Int32Array(slots.length));
  }

  /** Those of the slots whose sessions have one of these rows. */
  amongRows(slots: Slots, rows: ArrayLike<number>): Slots {
    const marks = new Uint8Array(this.size);
    for (let at = 0; at < rows.length; at++) {
      const slot = this.slotOf(rows[at] as number);
      if (slot >= 0) marks[slot] = 1;
    }
    return keepMarked(slots, marks);
  }

  withKeys(keys: readonly string[]): Slots {
    return this.columns.key.among(this.all(), keys);
  }

  keyAt(slot: number): string {
    return this.columns.key.get(slot) as string;
  }

  keysAt(slots: ArrayLike<number>): string[] {
    return Array.from(slots, (slot) => this.keyAt(slot));
  }

  pick<Name extends keyof SessionRecord>(slot: number, names: readonly Name[]) {
    const picked: Record<string, unknown> = {};
    for (const name of names) picked[name] = this.columns[name].get(slot);
    return picked as Pick<SessionRecord, Name> & ("key" extends Name ? { key: string } : unknown);
  }

  /** Any name has a column, which is empty until a session has a value for it. */
  context(name: string): CodedColumn<string | null> {
    const column = this.contexts.get(name) ?? nameColumn();
    this.contexts.set(name, column);
    column.reach(this.size);
    return column;
  }

  /** Adds the session or replaces it, and gives its slot. */
  put(session: MarkedSession): number {
    const { row, change, summary } = session;
    const slot = this.slotOf(row) >= 0 ? this.slotOf(row) : this.take(row);
    const { promptVersions } = this.columns;
    const versions = this.columns.change.get(slot) === change ? promptVersions.get(slot) : [];
    const [derived, stored]: Record<string, unknown>[] = [derivedValues(session), summary];
    for (const [name, column] of this.named) column.set(slot, derived?.[name] ?? stored?.[name] ?? null);
    promptVersions.set(slot, versions);
    for (const column of this.contexts.values()) column.clear(slot);
    for (const [name, value] of Object.entries(summary.context)) this.context(name).set(slot, value);
    this.version++;
    return slot;
  }

  remove(row: number): void {
    const slot = this.slotOf(row);
    if (slot < 0) return;
    for (const column of [...Object.values(this.columns), ...this.contexts.values()]) column.clear(slot);
    this.slotsByRow.clear(row);
    this.vacant.push(slot);
    this.taken = null;
    this.version++;
  }

  /** The columns of a snapshot, by name. Labels are left out: only the workspace stores their names. */
  savedColumns(contextsOf: readonly string[] = []): [string, Column<unknown>][] {
    for (const name of contextsOf) if (name.startsWith(CONTEXT_PREFIX)) this.context(name.slice(CONTEXT_PREFIX.length));
    return [
      ...this.named.filter(([name]) => name !== "labels"),
      ...Array.from(this.contexts, ([name, column]): [string, Column<unknown>] => [CONTEXT_PREFIX + name, column]),
    ];
  }

  /** Call it once the saved columns of a new table are loaded. */
  finishLoading(): void {
    this.columns.labels.reach(this.size);
    for (let slot = 0; slot < this.size; slot++) {
      const row = this.columns.row.get(slot);
      if (row === 0) this.vacant.push(slot);
      else this.slotsByRow.set(row, slot + 1);
    }
  }

  private take(row: number): number {
    const slot = this.vacant.pop() ?? this.size;
    this.slotsByRow.set(row, slot + 1);
    this.taken = null;
    return slot;
  }
}

/** Works something out from the table once, and again only after a write. */
export function untilChanged<Result>(work: (table: SessionTable) => Result): (table: SessionTable) => Result {
  const known = new WeakMap<SessionTable, { version: number; result: Result }>();
  return (table) => {
    const last = known.get(table);
    if (last?.version === table.version) return last.result;
    const result = work(table);
    known.set(table, { version: table.version, result });
    return result;
  };
}
