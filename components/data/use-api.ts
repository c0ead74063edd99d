"use client";

import { keepPreviousData, type QueryKey, useQuery } from "@tanstack/react-query";
import {
  type AnswerOf,
  type ApiError,
  apiUrl,
  type InputAnd,
  type RouteName,
  requestOf,
  sendRequest,
} from "./api-client";
import { useEarlyRead } from "./early-reads";
import { useKnownZone } from "./use-time-zone";

interface ReadOptions {
  /** Keep showing the last answer while that for a new input loads. */
  keepPrevious?: boolean;
  refreshMs?: number;
  /** For what must not change under its reader: only `refetch` reads it again. It is kept this long once unused. */
  holdMs?: number;
}

/** The reads whose last answer counted only part of the source. */
export const incompleteReads = new WeakSet<QueryKey>();

/** Reads a route, such as `useApi("GET /incidents/{key}", { key, tz })`. With a null input, it waits. */
export function useApi<Name extends RouteName>(name: Name, ...[input, options]: InputAnd<Name, ReadOptions, null>) {
  const { keepPrevious, refreshMs, holdMs } = options ?? {};
  const request = input === null ? null : requestOf(name, input);
  // Asking sooner could ask twice: in UTC, and again in the browser's zone.
  const enabled = useKnownZone() !== null && request !== null;
  useEarlyRead(enabled && request.method === "GET" ? apiUrl(request.path) : null);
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
