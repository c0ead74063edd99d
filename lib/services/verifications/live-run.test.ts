import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { readRecording } from "@/lib/services/replays/replay-parts";
import { requireReplay } from "@/lib/services/replays/replay-records";
import { demoSessions } from "@/testing/demo-sessions";
import { listenOnLoopback } from "@/testing/listen-on-loopback";
import { startDemoSandbox } from "@/testing/start-demo-sandbox";

vi.setConfig({ testTimeout: 90_000 });

const TOKENS_PER_CALL = 100;
const inventedCall = { id: "call_1", type: "function", function: { name: "apply_goodwill_credit", arguments: "{}" } };
let demo;
let provider;
let call = inventedCall;
let requests = 0;
/** Whether the sandbox app's provider invents a tool, each time that it answers the customer. */
let invents = () => true;

const server = createServer(async (request, response) => {
  const { messages } = await json(request);
  const isInvented = messages.at(-1).role === "user" && invents();
  const message = isInvented ? { content: "", tool_calls: [call] } : { content: `New words ${++requests}` };
  const usage = { prompt_tokens: TOKENS_PER_CALL, completion_tokens: 0, total_tokens: TOKENS_PER_CALL };
  response.setHeader("content-type", "application/json").end(JSON.stringify({ choices: [{ message }], usage }));
});

beforeAll(async () => {
  provider = await listenOnLoopback(server);
  demo = await startDemoSandbox({ documents: demoSessions("hallucinated-tool", 2, "BillingFlow") });
});
afterAll(async () => {
  await demo.stop();
  await provider.close();
});

async function recordedRun() {
  demo.app.connect(demo.recordedModel);
  return demo.ended(await demo.begin({ q: "finding:hallucinated-tool" }));
}

function liveRun(id, live) {
  demo.app.connect({ url: provider.url, key: "own" });
  return demo.runAgain(id, { live: { tokenBudget: 100_000, ...live } });
}

test("a session with a negative token count is uncounted in the estimate", async () => {
  const [session] = demoSessions("hallucinated-tool", 1, "BillingFlow");
  const own = await startDemoSandbox({
    documents: [{ ...session, tokens: { ...session.tokens, totalTokens: -5000 } }],
  });
  onTestFinished(own.stop);
  own.app.connect(own.recordedModel);
  const { liveEstimate } = await own.ended(await own.begin({ q: "finding:hallucinated-tool" }));
  expect(liveEstimate).toMatchObject({ tokens: null, uncounted: 1 });
});

test("a prompt fix is proven only by live runs, and only if every try is good", async () => {
  const { id, counts, liveEstimate } = await recordedRun();
  expect([counts.failing, requests]).toEqual([2, 0]);
  expect(liveEstimate.tokens).toBeGreaterThan(0);

  invents = () => false;
  expect((await liveRun(id)).counts).toMatchObject({ passing: 2, fixed: 0 });

  let asked = 0;
  invents = () => asked++ === 1;
  const flaky = await liveRun(id, { repeats: 3 });
  expect(flaky.sessions.map(({ cells }) => cells.at(-1))).toMatchObject([
    { result: "failing", tries: 1 },
    { result: "passing", tries: 3 },
  ]);
  expect(flaky.tokensSpent).toBe(7 * TOKENS_PER_CALL);

  const fixed = await liveRun(id, { repeats: 2 });
  expect(fixed.summary).toMatch(/^1 of 2 fixed, 1 passing;/);
  const { turns } = (await demo.api.operator.get(`/replays/${fixed.sessions[0].cells[3].replay.id}`)).body;
  const { aspects } = turns.at(-1);
  expect(aspects.map(({ aspect }) => aspect)).toEqual(["outcome", "response", "cursor", "tools", "findings"]);
  expect(aspects[1]).toMatchObject({
    expected: expect.any(String),
    actual: `New words ${requests - 2}`,
    result: "unknown",
  });
});

test("a fix that only hides the error is caught in a live run too", async () => {
  const own = await startDemoSandbox({ documents: [...demoSessions("refund-bug", 1), ...demoSessions("healthy", 16)] });
  onTestFinished(own.stop);
  const { id, sessions } = await own.ended(await own.begin({ q: "status:aborted", controls: 0 }));
  const { runtime } = own.api;
  const recording = await readRecording(runtime, await requireReplay(runtime, sessions[0].cells[0].replay.id));
  const [{ name, arguments: args }] = recording.turnAt(0).script.answers.at(-1).toolCalls;
  call = { ...inventedCall, function: { name, arguments: args } };
  onTestFinished(() => {
    call = inventedCall;
  });
  invents = () => true;
  own.app.connect({ url: provider.url, key: "own" });
  const differenceLive = async () =>
    (await own.runAgain(id, { live: { tokenBudget: 100_000 } })).sessions[0].cells.at(-1).difference;

  expect(await differenceLive()).toBe("still fails with the original error");
  own.app.setFixed(true, "swallows-error");
  expect(await differenceLive()).toBe("hides the error and skips the work");
});

test("it sends no further turn once its budget is spent", async () => {
  const { id } = await recordedRun();
  invents = () => false;
  const before = requests;
  expect(await liveRun(id, { repeats: 3, tokenBudget: 150 })).toMatchObject({
    state: "stopped",
    problem: "The budget of 150 tokens is spent.",
    isClean: false,
  });
  expect(requests - before).toBe(2);
});

test("an app that still calls the recorded model gets no verdict", async () => {
  const { id } = await recordedRun();
  const { counts, sessions, tokensSpent } = await demo.runAgain(id, { live: { tokenBudget: 1000 } });
  expect([counts.unsettled, tokensSpent]).toEqual([2, 0]);
  expect(sessions[0].cells[1].detail).toContain("still calls the recorded model");
});
