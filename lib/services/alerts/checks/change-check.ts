import { LRUCache } from "lru-cache";
import type { Concern, Ending, Findings } from "@/lib/alerts/concern";
import { formatMeasured } from "@/lib/alerts/rule";
import { timeInWords } from "@/lib/alerts/words";
import type { Change } from "@/lib/changes/change";
import { changeTitle } from "@/lib/changes/describe-change";
import { DAY_MS } from "@/lib/durations";
import { formatCount } from "@/lib/format";
import { links } from "@/lib/links";
import { compareChange, type Effect } from "@/lib/services/changes/compare-change";
import { readChanges, requireChange } from "@/lib/services/changes/read-changes";
import { AS_VIEWER, type Check, type CheckContext } from "./check";

/** A quiet flow takes days to show harm beyond chance. Later, other causes are as likely. */
const WATCHED_FOR_MS = 3 * DAY_MS;
const MOST_CHANGES = 10;

interface Harm {
  worse: Effect[];
  /** The sessions that show it. */
  q: string;
}

/** A subject is the id of a change. */
export function changeCheck(): Check {
  const harms = new LRUCache<string, Harm>({ max: 10 * MOST_CHANGES });
  return (context) => checkChanges(context, harms);
}

async function checkChanges(context: CheckContext, harms: LRUCache<string, Harm>): Promise<Findings> {
  const { runtime, now, watchingSince, open } = context;
  const changes = await readChanges(AS_VIEWER, runtime);
  const isWatched = ({ at, until }: Change) => until === null && at >= watchingSince && now - at < WATCHED_FOR_MS;
  const concerns: Concern[] = [];
  for (const change of changes.filter(isWatched).slice(0, MOST_CHANGES)) {
    // A comparison takes some twenty queries, and one that has been told is not taken back.
    const harm = (open.includes(change.id) && harms.get(change.id)) || (await harmOf(context, change));
    if (harm.worse.length === 0) continue;
    harms.set(change.id, harm);
    concerns.push(concernOf(context, change, harm));
  }
  const endings = open.flatMap((subject): Ending[] => {
    const change = changes.find(({ id }) => id === subject);
    if (change && isWatched(change)) return [];
    const isUndone = change !== undefined && change.until !== null;
    const title = `${isUndone ? "Undone or replaced" : "The alert has lapsed"}: ${change ? changeTitle(change) : "a change"}`;
    const type = isUndone ? "change.undone" : "change.lapsed";
    return [{ subject, type, title, details: [], path: links.change(subject), holdMs: 0, isQuiet: !isUndone }];
  });
  return { concerns, endings };
}

async function harmOf({ runtime }: CheckContext, { id }: Change): Promise<Harm> {
  const { after, effects } = await compareChange(AS_VIEWER, runtime, await requireChange(runtime, id));
  const worse = effects.filter(({ verdict }) => verdict === "worse");
  return { worse, q: worse.find(({ unit }) => unit === "share")?.after.q ?? after.q };
}

function concernOf(context: CheckContext, change: Change, { worse, q }: Harm): Concern {
  const figure = ({ unit }: Effect, { value, count, of }: Effect["after"]) =>
    `${formatMeasured(unit, value)} (${count === null ? "" : `${formatCount(count)} of `}${formatCount(of)} sessions)`;
  return {
    subject: change.id,
    isNews: true,
    evidence: { q, since: change.at },
    describe: async () => ({
      type: "change.worse",
      title: `${changeTitle(change)} at ${timeInWords(change.at, context)}, and things got worse`,
      details: worse.map(
        (effect) => `${effect.label}: from ${figure(effect, effect.before)} to ${figure(effect, effect.after)}.`,
      ),
      path: links.change(change.id),
    }),
  };
}
