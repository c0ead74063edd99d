import { Sqlite, type SqliteValue } from "@/lib/drivers/sqlite";
import type { TextSearch } from "@/lib/query/resolve-text";
import type { SourceRef } from "@/lib/sources/source";
import { UNREAD_KEY_PREFIX } from "@/lib/sources/source-key";
import type { CatalogVersion, SkippedCounts } from "./catalog";
import type { SkippedDocument } from "./catalog-entry";
import { type CatalogState, fileIdentity, isCorruption, readState, removeCatalogFile } from "./catalog-file";
import { FIELDS_META, type IndexedFields } from "./context-fields";
import type { CatalogSession } from "./session-marks";
import { readSummary } from "./stored-summary";
import { type Departure, readDepartures, readKeys } from "./traces";

/** Few enough to be taken in without a request noticing. */
export const PAGE_SIZE = 500;

export type SkippedListing = Pick<SkippedDocument, "key" | "ref" | "reason" | "location">;

/** How far a mirror has come. */
export interface Position extends CatalogVersion {
  /** Ahead of `change` during a load of several pages, since removals are always read to the end. */
  removalsSeen: number;
}

export const NOWHERE: Position = { epoch: "", change: 0, removalsSeen: 0 };

/** A stretch of the catalog's changes. */
export interface Changes {
  /** What the mirror holds is of no use: the page starts from nothing. */
  restart: boolean;
  removedRows: number[];
  sessions: CatalogSession[];
  reached: Position;
  more: boolean;
}

/** Reads the catalog file, which the indexer may create, reset or replace at any time. Without one, all is empty. */
export class CatalogReader {
  private open: { sqlite: Sqlite; identity: bigint } | null = null;

  constructor(
    readonly path: string,
    private readonly accepts: (signature: string) => boolean,
  ) {}

  version(): CatalogVersion | null {
    return this.read((_, state) => state);
  }

  /** Null when there is nothing new. */
  changesSince(position: Position): Changes | null {
    const changes = this.read((sqlite, { epoch, change }) => {
      if (epoch === position.epoch && change === position.change) return { found: null };
      sqlite.exec("BEGIN");
      try {
        return { found: readChanges(sqlite, position) };
      } finally {
        sqlite.exec("ROLLBACK");
      }
    });
    if (changes || position.epoch === "") return changes?.found ?? null;
    return { restart: true, reached: NOWHERE, more: false, removedRows: [], sessions: [] };
  }

  /** False once a mirror at `position` may hold a session that the catalog no longer has. */
  hasAllAt({ epoch, removalsSeen }: Position): boolean {
    const sql = "SELECT 1 FROM state WHERE forgotten > ? OR EXISTS (SELECT 1 FROM removals WHERE change > ?)";
    return this.readEpoch(epoch, (sqlite) => !sqlite.get(sql, removalsSeen, removalsSeen)) ?? false;
  }

  /** The rows of these sessions once more. One that was saved after `position` comes with the next changes instead. */
  sessionsWithKeys(keys: readonly string[], { epoch, change }: Position): CatalogSession[] {
    const chosen = `
      change <= ? AND key IN (SELECT coalesce((SELECT key FROM aliases WHERE alias = value), value) FROM json_each(?))`;
    return this.readEpoch(epoch, (sqlite) => readSessions(sqlite, chosen, change, JSON.stringify(keys))) ?? [];
  }

  /** In no order, and without those that are gone. */
  sessionsAtRows(rows: Int32Array, epoch: string): CatalogSession[] {
    const chosen = "row IN (SELECT value FROM json_each(?))";
    return this.readEpoch(epoch, (sqlite) => readSessions(sqlite, chosen, `[${rows.join()}]`)) ?? [];
  }

  findRows({ spellings, speaker }: TextSearch, epoch: string): Int32Array {
    // Words hold only letters and digits, so nothing in them is FTS5 syntax.
    const phrases = spellings.map(({ words, prefix }) => `"${words.join(" ")}"${prefix ? "*" : ""}`);
    const match = `${speaker ? `${speaker} : ` : ""}(${phrases.join(" OR ")})`;
    const sql = "SELECT group_concat(rowid) AS list FROM words WHERE words MATCH ?";
    return new Int32Array(this.readEpoch(epoch, (sqlite) => readList<number>(sqlite, sql, match)) ?? []);
  }

  refsOf(keys: readonly string[]): Map<string, SourceRef> {
    const sql = `
      SELECT group_concat('[' || json_quote(asked.value) || ',' || ref || ']' ORDER BY asked.key) AS list
      FROM json_each(?) AS asked CROSS JOIN documents
      WHERE documents.key = coalesce((SELECT key FROM aliases WHERE alias = asked.value), asked.value)
        AND skipped IS NULL`;
    return new Map(this.read((sqlite) => readList<[string, SourceRef]>(sqlite, sql, JSON.stringify(keys))));
  }

