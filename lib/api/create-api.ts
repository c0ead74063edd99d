import { randomUUID } from "node:crypto";
import type { RequestListener } from "node:http";
import { getRequestListener, type HttpBindings } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { type Context, Hono } from "hono";
import { RateLimiterMemory, type RateLimiterRes } from "rate-limiter-flexible";
import { type Actor, authorize } from "@/lib/access/permissions";
import { Problem } from "@/lib/problem";
import { authenticate } from "@/lib/services/access/authenticate";
import { talliesOf } from "@/lib/services/alerts/tallies";
import { auditingFailure, recordAudit } from "@/lib/services/audit/record-audit";
import type { Runtime } from "@/lib/services/runtime";
import { figuresGap } from "@/lib/services/source/figures-gap";
import { isSourceKey } from "@/lib/session/is-source-key";
import { takeTurns } from "@/lib/take-turns";
import { errorAnswer, problemOf } from "./error-answer";
import { type JsonAnswer, jsonAnswer, sendJson } from "./json-answer";
import { limitBody, readBody, readQuery } from "./read-input";
import { API_PREFIX, type Route } from "./route";
import { ROUTES } from "./route-table";

type OnNode = { Bindings: HttpBindings };
type Answer = Response | JsonAnswer;

/** Answers everything below `/api/v1`: authenticate, limit, authorize, validate, then the route's own handler. */
export function createApi(runtime: Runtime): RequestListener {
  const limiter = new RateLimiterMemory({ points: runtime.config.requestsPerMinute, duration: 60 });
  const inTurn = takeTurns();

  async function admit(request: Request): Promise<Actor> {
    const actor = await authenticate(runtime, request.headers);
    if (!actor)
      throw new Problem("sign-in-required", "Sign in, or send a valid API token as `Authorization: Bearer TOKEN`.");
    await limiter.consume(`${actor.kind}:${actor.id}`).catch(({ msBeforeNext }: RateLimiterRes) => {
      const retryAfterSeconds = Math.ceil(msBeforeNext / 1000);
      const message = `Over the limit of ${limiter.points} requests a minute. Try again in ${retryAfterSeconds} s.`;
      throw new Problem("too-many-requests", message, { retryAfterSeconds });
    });
    return actor;
  }

  async function auditRefusal(actor: Actor, route: Route, key = ""): Promise<void> {
    const name = `${route.method} ${route.path}`;
    const isSession = isSourceKey(key) && (await runtime.catalog.locate(key)) !== null;
    await recordAudit(actor, runtime, {
      action: "access.refused",
      target: isSession ? key : name,
      details: { route: name },
    });
  }

  /** A change is audited as done only once, however often it is sent, and is marked in the log if it fails. */
  function handle(route: Route, call: Parameters<Route["handle"]>[0]): unknown {
    const { actor, params } = call;
    if (!actor || route.method === "GET") return route.handle(call);
    const change = () => auditingFailure(actor, runtime, async () => route.handle(call));
    return route.method === "POST" && !route.takesTurns
      ? change()
      : inTurn(JSON.stringify([route.path, params]), change);
  }

  async function answer(route: Route, incoming: Request, params: Record<string, string>): Promise<Answer> {
    const actor = route.access === "public" ? null : await admit(incoming);
    try {
      if (actor && route.access !== "public") authorize(actor, route.access);
      const request = limitBody(incoming, route);
      const [query, body] = [readQuery(request, route), await readBody(request, route)];
      const gap = route.countsSessions ? await figuresGap(runtime, route.countsSessions, query) : null;
      const result = await handle(route, { actor, runtime, params, query, body, request, signal: incoming.signal });
      if (result instanceof Response) return result;
      const headers = gap === null ? undefined : { "flowscope-incomplete": gap };
      return jsonAnswer(result ?? {}, route.status ?? 200, headers);
    } catch (error) {
      if (actor && problemOf(error)?.code === "forbidden") await auditRefusal(actor, route, params.key);
      throw error;
    }
  }

  /** Logs the route's pattern and never the address, which can hold search text. */
  async function respond(route: string, { req, env }: Context<OnNode>, work: () => Promise<Answer>): Promise<Response> {
    const request = req.raw;
    const requestId = request.headers.get("x-request-id") ?? randomUUID();
    const started = performance.now();
    const response = await work().catch((error: unknown) => {
      if (!(error instanceof Problem) && !request.signal.aborted)
        runtime.log.error({ requestId, route, err: error }, "failed");
      return errorAnswer(error, requestId);
    });
    const entry = {
      requestId,
      method: request.method,
      route,
      status: response.status,
      ms: Math.round(performance.now() - started),
    };
    talliesOf(runtime).request(route, entry.ms / 1000);
    // Open screens poll, so reads that succeed would drown everything else.
    runtime.log[request.method === "GET" && response.status < 300 ? "debug" : "info"](entry, "request");
    if (response instanceof Response) return response;
    sendJson(env.outgoing, response);
    return RESPONSE_ALREADY_SENT;
  }

  const app = new Hono<OnNode>();
  // A fixed path, such as /sessions/export, must be tried before /sessions/{key}.
  for (const route of ROUTES.toSorted((a, b) => a.path.split("{").length - b.path.split("{").length)) {
    app.on(route.method, API_PREFIX + route.path.replace(/\{(\w+)\}/g, ":$1"), (context) =>
      respond(route.path, context, () => answer(route, context.req.raw, context.req.param())),
    );
  }
  app.notFound((context) =>
    respond("unknown", context, async () => {
      await admit(context.req.raw);
      throw new Problem("not-found", `There is no such route. ${API_PREFIX}/openapi.json lists them.`);
    }),
  );
  // Next needs the standard Request and Response to stay as they are.
  return getRequestListener(app.fetch, { overrideGlobalObjects: false, autoCleanupIncoming: false });
}
