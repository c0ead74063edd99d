import { flatMap } from "@/lib/flat-map";
import { groupBy } from "@/lib/group-by";
import { calledTools } from "@/lib/session/called-tools";
import { clipText } from "@/lib/session/clip-text";
import { failureText } from "@/lib/session/failed-call";
import { type MessagePlace, messagePlace } from "@/lib/session/merged-messages";
import type { Message, Session, ToolCall } from "@/lib/session/model";
import { runtimeWarningOf } from "@/lib/session/runtime-warnings";
import { callSignature, pairToolCalls } from "@/lib/session/tool-pairs";
import { type Finding, type FindingKind, finding } from "./kinds";

const LONGEST_QUOTE = 500;
/** It adds nothing to a sentence that reports a failure. A label that does, such as "TypeError:", stays. */
const BARE_ERROR_LABEL = /^(?:\s*(?:\[error\]:?|error\s*(?::|[.!]?$)))+/i;

export interface AnsweredCall {
  call: ToolCall;
  result: Message;
  /** Of the result. */
  place: MessagePlace;
  failed: boolean;
}

/** The calls of each tool that failed at least once, oldest first. A tool that the app does not have is another finding. */
export function failingTools(session: Session): Map<string, AnsweredCall[]> {
  const failing = new Set<string>();
  for (const namespace of session.namespaces) {
    for (const { call, failed } of pairToolCalls(namespace).pairs) if (failed) failing.add(call.name);
  }
  if (failing.size === 0) return new Map();
  for (const diagnostic of session.diagnostics) {
    const warning = runtimeWarningOf(diagnostic);
    if (warning && "tool" in warning) failing.delete(warning.tool);
  }
  const own = flatMap(session.namespaces, (namespace, position) =>
    flatMap(pairToolCalls(namespace).pairs, ({ call, result, failed }): AnsweredCall[] =>
      result && failing.has(call.name) ? [{ call, result, place: messagePlace(position, result), failed }] : [],
    ),
  );
  // Inside a namespace the stored order is the truth, and without times there is no other.
  if (session.namespaces.length > 1 && own.every(({ result }) => result.time !== null)) {
    own.sort((a, b) => (a.result.time ?? 0) - (b.result.time ?? 0));
  }
  return groupBy(own, ({ call }) => call.name);
}

/** Across turns and steps, unlike a loop. */
export function failureFindings(session: Session): Finding[] {
  const failing = failingTools(session);
  if (failing.size === 0) return [];
  const realTools = new Set(calledTools(session));
  return [...failing].flatMap(([name, calls]) => {
    const report = (kind: FindingKind, failures: AnsweredCall[], facts: string): Finding[] => {
      const latest = failures.at(-1);
      if (!latest) return [];
      const tool = realTools.has(name) ? name : null;
      const evidence = failures.map(({ place }) => place).reverse();
      const said = clipText(failureText(latest.result), LONGEST_QUOTE).replace(BARE_ERROR_LABEL, "").trim();
      const content = said ? `${name} ${facts}: ${said}` : `${name} ${facts}.`;
      return [finding(kind, evidence, { tool, facts: `${tool ?? "A tool"} ${facts}.`, content })];
    };
    const failures = calls.filter(({ failed }) => failed);
    const sinceSuccess = calls.slice(calls.findLastIndex(({ failed }) => !failed) + 1);
    // In an open session, one rejection is only waiting to be corrected.
    const unrecovered = session.runStatus === "running" && sinceSuccess.length < 2 ? [] : sinceSuccess;
    const ending = sinceSuccess.length === calls.length ? "never succeeded" : "did not succeed again";
    return [
      ...report("unrecovered-tool-error", unrecovered, ending),
      ...report("repeated-tool-error", mostRepeated(failures), "failed again with the same arguments"),
      ...report("tool-error", failures, "returned an error"),
    ];
  });
}

function mostRepeated(failures: AnsweredCall[]): AnsweredCall[] {
  if (failures.length < 2) return [];
  const identical = [...groupBy(failures, ({ call }) => callSignature(call)).values()];
  const most = identical.reduce((longest, group) => (group.length > longest.length ? group : longest));
  return most.length > 1 ? most : [];
}
