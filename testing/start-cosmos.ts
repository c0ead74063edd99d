import { createServer, type IncomingHttpHeaders, type RequestListener } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { buffer } from "node:stream/consumers";
import { type Container, CosmosClient } from "@azure/cosmos";
import { createHttpServer } from "@vercel/cosmosdb-server";
import { printStoredJson } from "@/lib/session/stored-json";
import { listenOnLoopback } from "./listen-on-loopback";

/** The local server takes any key. */
export const COSMOS_KEY = Buffer.from("a key that only tests use").toString("base64");

export interface CosmosRequest {
  at: number;
  headers: IncomingHttpHeaders;
  /** Null for anything but a query. The SDK also asks for each query's plan, which is not billed. */
  query: string | null;
  isWrite: boolean;
  /** How many documents or values came back. Null until the answer has. */
  rows: number | null;
}

type CannedAnswer = { status: number; headers?: Record<string, string>; body?: unknown };

/**
 * A local Cosmos DB server behind a proxy, both on loopback. Flowscope gets the proxy, which notes each request and
 * can fail. The test itself plays the app, which writes past the proxy. With `pem`, the proxy speaks TLS.
 */
export async function startCosmos({ pem }: { pem?: string } = {}) {
  const { url: direct, close: closeServer } = await listenOnLoopback(createHttpServer({ keepAlive: true }));
  const connectionPolicy = { enableEndpointDiscovery: false };
  const client = new CosmosClient({ endpoint: direct, key: COSMOS_KEY, connectionPolicy });
  const requests: CosmosRequest[] = [];
  let intercept: (request: CosmosRequest) => CannedAnswer | undefined = () => undefined;

  const relay: RequestListener = async (request, response) => {
    const { method, headers } = request;
    const body = await buffer(request).catch(() => null);
    if (!body) return;
    const isPlan = "x-ms-cosmos-is-query-plan-request" in headers;
    const isQuery = !isPlan && "x-ms-documentdb-isquery" in headers;
    const query = isQuery ? JSON.parse(body.toString()).query : null;
    const isWrite = method !== "GET" && !isQuery && !isPlan;
    const noted: CosmosRequest = { at: Date.now(), headers, query, isWrite, rows: null };
    requests.push(noted);
    const canned = intercept(noted);
    if (canned) return response.writeHead(canned.status, canned.headers).end(JSON.stringify(canned.body ?? {}));
    const sent = { method, headers: headers as Record<string, string>, body: body.length > 0 ? body : undefined };
    const answer = await fetch(direct + request.url, sent).catch(() => null);
    if (!answer) return response.destroy();
    if (isQuery) noted.rows = Number(answer.headers.get("x-ms-item-count"));
    response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text().catch(() => ""));
  };
  const proxy = pem ? createTlsServer({ key: pem, cert: pem }, relay) : createServer(relay);
  const { port, close: closeProxy } = await listenOnLoopback(proxy);
  const endpoint = `${pem ? "https" : "http"}://127.0.0.1:${port}`;

  return {
    endpoint,
    /** The same account under another address. */
    directEndpoint: direct,
    requests,
    /** For `--source` or `--sandbox-store`. */
    address: (database: string) => `AccountEndpoint=${endpoint}/;AccountKey=${COSMOS_KEY};Database=${database}`,
    /** Creates it where it is missing. */
    async container(database: string, id = "sessions", partitionKey = "/id") {
      const created = await client.databases.createIfNotExists({ id: database });
      return writerTo((await created.database.containers.createIfNotExists({ id, partitionKey })).container);
    },
    /** Answers in the server's place whenever `answer` gives something. */
    intercept(answer: typeof intercept = () => undefined): void {
      intercept = answer;
    },
    goDown: closeProxy,
    comeBack: () => listenOnLoopback(proxy, port),
    stop: () => Promise.all([closeProxy(), closeServer()]),
  };
}

function writerTo(container: Container) {
  return {
    container,
    save: (document: unknown) => container.items.upsert(JSON.parse(printStoredJson(document))),
    remove: (id: string) => container.item(id, id).delete(),
    all: async () => (await container.items.query("SELECT * FROM c").fetchAll()).resources,
  };
}
