import { Problem } from "@/lib/problem";
import { type JsonAnswer, jsonAnswer } from "./json-answer";

const DISK_FULL_CODES = new Set<unknown>(["ENOSPC", "EDQUOT", "SQLITE_FULL"]);

/** The failure as something to tell the person, or null when it is a fault of ours. */
export function problemOf(error: unknown): Problem | null {
  if (error instanceof Problem) return error;
  if (!DISK_FULL_CODES.has((error as { code?: unknown } | null)?.code)) return null;
  return new Problem(
    "unavailable",
    "The disk that holds Flowscope's data folder is full. Free some space and try again.",
  );
}

export function errorAnswer(error: unknown, requestId: string): JsonAnswer {
  const problem = problemOf(error);
  if (!problem) {
    const message = `Flowscope failed to answer. Its log has the details under request ${requestId}.`;
    return jsonAnswer({ error: { code: "internal", message } }, 500);
  }
  const { code, message, details, status } = problem;
  const headers: JsonAnswer["headers"] = {};
  if (code === "sign-in-required") headers["www-authenticate"] = "Bearer";
  if (typeof details.retryAfterSeconds === "number") headers["retry-after"] = String(details.retryAfterSeconds);
  return jsonAnswer({ error: { ...details, code, message } }, status, headers);
}
