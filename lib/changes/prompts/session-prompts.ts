import type { Instant, Session } from "@/lib/session/model";
import { maskData, quotableValues } from "./mask-data";
import { digestsOf, readSentence, type Sentence, splitSentences } from "./sentences";

/** What the catalog keeps of a step's system prompt. It depends on this session alone. */
export interface DigestedPrompt {
  step: string;
  /** How long after the session began the prompt was written, since an old session is given the new prompt too. */
  afterMs: number;
  digests: string;
}

/** Bounds the work for one prompt. An edit past this many characters goes unseen. */
const LONGEST_PROMPT = 100_000;
const TEXTS_KEPT = 3000;
/** A prompt can quote a customer, who may be erased. */
const TEXTS_KEPT_MS = 30_000;

const digestSentence = remembering((sentence) => digestsOf(readSentence(sentence)).join(""));
const digestLine = remembering((line) => splitSentences(line).map(digestSentence).join(""));

export function digestPrompts(session: Session): DigestedPrompt[] {
  const prompts = promptsOf(session);
  const values = prompts.size > 0 ? quotableValues(session) : [];
  return Array.from(prompts, ([step, { text, time }]) => {
    const digests = linesOf(text, values).map(digestLine).join("");
    return { step, afterMs: sinceStart(session, time), digests };
  });
}

/** The sentences behind the digests of a step's prompt, line by line. */
export function readPrompt(session: Session, step: string): Sentence[][] {
  return linesOf(promptsOf(session).get(step)?.text ?? "", quotableValues(session)).map((line) =>
    splitSentences(line).map(readSentence),
  );
}

function linesOf(prompt: string, values: readonly string[]): string[] {
  return maskData(prompt.slice(0, LONGEST_PROMPT), values).split("\n");
}

/** Nearly every line is the same in the next session, and so is most of a line that is not. Each is read only once. */
function remembering(digest: (text: string) => string): (text: string) => string {
  const known = new Map<string, string>();
  let willForget = false;
  const forget = () => {
    known.clear();
    willForget = false;
  };
  return (text) => {
    let digests = known.get(text);
    if (digests !== undefined) return digests;
    digests = digest(text);
    if (known.size >= TEXTS_KEPT) known.clear();
    known.set(text, digests);
    if (!willForget) setTimeout(forget, TEXTS_KEPT_MS).unref();
    willForget = true;
    return digests;
  };
}

/** Steps that share a namespace overwrite each other's prompt, so its id says whose it is. */
function promptsOf({ namespaces, steps, sequence }: Session) {
  const isStep = (name: string | null) =>
    steps.some((step) => step.name === name) || sequence.some(({ stepName }) => stepName === name);
  const prompts = new Map<string, { text: string; time: Instant | null }>();
  for (const { name, messages } of namespaces) {
    const [first] = messages;
    const step = first?.type === "system" && first.text !== "" && [first.idStep, name].find(isStep);
    if (step) prompts.set(step, first);
  }
  return prompts;
}

/** A time outside the session's life is no honest clock. */
function sinceStart({ createdOn, saveOn }: Session, time: Instant | null): number {
  if (time === null || createdOn === null || time > (saveOn ?? time)) return 0;
  return Math.max(0, time - createdOn);
}
