import { setTimeout as sleep } from "node:timers/promises";
import { withSearch } from "@/lib/links";
import type { IncidentList } from "@/lib/services/incidents/list-incidents";
import { read, type Scenario } from "../harness/bench";
import { caller, delaysFrom } from "../harness/delay-to-others";

const ALTERNATIVES = 200;
/** Long enough for the incidents to be assessed once. */
const QUIET_MS = 35_000;

const anyOf = (term: (at: number) => string) => Array.from({ length: ALTERNATIVES }, (_, at) => term(at)).join(" OR ");

/** The requests whose work grows with the number of sessions. */
export const heavyQueries: Scenario = async (bench) => {
  const flowscope = await bench.ready();
  const call = caller(flowscope);
  const get =
    (path: string, search = {}) =>
    () =>
      call(withSearch(path, search));
  const [incident] = (await read<IncidentList>(flowscope, "/incidents")).items;
  return delaysFrom(flowscope, {
    "The server's own work": () => sleep(QUIET_MS),
    "A list of ids": get("/facets", { q: anyOf((at) => `id:session-${at}`) }),
    "Many alternatives": get("/facets", { q: anyOf((at) => `(tokens:>${at}k errors:${at})`) }),
    "Many choices of facets": get("/facets", {
      q: "-status:running -flow:a -flow:b -step:c -model:d -finding:stalled",
    }),
    "Part of a key": get("/sessions", { q: "key:*abc*" }),
    "Common words": get("/sessions", { q: "the a to" }),
    "Worth reading": get("/sessions", { sort: "-trouble" }),
    "The overview": get("/overview", { range: "all" }),
    "What an incident's sessions share": get(`/incidents/${incident?.key}/contrasts`),
    "A page of changes": get("/changes", { compare: "20" }),
    "Explore by step": get("/explore", { of: "steps", by: "saved,step", measures: "dropOff,reply.p95,stepTime.p50" }),
    "Explore by flag": get("/explore", { by: "is,flow", measures: "tokens.p95" }),
    Metrics: get("/metrics"),
    "Previewing a verification of all failures": get("/verification-preview", { q: "status:aborted" }),
    "All failures as CSV": get("/sessions.csv", { q: "status:aborted" }),
    "A bulk export of all failures": () => call("/exports", { profile: "structure", q: "status:aborted" }),
  });
};
