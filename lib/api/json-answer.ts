import type { ServerResponse } from "node:http";

/** Not a `Response`, whose streams take a tenth of a quick request's time. */
export interface JsonAnswer {
  status: number;
  headers: Record<string, string>;
  text: string;
}

export function jsonAnswer(value: unknown, status: number, headers: JsonAnswer["headers"] = {}): JsonAnswer {
  return { status, headers, text: JSON.stringify(value) };
}

export function sendJson(response: ServerResponse, { status, headers, text }: JsonAnswer): void {
  const body = Buffer.from(text);
  response
    .writeHead(status, { ...headers, "content-type": "application/json", "content-length": body.length })
    .end(body);
}
