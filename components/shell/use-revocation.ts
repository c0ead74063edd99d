"use client";

import { type Query, type QueryClient, useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { useActor } from "@/components/data/use-actor";
import { useApi } from "@/components/data/use-api";

/** Takes content off this tab, and out of its Back history, once its reader may no longer have it. */
export function useRevocation(): void {
  const client = useQueryClient();
  const { name, role } = useActor();
  // The top bar polls this.
  const { data: status, refetch, errorUpdateCount } = useApi("GET /status");

  // A tab does not poll while it is hidden, or while the browser keeps it for Back.
  useEffect(() => {
    const check = () => document.visibilityState === "visible" && refetch();
    document.addEventListener("visibilitychange", check);
    return () => document.removeEventListener("visibilitychange", check);
  }, [refetch]);

  const isAnotherCaller = status !== undefined && (status.caller.role !== role || status.caller.name !== name);
  useEffect(() => {
    if (isAnotherCaller) window.location.reload();
  }, [isAnotherCaller]);

  // The first status is asked for before any of a page's content. If that failed, anything may have been erased since.
  const erasures = status?.erasures ?? (errorUpdateCount > 0 ? "unknown" : undefined);
  const seenErasures = useRef(erasures);
  useEffect(() => {
    if (seenErasures.current !== undefined && seenErasures.current !== erasures) readEverythingAgain(client);
    seenErasures.current = erasures;
  }, [client, erasures]);
}

/** Any answer could hold an erased session or a copy of it. What is still there stays on screen meanwhile. */
function readEverythingAgain(client: QueryClient): void {
  const forget = (query: Query) => query.setState({ data: undefined });
  for (const query of client.getQueryCache().getAll()) {
    if (query.queryKey[0] === "GET /status") continue;
    if (query.getObserversCount() === 0) client.getQueryCache().remove(query);
    else if (query.isActive()) query.fetch().catch(() => forget(query));
    else forget(query);
  }
}
