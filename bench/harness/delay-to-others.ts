import { setTimeout as sleep } from "node:timers/promises";
import type { Flowscope } from "@/testing/start-flowscope";
import { succeeded } from "./bench";
import { timed } from "./measure";
import type { Result } from "./result";

export type Requests = Record<string, () => Promise<unknown>>;

const ASK_EVERY_MS = 5;

/** Each request is sent once, so the code that it loads on first use counts too. */
export async function delaysFrom(flowscope: Flowscope, requests: Requests, subject = ""): Promise<Result[]> {
  const results: Result[] = [];
  for (const [name, send] of Object.entries(requests)) {
    const samples = [await worstDelayDuring(flowscope, send())];
    results.push({ name: `Delay to others: ${subject}${name}`, samples, target: { under: 100 } });
  }
  return results;
}

/** The longest that one of a stream of light requests took while `work` ran. */
async function worstDelayDuring({ nobody }: Flowscope, work: Promise<unknown>): Promise<number> {
  const finished = work.then(() => true);
  let worst = 0;
  for (let done = false; !done; done = await Promise.race([finished, sleep(ASK_EVERY_MS, false)])) {
    worst = Math.max(worst, (await timed(() => succeeded(nobody.get("/health")))).ms);
  }
  return worst;
}

/** The answer is read and dropped, since parsing megabytes here would look like a delay of the server's. */
export function caller({ url, tokens }: Flowscope) {
  const headers = {
    authorization: `Bearer ${tokens.admin}`,
    "content-type": "application/json",
    accept: "application/json, text/event-stream",
  };
  return async (path: string, body?: object) => {
    const sent = body && { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
    const response = await fetch(`${url}/api/v1${path}`, { headers, ...sent });
    if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
    await response.body?.pipeTo(new WritableStream());
  };
}
