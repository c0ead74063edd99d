"use client";

import { useServerInsertedHTML } from "next/navigation";
import { createContext, type ReactNode, use, useEffect, useState } from "react";

const holder = globalThis as {
  flowscopeEarlyReads?: Map<string, { answer: Promise<Response>; stopper: AbortController }>;
};

/** The addresses are in an attribute, so that nothing from a query becomes part of the script. */
const START_READS = `
  for (const url of JSON.parse(document.currentScript.dataset.urls)) {
    const started = (globalThis.flowscopeEarlyReads ??= new Map());
    if (started.has(url)) continue;
    const stopper = new AbortController();
    const answer = fetch(url, { signal: stopper.signal });
    answer.catch(() => {});
    started.set(url, { answer, stopper });
  }`;

const WantedUrls = createContext<Set<string> | null>(null);

/**
 * Starts a page's first reads from its head, so that the server answers them while the browser loads the scripts.
 * A preload link would not do: a browser may send that request twice, and reading content is audited.
 */
export function EarlyReads({ nonce, children }: { nonce: string | undefined; children: ReactNode }) {
  const [wanted] = useState(() => (typeof window === "undefined" ? new Set<string>() : null));
  useServerInsertedHTML(() => {
    if (!wanted?.size) return null;
    const urls = JSON.stringify([...wanted]);
    wanted.clear();
    return (
      <script nonce={nonce} data-urls={urls}>
        {START_READS}
      </script>
    );
  });
  // The screen has taken its answers by now. One that is left would be out of date for any later reader.
  useEffect(() => holder.flowscopeEarlyReads?.clear(), []);
  return <WantedUrls value={wanted}>{children}</WantedUrls>;
}

/** While the server renders a page, this adds the address to the reads that its head starts. */
export function useEarlyRead(url: string | null): void {
  if (url !== null) use(WantedUrls)?.add(url);
}

/** Each answer can be taken once. */
export function takeEarlyRead(url: string, signal?: AbortSignal): Promise<Response> | undefined {
  const started = holder.flowscopeEarlyReads?.get(url);
  holder.flowscopeEarlyReads?.delete(url);
  if (started) signal?.addEventListener("abort", () => started.stopper.abort());
  return started?.answer;
}
