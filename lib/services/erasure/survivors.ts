import { keysWithId } from "@/lib/catalog/known-sessions";
import { searchPassages } from "@/lib/catalog/search-text";
import { giveWay } from "@/lib/give-way";
import { Problem } from "@/lib/problem";
import { loadPinCopy, pinsOf } from "@/lib/services/history/pin-records";
import { replaysOf } from "@/lib/services/replays/erase-replays";
import { readPart } from "@/lib/services/replays/replay-parts";
import type { Runtime } from "@/lib/services/runtime";
import { uploadedDocuments } from "@/lib/services/uploads/load-upload-copy";
import { readSession } from "@/lib/session/format/read-session";
import type { Session } from "@/lib/session/model";
import { conversationOf, originsOf } from "@/lib/sources/files/copies";
import { keysForId } from "@/lib/sources/source-key";
import { phraseTest } from "./mentions";

export interface Wanted {
  keys: string[];
  ids: string[];
  /** A session that holds any of these is wanted, whatever else is true of it. */
  phrases: string[];
  /** All that the admin searched for, which is likely to include the customer's name. */
  terms: string[];
}

export const NOTHING_WANTED: Wanted = { keys: [], ids: [], phrases: [], terms: [] };

/** A session that is not listed, as one of its copies has kept it. */
export interface Survivor {
  key: string;
  id: string | null;
  conversation: string | null;
  /** Null when the copy holds pseudonyms. */
  session: Session | null;
}

/** A customer's sessions are usually deleted at the source first, so the catalog alone would miss these. */
export async function survivorsAmong(runtime: Runtime, { keys, ids, phrases }: Wanted): Promise<Survivor[]> {
  const [wantedKeys, wantedIds] = [new Set([...keys, ...ids.flatMap(keysForId)]), new Set(ids)];
  const holdsPhrase = phraseTest(phrases);
  const isMentionedIn = (session: Session) =>
    phrases.length > 0 && [...searchPassages(session)].some(({ text }) => holdsPhrase(text));
  const found = new Map<string, Survivor>();
  for await (const { origins, ...copy } of unlistedCopies(runtime)) {
    await giveWay();
    const { id, conversation, session } = copy;
    const isNamed =
      [...origins, conversation].some((name) => name && wantedKeys.has(name)) || (id !== null && wantedIds.has(id));
    if (!isNamed && !(session && isMentionedIn(session))) continue;
    // An export can spell the primary key differently, and then only the id tells which session was uploaded.
    const key = (origins.length > 1 ? runtime.catalog.departuresOf(origins)[0]?.key : null) ?? origins[0];
    if (key && !found.get(key)?.session) found.set(key, { ...copy, key });
  }
  return [...found.values()];
}

/** `origins` are the keys by which its session may be known, the likeliest first. */
type Copy = Omit<Survivor, "key"> & { origins: string[] };

async function* unlistedCopies(runtime: Runtime): AsyncGenerator<Copy> {
  const { catalog } = runtime;
  const isListed = async (origins: string[]) => (await catalog.locateMany(origins)).size > 0;
  for (const { key, sourceKey } of await pinsOf(runtime)) {
    const session = (await isListed([sourceKey])) ? null : sessionIn((await loadPinCopy(runtime, key))?.stored.value);
    if (session) yield wholeCopy([sourceKey], session);
  }
  for await (const document of uploadedDocuments(runtime)) {
    const session = sessionIn(document);
    if (!session || (await isListed(originsOf(session)))) continue;
    if (session.id === null || (await keysWithId(catalog, session.id)).length === 0) {
      yield wholeCopy(originsOf(session), session);
    }
  }
  // A clone has an id of its own, and so does not tell that of its source.
  for (const replay of await replaysOf(runtime)) {
    const origins = replay.sourceKey ? [replay.sourceKey] : (replay.origins ?? []);
    if (await isListed(origins)) continue;
    const isVerbatim = replay.content === "verbatim";
    const recording = isVerbatim ? await readPart(runtime, replay.id, "recording").catch(ifGone) : null;
    yield { origins, id: null, conversation: null, session: sessionIn(recording) };
  }
}

function ifGone(error: unknown): null {
  if (error instanceof Problem && error.code === "not-found") return null;
  throw error;
}

function wholeCopy(origins: string[], session: Session): Copy {
  return { origins, id: session.id, conversation: conversationOf(session.document), session };
}

function sessionIn(document: unknown): Session | null {
  const reading = readSession(document);
  return reading.ok ? reading.session : null;
}
