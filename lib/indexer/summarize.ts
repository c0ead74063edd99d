import type { IndexedSession } from "@/lib/catalog/catalog-entry";
import { type ContextField, contextValues } from "@/lib/catalog/context-fields";
import { searchText } from "@/lib/catalog/search-text";
import type { SessionSummary } from "@/lib/catalog/session-summary";
import { digestPrompts } from "@/lib/changes/prompts/session-prompts";
import { settingsOf } from "@/lib/changes/settings";
import { occurrencesOf } from "@/lib/incidents/occurrences";
import { stallOccurrence } from "@/lib/incidents/signal-occurrences";
import { activityOf } from "@/lib/session/activity";
import { calledTools } from "@/lib/session/called-tools";
import { costOf, type PriceTable } from "@/lib/session/cost";
import { findingsOf } from "@/lib/session/findings/findings-of";
import { awaitedIn } from "@/lib/session/findings/stalled-rule";
import type { DiagnosticArray, Session } from "@/lib/session/model";
import { modelsOf } from "@/lib/session/models";
import { publicStatus } from "@/lib/session/public-status";
import { turnsOf } from "@/lib/session/turns";
import { topLevelPath, visitedSteps } from "@/lib/session/visits";

export interface SummaryRules {
  prices: PriceTable;
  contextFields: readonly ContextField[];
  incidentSecret: Buffer;
}

/** All that the catalog keeps of a session. `bytes` is the document's size in its store. */
export function summarize(
  session: Session,
  bytes: number,
  rules: SummaryRules,
): Pick<IndexedSession, "summary" | "occurrences" | "stall" | "activity" | "prompts" | "text"> {
  const findings = findingsOf(session, bytes);
  const occurrences = occurrencesOf(session, findings, rules.incidentSecret);
  const cost = costOf(session, rules.prices);
  const count = (array: DiagnosticArray) => session.diagnostics.filter((entry) => entry.array === array).length;
  const runStatus = publicStatus(session.runStatus);
  const turns = turnsOf(session);
  const visited = visitedSteps(session);
  const { firstStep, previousStep, moves } = routeOf(session);
  const { params, stepModels } = settingsOf(session, visited);
  const summary: SessionSummary = {
    id: session.id,
    flow: session.flowName,
    runStatus,
    otherStatus: runStatus === session.runStatus ? null : session.runStatus,
    awaited: awaitedIn(session),
    version: session.version,
    revision: session.revision,
    currentStep: session.currentStep,
    firstStep,
    previousStep,
    moves,
    visitedSteps: visited,
    models: distinct(modelsOf(session).map(({ name }) => name)),
    params,
    stepModels,
    tools: calledTools(session),
    findings: distinct(findings.map(({ kind }) => kind)),
    incidents: occurrences.map(({ incident }) => incident),
    createdOn: session.createdOn,
    saveOn: session.saveOn,
    inputTokens: session.tokens.inputTokens,
    cachedInputTokens: session.tokens.cachedInputTokens,
    outputTokens: session.tokens.outputTokens,
    totalTokens: session.tokens.totalTokens,
    decisionTokens: session.decisionUsage?.totalTokens ?? null,
    costLow: cost.low,
    costHigh: cost.high,
    errors: count("error"),
    warnings: count("warn"),
    turns: turns.length > 0 ? turns.filter(({ input }) => input).length : null,
    messages: session.namespaces.reduce((sum, { messages }) => sum + messages.length, 0),
    bytes,
    context: contextValues(session, rules.contextFields),
  };
  return {
    summary,
    occurrences,
    stall: stallOccurrence(session, rules.incidentSecret),
    activity: activityOf(session, summary),
    prompts: digestPrompts(session),
    text: searchText(session),
  };
}

function routeOf(session: Session): Pick<SessionSummary, "firstStep" | "previousStep" | "moves"> {
  const steps = topLevelPath(session).map(({ stepName }) => stepName);
  const moves = new Map<string, [string, string]>();
  steps.forEach((to, at) => {
    const from = steps[at - 1];
    if (from !== undefined) moves.set(JSON.stringify([from, to]), [from, to]);
  });
  const current = session.currentStep ?? steps.at(-1);
  return {
    firstStep: steps[0] ?? null,
    previousStep: steps.findLast((step) => step !== current) ?? null,
    moves: [...moves.values()],
  };
}

function distinct<Item>(items: Item[]): Item[] {
  return [...new Set(items)];
}
