import { randomBytes } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import type { z } from "zod";
import type { Actor } from "@/lib/access/permissions";
import { countSessions, matchingSessions } from "@/lib/catalog/matching-sessions";
import { Problem } from "@/lib/problem";
import { ExportTally } from "@/lib/sanitize/export-lines";
import { single } from "@/lib/sanitize/sanitize";
import type { AuditEntry } from "@/lib/services/audit/audit-chain";
import { linkSessions } from "@/lib/services/audit/audit-sessions";
import { newExportId, startExport } from "@/lib/services/audit/export-run";
import { hashSearchText } from "@/lib/services/audit/record-audit";
import { runJob } from "@/lib/services/jobs/run-job";
import { storedTextOf } from "@/lib/services/jobs/stored-text";
import { readDocuments } from "@/lib/services/read-documents";
import type { Runtime } from "@/lib/services/runtime";
import { prepareWholeQuery, queryInput } from "@/lib/services/sessions/prepare-query";
import type { StoredDocument } from "@/lib/session/stored-value";
import { authorizeExport, profileInput } from "./export-rules";
import { saveManifest } from "./manifests";
import { policyOf } from "./team-words";

/** Each holds two batches of documents, so this bounds the memory of all of them. */
const MOST_AT_ONCE = 8;
/** Other people's requests get their turn at least this often. */
const LONGEST_TURN_MS = 20;
const GONE = { ok: false, reason: "The session has left the source since it was indexed" } as const;

let running = 0;

export const bulkExportInput = queryInput.extend(profileInput.shape);

/** Every match as a line of JSON, in bounded memory. Refusals are thrown before the first chunk. */
export async function exportMatches(
  actor: Actor,
  runtime: Runtime,
  input: z.infer<typeof bulkExportInput>,
  signal: AbortSignal,
) {
  const { profile, reason } = input;
  authorizeExport(actor, profile, reason);
  const filter = await prepareWholeQuery(actor, runtime, input, "Nothing was exported.");
  const total = await countSessions(runtime.catalog, filter);
  const rules = await policyOf(runtime);
  // All sessions of one export share their pseudonyms and their time shift.
  const seed = randomBytes(32);
  const tally = new ExportTally(profile, rules.id);
  const [id, createdAt] = [newExportId(), new Date().toISOString()];

  async function lineOf(key: string, stored: StoredDocument | null): Promise<string> {
    if (!stored) return tally.line(GONE, { key });
    if (profile !== "raw") {
      const outcome = await runJob("sanitize", [stored], { profile, policy: rules, seed }, { signal });
      return tally.line(single(outcome), { key });
    }
    tally.addSession();
    // JSON has line breaks only between its tokens.
    return `${(await storedTextOf(stored)).replace(/[\r\n]\s*/g, "")}\n`;
  }

  async function* chunks(start: AuditEntry) {
    let part = 0;
    for await (const batch of readDocuments(runtime, matchingSessions(runtime.catalog, filter))) {
      const keys = batch.map(({ key }) => key);
      await linkSessions(runtime.workspace.records, start.number, keys, ++part);
      let [text, turnStart] = ["", performance.now()];
      for (const [index, { key, stored }] of batch.entries()) {
        text += await lineOf(key, stored);
        if (index < batch.length - 1 && performance.now() - turnStart < LONGEST_TURN_MS) continue;
        yield tally.write(text);
        await setImmediate();
        [text, turnStart] = ["", performance.now()];
      }
    }
  }

  async function finish(complete: boolean) {
    freePlace();
    const manifest = { id, format: "jsonl" as const, createdAt, complete, ...tally.manifest() };
    await saveManifest(runtime, manifest);
    const { policy, sessions, refused, sha256 } = manifest;
    return { profile, policy, sessions, refused, sha256 };
  }

  const details = { profile, query: hashSearchText(runtime, input.q ?? ""), sessions: total };
  const freePlace = takePlace();
  try {
    const run = { id, action: "export.start", details, reason, chunks, finish };
    return { id, total, chunks: await startExport(actor, runtime, run) };
  } catch (error) {
    freePlace();
    throw error;
  }
}

function takePlace(): () => void {
  if (running >= MOST_AT_ONCE) {
    const message = `${MOST_AT_ONCE} bulk exports are running already, which is the limit. Try again when one has ended.`;
    throw new Problem("too-many-requests", message, { retryAfterSeconds: 10 });
  }
  running++;
  return () => running--;
}
