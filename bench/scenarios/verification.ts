import { equal } from "node:assert";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { strFromU8, unzipSync } from "fflate";
import { openSessionStore } from "@/demo/app/session-store";
import type { SessionDocument } from "@/demo/engine/session-document";
import { parseRegressionCase, type RegressionCase } from "@/lib/replay/regression-case";
import type { TurnScript } from "@/lib/replay/turn-script";
import { listenOnLoopback } from "@/testing/listen-on-loopback";
import { scratchFolder } from "@/testing/scratch";
import type { Flowscope } from "@/testing/start-flowscope";
import { type Scenario, succeeded } from "../harness/bench";
import { timed } from "../harness/measure";
import { CONTROLS, FAILING, startApp, startWithDemoApp } from "../harness/with-demo-app";

const POLL_MS = 250;

/** The same turns of the same clones, sent straight to the app. Its model answers at once, from memory. */
async function timeAppAlone(cases: RegressionCase[]): Promise<number[]> {
  let left: Pick<TurnScript, "answers" | "toolResults"> = { answers: [], toolResults: [] };
  const server = createServer(async (request, response) => {
    await once(request.resume(), "end");
    const { content, toolCalls = [] } = request.url?.endsWith("tool-results")
      ? { content: left.toolResults.shift()?.content }
      : { ...left.answers.shift() };
    const tool_calls = toolCalls.map(({ id, ...call }) => ({ id, type: "function", function: call }));
    const body = { content, choices: [{ message: { content, tool_calls } }] };
    response.setHeader("content-type", "application/json").end(JSON.stringify(body));
  });
  const model = await listenOnLoopback(server);
  const path = join(scratchFolder(), "alone.sqlite");
  const store = await openSessionStore({ kind: "sqlite", path });
  const app = await startApp(path, model.url);

  async function sendAll(round: number) {
    const clones = cases.map(
      ({ start }) => ({ ...start, id: `${round}-${start.id}`, saveOn: new Date().toISOString() }) as SessionDocument,
    );
    for (const clone of clones) await store.insert(clone);
    return timed(async () => {
      for (const [position, { id, flow }] of clones.entries()) {
        for (const { message, script, failure } of cases[position]?.turns ?? []) {
          left = structuredClone(script);
          const request = {
            method: "POST",
            headers: { CHAT_SESSION_ID: id },
            body: JSON.stringify({ flowName: flow.name, message }),
          };
          const { success, session } = await (await fetch(`${app.url}/ai/run`, request)).json();
          equal(`${session} ${success} ${left.answers.length}`, `${id} ${failure === null} 0`);
        }
      }
    });
  }
  try {
    return [(await sendAll(0)).ms, (await sendAll(1)).ms];
  } finally {
    await Promise.all([app.stop(), store.close(), model.close()]);
  }
}

async function timeRun({ operator }: Pick<Flowscope, "operator">, path: string, body?: object) {
  return timed(async () => {
    const { id } = await succeeded<{ id: string }>(operator.post(path, body));
    let latest = (await operator.get(`/verifications/${id}`)).body;
    while (latest.state === "running") {
      await sleep(POLL_MS);
      latest = (await operator.get(`/verifications/${id}`)).body;
    }
    equal(`${latest.counts.failing} ${latest.counts.same}`, `${FAILING} ${CONTROLS}`);
    return id;
  });
}

async function downloadCases(
  { url, tokens }: Pick<Flowscope, "url" | "tokens">,
  id: string,
): Promise<RegressionCase[]> {
  const request = { method: "POST", headers: { authorization: `Bearer ${tokens.operator}` } };
  const zip = await (await fetch(`${url}/api/v1/verifications/${id}/cases`, request)).arrayBuffer();
  const files = Object.entries(unzipSync(new Uint8Array(zip))).filter(([name]) => name.endsWith(".json"));
  return files.map(([name, bytes]) => parseRegressionCase(JSON.parse(strFromU8(bytes)), name));
}

/** It has sessions of its own, so the corpus's size makes no difference. */
export const verification: Scenario = async () => {
  const flowscope = await startWithDemoApp();
  try {
    const first = await timeRun(flowscope, "/verifications", {
      q: "status:aborted",
      reason: "Speed",
      controls: CONTROLS,
    });
    const later = await timeRun(flowscope, `/verifications/${first.answer}/runs`);
    const cases = await downloadCases(flowscope, first.answer);
    const turns = cases.flatMap(({ turns }) => turns).length;
    const alone = await timeAppAlone(cases);
    return Object.entries({ "first run, with cloning": first, "later run": later }).map(([which, { ms }], round) => ({
      name: `Verification of ${cases.length} sessions (${turns} turns), ${which}`,
      samples: [ms],
      baseline: { name: "the app alone", samples: alone.slice(round, round + 1) },
      target: { atMostTimes: 2 },
    }));
  } finally {
    await flowscope.stop();
  }
};
