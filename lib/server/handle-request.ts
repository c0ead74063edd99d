import { randomUUID } from "node:crypto";
import type { RequestListener } from "node:http";
import { PAGE_PATH_HEADER } from "@/lib/access/page-bridge";
import { createApi } from "@/lib/api/create-api";
import { jsonAnswer, sendJson } from "@/lib/api/json-answer";
import { API_PREFIX } from "@/lib/api/route";
import type { Runtime } from "@/lib/services/runtime";
import { clientAddressFinder } from "./client-address";
import { discardUnreadBody } from "./discard-unread-body";
import { guardRequest } from "./guard-request";
import { setSecurityHeaders } from "./security-headers";

/** What every request goes through, before the API or the pages answer it. */
export function handleRequests(runtime: Runtime, pages: RequestListener): RequestListener {
  const api = createApi(runtime);
  const clientAddress = clientAddressFinder(runtime.config);
  return async (request, response) => {
    const requestId = randomUUID();
    request.headers["x-request-id"] = requestId;
    request.headers["x-forwarded-for"] = clientAddress(request);
    request.headers[PAGE_PATH_HEADER] = request.url;
    response.setHeader("x-request-id", requestId);
    setSecurityHeaders(request, response);
    discardUnreadBody(request, response);

    const refusal = guardRequest(runtime.config, request);
    if (refusal) {
      const { status, code, message } = refusal;
      runtime.log.warn({ requestId, method: request.method, status }, message);
      sendJson(response, jsonAnswer({ error: { code, message } }, status));
      return;
    }
    try {
      await (request.url?.startsWith(`${API_PREFIX}/`) ? api : pages)(request, response);
    } catch (error) {
      runtime.log.error({ requestId, err: error }, "failed");
      response.destroy();
    }
  };
}
