import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { ChatOpenAI } from "@langchain/openai";
import type { SmallApp } from "./small-app";
import { type Answer, type AskModel, newDocument, SmallSession } from "./small-session";
import type { SmallStore } from "./small-store";

/** A model call as the app saw it. */
export interface Asked {
  step: string;
  answer: string;
}

const MODEL_MS = 1400;
const PERSON_MS = 9000;

function logging(ask: AskModel, log: Asked[]): AskModel {
  return async (step, messages, tools) => {
    const asked = { step, answer: "" };
    log.push(asked);
    const answer = await ask(step, messages, tools);
    const calls = answer.tool_calls?.map(({ name, args }) => name + JSON.stringify(args));
    asked.answer = calls?.join() ?? answer.content.trim();
    return answer;
  };
}

/** Holds the app's conversation in production, on a clock that runs as it would have. Yields after each turn's save. */
export async function* converse(app: SmallApp, store: SmallStore) {
  let clock = Date.now() - 120_000;
  const unused = structuredClone(app.answers);
  const calls: Asked[] = [];
  async function liveModel(step: string): Promise<Answer> {
    const answer = unused[step]?.shift();
    if (answer === undefined) throw new Error(`${app.name} has no answer left for ${step}`);
    clock += MODEL_MS;
    return typeof answer === "string" ? { content: answer } : answer;
  }
  const document = newDocument(app.name, app.steps, app.config ?? {}, clock);
  const world = { now: () => clock++, ask: logging(liveModel, calls), save: store.save };
  const session = new SmallSession(document, app.steps, world);
  session.hear(session.step, "Start");
  session.save();
  clock += 40;
  for (const says of app.says) {
    await app.turn(session, says);
    session.save();
    yield { id: document.id, revision: document.revision, says, calls: calls.splice(0) };
    clock += app.pauseMs ?? PERSON_MS;
  }
}

/** The same apps in a sandbox, behind PicoFlow's routes, asking the model at `model.url` through LangChain. */
export async function serveSmallApps(apps: SmallApp[], store: SmallStore) {
  const model = { url: "", key: "" };
  const calls: Asked[] = [];
  const ask: AskModel = async (_step, messages, tools) => {
    const chat = new ChatOpenAI({ model: "gpt-4o", apiKey: model.key, configuration: { baseURL: model.url } });
    const { text, tool_calls = [] } = await chat.invoke(
      messages.map(({ type, id: _id, ...fields }) => ({ role: type, ...fields })),
      { tools: tools.map((name) => ({ type: "function", function: { name, parameters: { type: "object" } } })) },
    );
    const made = tool_calls.map(({ id = "", name, args }) => ({ id, name, args }));
    return { content: text, ...(made.length > 0 && { tool_calls: made }) };
  };

  async function runTurn(id: string, message: string) {
    const document = store.read(id);
    const app = apps.find(({ name }) => name === document?.flow.name);
    if (!document || !app) return { success: false, message: "No such session" };
    let clock = 0;
    const now = () => {
      clock = Math.max(clock + 1, Date.now());
      return clock;
    };
    const session = new SmallSession(document, app.steps, { now, ask: logging(ask, calls), save: store.save });
    try {
      return { success: true, message: await app.turn(session, message) };
    } catch (error) {
      session.abort(String(error));
      return { success: false, message: String(error) };
    } finally {
      session.save();
    }
  }

  const server = createServer(async (request, response) => {
    const id = String(request.headers.chat_session_id);
    if (request.url === "/ai/flows") return response.end(JSON.stringify(apps.map(({ name }) => name)));
    if (request.url === "/ai/end") {
      store.delete(id);
      return response.end(JSON.stringify({ success: true }));
    }
    const result = await runTurn(id, ((await json(request)) as { message?: string }).message ?? "");
    const completed = store.read(id)?.runStatus !== "running";
    response.writeHead(result.success ? 200 : 400).end(JSON.stringify({ ...result, completed, session: id }));
  });
  // After a stall of the shared event loop, it would close an idle connection just as a replay reuses it.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    model,
    /** The model calls since this was last asked. */
    takeCalls: () => calls.splice(0),
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
}
