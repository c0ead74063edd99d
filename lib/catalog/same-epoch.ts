import { Problem } from "@/lib/problem";

export function assertSameEpoch(now: string, before: string): void {
  if (now === before) return;
  throw new Problem("unavailable", "The catalog began to rebuild partway through. Try again once it has caught up.");
}
