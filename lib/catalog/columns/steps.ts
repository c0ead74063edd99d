/** Work that yields wherever it can be paused. */
export type Steps<Result> = Generator<void, Result, void>;

/** Works until the end, or until the first pause after `ms`. */
export function advance<Result>(steps: Steps<Result>, ms: number): IteratorResult<void, Result> {
  const pauseAt = performance.now() + ms;
  for (;;) {
    const reached = steps.next();
    if (reached.done || performance.now() > pauseAt) return reached;
  }
}

export function withoutPause<Result>(steps: Steps<Result>): Result {
  return advance(steps, Number.POSITIVE_INFINITY).value as Result;
}
