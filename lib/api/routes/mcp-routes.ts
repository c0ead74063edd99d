import { setImmediate as nextTurn } from "node:timers/promises";
import { z } from "zod";
import { defineRoute } from "@/lib/api/route";
import { Problem } from "@/lib/problem";

export const mcpRoutes = [
  defineRoute({
    method: "POST",
    path: "/mcp",
    summary: "The Model Context Protocol over streamable HTTP, for coding agents",
    access: "structure:read",
    // One message, since a batch would count as a single request towards the limit.
    body: z.looseObject({}).describe("One JSON-RPC message"),
    answerTypes: ["application/json", "text/event-stream"],
    async handle({ actor, runtime, signal, request, body }) {
      if (actor.kind !== "token")
        throw new Problem("sign-in-required", "Send an API token as `Authorization: Bearer TOKEN`.");
      // Loaded on first use, so that the SDK does not slow every start.
      const { answerMcp } = await import("@/lib/api/answer-mcp");
      // Requests that waited for the loading go before the call.
      await nextTurn();
      return answerMcp({ actor, runtime, signal }, request, body);
    },
  }),
  defineRoute({
    method: "GET",
    path: "/mcp",
    summary: "Answers 405, which tells an MCP client that there is no stream of server messages",
    access: "structure:read",
    answerTypes: ["text/plain"],
    handle: () => new Response("Use POST.", { status: 405, headers: { allow: "POST" } }),
  }),
];
