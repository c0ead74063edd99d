import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { formatBytes, formatCount, formatDuration } from "@/lib/format";
import { messageOf } from "@/lib/problem";
import { Bench, type Scenario } from "./harness/bench";
import { openCorpus } from "./harness/corpus";
import { timed } from "./harness/measure";
import { readOptions } from "./harness/options";
import { describeMachine, growthSince, printTable } from "./harness/report";
import type { Result } from "./harness/result";
import { alerts } from "./scenarios/alerts";
import { audit } from "./scenarios/audit";
import { browser } from "./scenarios/browser";
import { bulkExport } from "./scenarios/bulk-export";
import { changes } from "./scenarios/changes";
import { commandLine } from "./scenarios/command-line";
import { crowd } from "./scenarios/crowd";
import { everyQuery, ownSource, variedFleet } from "./scenarios/every-query";
import { explore } from "./scenarios/explore";
import { flowMap } from "./scenarios/flow-map";
import { footprint } from "./scenarios/footprint";
import { heavyQueries } from "./scenarios/heavy-queries";
import { heavyRequests } from "./scenarios/heavy-requests";
import { incidents } from "./scenarios/incidents";
import { indexing } from "./scenarios/indexing";
import { largeExports } from "./scenarios/large-exports";
import { liveChanges } from "./scenarios/live-changes";
import { oneSession } from "./scenarios/one-session";
import { otherSources } from "./scenarios/other-sources";
import { overview } from "./scenarios/overview";
import { paging } from "./scenarios/paging";
import { search } from "./scenarios/search";
import { searchIndex } from "./scenarios/search-index";
import { triage } from "./scenarios/triage";
import { verification } from "./scenarios/verification";

const SCENARIOS: Record<string, Scenario> = {
  indexing,
  "search-index": searchIndex,
  triage,
  search,
  overview,
  incidents,
  "flow-map": flowMap,
  changes,
  explore,
  "every-query": everyQuery,
  "heavy-queries": heavyQueries,
  paging,
  "bulk-export": bulkExport,
  crowd,
  footprint,
  "live-changes": liveChanges,
  alerts,
  browser,
  "one-session": oneSession,
  "other-sources": otherSources,
  "varied-fleet": variedFleet,
  "own-source": ownSource,
  "command-line": commandLine,
  audit,
  verification,
  "large-exports": largeExports,
  "heavy-requests": heavyRequests,
};

const options = readOptions(Object.keys(SCENARIOS));
const earlier = options.against && JSON.parse(readFileSync(options.against, "utf8"));
const scratch = mkdtempSync(join(tmpdir(), "flowscope-bench-"));
process.env.FLOWSCOPE_TEST_SCRATCH = scratch;
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
// Exiting in the ordinary way also ends the servers that were started.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

console.error(`Preparing ${formatCount(options.sessions)} sessions`);
const folder = resolve(options.keep ?? scratch, `${options.sessions}-${options.size}`);
const corpus = await openCorpus(folder, options);
const bench = new Bench(options, corpus, folder);
const results: Result[] = [];
const failures: string[] = [];

for (const [name, scenario] of Object.entries(SCENARIOS)) {
  if (options.only && !options.only.includes(name)) continue;
  console.error(`Running ${name}`);
  try {
    const { ms, answer } = await timed(() => scenario(bench));
    results.push(...answer);
    // As they come, so that a long run which is cut short has still told something.
    console.error(`${printTable(answer)}\n${name} took ${formatDuration(ms)}\n`);
  } catch (error) {
    console.error(error);
    failures.push(`${name}: ${messageOf(error).split("\n")[0]}`);
  }
  await bench.restoreCorpus();
}
await bench.stop();
await corpus.stop();

const machine = describeMachine();
const growth = earlier ? growthSince(earlier, options.sessions, results) : [];
const average = formatBytes(corpus.bytes / options.sessions);
console.log(`\n${formatCount(options.sessions)} sessions of about ${average}, on ${machine}\n`);
console.log(printTable([...results, ...growth]));
for (const failure of failures) console.log(`\nFAILED ${failure}`);
if (options.json) writeFileSync(options.json, JSON.stringify({ ...options, machine, results, failures }));
// A missed target is a finding to report. Answers that disagree, or a scenario that breaks, are a failure.
process.exitCode = failures.length > 0 ? 1 : 0;
