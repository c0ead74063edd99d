import { setImmediate as nextTurn } from "node:timers/promises";
import { takeTurns } from "@/lib/take-turns";
import { advance, type Steps } from "./columns/steps";
import { SessionTable } from "./session-table";

const PAUSE_AFTER_MS = 8;

/** The catalog's summaries in memory, where scanning a million of them takes milliseconds. */
export class Mirror {
  table = new SessionTable();
  private readonly inLine = takeTurns();
  private readonly longReads = new Set<Promise<unknown>>();
  private lastWrite: Promise<unknown> = Promise.resolve();

  constructor(public contextNames: readonly string[]) {}

  /** Each read has a turn of the event loop to itself, so that requests are answered in between. */
  read<Result>(work: (table: SessionTable) => Result): Promise<Result> {
    return this.inLine("turn", () => nextTurn().then(() => work(this.table)));
  }

  /** For a read that would hold up others. Short reads go on while it is paused, and writes wait for its end. */
  readInSteps<Result>(work: (table: SessionTable) => Steps<Result>): Promise<Result> {
    const reading = this.lastWrite.then(async () => {
      const steps = work(this.table);
      const goOn = () => this.read(() => advance(steps, PAUSE_AFTER_MS));
      let reached = await goOn();
      // Paused reads queue among themselves, so a short one waits for only one of them.
      while (!reached.done) reached = await this.inLine("paused", goOn);
      return reached.value;
    });
    this.longReads.add(reading);
    return reading.finally(() => this.longReads.delete(reading));
  }

  write(change: (table: SessionTable) => void): Promise<void> {
    const writing = Promise.allSettled([this.lastWrite, ...this.longReads]).then(() => this.read(change));
    this.lastWrite = writing.catch(() => {});
    return writing;
  }
}
