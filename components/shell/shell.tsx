"use client";

import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { ActorContext } from "@/components/data/use-actor";
import { RememberedZone } from "@/components/data/use-time-zone";
import type { Actor } from "@/lib/access/permissions";
import { keepScroll } from "./kept-scroll";
import { TopBar } from "./top-bar";

/** Reading content is audited, and nothing may move under the reader, so nothing is read again unasked. */
const QUERY_DEFAULTS = {
  queries: {
    retry: false,
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
    networkMode: "always",
    gcTime: 60_000,
  },
  mutations: { networkMode: "always" },
} as const;

interface ShellProps {
  actor: Actor;
  demo: boolean;
  deploymentName: string | undefined;
  rememberedZone: string | null;
  children: ReactNode;
}

export function Shell({ actor, demo, deploymentName, rememberedZone, children }: ShellProps) {
  const [queryClient] = useState(() => new QueryClient({ defaultOptions: QUERY_DEFAULTS }));
  return (
    <ActorContext value={actor}>
      <RememberedZone value={rememberedZone}>
        <QueryClientProvider client={queryClient}>
          <div className="flex h-dvh flex-col">
            <TopBar demo={demo} deploymentName={deploymentName} />
            <main
              ref={keepScroll}
              id="main"
              tabIndex={-1}
              className="relative min-h-0 flex-1 overflow-auto outline-none"
            >
              {children}
            </main>
          </div>
        </QueryClientProvider>
      </RememberedZone>
    </ActorContext>
  );
}
