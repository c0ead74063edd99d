import { deepStrictEqual } from "node:assert";
import type { Result, Target } from "./result";

export async function timed<Answer>(work: () => Promise<Answer>): Promise<{ ms: number; answer: Answer }> {
  const started = performance.now();
  const answer = await work();
  return { ms: performance.now() - started, answer };
}

/** Round 0 warms up and is not counted. */
export async function sample(rounds: number, work: (round: number) => Promise<unknown>): Promise<number[]> {
  const samples = [];
  for (let round = 0; round <= rounds; round++) samples.push((await timed(() => work(round))).ms);
  return samples.slice(1);
}

interface Contest<Question, Ours, Theirs> {
  name: string;
  baseline: string;
  target: Target;
  /** Differs from round to round, so that no cached answer is timed. */
  question(round: number): Question;
  flowscope(question: Question): Promise<Ours>;
  /** May take from Flowscope's answer what a person would have chosen by hand, such as the width of a bar. */
  mongodb(question: Question, ours: Ours): Promise<Theirs>;
  /** The part of each answer that must be equal. */
  common(ours: Ours, theirs: Theirs, question: Question): [ours: unknown, theirs: unknown];
}

/**
 * Puts the same questions to both in turn, and throws when their answers differ. Taking turns also matters for the time:
 * requests that follow each other at once find the processor's caches warm, which a person's never do.
 */
export async function besideMongo<Question, Ours, Theirs>(
  rounds: number,
  contest: Contest<Question, Ours, Theirs>,
): Promise<Result> {
  const { name, target } = contest;
  const [samples, baseline]: [number[], number[]] = [[], []];
  for (let round = 0; round <= rounds; round++) {
    const question = contest.question(round);
    const ours = await timed(() => contest.flowscope(question));
    const theirs = await timed(() => contest.mongodb(question, ours.answer));
    deepStrictEqual(...contest.common(ours.answer, theirs.answer, question));
    if (round === 0) continue;
    samples.push(ours.ms);
    baseline.push(theirs.ms);
  }
  return { name, samples, baseline: { name: contest.baseline, samples: baseline }, target, isQuery: true };
}

/** Ten times the input may take ten times as long, and no more. */
export async function tenfold(name: string, usual: number, measure: (size: number) => Promise<number[]>) {
  const baseline = { name: `on ${usual.toLocaleString("en-US")}`, samples: await measure(usual) };
  const larger = usual * 10;
  const title = name.replace("#", larger.toLocaleString("en-US"));
  return { name: title, samples: await measure(larger), baseline, target: { atMostTimes: 10 } } satisfies Result;
}

/** Adds up counts by name, leaving out zeros, for comparing. */
export function tally<Row>(rows: Row[], nameOf: (row: Row) => unknown, countOf: (row: Row) => number) {
  const counts: Record<string, number> = {};
  for (const row of rows.filter(countOf))
    counts[String(nameOf(row))] = (counts[String(nameOf(row))] ?? 0) + countOf(row);
  return counts;
}
