import type { FoundChange } from "@/lib/changes/found-change";
import type { Field } from "@/lib/query/fields";
import type { Condition } from "@/lib/query/resolve-query";
import type { FlowUsual } from "@/lib/session/findings/unusual-rules";
import type { Instant } from "@/lib/session/model";
import type { SourceRef } from "@/lib/sources/source";
import type { SkippedListing } from "./catalog-reader";
import type { RunApart } from "./catalog-threads";
import type { Steps } from "./columns/steps";
import type { ReviewedKeys } from "./keep-passing";
import type { SessionFilter } from "./session-filter";
import type { SessionMarks } from "./session-marks";
import type { SessionTable } from "./session-table";
import type { Departure } from "./traces";

export interface SkippedCounts {
  skipped: number;
  /** Files of a source folder that are not read. */
  unread: number;
}

export interface CatalogProgress extends SkippedCounts {
  indexed: number;
  /** Whatever the indexer wrote before such a value can be listed and searched by now. */
  meta<Value>(name: string): Value | null;
}

export interface CatalogVersion {
  /** New whenever the catalog starts over, and different on every instance. */
  epoch: string;
  /** Rises with every changed or removed session. */
  change: number;
}

/** The server's reading side of the catalog. It follows the indexer within a fraction of a second. */
export interface Catalog {
  /** What a query can name here, context fields included. */
  readonly fields: readonly Field[];
  locate(key: string): Promise<SourceRef | null>;
  /** Without the keys that are not there. */
  locateMany(keys: readonly string[]): Promise<Map<string, SourceRef>>;
  /** A session's own key, and then any aliases: the keys of its other copies in files. `key` can be any of them. */
  keysOf(key: string): [string, ...string[]];
  /** Sessions that have left the source since the catalog was built, by key or by the `idKeyOf` their id. */
  departuresOf(keys: readonly string[]): Departure[];
  /** What `far-longer` and `far-slower` are judged against. Undefined for a flow that is not listed yet. */
  usualOf(flow: string | null): FlowUsual | undefined;
  progress(): Promise<CatalogProgress>;
  /** At once, so queries may not yet see all that the indexer wrote before it. */
  latestMeta<Value>(name: string): Value | null;
  /** In key order. */
  listSkipped(afterKey: string, limit: number): Promise<SkippedListing[]>;
  /** Resolves once queries see all that the indexer has written so far. */
  refresh(): Promise<void>;
  /** `marks` rises whenever labels or wrong findings change. */
  version(): Promise<CatalogVersion & { marks: number }>;
  /** By session key. With `isAll`, no other session has any. Resolves once queries see them. */
  setMarks(marks: ReadonlyMap<string, SessionMarks>, isAll: boolean): Promise<void>;
  /** Newest first. In a large catalog they can trail the sessions by some seconds. */
  changes(): Promise<FoundChange[]>;
  /** It checks no permission and reads no workspace: a query that someone wrote goes through `prepareQuery` or `compileQuery`. */
  compile(condition: Condition, now: Instant, seesContent?: boolean, reviewed?: ReviewedKeys): Promise<SessionFilter>;
  /**
   * Only for the named queries in this folder, which Biome enforces. The table stands still while the query runs, and
   * a slot means nothing afterwards. `fields` are any of the caller's choice that the query reads.
   */
  scan<Result>(query: (table: SessionTable) => Result, fields?: readonly Field[]): Promise<Result>;
  /** The same, for a query that can take long enough to hold up others. */
  scanInSteps<Result>(query: (table: SessionTable) => Steps<Result>, fields?: readonly Field[]): Promise<Result>;
  /** Also only for them. */
  runApart: RunApart;
  close(): Promise<void>;
}
