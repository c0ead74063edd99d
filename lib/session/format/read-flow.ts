import type { ModelChoice, SequenceEntry, Session, Step } from "../model";
import { readTime } from "../read-time";
import { isStoredObject, type Path, type StoredObject, valueAt } from "../stored-value";
import type { FieldReader } from "./field-reader";
import { readMemory } from "./read-memory";

type Flow = Pick<
  Session,
  "flowName" | "model" | "context" | "isBatchCoordinator" | "currentStep" | "steps" | "sequence" | "namespaces"
>;

/** Each part is read by its own shape, since documents exist that mix the generations. */
export function readFlow(flow: StoredObject, path: Path, read: FieldReader): Flow {
  return {
    flowName: read.text(flow, path, "name"),
    model: readModel(flow, path, read),
    context: flow.context ?? null,
    isBatchCoordinator: Boolean(valueAt(flow, ["context", "config", "_concurrent"])),
    currentStep: "currentStep" in flow ? read.text(flow, path, "currentStep") : activeStep(flow, path, read),
    steps: read.items(flow, path, "steps", (step, index) => readStep(step, index, path, read)),
    sequence: read.items(flow, path, "sequence", (entry, index) => readEntry(entry, index, path, read)),
    namespaces: readMemory(flow, path, read),
  };
}

function activeStep(flow: StoredObject, path: Path, read: FieldReader): string | null {
  const steps = Array.isArray(flow.steps) ? flow.steps.filter(isStoredObject) : [];
  const [active, ...others] = steps.filter((step) => step.isActive === true);
  if (others.length > 0) return read.flag([...path, "steps"], "has more than one active step");
  return typeof active?.name === "string" ? active.name : null;
}

function readModel(owner: StoredObject, ownerPath: Path, read: FieldReader): ModelChoice | null {
  const model = read.object(owner, ownerPath, "model");
  if (model) {
    const path = [...ownerPath, "model"];
    return {
      provider: read.text(model, path, "provider"),
      name: read.text(model, path, "name"),
      params: model.params ?? null,
      retryAttempts: read.number(model, path, "retryAttempts"),
    };
  }
  const name = read.text(owner, ownerPath, "modelName");
  return name === null ? null : { provider: null, name, params: owner.modelParams ?? null, retryAttempts: null };
}

function readStep(step: unknown, index: number, flowPath: Path, read: FieldReader): Step | null {
  const path = [...flowPath, "steps", index];
  if (!isStoredObject(step) || typeof step.name !== "string") return read.flag(path, "is not a step");
  const state = read.object(step, path, "state");
  return { name: step.name, index, state, savedOn: readTime(state?._saveOn), model: readModel(step, path, read), path };
}

function readEntry(entry: unknown, index: number, flowPath: Path, read: FieldReader): SequenceEntry | null {
  if (typeof entry === "string") return { stepName: entry, level: 1, levelStored: false, index };
  const path = [...flowPath, "sequence", index];
  if (!isStoredObject(entry) || typeof entry.stepName !== "string") return read.flag(path, "is not a sequence entry");
  const level = read.number(entry, path, "level");
  if (level === null || !Number.isInteger(level) || level < 1) {
    if (level !== null) read.flag([...path, "level"], "is not a level");
    return { stepName: entry.stepName, level: 1, levelStored: false, index };
  }
  return { stepName: entry.stepName, level, levelStored: true, index };
}
