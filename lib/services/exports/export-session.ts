import { z } from "zod";
import type { Actor } from "@/lib/access/permissions";
import { Problem } from "@/lib/problem";
import { ExportTally } from "@/lib/sanitize/export-lines";
import type { Policy } from "@/lib/sanitize/policy";
import { newExportId } from "@/lib/services/audit/export-run";
import { recordAudit } from "@/lib/services/audit/record-audit";
import { runJob } from "@/lib/services/jobs/run-job";
import { storedTextOf } from "@/lib/services/jobs/stored-text";
import { loadSession } from "@/lib/services/load-session";
import type { LoadedSession } from "@/lib/services/loaded-session";
import type { Runtime } from "@/lib/services/runtime";
import {
  assertUnchanged,
  authorizeExport,
  marksInput,
  previewInput,
  profileInput,
  safeInput,
  sanitizerOptionsOf,
  sourceOf,
} from "./export-rules";
import { type ExportManifest, saveManifest } from "./manifests";
import { policyOf } from "./team-words";

export const exportInput = profileInput.extend({
  format: z
    .enum(["json", "markdown", "scenario"])
    .default("json")
    .describe("`markdown` is a session report, and `scenario` a file for the tests of PicoFlow's demo"),
  marks: marksInput,
  safe: safeInput,
  preview: previewInput,
});

type ExportInput = z.infer<typeof exportInput>;

export async function exportSession(
  actor: Actor,
  runtime: Runtime,
  key: string,
  input: ExportInput,
  signal: AbortSignal,
) {
  const { profile, format, reason } = input;
  authorizeExport(actor, profile, reason);
  if (format === "scenario" && profile !== "readable") {
    throw new Problem(
      "bad-request",
      "A scenario holds what was said, with pseudonyms, so it needs the readable profile.",
    );
  }
  if (profile === "raw" && format !== "json") {
    throw new Problem(
      "bad-request",
      "A raw export is the stored JSON. A report needs the structure or readable profile.",
    );
  }
  const loaded = await loadSession(runtime, key);
  assertUnchanged(loaded, input.preview);

  const rules = await policyOf(runtime);
  const { text, counts } = await render(runtime, loaded, { ...input, policy: rules }, signal);
  const tally = new ExportTally(profile, rules.id);
  tally.addSession(counts);
  const body = tally.write(text);
  const manifest: ExportManifest = {
    id: newExportId(),
    format,
    createdAt: new Date().toISOString(),
    complete: true,
    ...tally.manifest(loaded.session.revision),
  };
  const { id: exportId, policy, revision, sha256 } = manifest;
  const details = {
    exportId,
    profile,
    format,
    policy,
    revision,
    sha256,
    safeWords: input.safe.length,
    ...sourceOf(loaded),
  };
  await recordAudit(actor, runtime, {
    action: "session.export",
    target: key,
    details,
    reason,
    sessions: loaded.origins,
  });
  await saveManifest(runtime, manifest);
  return { body, manifest };
}

async function render(
  runtime: Runtime,
  loaded: LoadedSession,
  { profile, format, ...choices }: ExportInput & { policy: Policy },
  signal: AbortSignal,
) {
  if (profile === "raw") return { text: await storedTextOf(loaded.stored), counts: {} };
  const options = sanitizerOptionsOf(runtime, { ...choices, profile });
  return runJob("export", [loaded.stored], { ...options, format }, { signal });
}
