import { z } from "zod";
import type { Actor } from "@/lib/access/permissions";
import { type IncidentExample, incidentExamples } from "@/lib/catalog/insights/incident-counts";
import { latestKeys } from "@/lib/catalog/insights/latest-saves";
import { groupBy } from "@/lib/group-by";
import { Problem } from "@/lib/problem";
import { allOf, term } from "@/lib/query/edit-query";
import { previewInput } from "@/lib/services/exports/export-rules";
import type { Comparison } from "@/lib/services/incidents/get-contrasts";
import type { Runtime } from "@/lib/services/runtime";
import { prepareQuery } from "@/lib/services/sessions/prepare-query";
import { type CopyChoices, copyIfPossible, type SanitizedCopy, sanitizedCopy } from "./sanitized-copy";

const WANTED = { failing: 3, healthy: 2 };
const FAILING_CANDIDATES = 30;
const HEALTHY_CANDIDATES = 5;

export const previewedExamplesInput = z
  .array(z.object({ key: z.string(), role: z.enum(["failing", "healthy"]), preview: previewInput.unwrap() }))
  .min(1)
  .max(WANTED.failing + WANTED.healthy)
  .optional()
  .describe("From a preview: gives its examples and their pseudonyms, or 409 if one has changed since");
type Previewed = NonNullable<z.infer<typeof previewedExamplesInput>>[number];

export interface Example extends SanitizedCopy {
  role: Previewed["role"];
}

/** The newest failures that differ in flow, step or model, and healthy sessions that got past the same step. */
export async function chooseExamples(
  actor: Actor,
  runtime: Runtime,
  { incident, comparisons }: { incident: string; comparisons: Comparison[] },
  choices: CopyChoices,
): Promise<Example[]> {
  async function firstOf(role: Example["role"], keys: string[]) {
    const examples: Example[] = [];
    for (const key of new Set(keys)) {
      const copy = await copyIfPossible(runtime, key, choices);
      if (copy && examples.push({ ...copy, role }) === WANTED[role]) break;
    }
    return examples;
  }

  const newest = await incidentExamples(runtime.catalog, incident, FAILING_CANDIDATES);
  const kinds = groupBy(newest, ({ flow, step, model }) => JSON.stringify([flow, step, model]));
  const unlike = [...kinds.values()].flatMap((alike) => alike.slice(0, 1));
  const failing = await firstOf("failing", keysOf([...unlike, ...newest]));
  if (failing.length === 0) {
    const message = "No session of this incident could be read and sanitized, so there is no report.";
    throw new Problem("unprocessable", message);
  }
  return [...failing, ...(await firstOf("healthy", await healthyKeys(actor, runtime, comparisons[0], newest)))];
}

const keysOf = (sessions: { key: string }[]) => sessions.map(({ key }) => key);

async function healthyKeys(actor: Actor, runtime: Runtime, main: Comparison | undefined, failed: IncidentExample[]) {
  if (!main) return [];
  const step = failed.find(({ flow }) => flow === main.flow)?.step;
  const keys: string[] = [];
  for (const likeness of [allOf("status:completed", step && term("visited", step)), ""]) {
    const filter = await prepareQuery(actor, runtime, { q: allOf(main.healthy.q, likeness) });
    keys.push(...(await latestKeys(runtime.catalog, filter, HEALTHY_CANDIDATES)));
  }
  return keys;
}

/** An incident goes on while someone reads its preview, and the download must not hold a session that they never saw. */
export async function examplesAsPreviewed(runtime: Runtime, previewed: Previewed[], choices: CopyChoices) {
  const examples: Example[] = [];
  for (const { key, role, preview } of previewed) {
    const copy = await sanitizedCopy(runtime, key, { ...choices, previewOf: () => preview }).catch((error) => {
      if (!(error instanceof Problem && ["conflict", "not-found"].includes(error.code))) throw error;
      throw new Problem("conflict", "An example has changed or gone since this preview. Preview the report again.");
    });
    examples.push({ ...copy, role });
  }
  return examples;
}
