import { dialogueOf } from "./dialogue";
import type { SequenceEntry, Session } from "./model";

export interface Visit extends SequenceEntry {
  /** The level was worked out from version 1's habit of naming the parent again after a child. */
  inferred?: true;
}

/** A parent may run a child once a turn, and a few times besides. Going back and forth more often is a loop. */
const CHILD_RUNS_BEYOND_TURNS = 4;

/** The sequence with version 1's nesting restored: `Name, InContext, Name` is one visit to Name with a child. */
export function visitsOf(session: Session): Visit[] {
  const { sequence } = session;
  const returns = sequence.some((entry, at) => entry.stepName === sequence[at - 2]?.stepName);
  if (session.envelope !== "flows" || !returns || sequence.some((entry) => entry.levelStored)) return sequence;

  const canBeChild = childTest(session);
  const kept: SequenceEntry[] = [];
  const open: SequenceEntry[] = [];
  const parents = new Map<SequenceEntry, SequenceEntry>();
  for (const entry of sequence) {
    const [parent, child] = [open.at(-2), open.at(-1)];
    if (child && parent?.stepName === entry.stepName && child.stepName !== entry.stepName && canBeChild(child)) {
      parents.set(child, parent);
      open.pop();
    } else {
      kept.push(entry);
      open.push(entry);
    }
  }
  const levels = new Map<SequenceEntry, number>();
  return kept.map((entry) => {
    const parent = parents.get(entry);
    if (!parent) return entry;
    const level = (levels.get(parent) ?? 1) + 1;
    levels.set(entry, level);
    return { ...entry, level, inferred: true };
  });
}

/** A child runs inside its parent's turn, so it never holds the cursor and never hears from the user. */
function childTest(session: Session): (entry: SequenceEntry) => boolean {
  const { injected } = dialogueOf(session);
  const inputs = session.namespaces.flatMap(({ messages }) =>
    messages.filter((message) => message.type === "human" && !injected.has(message)),
  );
  const topLevel = new Set(inputs.map(({ idStep }) => idStep)).add(session.currentStep);
  const runs = new Map<string, number>();
  for (const { stepName } of session.sequence) runs.set(stepName, (runs.get(stepName) ?? 0) + 1);
  const mostRuns = inputs.length + CHILD_RUNS_BEYOND_TURNS;
  return ({ stepName }) => !topLevel.has(stepName) && (runs.get(stepName) ?? 0) <= mostRuns;
}

/** The steps that the cursor moved through, in order. */
export function topLevelPath(session: Session): Visit[] {
  return visitsOf(session).filter(({ level }) => level === 1);
}

/** Every step that ran. The earliest documents have no sequence, so there state and message ids stand in for it. */
export function visitedSteps(session: Session): string[] {
  const visited = new Set(session.sequence.map(({ stepName }) => stepName));
  if (visited.size === 0) {
    const authors = new Set(session.namespaces.flatMap(({ messages }) => messages.map(({ idStep }) => idStep)));
    for (const { name, savedOn } of session.steps) if (savedOn !== null || authors.has(name)) visited.add(name);
  }
  if (session.currentStep !== null) visited.add(session.currentStep);
  return [...visited];
}
