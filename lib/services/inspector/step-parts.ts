import { dialogueOf } from "@/lib/session/dialogue";
import type { JsonContainer, JsonNode } from "@/lib/session/json-node";
import { attributeSteps } from "@/lib/session/step-attribution";
import type { Path } from "@/lib/session/stored-value";
import { toJsonNode } from "@/lib/session/to-json-node";
import type { Snapshot } from "./snapshots";
import { nodeAt, partLink } from "./stored-nodes";

const PARTS_PER_ANSWER = 100;
const BUDGET_OF_A_PART = 4000;

/** The stored values that belong to a step, each under its path in the document, from part `from` on. */
export function stepParts(snapshot: Snapshot, step: string, from: number): JsonContainer {
  const { session } = snapshot;
  const stepOf = attributeSteps(session, dialogueOf(session).merged);
  const paths: Path[] = [
    ...session.steps.filter(({ name }) => name === step).map(({ path }) => path),
    ...session.namespaces.flatMap(({ name, path, messages, messagesPath }) => {
      const own = messages.filter((message) => stepOf.ofMessage(message) === step);
      return name === step && own.length === messages.length
        ? [path]
        : own.map(({ index }) => [...messagesPath, index]);
    }),
    ...session.diagnostics
      .filter((entry) => stepOf.ofDiagnostic(entry) === step)
      .map(({ array, index }) => [array, index]),
    ...session.sequence
      .filter(({ stepName }) => stepName === step)
      .map(({ index }) => [...session.flowPath, "sequence", index]),
  ];
  const next = from + PARTS_PER_ANSWER;
  const entries = paths
    .slice(from, next)
    .map((path): [string, JsonNode] => [
      path.join("."),
      nodeAt(snapshot, path, { budget: BUDGET_OF_A_PART }) ?? toJsonNode(null),
    ]);
  const more = next < paths.length && { more: partLink(snapshot, "value", { step, from: String(next) }) };
  return { kind: "object", entries, size: paths.length, ...more };
}
