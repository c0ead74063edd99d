import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { z } from "zod";
import { FIX_FLAWS, type FixFlaw } from "../engine/flow-definition";
import { messageOf } from "../engine/session-writer";
import { DEMO_FLOWS } from "../flows/demo-flows";
import { ModelClient, type RecordedModelAccess } from "./model-client";
import { runFlow } from "./run-flow";
import { openSessionStore, type SessionStore, type StoreAddress } from "./session-store";

export interface DemoApp {
  url: string;
  /** Comes after the start, since Flowscope in turn needs this app's address before it can start. */
  connect(recordedModel: RecordedModelAccess): void;
  /** Turns the fix for the planted refund bug on or off. A `flaw` makes it a wrong fix. */
  setFixed(on: boolean, flaw?: FixFlaw): void;
  close(): Promise<void>;
}

interface DemoAppOptions {
  store: StoreAddress;
  port?: number;
  /** Tests give one that calls the model through LangChain, as PicoFlow does. */
  client?: typeof ModelClient;
}

const SESSION_HEADER = "CHAT_SESSION_ID";
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/;
const fixBody = z.object({ on: z.boolean(), flaw: z.enum(FIX_FLAWS).optional() });
const runBody = z.object({
  flowName: z.string(),
  message: z.string().default(""),
  config: z.record(z.string(), z.unknown()).nullish(),
});

/**
 * An app with PicoFlow's documented routes, on loopback. It shares no code with Flowscope, so that a replay cannot pass
 * merely because both make the same mistake.
 */
export async function startDemoApp({
  store: address,
  port = 0,
  client = ModelClient,
}: DemoAppOptions): Promise<DemoApp> {
  let opened: Promise<SessionStore> | undefined;
  let model: ModelClient | null = null;
  let fixed: z.infer<typeof fixBody> = { on: false };
  // Not at the start: Flowscope has yet to check that this store is not its source.
  const store = () => {
    opened ??= openSessionStore(address);
    return opened;
  };

  const app = new Hono();
  // It has no sign-in, so a page of another site must not reach it through a visitor's browser.
  app.use(async ({ req, body }, next) => {
    const isFromBrowser = req.header("origin") !== undefined || req.header("sec-fetch-site") !== undefined;
    return isFromBrowser || !LOOPBACK_HOST.test(req.header("host") ?? "") ? body(null, 403) : next();
  });
  app.get("/ai/flows", (context) => context.json(DEMO_FLOWS.map(({ name }) => name)));
  app.post("/ai/run", async (context) => {
    if (!model) throw new Error("The demo app has not been given a model");
    const request = { ...runBody.parse(await context.req.json()), sessionId: context.req.header(SESSION_HEADER) };
    const fix = fixed.on ? (fixed.flaw ?? "right") : "none";
    const answer = await runFlow({ store: await store(), model, fix }, request);
    const headers = { [SESSION_HEADER]: answer.session };
    return context.json({ ...answer, contentType: "text/plain" }, answer.success ? 200 : 400, headers);
  });
  app.on(["POST", "DELETE"], "/ai/end", async (context) => {
    const id = context.req.header(SESSION_HEADER);
    if (id) await (await store()).delete(id);
    return context.json({ success: true, session: id });
  });
  app.get("/fix", (context) => context.json(fixed));
  app.put("/fix", async (context) => {
    fixed = fixBody.parse(await context.req.json());
    return context.json(fixed);
  });
  app.onError((error, context) => {
    const session = context.req.header(SESSION_HEADER);
    return context.json({ success: false, completed: true, message: messageOf(error), session }, 400);
  });

  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  // The demo runs it on Flowscope's event loop. After a stall, it would close an idle connection just as a replay reuses it.
  server.keepAliveTimeout = 0;
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    connect(recordedModel) {
      model = new client(recordedModel);
    },
    setFixed(on, flaw) {
      fixed = { on, flaw };
    },
    async close() {
      await new Promise((resolve) => server.close(resolve).closeAllConnections());
      await (await opened?.catch(() => null))?.close();
    },
  };
}
