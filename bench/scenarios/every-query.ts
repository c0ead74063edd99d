import { DAY_MS } from "@/lib/durations";
import type { IncidentList } from "@/lib/services/incidents/list-incidents";
import type { SessionList } from "@/lib/services/sessions/list-sessions";
import { connectMcp } from "@/testing/mcp-client";
import { scratchSource } from "@/testing/scratch";
import { type Flowscope, startFlowscope } from "@/testing/start-flowscope";
import { FLAGS, INDEXING_LIMIT_MS, read, type Scenario } from "../harness/bench";
import { sample } from "../harness/measure";
import { triageScreen } from "../harness/questions";
import type { Result } from "../harness/result";
import { variedSessions } from "../harness/varied-sessions";

const MOST_VARIED = 50_000;
const INSTANT = { under: 300 };

/** Asks about nearly all sessions, so it fits any source. No answer is checked here: the other scenarios do that. */
async function timeQueries(flowscope: Flowscope, label: string, rounds: number): Promise<Result[]> {
  const { client, call } = await connectMcp(flowscope.url, flowscope.tokens.operator);
  const get =
    (path: string, search = {}) =>
    (q: string) =>
      read(flowscope, path, { q, ...search });
  const tool =
    (name: string, input = {}) =>
    async (q: string) => {
      const { isError, text } = await call(name, { q, ...input });
      if (isError) throw new Error(text);
    };
  const [incident] = (await read<IncidentList>(flowscope, "/incidents")).items;
  const [session] = (await read<SessionList>(flowscope, "/sessions")).items;
  const queries: Record<string, (q: string) => Promise<unknown>> = {
    "triage screen": (q) => triageScreen(flowscope, q),
    "all facets": get("/facets", { also: "finding,tool,visited,label" }),
    "worth reading": get("/sessions", { sort: "-trouble" }),
    "search for a word that all sessions have": (q) => triageScreen(flowscope, `${q} the`),
    "search by key": () => triageScreen(flowscope, `key:${session?.key.slice(0, 8)}`),
    "completing a tool's name": get("/query/values", { field: "tool", text: "e" }),
    overview: get("/overview", { range: "all" }),
    "overview of a day": get("/overview", { range: "24h" }),
    incidents: get("/incidents"),
    ...(incident && {
      "one incident": get(`/incidents/${incident.key}`),
      "what it shares": get(`/incidents/${incident.key}/contrasts`),
      "changes before it": get(`/incidents/${incident.key}/changes`),
    }),
    "flow map": get("/flow-map"),
    changes: get("/changes"),
    "a page of changes, compared": get("/changes", { compare: "20" }),
    "Explore by tool": get("/explore", { of: "tools", by: "tool", measures: "failedCalls,calls,sessions" }),
    "Explore by step": get("/explore", { of: "steps", by: "flow,step", measures: "dropOff,reply.p95,stepTime.p50" }),
    "Explore by time and flow": get("/explore", { by: "saved,flow", measures: "sessions,cost" }),
    "Explore by prompt version": get("/explore", { by: "prompt", measures: "abortRate" }),
    metrics: () => read(flowscope, "/metrics"),
    "MCP query_sessions": tool("query_sessions"),
    "MCP list_incidents": tool("list_incidents"),
    "MCP explore": tool("explore", { by: "flow", measures: "sessions,abortRate" }),
  };
  const results: Result[] = [];
  for (const [name, ask] of Object.entries(queries)) {
    const samples = await sample(rounds, (round) => ask(`saved:>${new Date(round * DAY_MS).toISOString()}`));
    results.push({ name: `${label}: ${name}`, samples, target: INSTANT, isQuery: true });
  }
  await client.close();
  return results;
}

async function onSource(source: string, label: string, rounds: number): Promise<Result[]> {
  const flowscope = await startFlowscope({ source, flags: FLAGS, waitForIndex: false });
  await flowscope.caughtUp(INDEXING_LIMIT_MS);
  return timeQueries(flowscope, label, rounds).finally(flowscope.stop);
}

export const everyQuery: Scenario = async (bench) => timeQueries(await bench.ready(), "Corpus", bench.options.rounds);

export const variedFleet: Scenario = ({ options: { sessions, rounds } }) =>
  onSource(scratchSource(variedSessions(Math.min(sessions, MOST_VARIED))), "Varied fleet", rounds);

export const ownSource: Scenario = async ({ options: { source, rounds } }) =>
  source ? onSource(source, "Own source", rounds) : [];
