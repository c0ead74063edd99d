"use client";

import { type Query, type QueryClient, useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { ApiError } from "@/components/data/api-client";
import { incompleteReads, useApi } from "@/components/data/use-api";
import { Notice } from "@/components/ui/notice";
import { formatCount, formatPlural } from "@/lib/format";

/** A smaller backlog is gone in a moment, and a notice that comes and goes would move the screen under its reader. */
const NOTICEABLE_BACKLOG = 500;

/** Says above every screen that its figures count only part of the source. */
export function IndexingNotice() {
  const client = useQueryClient();
  const status = useApi("GET /status");
  const { caughtUp, completeSince, rereading, indexed = 0, skipped = 0, total } = status.data ?? {};
  const isPartial = caughtUp === false && (rereading || (total ?? 0) - indexed - skipped >= NOTICEABLE_BACKLOG);

  const hasRecent = Boolean(completeSince);

  // A partial figure must not outlast the words that call it so, and what was refused for want of a whole catalog can
  // be read once it is whole.
  const wasPartial = useRef(false);
  useEffect(() => {
    wasPartial.current ||= isPartial;
    if (!caughtUp && !hasRecent) return;
    readAgain(client, ({ state: { error }, queryKey: [name] }) => {
      const wasRefused = error instanceof ApiError && error.body.indexing === true;
      return wasRefused || (wasPartial.current && !String(name).includes("/sessions/"));
    });
    if (caughtUp) wasPartial.current = false;
  }, [client, caughtUp, hasRecent, isPartial]);

  // An answer can be older than the first status, or arrive after the one that ends the notice.
  const wholeAt = caughtUp ? status.dataUpdatedAt : null;
  useEffect(() => {
    if (wholeAt !== null) readAgain(client, ({ state, queryKey }) => incompleteReads.has(queryKey) && !state.error);
  }, [client, wholeAt]);

  if (!isPartial) return null;
  const share = `${formatCount(indexed)} of about ${formatPlural(total ?? 0, "session")}`;
  const isRecentWhole = hasRecent && !rereading;
  return (
    <Notice tone={isRecentWhole ? "accent" : "warning"} className="shrink-0 rounded-none! border-b py-1.5!">
      {isRecentWhole && <strong className="font-medium">The last 24 hours are complete. </strong>}
      {rereading
        ? "Flowscope is reading the source again, because its fields have changed. Some sessions still lack a new field"
        : isRecentWhole
          ? `Flowscope is now indexing older sessions, and has ${share}. Longer periods and comparisons with earlier sessions count only those`
          : `Flowscope has indexed ${share} so far. Lists and figures count only those`}
      , and bulk exports are not available until it is done.
    </Notice>
  );
}

/** Not `refetchQueries`, which passes over the reads that are held. */
function readAgain(client: QueryClient, predicate: (query: Query) => boolean): void {
  for (const query of client.getQueryCache().findAll({ type: "active", predicate })) query.fetch().catch(() => {});
}
