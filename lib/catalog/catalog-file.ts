import { hash } from "node:crypto";
import { existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "@/lib/config/config";
import type { Sqlite } from "@/lib/drivers/sqlite";
import { messageOf } from "@/lib/problem";
import { parseContextFields } from "./context-fields";
import { SEARCH_COLUMNS } from "./search-text";

export type CatalogConfig = Pick<Config, "dataDir" | "sourceAddress" | "contextFields" | "prices" | "stallMinutes">;

/**
 * A document keeps its `row` for life, and its text is indexed under it. `change` is the counter's value when its
 * summary last changed. Texts that can hold a NUL are stored as JSON. `ref` can hold a whole packed document, so it
 * comes last, where reading a summary need not pass it.
 */
export const SCHEMA = `
  CREATE TABLE state (signature TEXT NOT NULL, epoch TEXT NOT NULL, change INTEGER NOT NULL, forgotten INTEGER NOT NULL);
  CREATE TABLE meta (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
  CREATE TABLE documents (
    row INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    stamp TEXT NOT NULL,
    change INTEGER NOT NULL,
    skipped TEXT,
    summary TEXT,
    ref TEXT NOT NULL
  );
  CREATE INDEX documents_by_change ON documents (change);
  CREATE INDEX skipped_documents ON documents (key) WHERE skipped IS NOT NULL;
  CREATE TABLE removals (change INTEGER PRIMARY KEY, row INTEGER NOT NULL);
  CREATE VIRTUAL TABLE words USING fts5 (${SEARCH_COLUMNS}, content = '', contentless_delete = 1, tokenize = 'ascii');
  INSERT INTO words (words, rank) VALUES ('hashsize', 16777216), ('automerge', 16), ('crisismerge', 64);
`;

export interface CatalogState {
  signature: string;
  /** Random, and new whenever the catalog starts over. */
  epoch: string;
  change: number;
  /** Removals up to this change are no longer listed. */
  forgotten: number;
}

export function catalogPath(config: Pick<CatalogConfig, "dataDir">): string {
  return join(config.dataDir, "catalog.sqlite");
}

/**
 * Starts with the source's digest, and differs whenever the same source would give another catalog. The build writes
 * the digest of the code in: see `scripts/digest-catalog-code.ts`.
 */
export function catalogSignature(config: CatalogConfig): string {
  const prices = config.prices && existsSync(config.prices) ? readFileSync(config.prices, "utf8") : null;
  const inputs = [process.env.CATALOG_CODE_DIGEST, parseContextFields(config.contextFields), prices];
  return `${sourceDigest(config.sourceAddress)}.${hash("sha256", JSON.stringify(inputs))}`;
}

/** A new password or key leaves it as it was. */
export function sourceDigest(address: CatalogConfig["sourceAddress"]): string {
  return hash("sha256", JSON.stringify({ ...address, credential: undefined }).replace(/:\/\/[^/"]*@/, "://"));
}

/** Undefined while the tables are not there yet. */
export function readState(sqlite: Sqlite): CatalogState | undefined {
  if (!sqlite.get("SELECT 1 FROM sqlite_schema WHERE name = 'state'")) return undefined;
  return sqlite.get<CatalogState>("SELECT * FROM state");
}

/** Tells one file at a path from the next, as long as the first is held open. Null when there is none. */
export function fileIdentity(path: string): bigint | null {
  return statSync(path, { bigint: true, throwIfNoEntry: false })?.ino ?? null;
}

export function snapshotFolder(path: string): string {
  return `${path}-snapshot`;
}

export function removeSnapshot(path: string): void {
  rmSync(snapshotFolder(path), { recursive: true, force: true, maxRetries: 3 });
}

export function removeCatalogFile(path: string): void {
  removeSnapshot(path);
  for (const suffix of ["-wal", "-shm", ""]) rmSync(path + suffix, { force: true });
}

export function isCorruption(error: unknown): boolean {
  return /disk image is malformed|file is not a database|malformed database schema|fts5: corrupt/i.test(
    messageOf(error),
  );
}
