import { type SanitizerOptions, sanitizeTogether } from "@/lib/sanitize/sanitize";
import { personalValuesIn } from "@/lib/services/erasure/personal-values";
import { renderExport, renderPreview } from "@/lib/services/exports/render-export";
import { comparePair } from "@/lib/services/history/compare-pair";
import { findInDocument } from "@/lib/services/inspector/find-in-document";
import { judgeSession } from "@/lib/services/inspector/judge-session";
import { cloneContent } from "@/lib/services/replays/clone-content";
import { describePlan, describePoints } from "@/lib/services/replays/describe-plan";
import { describeRest } from "@/lib/services/replays/describe-rest";
import { planClone } from "@/lib/services/replays/plan-clone";
import type { WithRevisions } from "@/lib/services/replays/replay-source";
import { judgeControl, judgeFailing } from "@/lib/services/verifications/judge-member";
import type { StoredDocument } from "@/lib/session/stored-value";

export interface SessionJob<Input = never> {
  /** Pure. Its input and its answer must survive `structuredClone`. */
  run(documents: never, input: Input): unknown;
  /** Pseudonymizing takes seconds and loads word lists, however small the session is. */
  pseudonymizes?(input: Input): boolean;
  /** How many earlier revisions of its first document it reads too. */
  revisionsIn?(input: Input): number;
  /** The answer holds parts of documents, so it travels as Extended JSON, which keeps their BSON types. */
  answersWithValues?: true;
}

const always = () => true;
const ifReadable = ({ profile }: Pick<SanitizerOptions, "profile">) => profile === "readable";
const revisionsIn = ({ revisions }: WithRevisions) => revisions.length;
const valuesOf = (documents: readonly StoredDocument[]) => documents.map(({ value }) => value);

/** The work whose cost grows with the size of a session. */
export const SESSION_JOBS = {
  text: { run: ([stored]: readonly [StoredDocument], _input: null) => stored.text() },
  findings: { run: judgeSession },
  find: { run: findInDocument },
  comparison: { run: comparePair },
  replayPoints: { run: describePoints, revisionsIn },
  replayPlan: { run: describePlan, revisionsIn },
  replayRest: { run: describeRest },
  failingMember: { run: judgeFailing, revisionsIn },
  controlMember: { run: judgeControl, revisionsIn },
  clone: { run: planClone, pseudonymizes: always },
  personalValues: { run: personalValuesIn, pseudonymizes: always },
  export: { run: renderExport, pseudonymizes: ifReadable },
  exportPreview: { run: renderPreview, pseudonymizes: ifReadable },
  sanitize: {
    run: (documents: readonly StoredDocument[], options: SanitizerOptions) =>
      sanitizeTogether(valuesOf(documents), options),
    pseudonymizes: ifReadable,
    answersWithValues: true,
  },
  caseContent: {
    run: (documents: readonly StoredDocument[], options: Omit<SanitizerOptions, "profile">) =>
      cloneContent("pseudonymized", valuesOf(documents), options),
    pseudonymizes: always,
    answersWithValues: true,
  },
} satisfies Record<string, SessionJob>;

export type JobName = keyof typeof SESSION_JOBS;