  keysOf(key: string): [string, ...string[]] | null {
    return this.read((sqlite) => readKeys(sqlite, key));
  }

  departuresOf(keys: readonly string[]): Departure[] {
    return this.read((sqlite) => readDepartures(sqlite, keys)) ?? [];
  }

  allMeta(): { epoch: string; values: Map<string, string> } | null {
    return this.read((sqlite, { epoch }) => {
      const rows = sqlite.all<{ name: string; value: string }>("SELECT name, value FROM meta");
      return { epoch, values: new Map(rows.map(({ name, value }) => [name, value])) };
    });
  }

  /** Null until the indexer has said. */
  contextNames(): string[] | null {
    const sql = "SELECT value FROM meta WHERE name = ?";
    const found = this.read((sqlite) => sqlite.get<{ value: string }>(sql, FIELDS_META));
    return found ? (JSON.parse(found.value) as IndexedFields).names : null;
  }

  countSkipped(): SkippedCounts {
    const counting = "SELECT count(*) FROM documents WHERE skipped IS NOT NULL AND key";
    const sql = `SELECT (${counting} < ?) AS skipped, (${counting} >= ?) AS unread`;
    const counts = this.read((sqlite) => sqlite.get<SkippedCounts>(sql, UNREAD_KEY_PREFIX, UNREAD_KEY_PREFIX));
    return { skipped: counts?.skipped ?? 0, unread: counts?.unread ?? 0 };
  }

  listSkipped(afterKey: string, limit: number): SkippedListing[] {
    const sql = "SELECT key, ref, skipped FROM documents WHERE skipped IS NOT NULL AND key > ? ORDER BY key LIMIT ?";
    const rows =
      this.read((sqlite) => sqlite.all<Record<"key" | "ref" | "skipped", string>>(sql, afterKey, limit)) ?? [];
    return rows.map(({ key, ref, skipped }) => ({ key, ref: JSON.parse(ref), ...JSON.parse(skipped) }));
  }

  close(): void {
    this.open?.sqlite.close();
    this.open = null;
  }

  /** Null for a file of another epoch, whose row numbers mean other sessions. */
  private readEpoch<Result>(epoch: string, work: (sqlite: Sqlite) => Result): Result | null {
    return this.read((sqlite, state) => (state.epoch === epoch ? work(sqlite) : null));
  }

  private read<Result>(work: (sqlite: Sqlite, state: CatalogState) => Result): Result | null {
    const identity = fileIdentity(this.path);
    if (identity !== this.open?.identity) this.close();
    if (identity === null) return null;
    try {
      this.open ??= { sqlite: Sqlite.openReadOnly(this.path), identity };
      const state = readState(this.open.sqlite);
      return state && this.accepts(state.signature) ? work(this.open.sqlite, state) : null;
    } catch (error) {
      this.close();
      if (fileIdentity(this.path) !== identity) return null;
      if (!isCorruption(error)) throw error;
      // The indexer may never read the damaged page itself, but it does notice a missing file.
      removeCatalogFile(this.path);
      return null;
    }
  }
}

/** SQLite joins the rows into one JSON text, since the driver is slow to hand over each. */
function readList<Item>(sqlite: Sqlite, sql: string, ...values: SqliteValue[]): Item[] {
  return JSON.parse(`[${sqlite.get<{ list: string | null }>(sql, ...values)?.list ?? ""}]`);
}

function readSessions(sqlite: Sqlite, chosen: string, ...values: SqliteValue[]): CatalogSession[] {
  const aliases = "(SELECT json_group_array(alias) FROM aliases WHERE aliases.key = documents.key)";
  const sql = `
    SELECT group_concat('[' || row || ',' || change || ',' || json_quote(key) || ',' || ${aliases} || ',' || summary || ']') AS list
    FROM (SELECT row, change, key, summary FROM documents WHERE ${chosen}) AS documents`;
  return readList<[number, number, string, string[], unknown[]]>(sqlite, sql, ...values).map(
    ([row, change, key, aliases, summary]) => ({ row, change, key, aliases, summary: readSummary(summary) }),
  );
}

function readChanges(sqlite: Sqlite, position: Position): Changes {
  const { epoch, change, forgotten } = readState(sqlite) as CatalogState;
  const restart = epoch !== position.epoch || position.removalsSeen < forgotten;
  const from = restart ? NOWHERE : position;
  const sessions = readSessions(sqlite, `change > ? ORDER BY change LIMIT ${PAGE_SIZE}`, from.change);
  const removals = "SELECT group_concat(row) AS list FROM removals WHERE change > ?";
  const more = sessions.length === PAGE_SIZE;
  return {
    restart,
    more,
    sessions,
    removedRows: restart ? [] : readList(sqlite, removals, from.removalsSeen),
    reached: { epoch, change: more ? Math.max(...sessions.map((one) => one.change)) : change, removalsSeen: change },
  };
}
