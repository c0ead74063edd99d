import type { Api } from "@/lib/api/route-table";
import { links, withSearch } from "@/lib/links";
import { takeEarlyRead } from "./early-reads";

export type RouteName = keyof Api;
export type AnswerOf<Name extends RouteName> = Api[Name]["answer"];

/** A number arrives as text, so its schema takes anything. Null leaves an optional parameter out. */
type Search<Query> = {
  [Key in keyof Query]:
    | (unknown extends Query[Key] ? string | number : Query[Key])
    | (undefined extends Query[Key] ? null : never);
};

/** A route without a schema for its body can be sent a file. */
type BodyPart<Body> = [Body] extends [undefined]
  ? { body?: Blob }
  : object extends Body
    ? { body?: Body }
    : { body: Body };

/** The parameters of the path and of the query, side by side, and the `body`. */
export type InputOf<Name extends RouteName> = Api[Name]["params"] &
  (Api[Name]["query"] extends undefined ? unknown : Search<Api[Name]["query"]>) &
  BodyPart<Api[Name]["body"]>;

/** The input may be left out when nothing in it is required. */
export type InputAnd<Name extends RouteName, Options, Or = never> =
  object extends InputOf<Name>
    ? [input?: InputOf<Name> | Or, options?: Options]
    : [input: InputOf<Name> | Or, options?: Options];

export class ApiError extends Error {
  constructor(
    /** 0 when the server did not answer. */
    readonly status: number,
    /** The API's whole `error` object, with any further fields. */
    readonly body: { code: string; message: string } & Record<string, unknown>,
  ) {
    super(body.message);
  }
}

interface ApiRequest {
  method?: string;
  /** Below `/api/v1`, with its query. */
  path: string;
  /** Sent as JSON, or as it is when it is a file. */
  body?: unknown;
}

export function requestOf(name: RouteName, input: object = {}): ApiRequest {
  const [method, pattern = ""] = name.split(" ");
  const { body, ...values }: Record<string, unknown> = { ...input };
  const search = Object.entries(values).filter(([key]) => !pattern.includes(`{${key}}`));
  const path = pattern.replace(/\{(\w+)\}/g, (_, key) => encodeURIComponent(String(values[key])));
  return {
    method,
    path: withSearch(path, Object.fromEntries(search.map(([key, value]) => [key, value?.toString()]))),
    body,
  };
}

/** The address of a download that the browser fetches by itself. */
export function downloadUrl<Name extends RouteName>(name: Name, input: InputOf<Name>): string {
  return apiUrl(requestOf(name, input).path);
}

export const apiUrl = (path: string) => `/api/v1${path}`;

/** Throws `ApiError` unless the answer is a success. */
export async function sendRequest({ method = "GET", path, body }: ApiRequest, signal?: AbortSignal): Promise<Response> {
  const payload =
    body === undefined || body instanceof Blob
      ? { body }
      : { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
  const url = apiUrl(path);
  const sent = (method === "GET" && takeEarlyRead(url, signal)) || fetch(url, { method, signal, ...payload });
  const response = await sent.catch((error: unknown) => {
    if (signal?.aborted) throw error;
    throw new ApiError(0, { code: "unreachable", message: "Flowscope did not answer. Check your connection." });
  });
  if (response.ok) return response;
  if (response.status === 401) {
    const { pathname, search } = window.location;
    window.location.assign(withSearch(links.signIn(), { callbackUrl: pathname + search }));
  }
  // A proxy in front of Flowscope answers with its own page.
  const answer = await response.json().catch(() => null);
  throw new ApiError(
    response.status,
    answer?.error ?? { code: "unknown", message: `The server answered ${response.status}.` },
  );
}

/** For a route that answers with a file. */
export function requestApi<Name extends RouteName>(name: Name, ...[input, signal]: InputAnd<Name, AbortSignal>) {
  return sendRequest(requestOf(name, input), signal);
}

export async function callApi<Name extends RouteName>(
  name: Name,
  ...rest: InputAnd<Name, AbortSignal>
): Promise<AnswerOf<Name>> {
  return (await requestApi(name, ...rest)).json();
}

/** Hands a successful answer to the browser as a download. */
export async function saveResponse(response: Response, fileName: string): Promise<void> {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(await response.blob());
  anchor.download = fileName;
  anchor.click();
  URL.revokeObjectURL(anchor.href);
}
