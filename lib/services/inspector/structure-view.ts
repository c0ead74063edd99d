import { calledTools } from "@/lib/session/called-tools";
import { costOf, type PriceTable } from "@/lib/session/cost";
import { dialogueOf } from "@/lib/session/dialogue";
import { FINDING_KINDS, type Finding } from "@/lib/session/findings/kinds";
import { locateFinding } from "@/lib/session/findings/locate-finding";
import { DIAGNOSTIC_ARRAYS, type Message, type Namespace, type Session } from "@/lib/session/model";
import { modelsOf } from "@/lib/session/models";
import { printPlace } from "@/lib/session/place";
import { resumeOutlook } from "@/lib/session/resume-outlook";
import { sequenceRows } from "@/lib/session/sequence-rows";
import { attributeSteps, type StepAttribution } from "@/lib/session/step-attribution";
import { printStoredJson } from "@/lib/session/stored-json";
import { isStoredObject, valueAt } from "@/lib/session/stored-value";
import { pairToolCalls } from "@/lib/session/tool-pairs";
import { visitedSteps } from "@/lib/session/visits";
import type { MessageView, SessionView } from "./session-view";
import type { Snapshot } from "./snapshots";
import { timelineOf } from "./view-timeline";

/** All that a viewer gets. Each field is named here on purpose: nothing of the document is passed on whole. */
export function structureView(
  snapshot: Snapshot,
  findings: Finding[],
  prices: PriceTable,
): Omit<SessionView, "incidents" | "wrongFindings"> {
  const { key, origin, sourceKey, stamp, session, stored } = snapshot;
  const { merged } = dialogueOf(session);
  const stepOf = attributeSteps(session, merged);
  const visited = new Set(visitedSteps(session));
  const tools = new Set(calledTools(session));
  const located = findings.map((finding) => {
    const { kind, count, evidence, steps, tool, facts } = finding;
    const { message, step } = locateFinding(finding, session, merged, stepOf);
    const at = message && printPlace(message);
    return { kind, count, evidence: evidence.map(printPlace), message: at, step, steps, tool, facts };
  });
  return {
    key,
    origin,
    sourceKey,
    stamp,
    id: null,
    flow: session.flowName,
    runStatus: session.runStatus,
    outlook: resumeOutlook(session, findings, origin === "source" || origin === "sandbox" ? Date.now() : null),
    currentStep: session.currentStep,
    revision: session.revision,
    version: session.version,
    createdOn: session.createdOn,
    saveOn: session.saveOn,
    expireAfterSeconds: session.expireAfterSeconds,
    bytes: stored.bytes,
    models: modelsOf(session),
    tokens: session.tokens,
    decisionUsage: session.decisionUsage,
    cost: costOf(session, prices),
    findings: located,
    failureAt:
      located.find(({ kind, message }) => message && FINDING_KINDS[kind].severity !== "notice")?.message ?? null,
    timeline: timelineOf(snapshot),
    sequence: sequenceRows(session),
    steps: session.steps.map(({ name, index, savedOn, model }) => {
      const named = model && { provider: model.provider, name: model.name };
      return { name, index, visited: visited.has(name), savedOn, model: named };
    }),
    unreadableSteps: unreadableSteps(session),
    namespaces: session.namespaces.map((namespace) => ({
      name: namespace.name,
      summaryBytes: namespace.summary === null ? null : Buffer.byteLength(namespace.summary),
      unreadable: isUnreadable(session, namespace),
      messages: messageOutlines(namespace, stepOf, tools),
    })),
    diagnostics: session.diagnostics.map((entry) => {
      return { array: entry.array, index: entry.index, time: entry.time, step: stepOf.ofDiagnostic(entry) };
    }),
    unreadableDiagnostics: DIAGNOSTIC_ARRAYS.filter((array) => !Array.isArray(session.document[array] ?? [])),
  };
}

function unreadableSteps({ document, flowPath, steps }: Session): { index: number }[] {
  const stored = valueAt(document, [...flowPath, "steps"]);
  const read = new Set(steps.map(({ index }) => index));
  return Array.isArray(stored) ? stored.flatMap((_, index) => (read.has(index) ? [] : { index })) : [];
}

function isUnreadable({ document }: Session, { path, messagesPath }: Namespace): boolean {
  return !isStoredObject(valueAt(document, path)) || !Array.isArray(valueAt(document, messagesPath) ?? []);
}

function messageOutlines(namespace: Namespace, stepOf: StepAttribution, tools: Set<string>): MessageView[] {
  const outlines = namespace.messages.map(
    (message): MessageView => ({
      type: message.type,
      time: message.time,
      step: stepOf.ofMessage(message),
      bytes: sizeOf(message),
      ...(message.malformed && { malformed: true }),
      ...(message.invalidToolCalls.length > 0 && { invalidCalls: message.invalidToolCalls.length }),
    }),
  );
  for (const { message, call, result } of pairToolCalls(namespace).pairs) {
    const tool = tools.has(call.name) ? call.name : null;
    const [caller, answer] = [outlines[message.index], result && outlines[result.index]];
    if (!caller) continue;
    caller.calls ??= [];
    if (answer) answer.answers = { message: message.index, call: caller.calls.length, tool };
    caller.calls.push({ tool, result: result?.index ?? null });
  }
  return outlines;
}

function sizeOf({ type, raw, content, toolCalls, invalidToolCalls, refusal }: Message): number {
  const size = (value: unknown) => Buffer.byteLength(typeof value === "string" ? value : printStoredJson(value));
  if (type === null) return size(raw);
  const calls = [...toolCalls, ...invalidToolCalls];
  return calls.reduce((sum, { name, args }) => sum + size(name ?? "") + size(args), size(content || refusal || ""));
}
