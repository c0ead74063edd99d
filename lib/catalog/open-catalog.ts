import { LRUCache } from "lru-cache";
import { type Field, queryFields } from "@/lib/query/fields";
import type { Condition } from "@/lib/query/resolve-query";
import { leavesOf } from "@/lib/query/syntax";
import { stalledBefore } from "@/lib/session/findings/stalled-rule";
import type { Instant } from "@/lib/session/model";
import type { Catalog } from "./catalog";
import { type CatalogConfig, catalogPath, catalogSignature } from "./catalog-file";
import { CatalogReader } from "./catalog-reader";
import { catalogThreads } from "./catalog-threads";
import { ChangeFinder } from "./changes/change-finder";
import { parseContextFields } from "./context-fields";
import type { TestInputs } from "./keep-passing";
import { LateSignals } from "./late-signals";
import { Mirror } from "./mirror";
import { MirrorFollower } from "./mirror-follower";
import { MirrorSnapshot } from "./mirror-snapshot";
import { flagsAt } from "./session-fields";
import { compileFilter, type SessionFilter } from "./session-filter";

type Asker = Pick<TestInputs, "seesContent" | "reviewed">;

/** A screen sends several requests with one query. They share its filter, so its matches are found once. */
const SHARED_FOR_MS = 250;

/** Returns at once and loads in the background. Queries wait for that, so none sees half a catalog. */
export async function openCatalog(config: CatalogConfig): Promise<Catalog> {
  const fromSettings = parseContextFields(config.contextFields).map((field) => field.name);
  const path = catalogPath(config);
  const atStart = catalogSignature(config);
  // An indexer that restarts on its own reads the prices file again, which may have been edited meanwhile.
  const reader = new CatalogReader(
    path,
    (signature) => signature === atStart || signature === catalogSignature(config),
  );
  const mirror = new Mirror(reader.contextNames() ?? fromSettings);
  const lateSignals = new LateSignals(mirror, (now) => stalledBefore(now, config.stallMinutes));
  const follower = new MirrorFollower(reader, mirror, new MirrorSnapshot(path), lateSignals);
  const runApart = catalogThreads(reader);
  const finder = new ChangeFinder(mirror, follower, runApart, config.stallMinutes * 60_000);
  const lately = new LRUCache<string, Promise<SessionFilter>>({ max: 8, ttl: SHARED_FOR_MS, ttlAutopurge: true });
  let marksVersion = 0;

  async function prepare(fields: readonly Field[]) {
    if (fields.some(({ name }) => name === "prompt")) await finder.assignVersions();
    return follower.version();
  }

  const scanInSteps: Catalog["scanInSteps"] = async (query, fields = []) => {
    await prepare(fields);
    return mirror.readInSteps(query);
  };

  async function filterOf(condition: Condition, now: Instant, epoch: string, asker: Asker): Promise<SessionFilter> {
    const searches = leavesOf(condition).flatMap((test) =>
      test.kind === "text" && test.spellings.length > 0 ? test : [],
    );
    const rows = searches.length > 0 ? await runApart("search", { searches, epoch }) : [];
    const rowsHolding = new Map(searches.map((search, at) => [search, rows[at] as Int32Array]));
    const flags = flagsAt(stalledBefore(now, config.stallMinutes));
    return compileFilter(condition, { ...asker, flags, rowsHolding, epoch, scanInSteps });
  }

  return {
    get fields() {
      return queryFields(mirror.contextNames);
    },
    refresh: () => follower.refresh(),
    version: async () => ({ ...(await follower.version()), marks: marksVersion }),
    changes: () => finder.changes(),
    locate: async (key) => reader.refsOf([key]).get(key) ?? null,
    locateMany: async (keys) => reader.refsOf(keys),
    usualOf: (flow) => lateSignals.usualOf(flow),
    keysOf: (key) => reader.keysOf(key) ?? [key],
    departuresOf: (keys) => reader.departuresOf(keys),
    runApart,
    listSkipped: async (afterKey, limit) => reader.listSkipped(afterKey, limit),
    latestMeta: (name) => JSON.parse(reader.allMeta()?.values.get(name) ?? "null"),

    async setMarks(marks, isAll) {
      follower.marks.set(marks, isAll);
      const { version } = follower.marks;
      await follower.refresh();
      marksVersion = version;
    },

    async scan(query, fields = []) {
      await prepare(fields);
      return mirror.read(query);
    },

    scanInSteps,

    async progress() {
      const meta = reader.allMeta();
      await follower.refresh();
      const values = meta?.epoch === (await follower.version()).epoch ? meta.values : undefined;
      return {
        indexed: mirror.table.count,
        ...reader.countSkipped(),
        meta: (name) => JSON.parse(values?.get(name) ?? "null"),
      };
    },

    async compile(condition, now, seesContent = false, reviewed = new Map()) {
      const version = await prepare(leavesOf(condition).flatMap((test) => ("field" in test ? test.field : [])));
      const asked = JSON.stringify([condition, Math.floor(now / SHARED_FOR_MS), seesContent, [...reviewed], version]);
      const filter = lately.get(asked) ?? filterOf(condition, now, version.epoch, { seesContent, reviewed });
      lately.set(asked, filter);
      return filter;
    },

    async close() {
      await follower.stop();
      reader.close();
    },
  };
}
