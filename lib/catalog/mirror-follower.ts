import type { CatalogVersion } from "./catalog";
import { type CatalogReader, NOWHERE, PAGE_SIZE } from "./catalog-reader";
import { keepMarked } from "./columns/slots";
import type { LateSignals } from "./late-signals";
import type { Mirror } from "./mirror";
import type { MirrorSnapshot } from "./mirror-snapshot";
import { type CatalogSession, MarkOverlay } from "./session-marks";
import { SessionTable } from "./session-table";

const FOLLOW_INTERVAL_MS = 100;
const QUIET_AFTER_MS = 2000;
const LONGEST_WAIT_FOR_QUIET_MS = 10 * 60_000;

/** Keeps the mirror up with the catalog file. Every write to the mirror goes through here, one at a time. */
export class MirrorFollower {
  readonly marks = new MarkOverlay();
  private position = NOWHERE;
  /** False while the mirror is being filled, and after a failure: nothing may be answered from it then. */
  private whole = false;
  private stopped = false;
  private latest: Promise<void>;
  private queued = false;
  /** Writes wait for it. */
  private saving: Promise<void> | null = null;
  private changedAt = 0;
  private savedAt = Date.now();
  private readonly timer = setInterval(() => this.tick(), FOLLOW_INTERVAL_MS).unref();

  constructor(
    private readonly reader: CatalogReader,
    private readonly mirror: Mirror,
    private readonly snapshot: MirrorSnapshot,
    private readonly lateSignals: LateSignals,
  ) {
    this.latest = this.start();
    this.tick();
  }

  /** A round under way may have read the file before the caller's change, so callers share the next one. */
  refresh(): Promise<void> {
    const follow = () => this.follow();
    if (!this.queued) this.latest = this.latest.then(follow, follow);
    this.queued = true;
    return this.latest;
  }

  /** Runs a write of the caller's between two rounds, unless the catalog has started over since `epoch`. */
  betweenRounds(epoch: string, write: (table: SessionTable) => void): Promise<void> {
    const written = this.latest.then(() =>
      this.position.epoch === epoch && !this.stopped ? this.write(write) : undefined,
    );
    // Its failure is the caller's, and says nothing of the mirror.
    this.latest = Promise.allSettled([this.latest, written]).then(([round]) => {
      if (round.status === "rejected") throw round.reason;
    });
    this.latest.catch(() => {});
    return written;
  }

  async version(): Promise<CatalogVersion> {
    if (!this.whole) await this.refresh();
    return { epoch: this.position.epoch, change: this.position.change };
  }

  async stop(): Promise<void> {
    this.stopped = true;
    clearInterval(this.timer);
    await Promise.allSettled([this.latest]);
    await this.saving;
    if (this.whole) await this.save().catch(() => {});
  }

  private async start(): Promise<void> {
    const saved = await this.snapshot.load(this.reader.version());
    if (!saved) return;
    const { table, version } = saved;
    table.epoch = version.epoch;
    this.mirror.table = table;
    this.position = { ...version, removalsSeen: version.change };
    this.marks.outdate(table.keysAt(keepMarked(table.all(), table.columns.isMarked.values)));
  }

  private async follow(): Promise<void> {
    this.queued = false;
    try {
      await this.followMarks();
      for (let more = true; more; ) {
        if (this.stopped) return;
        const changes = this.reader.changesSince(this.position);
        if (!changes) break;
        if (changes.restart) this.whole = false;
        await this.write(() => {
          if (changes.restart) this.mirror.table = new SessionTable();
          this.mirror.table.epoch = changes.reached.epoch;
          this.apply(changes.removedRows, changes.sessions);
          this.position = changes.reached;
        });
        more = changes.more;
        this.changedAt = Date.now();
      }
      this.mirror.contextNames = this.reader.contextNames() ?? this.mirror.contextNames;
      if (!this.saving) await this.lateSignals.catchUp();
      this.whole = true;
      this.saveIfDue();
    } catch (error) {
      this.whole = false;
      throw error;
    }
  }

  private async followMarks(): Promise<void> {
    while (!this.stopped) {
      const keys = this.marks.takeOutdated(PAGE_SIZE);
      if (keys.length === 0) return;
      await this.write(() => this.apply([], this.reader.sessionsWithKeys(keys, this.position)));
    }
  }

  private async write(change: (table: SessionTable) => void): Promise<void> {
    await this.saving;
    await this.mirror.write(change).catch((error) => {
      // There is no telling how much of it went in, so the next round loads everything.
      this.position = NOWHERE;
      throw error;
    });
  }

  private apply(removedRows: number[], sessions: CatalogSession[]): void {
    const { table } = this.mirror;
    for (const row of removedRows) table.remove(row);
    this.lateSignals.noteChanges(
      table,
      Int32Array.from(sessions, (session) => table.put(this.marks.over(session))),
    );
  }

  /** A failure here is met again by the next query, which reports it. */
  private tick(): void {
    this.refresh().catch(() => {});
  }

  private saveIfDue(): void {
    const now = Date.now();
    const quiet = now - this.changedAt > QUIET_AFTER_MS && this.changedAt >= this.savedAt;
    const due = quiet || now - this.savedAt > LONGEST_WAIT_FOR_QUIET_MS;
    if (!due || this.saving || this.stopped) return;
    this.savedAt = now;
    this.saving = this.save()
      .catch(() => {})
      .finally(() => {
        this.saving = null;
      });
  }

  /** Not while the mirror holds a removed session: its purge may be over, and nothing else would take the snapshot away. */
  private async save(): Promise<void> {
    if (!this.snapshot.isWorthSaving(this.position) || !this.reader.hasAllAt(this.position)) return;
    await this.snapshot.save(this.mirror.table, this.position);
  }
}
