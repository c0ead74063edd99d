import { flatMap } from "@/lib/flat-map";
import { DECISION_COUNTERS, DIAGNOSTIC_ARRAYS, type Diagnostic, type Session, TOKEN_COUNTERS } from "../model";
import { printStoredJson } from "../stored-json";
import { isStoredObject, type Path, type StoredObject } from "../stored-value";
import { FieldReader } from "./field-reader";
import { readFlow } from "./read-flow";

/** `reason` is a fixed phrase, never the document's text. */
export type SessionReading = { ok: true; session: Session } | { ok: false; reason: string };

/** Never throws: what cannot be read becomes a defect, and a value that is no session at all gets a reason. */
export function readSession(document: unknown): SessionReading {
  if (!isStoredObject(document)) return { ok: false, reason: "Not a JSON object" };
  const envelope = envelopeOf(document);
  if (envelope === null && ["graph", "graphName", "histories"].some((key) => key in document)) {
    return { ok: false, reason: "A document of another framework (it has a graph, not a flow)" };
  }
  if (envelope === null && !("runStatus" in document)) {
    return { ok: false, reason: "Not a PicoFlow session (it has no flow and no runStatus)" };
  }

  const read = new FieldReader();
  const flowPath = envelope === "flows" ? ["flows", 0] : ["flow"];
  const decisionUsage = read.object(document, [], "decisionUsage");
  const session: Session = {
    id: readId(document, read),
    version: read.number(document, [], "version"),
    envelope,
    flowPath,
    revision: read.number(document, [], "revision"),
    runStatus: read.text(document, [], "runStatus"),
    createdOn: read.time(document, [], "createdOn"),
    saveOn: read.time(document, [], "saveOn"),
    expireAfterSeconds: read.number(document, [], "expireAfter"),
    ...readFlow(flowOf(document, envelope, read), flowPath, read),
    tokens: readCounters(TOKEN_COUNTERS, read.object(document, [], "tokens") ?? {}, ["tokens"], read),
    decisionUsage: decisionUsage && readCounters(DECISION_COUNTERS, decisionUsage, ["decisionUsage"], read),
    diagnostics: readDiagnostics(document, read),
    defects: read.defects,
    document,
  };
  return { ok: true, session };
}

function envelopeOf(document: StoredObject): Session["envelope"] {
  if (isStoredObject(document.flow)) return "flow";
  return Array.isArray(document.flows) ? "flows" : null;
}

function flowOf(document: StoredObject, envelope: Session["envelope"], read: FieldReader): StoredObject {
  if (envelope === "flow") return document.flow as StoredObject;
  if (envelope === null) return read.flag(["flow"], "is missing or not an object") ?? {};
  const [first, ...others] = document.flows as unknown[];
  if (others.length > 0) read.flag(["flows"], "holds more than one flow, and only the first is read");
  return isStoredObject(first) ? first : (read.flag(["flows"], "holds no flow") ?? {});
}

function readId(document: StoredObject, read: FieldReader): string | null {
  const id = document.id ?? document._id ?? null;
  if (id === null) return null;
  return isStoredObject(id) || Array.isArray(id) ? read.flag(["id"], "is not text") : String(id);
}

function readCounters<Name extends string>(
  names: readonly Name[],
  stored: StoredObject,
  path: Path,
  read: FieldReader,
) {
  const counters = {} as Record<Name, number | null>;
  for (const name of names) counters[name] = read.number(stored, path, name);
  return counters;
}

function readDiagnostics(document: StoredObject, read: FieldReader): Diagnostic[] {
  return flatMap(DIAGNOSTIC_ARRAYS, (array) =>
    read.list(document, [], array).map((entry, index): Diagnostic => {
      if (!isStoredObject(entry)) return { array, index, time: null, message: asText(entry), extra: {} };
      const { timestamp: _time, level: _level, message, ...extra } = entry;
      return {
        array,
        index,
        time: read.time(entry, [array, index], "timestamp"),
        message: asText(message ?? ""),
        extra,
      };
    }),
  );
}

function asText(value: unknown): string {
  return typeof value === "string" ? value : printStoredJson(value);
}
