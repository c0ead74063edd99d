import type { DigestedPrompt } from "@/lib/changes/prompts/session-prompts";
import { moveName } from "@/lib/query/move-name";
import type { StepActivity } from "@/lib/session/activity";
import type { IndexedSession } from "./catalog-entry";
import type { SessionSummary } from "./session-summary";

type Details = Pick<IndexedSession, "occurrences" | "stall" | "activity" | "prompts">;
/** What the catalog file keeps of a session. Each move is written by `moveName`. */
export type StoredSummary = Omit<SessionSummary, "moves"> & { moves: string[] } & Details;

/** The file holds a list of the values in this order, since the names would take more room than they do. */
const BLANK: StoredSummary = {
  ...{ id: null, flow: null, runStatus: null, otherStatus: null, awaited: null, version: null, revision: null },
  ...{ currentStep: null, previousStep: null, firstStep: null, visitedSteps: [], moves: [] },
  ...{ models: [], stepModels: [], params: [], tools: [], findings: [], incidents: [], createdOn: null, saveOn: null },
  ...{ inputTokens: null, cachedInputTokens: null, outputTokens: null, totalTokens: null, decisionTokens: null },
  ...{ costLow: null, costHigh: null, errors: 0, warnings: 0, turns: null, messages: 0, bytes: 0, context: {} },
  ...{ occurrences: [], stall: null, activity: [], prompts: [] },
};
const FIELDS = Object.keys(BLANK) as (keyof StoredSummary)[];

/** A step or tool is its position in the summary's own list, and -1 is an unknown step. */
type StoredStep = [step: number, visits: number, replies: number[], stays: number[], ...tools: StoredTool[]];
type StoredTool = [tool: number, calls: number, failed: number];
/** A flow's prompts often end with the same long rules. `shared` characters come from the end of the first prompt. */
type StoredPrompt = [step: string, afterMs: number, digests: string, shared: number];

const LONGEST_NAME = 2048;
const LONE_SURROGATE_ESCAPE = /\\ud[89a-f]/;

/** Half a character cannot go into a link, and a name of megabytes would weigh on every list. */
export function storableName(name: string): string {
  return name.slice(0, LONGEST_NAME).toWellFormed();
}

export function printSummary(session: Pick<IndexedSession, "summary"> & Details): string {
  const { summary, occurrences, stall } = session;
  const rest: Partial<Record<keyof StoredSummary, unknown>> = {
    moves: summary.moves.map(([from, to]) => moveName(from, to)),
    occurrences,
    stall,
    activity: storedActivity(session.activity, summary),
  };
  // The prompts come last, and apart: their digests are no names, and must not be cut.
  const values = FIELDS.slice(0, -1).map((field) => rest[field] ?? summary[field as keyof SessionSummary]);
  let json = JSON.stringify(values);
  if (json.length > LONGEST_NAME || LONE_SURROGATE_ESCAPE.test(json)) {
    json = JSON.stringify(values, (_, value) => (typeof value === "string" ? storableName(value) : value));
  }
  return `${json.slice(0, -1)},${JSON.stringify(storedPrompts(session.prompts))}]`;
}

/** Takes what `printSummary` wrote, once it is parsed. */
export function readSummary(values: unknown[]): StoredSummary {
  const read: Record<string, unknown> = { ...BLANK };
  FIELDS.forEach((field, at) => {
    if (values[at] !== null) read[field] = values[at];
  });
  const summary = read as StoredSummary;
  summary.activity = readActivity(read.activity as StoredStep[], summary);
  summary.prompts = readPrompts(read.prompts as StoredPrompt[]);
  return summary;
}

type Names = Pick<SessionSummary, "visitedSteps" | "tools">;

function storedActivity(activity: readonly StepActivity[], { visitedSteps, tools }: Names): StoredStep[] {
  const positions = new Map<string | null, number>(visitedSteps.map((step, at) => [step, at]));
  return activity.map((own) => [
    ...([positions.get(own.step) ?? -1, own.visits, own.replies, own.stays] as const),
    ...own.tools.map(({ tool, calls, failed }): StoredTool => [tools.indexOf(tool), calls, failed]),
  ]);
}

function readActivity(stored: StoredStep[], { visitedSteps, tools }: Names): StepActivity[] {
  return stored.map(([step, visits, replies, stays, ...used]) => ({
    step: visitedSteps[step] ?? null,
    visits,
    replies,
    stays,
    tools: used.map(([tool, calls, failed]) => ({ tool: tools[tool] as string, calls, failed })),
  }));
}

function storedPrompts(prompts: readonly DigestedPrompt[]): StoredPrompt[] {
  const first = prompts[0]?.digests ?? "";
  return prompts.map(({ step, afterMs, digests }, index) => {
    const most = index === 0 ? 0 : Math.min(first.length, digests.length);
    let shared = 0;
    while (shared < most && codeFromEnd(first, shared) === codeFromEnd(digests, shared)) shared++;
    return [storableName(step), afterMs, digests.slice(0, digests.length - shared), shared];
  });
}

const codeFromEnd = (text: string, at: number) => text.charCodeAt(text.length - 1 - at);

function readPrompts(stored: StoredPrompt[]): DigestedPrompt[] {
  const first = stored[0]?.[2] ?? "";
  return stored.map(([step, afterMs, own, shared]) => ({
    step,
    afterMs,
    digests: own + first.slice(first.length - shared),
  }));
}
