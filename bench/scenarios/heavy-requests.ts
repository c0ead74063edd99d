import type { Document } from "mongodb";
import { generateSessions } from "@/demo/generate-sessions";
import { withSearch } from "@/lib/links";
import type { ApiAnswer } from "@/testing/api-caller";
import { hugeDocument } from "@/testing/hand-made-session";
import { scratchSource } from "@/testing/scratch";
import { type Flowscope, startFlowscope } from "@/testing/start-flowscope";
import { startMongod } from "@/testing/start-mongod";
import { type Scenario, succeeded } from "../harness/bench";
import { caller, delaysFrom, type Requests } from "../harness/delay-to-others";
import { longSession } from "../harness/long-session";
import type { Result } from "../harness/result";
import { folderWithEntries } from "./audit";

const SIZES = { sessions: 3000, uploaded: 500, messages: 5000, auditEntries: 100_000 };

async function aboutOneSession(flowscope: Flowscope, id: string, otherId: string): Promise<Requests> {
  const call = caller(flowscope);
  const [key, other] = [await flowscope.keyOf(id), await flowscope.keyOf(otherId)];
  const session = `/sessions/${key}`;
  const rewind = { turn: SIZES.messages / 4 };
  const tool = { name: "read_session", arguments: { key, profile: "readable" } };
  let replay: ApiAnswer["body"];
  return {
    open: () => call(session),
    "find text": () => call(`${session}/find?text=the`),
    "raw text": () => call(`${session}/raw`),
    compare: () => call(withSearch("/compare", { left: key, right: other })),
    pin: () => call(`${session}/pins`, {}),
    "structure export": () => call(`${session}/export`, { profile: "structure" }),
    "readable preview": () => call(`${session}/export-preview`, { profile: "readable", marks: ["parcel"] }),
    "readable report": () => call(`${session}/export`, { profile: "readable", format: "markdown" }),
    "read over MCP": () => call("/mcp", { jsonrpc: "2.0", id: 1, method: "tools/call", params: tool }),
    "replay points": () => call(`${session}/replay-points`),
    "replay plan": () => call(`${session}/replay-plan`, { rewind }),
    clone: async () => {
      replay = await succeeded(flowscope.admin.post(`${session}/replays`, { reason: "Benchmark", rewind }));
    },
    "open the replay": () => call(`/replays/${replay.id}`),
    erase: () => call(`${session}/erasure`, {}),
  };
}

function aboutEverything(flowscope: Flowscope): Requests {
  const call = caller(flowscope);
  const uploaded = generateSessions({ count: SIZES.uploaded, seed: 2 });
  const file = new Blob(Array.from(uploaded, (document) => `${JSON.stringify(document)}\n`));
  const user = { email: "heavy@example.test", role: "viewer", password: "long enough to pass" };
  return {
    "The first page": async () => (await fetch(`${flowscope.url}/signin`)).text(),
    "A new password": () => call("/users", user),
    "An upload": () => call("/uploads", file),
    "The list as CSV": () => call("/sessions.csv"),
    "A bulk export": () => call("/exports", { profile: "structure" }),
    "Verifying the audit log": () => call("/audit/verify", {}),
    "Downloading the audit log": () => call("/audit.jsonl"),
    "Previewing a verification": () => call("/verification-preview?q=status:aborted"),
    "The OpenAPI document": () => call("/openapi.json"),
  };
}

async function delaysOn(label: string, source: string): Promise<Result[]> {
  const flowscope = await startFlowscope({ source, dataDir: await folderWithEntries(SIZES.auditEntries) });
  try {
    const groups = {
      "": aboutEverything(flowscope),
      "5,000 messages, ": await aboutOneSession(flowscope, "long-1", "long-2"),
      "A 5 MB message, ": await aboutOneSession(flowscope, "huge-1", "huge-2"),
    };
    const results: Result[] = [];
    for (const [subject, requests] of Object.entries(groups)) {
      results.push(...(await delaysFrom(flowscope, requests, `${label}: ${subject}`)));
    }
    return results;
  } catch (error) {
    console.error(flowscope.process.stderr);
    throw error;
  } finally {
    await flowscope.stop();
  }
}

/** It has sessions of its own, as JSON and as BSON, since the two are decoded and printed differently. */
export const heavyRequests: Scenario = async () => {
  const documents = [
    ...generateSessions({ count: SIZES.sessions }),
    ...[1, 2].map((seed) => longSession(`long-${seed}`, SIZES.messages, seed).document),
    ...[1, 2].map((number) => hugeDocument({ id: `huge-${number}` })),
  ];
  const fromFiles = await delaysOn("Files", scratchSource(documents));
  const mongod = await startMongod();
  try {
    await mongod.client
      .db("picoflow")
      .collection("sessions")
      .insertMany(documents as Document[], { ignoreUndefined: true });
    return [...fromFiles, ...(await delaysOn("MongoDB", mongod.url("picoflow")))];
  } finally {
    await mongod.stop("SIGTERM");
  }
};
