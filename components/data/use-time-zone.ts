"use client";

import { createContext, use, useSyncExternalStore } from "react";

const STORAGE_KEY = "flowscope-utc";
const listeners = new Set<() => void>();
let zone: string | undefined;

/** The zone of this browser's last visit, from its cookie. */
export const RememberedZone = createContext<string | null>(null);

export function localTimeZone(): string {
  return Intl.DateTimeFormat().resolvedOptions().timeZone;
}

function currentZone(): string {
  zone ??= localStorage.getItem(STORAGE_KEY) === "true" ? "UTC" : localTimeZone();
  return zone;
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function chooseUtc(utc: boolean): void {
  localStorage.setItem(STORAGE_KEY, String(utc));
  zone = undefined;
  for (const listener of listeners) listener();
}

/** On a first visit it is null until the browser has taken over the page, since the server cannot know it. */
export function useKnownZone(): string | null {
  const remembered = use(RememberedZone);
  return useSyncExternalStore(subscribe, currentZone, () => remembered);
}

/** The IANA zone that every time on screen is in: the browser's, or UTC. */
export function useTimeZone(): string {
  return useKnownZone() ?? "UTC";
}
