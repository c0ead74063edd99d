import { existsSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { Sqlite } from "@/lib/drivers/sqlite";
import { fileIdentity } from "@/lib/drivers/store-identity";
import { messageOf, Problem } from "@/lib/problem";
import { revisionOf } from "@/lib/session/format/clone";
import { printStoredJson } from "@/lib/session/stored-json";
import type { StoredObject } from "@/lib/session/stored-value";
import { parseDocument } from "@/lib/sources/parse-document";
import {
  discoverSessionTable,
  quoteName,
  type SessionRow,
  type SessionTable,
  sessionColumns,
} from "@/lib/sources/sqlite/session-table";
import type { MarkedStore } from "./document-store";

const MARKS = "flowscope_sandbox_marks";
const SESSION_TABLE =
  "CREATE TABLE IF NOT EXISTS session (id TEXT PRIMARY KEY, revision INTEGER NOT NULL DEFAULT 0, document TEXT NOT NULL)";

/** Uses the `session` table that the app made, and makes one only when the first document needs it. */
export class SqliteDocumentStore implements MarkedStore {
  private reader: Sqlite | null = null;
  private writer: Sqlite | null = null;
  private table: SessionTable | null = null;

  constructor(private readonly path: string) {}

  async read(id: string): Promise<StoredObject | null> {
    const row = this.look((sqlite) => {
      const table = this.tableIn(sqlite);
      return table && sqlite.get<SessionRow>(`SELECT ${sessionColumns(table)} FROM session WHERE id = ?`, id);
    });
    if (!row) return null;
    const reading = parseDocument(Buffer.from(row.document ?? new ArrayBuffer(0)));
    // What cannot be read cannot be resumed either, and must not keep a clone from being restored or deleted.
    if (!reading.ok) return null;
    const document = reading.stored.value;
    // The column is authoritative, but a generation that has no revision is not given one.
    return "revision" in document && row.revision !== null ? { ...document, revision: row.revision } : document;
  }

  async insert(document: StoredObject): Promise<boolean> {
    const text = await printThenPause(document);
    return this.change((sqlite, column, hasRevision) => {
      const sql = `INSERT INTO session (id, ${column}${hasRevision ? ", revision" : ""})
        SELECT ?1, ?2${hasRevision ? ", CAST(?3 AS INTEGER)" : ""} WHERE NOT EXISTS (SELECT 1 FROM session WHERE id = ?1)`;
      const revision = hasRevision ? [revisionOf(document) ?? 0] : [];
      return sqlite.run(sql, String(document.id), text, ...revision);
    });
  }

  async replace(document: StoredObject, expectedRevision: number | null): Promise<boolean> {
    const text = await printThenPause(document);
    return this.change((sqlite, column, hasRevision) => {
      const stored = hasRevision ? "revision" : `json_extract(${column}, '$.revision')`;
      const sql = `UPDATE session SET ${column} = ?2${hasRevision ? ", revision = coalesce(CAST(?4 AS INTEGER), revision)" : ""}
        WHERE id = ?1 AND (?3 IS NULL OR ${stored} = ?3)`;
      const revision = hasRevision ? [revisionOf(document)] : [];
      return sqlite.run(sql, String(document.id), text, expectedRevision, ...revision);
    });
  }

  async delete(id: string): Promise<boolean> {
    return this.change((sqlite) => sqlite.run("DELETE FROM session WHERE id = ?", id));
  }

  async identity(): Promise<string | null> {
    return this.explained(() => fileIdentity(this.path));
  }

  /** A file with tables but no `session` table is some other database, however empty it is of sessions. */
  async isEmpty(): Promise<boolean> {
    return !this.look((sqlite) =>
      this.tableIn(sqlite)
        ? sqlite.get("SELECT 1 FROM session LIMIT 1")
        : sqlite.get("SELECT 1 FROM sqlite_master WHERE type = 'table' AND name <> ?", MARKS),
    );
  }

  async hasMark(name: string): Promise<boolean> {
    return this.marks("WHERE name = ?", name).length > 0;
  }

  async listMarks(): Promise<string[]> {
    return this.marks("");
  }

  async addMark(name: string): Promise<void> {
    await this.change((sqlite) => {
      sqlite.exec(`CREATE TABLE IF NOT EXISTS ${MARKS} (name TEXT PRIMARY KEY)`);
      return sqlite.run(`INSERT OR IGNORE INTO ${MARKS} VALUES (?)`, name);
    });
  }

  async removeMark(name: string): Promise<void> {
    await this.change((sqlite) => sqlite.run(`DELETE FROM ${MARKS} WHERE name = ?`, name));
  }

  /** The write-ahead log would otherwise go on holding the text of a clone that has just been discarded. */
  async scrub(): Promise<void> {
    await this.writer?.whenWritable(() => this.explained(() => this.writer?.exec("PRAGMA wal_checkpoint(TRUNCATE)")));
  }

  async purge(): Promise<void> {
    await this.writer?.purgeApart().catch((error) => Promise.reject(this.problemOf(error)));
  }

  async close(): Promise<void> {
    this.reader?.close();
    await this.writer?.whenWritable(() => this.writer?.close());
    this.reader = this.writer = null;
  }

  private marks(where: string, ...values: string[]): string[] {
    const rows = this.look(
      (sqlite) =>
        sqlite.get<object>("SELECT 1 FROM sqlite_master WHERE name = ?", MARKS) &&
        sqlite.all<{ name: string }>(`SELECT name FROM ${MARKS} ${where}`, ...values),
    );
    return (rows ?? []).map(({ name }) => name);
  }

  private tableIn(sqlite: Sqlite): SessionTable | null {
    this.table ??= discoverSessionTable(sqlite);
    return this.table;
  }

  /** Opening a file for writing already changes it, so until the first write it is only read. */
  private look<Result>(work: (sqlite: Sqlite) => Result): Result | null {
    return this.explained(() => {
      if (this.writer) return work(this.writer);
      if (!existsSync(this.path)) return null;
      this.reader ??= Sqlite.openReadOnly(this.path);
      return work(this.reader);
    });
  }

  private async change(work: (sqlite: Sqlite, column: string, hasRevision: boolean) => { changes: number }) {
    this.writer ??= this.explained(() => {
      const writer = Sqlite.openOwn(this.path);
      // A clone that a power cut takes back is made again, so no write waits for the disk.
      writer.exec(`PRAGMA secure_delete = ON; PRAGMA synchronous = NORMAL; ${SESSION_TABLE}`);
      return writer;
    });
    const { writer } = this;
    const write = () => {
      const { documentColumn, hasRevision } = this.tableIn(writer) as SessionTable;
      return work(writer, quoteName(documentColumn), hasRevision).changes > 0;
    };
    return writer.whenWritable(() => this.explained(write));
  }

  private explained<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      throw this.problemOf(error);
    }
  }

  private problemOf(error: unknown): Problem {
    return new Problem("unavailable", `Cannot use the sandbox store ${this.path}: ${messageOf(error)}`);
  }
}

/** Printing a large document and writing it each take long, so other requests get a turn in between. */
function printThenPause(document: StoredObject): Promise<string> {
  return nextTurn(printStoredJson(document));
}
