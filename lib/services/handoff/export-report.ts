import { createHash } from "node:crypto";
import { zipSync } from "fflate";
import { z } from "zod";
import type { Actor } from "@/lib/access/permissions";
import { ExportTally, printSanitized } from "@/lib/sanitize/export-lines";
import { incidentReport } from "@/lib/sanitize/incident-report";
import { SANITIZED_PROFILES } from "@/lib/sanitize/profiles";
import { sessionReport } from "@/lib/sanitize/session-report";
import { newExportId } from "@/lib/services/audit/export-run";
import { recordAudit } from "@/lib/services/audit/record-audit";
import { marksInput } from "@/lib/services/exports/export-rules";
import { type ExportManifest, saveManifest } from "@/lib/services/exports/manifests";
import { policyOf } from "@/lib/services/exports/team-words";
import { storedTextOf } from "@/lib/services/jobs/stored-text";
import type { Runtime } from "@/lib/services/runtime";
import { CASES_FOLDER, HOW_TO_RUN_CASES } from "@/lib/services/verifications/download-cases";
import { verificationCaseFiles } from "@/lib/services/verifications/verification-cases";
import { clipText } from "@/lib/session/clip-text";
import { type Example, previewedExamplesInput } from "./choose-examples";
import { gatherReport } from "./gather-report";
import { assertNoLeak, searchFor, valuesRemovedFrom } from "./report-leaks";
import { findingsOfOriginal } from "./sanitized-copy";

const FOLDER = "incident-report";
const LONGEST_SHOWN = 200_000;
/** For all files together. A verification can have hundreds of cases. */
const MOST_SHOWN = 5_000_000;

export const reportInput = z.object({
  profile: z.enum(SANITIZED_PROFILES).default("structure"),
  marks: marksInput,
  examples: previewedExamplesInput,
});
type ReportInput = z.infer<typeof reportInput>;
export type ReportPreview = Awaited<ReturnType<typeof previewReport>>;

/** The files as they would be downloaded. */
export async function previewReport(
  actor: Actor,
  runtime: Runtime,
  key: string,
  input: ReportInput,
  signal: AbortSignal,
) {
  const { files, examples, hasVerification } = await buildReport(actor, runtime, key, input, signal);
  const [details, sessions] = [{ profile: input.profile }, examples.map(({ key }) => key)];
  await recordAudit(actor, runtime, { action: "export.preview", target: key, details, sessions });
  const originals = (await Promise.all(examples.map(({ original }) => storedTextOf(original.stored)))).join("\n");
  let room = MOST_SHOWN;
  return {
    /** Send these back, to get the same examples with the same pseudonyms. */
    examples: examples.map(({ key, role, preview }) => ({ key, role, preview })),
    /** Without one there are no regression cases. */
    hasVerification,
    /** Marks that none of the examples holds. */
    unmatchedMarks: input.marks.filter((mark) => !searchFor([mark])(originals)),
    files: files.map(({ name, text }) => {
      const shown = clipText(text, Math.min(LONGEST_SHOWN, room));
      room = Math.max(0, room - shown.length);
      return { name, bytes: Buffer.byteLength(text), text: shown, isCut: shown !== text };
    }),
  };
}

/** A zip file that unpacks to one folder. */
export async function exportReport(
  actor: Actor,
  runtime: Runtime,
  key: string,
  input: ReportInput,
  signal: AbortSignal,
) {
  const { profile } = input;
  const { files, examples } = await buildReport(actor, runtime, key, input, signal);
  const policyId = (await policyOf(runtime)).id;
  const [id, createdAt, tally] = [newExportId(), new Date().toISOString(), new ExportTally(profile, policyId)];
  for (const { counts } of examples) tally.addSession(counts);

  // A file cannot hold its own checksum, so the manifest inside has one for each of the others.
  const { bytes: _bytes, sha256: _sha256, ...figures } = tally.manifest();
  const inside = { id, createdAt, ...figures, files: files.map(({ name, text }) => ({ name, ...digestOf(text) })) };
  const all = [...files, { name: "manifest.json", text: `${JSON.stringify(inside, null, 2)}\n` }];
  const folder = Object.fromEntries(all.map(({ name, text }) => [`${FOLDER}/${name}`, Buffer.from(text)]));
  const body = new Uint8Array(zipSync(folder, { level: 1 }));

  const manifest: ExportManifest = { id, format: "zip", createdAt, complete: true, ...figures, ...digestOf(body) };
  await recordAudit(actor, runtime, {
    action: "incident.export",
    target: key,
    details: { exportId: id, profile, policy: manifest.policy, sha256: manifest.sha256, sessions: examples.length },
    sessions: examples.map(({ key }) => key),
  });
  await saveManifest(runtime, manifest);
  return { body, manifest };
}

function digestOf(content: string | Uint8Array) {
  return { bytes: Buffer.byteLength(content), sha256: createHash("sha256").update(content).digest("hex") };
}

async function buildReport(actor: Actor, runtime: Runtime, key: string, input: ReportInput, signal: AbortSignal) {
  const { profile, marks } = input;
  const { facts, examples } = await gatherReport(actor, runtime, key, { profile, marks, signal }, input.examples);
  const removed = valuesRemovedFrom(examples);
  const { verification } = facts;
  const cases =
    profile === "readable" && verification ? await casesOf(actor, runtime, verification.id, removed, marks) : null;
  const named = await Promise.all(
    examples.map(async (example) => ({
      ...example,
      name: nameOf(example, examples),
      findings: await findingsOfOriginal(example),
    })),
  );
  const own = [
    { name: "README.md", text: incidentReport(facts, { examples: named, cases }) },
    ...named.flatMap((example) => [
      { name: `${example.name}.md`, text: sessionReport(example.document, profile, example.findings) },
      { name: `${example.name}.json`, text: `${printSanitized(example.document, 2)}\n` },
    ]),
  ];
  assertNoLeak(own, removed);
  return { files: [...own, ...(cases?.files ?? [])], examples, hasVerification: verification !== null };
}

/** It does not name the session, which would link two exports. */
function nameOf(example: Example, examples: Example[]): string {
  return `examples/${example.role}-${examples.filter(({ role }) => role === example.role).indexOf(example) + 1}`;
}

/** A case must keep the values that it was seen to fail with, so one that holds a marked text is left out whole. */
async function casesOf(actor: Actor, runtime: Runtime, id: string, removed: string[], marks: string[]) {
  const { files: made, leftOut } = await verificationCaseFiles(actor, runtime, id);
  const isUnfit = searchFor([...removed, ...marks]);
  const files = made
    .filter(({ text }) => !isUnfit(text))
    .map(({ name, text }) => ({ name: `${CASES_FOLDER}/${name}`, text }));
  return {
    files,
    count: files.length,
    leftOut: leftOut.length + made.length - files.length,
    howToRun: HOW_TO_RUN_CASES,
  };
}
