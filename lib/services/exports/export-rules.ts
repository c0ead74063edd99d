import { createHash, createHmac, randomBytes } from "node:crypto";
import { z } from "zod";
import { type Actor, authorize } from "@/lib/access/permissions";
import { packDocument } from "@/lib/history/packed-document";
import { Problem } from "@/lib/problem";
import type { Policy } from "@/lib/sanitize/policy";
import { PROFILES, type Profile, type SanitizedProfile } from "@/lib/sanitize/profiles";
import type { LoadedSession } from "@/lib/services/loaded-session";
import type { Runtime } from "@/lib/services/runtime";

export const profileInput = z.object({
  profile: z.enum(PROFILES).default("structure"),
  reason: z.string().trim().max(2000).optional().describe("Why; `raw` needs one"),
});

export const marksInput = z
  .array(z.string().trim().min(1).max(2000))
  .max(200)
  .default([])
  .describe("Further texts to replace wherever their words occur, also in the names of steps, tools and fields");

export const safeInput = z
  .array(z.string().trim().min(1).max(200))
  .max(200)
  .default([])
  .describe("Words that the `readable` profile keeps in this export, as if they were among the policy's `safeWords`");

export const previewInput = z
  .string()
  .regex(/^[\da-f]{32}\.[\da-f]{32}$/, "must be the `preview` of an export preview")
  .optional()
  .describe("From a preview: gives its pseudonyms, or 409 if the session has changed since");

export function authorizeExport(actor: Actor, profile: Profile, reason: string | undefined): void {
  authorize(actor, profile === "raw" ? "export:raw" : "export:sanitized");
  if (profile === "raw" && !reason) throw new Problem("bad-request", "A raw export needs a reason, for the audit log.");
}

/** By content, since version 1 has no revision and a file can change without one. */
function fingerprintOf({ stored }: LoadedSession): string {
  return createHash("sha256").update(packDocument(stored).bytes).digest("hex").slice(0, 32);
}

export function newPreviewOf(loaded: LoadedSession): string {
  return `${randomBytes(16).toString("hex")}.${fingerprintOf(loaded)}`;
}

/** Gives one reader the same pseudonyms in every part that they ask for, until the session changes. */
export function lastingPreviewOf({ kind, id }: Actor, loaded: LoadedSession): string {
  return `${createHash("sha256").update(`${kind}:${id}`).digest("hex").slice(0, 32)}.${fingerprintOf(loaded)}`;
}

export function assertUnchanged(loaded: LoadedSession, preview: string | undefined): void {
  if (preview === undefined || preview.endsWith(`.${fingerprintOf(loaded)}`)) return;
  const { revision } = loaded.session;
  const now = revision === null ? "" : ` and is now at revision ${revision}`;
  throw new Problem(
    "conflict",
    `The session has changed since this preview${now}. Nothing was exported. Preview it again.`,
    { revision },
  );
}

interface Choices {
  profile: SanitizedProfile;
  marks: string[];
  safe: string[];
  policy: Policy;
  preview?: string | undefined;
}

export function sanitizerOptionsOf(runtime: Runtime, { profile, marks, preview, safe, policy }: Choices) {
  const seed = preview
    ? createHmac("sha256", runtime.workspace.secret("export-preview")).update(preview).digest()
    : undefined;
  const safeWords = profile === "readable" ? [...policy.safeWords, ...safe] : policy.safeWords;
  return { profile, marks, policy: { ...policy, safeWords }, seed };
}

/** For an audit entry, so that the export of a pin or a clone is found with the session it came from. */
export function sourceOf({ origin, sourceKey }: LoadedSession): { sourceKey?: string } {
  return origin === "source" || sourceKey === null ? {} : { sourceKey };
}
