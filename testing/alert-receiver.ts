import { createServer, type IncomingHttpHeaders } from "node:http";
import { text } from "node:stream/consumers";
import { listenOnLoopback } from "./listen-on-loopback";

export interface Received {
  path: string;
  headers: IncomingHttpHeaders;
  text: string;
  // biome-ignore lint/suspicious/noExplicitAny: tests read messages as a receiver would
  body: any;
  status: number;
  at: number;
}

/** A webhook on loopback. Set `answer` to make it fail. */
export async function startReceiver() {
  const requests: Received[] = [];
  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => null);
    if (body === null) return;
    const message = { path: request.url ?? "", headers: request.headers, text: body, body: JSON.parse(body) };
    const { status, headers } = receiver.answer(message);
    requests.push({ ...message, status, at: performance.now() });
    response.writeHead(status, headers).end(`You sent ${request.url} ${body}`);
  });
  const { url, close } = await listenOnLoopback(server);
  const receiver = {
    url,
    requests,
    answer: (_request: Omit<Received, "status" | "at">): { status: number; headers?: Record<string, string> } => ({
      status: 200,
    }),
    /** The bodies that it has accepted. */
    messages: () => requests.filter(({ status }) => status < 300).map(({ body }) => body),
    stop: close,
  };
  return receiver;
}
