"use client";

import { keepPreviousData, type QueryKey, useQuery } from "@tanstack/react-query";
import {
  type AnswerOf,
  type ApiError,
  type InputAnd,
  preloadRequest,
  type RouteName,
  requestOf,
  sendRequest,
} from "./api-client";
import { useKnownZone } from "./use-time-zone";

interface ReadOptions {
  /** Keep showing the last answer while that for a new input loads. */
  keepPrevious?: boolean;
  refreshMs?: number;
  /** For what must not change under its reader: only `refetch` reads it again. It is kept this long once unused. */
  holdMs?: number;
}

/** The reads that grow with the fleet. Never one that is audited each time, since a browser may send it again. */
const PRELOADED = new Set<RouteName>([
  "GET /overview",
  "GET /sessions",
  "GET /facets",
  "GET /incidents",
  "GET /incidents/{key}",
  "GET /incidents/{key}/contrasts",
  "GET /explore",
  "GET /flow-map",
  "GET /changes/{id}",
  // It counts erasures, and one that came after a preloaded list and before the first status would go unnoticed.
  "GET /status",
]);

/** The reads whose last answer counted only part of the source. */
export const incompleteReads = new WeakSet<QueryKey>();

/** Reads a route, such as `useApi("GET /incidents/{key}", { key, tz })`. With a null input, it waits. */
export function useApi<Name extends RouteName>(name: Name, ...[input, options]: InputAnd<Name, ReadOptions, null>) {
  const { keepPrevious, refreshMs, holdMs } = options ?? {};
  const request = input === null ? null : requestOf(name, input);
  // Asking sooner could ask twice: in UTC, and again in the browser's zone.
  const enabled = useKnownZone() !== null && request !== null;
  if (enabled && typeof window === "undefined" && PRELOADED.has(name)) preloadRequest(request);
  return useQuery<AnswerOf<Name>, ApiError>({
    queryKey: [name, request],
    queryFn: async ({ queryKey, signal }) => {
      if (!request) return null;
      const response = await sendRequest(request, signal);
      if (response.headers.has("flowscope-incomplete")) incompleteReads.add(queryKey);
      else incompleteReads.delete(queryKey);
      return response.json();
    },
    enabled,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    refetchInterval: refreshMs,
    ...(holdMs !== undefined && { staleTime: "static", gcTime: holdMs }),
  });
}

export const HELD = { holdMs: 60_000 };
