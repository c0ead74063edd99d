import { clearAbsencesOf, flipsOf, MOST_FLIPS, positionsBy } from "./absences";

/** One value gives way to another. Its numbers are positions among the sessions. */
export interface Switch {
  at: number;
  from: string;
  to: string;
  isRollback: boolean;
  until: number | null;
  rollout: { endedAt: number | null } | null;
}

const LOOK_AROUND = 50;
/** Sessions that began together can be stamped in either order, so a few old ones after a switch are no rollout. */
const STRAGGLERS = 3;

/**
 * Finds where something with one value a session, such as a model, was switched. Values that run side by side switch
 * once, when the new one comes, and again only if the new one is withdrawn. Null is a session that does not say.
 */
export function switchesOf(values: readonly (string | null)[], chance: number): Switch[] {
  const known = values.filter((value) => value !== null);
  if (known.every((value) => value === known[0])) return [];
  const knownAt = [...values.keys()].filter((position) => values[position] !== null);
  const total = known.length;
  const histories = [...positionsBy(known, (value) => [value])]
    .map(([value, positions]) => ({ value, positions, absences: clearAbsencesOf(positions, total, chance) }))
    .filter(({ absences }) => flipsOf(absences) <= 2 * MOST_FLIPS);
  const commonest = (from: number, to: number, but: string) => {
    const others = known.slice(Math.max(0, from), to).filter((value) => value !== but);
    const counts = [...positionsBy(others, (value) => [value])];
    return counts.sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
  };
  const leaving = histories.flatMap(({ value, absences }) =>
    absences.filter(({ left }) => left).map((absence) => ({ value, ...absence })),
  );

  const found: Omit<Switch, "until" | "rollout">[] = [];
  for (const { value: to, absences } of histories) {
    for (const { from: since, to: at, came, left } of absences) {
      if (!came) continue;
      // After a short-lived version, the one before it is still the commonest, so only the last few sessions count.
      const justLeft = leaving.find(({ value, from }) => value !== to && from === at)?.value;
      const from = justLeft ?? commonest(Math.max(since, at - LOOK_AROUND), at, to);
      if (from !== undefined) found.push({ at, from, to, isRollback: left });
    }
  }
  for (const { value, from: at } of leaving) {
    const arrival = found.findLast((one) => one.to === value && one.at < at);
    const wasReplaced = found.some((one) => one.from === value && one.at > (arrival?.at ?? -1) && one.at <= at);
    const to = commonest(at, at + LOOK_AROUND, value);
    // A trial on some of the sessions was withdrawn. The old value never left, so it does not come back either.
    if (arrival && !wasReplaced && to === arrival.from) found.push({ at, from: value, to, isRollback: true });
  }

  const switches = withoutSwinging(found.sort((a, b) => a.at - b.at));
  const positionOf = (index: number | undefined) => knownAt[index ?? total] ?? null;
  return switches.map((one) => {
    const until = switches.find(({ at, from }) => at > one.at && from === one.to)?.at;
    const end = until ?? total;
    const old = histories.find(({ value }) => value === one.from)?.positions.filter((at) => at > one.at && at < end);
    const gone = leaving.find(({ value, from }) => value === one.from && from >= one.at && from <= end)?.from;
    const ranBeside = (old?.length ?? 0) > STRAGGLERS;
    return {
      ...one,
      at: positionOf(one.at) as number,
      until: positionOf(until),
      rollout: ranBeside ? { endedAt: positionOf(gone ?? until) } : null,
    };
  });
}

/** Two values that keep trading places, as by night and by day, follow a rule of the app's and not a release. */
function withoutSwinging<One extends Pick<Switch, "from" | "to">>(switches: One[]): One[] {
  const swings = positionsBy(switches, ({ from, to }) => [pairOf(from, to)]);
  return switches.filter(({ from, to }) => (swings.get(pairOf(from, to))?.length ?? 0) <= MOST_FLIPS);
}

const pairOf = (...values: string[]) => JSON.stringify(values.sort());
