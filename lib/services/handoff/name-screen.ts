import type { Actor } from "@/lib/access/permissions";
import { contextValues, parseContextFields, withDeclared } from "@/lib/catalog/context-fields";
import { latestKeys } from "@/lib/catalog/insights/latest-saves";
import { term } from "@/lib/query/edit-query";
import { findField } from "@/lib/query/fields";
import { moveName, parseMoveName } from "@/lib/query/move-name";
import type { SanitizedProfile } from "@/lib/sanitize/profiles";
import type { Runtime } from "@/lib/services/runtime";
import { prepareQuery } from "@/lib/services/sessions/prepare-query";
import { calledTools } from "@/lib/session/called-tools";
import type { Session } from "@/lib/session/model";
import { modelsOf } from "@/lib/session/models";
import { visitedSteps } from "@/lib/session/visits";
import { declaredFields } from "@/lib/workspace/declared-fields";
import { type CopyChoices, copyIfPossible } from "./sanitized-copy";

/** One session alone could hide a real step's name, if its customer happens to be called Price. */
const WITNESSES = 3;

/** Their values come from Flowscope's own tables, or are one-way keys. */
const OWN_VALUES = new Set(["status", "finding", "incident", "is", "key"]);

const NAMES_IN = {
  flow: ({ flowName }: Session) => [flowName],
  step: (session: Session) => [session.currentStep, ...visitedSteps(session)],
  tool: calledTools,
  model: (session: Session) => modelsOf(session).map(({ name }) => name),
};
type NameKind = keyof typeof NAMES_IN;

/**
 * The catalog holds names as the app wrote them, and an app can name a step or a model after a customer. A name may
 * leave only if the sanitizer keeps it in the sessions that have it. Make one screen for each answer.
 */
export class NameScreen {
  private readonly verdicts = new Map<string, boolean>();
  private readonly copies = new Map<string, Set<string> | null>();
  private readonly placeholders = new Map<string, string>();

  constructor(
    private readonly actor: Actor,
    private readonly runtime: Runtime,
    private readonly choices: CopyChoices,
  ) {}

  /** A value of a query field, or a placeholder such as `[withheld 1]`. Fields that are not listed here are withheld. */
  async value(field: string, value: string): Promise<string>;
  async value(field: string, value: string | null): Promise<string | null>;
  async value(field: string, value: string | null): Promise<string | null> {
    if (value === null || OWN_VALUES.has(field)) return value;
    switch (field) {
      case "flow":
      case "tool":
        return this.name(field, value);
      case "step":
      case "visited":
      case "previous":
      case "first":
        return this.name("step", value);
      case "model":
      case "mainModel":
        return this.name("model", value);
      case "modelMix":
        return (await this.values("model", value.split(" + "))).join(" + ");
      case "move": {
        const [from, to] = parseMoveName(value);
        return moveName(await this.name("step", from), await this.name("step", to));
      }
      case "stepModel":
        return this.ofStep(value, value.indexOf("/"), (model) => this.name("model", model));
      // The indexer keeps only listed parameters, and a prompt only as a digest.
      case "params":
      case "prompt":
        return this.ofStep(value, value.lastIndexOf("/"), async (setting) => setting);
      default:
        return this.otherValue(field, value);
    }
  }

  async values(field: string, values: readonly string[]): Promise<string[]> {
    const screened: string[] = [];
    for (const value of values) screened.push(await this.value(field, value));
    return screened;
  }

  private async ofStep(value: string, slash: number, screen: (setting: string) => Promise<string>) {
    const step = slash < 0 ? "" : `${await this.name("step", value.slice(0, slash))}/`;
    return step + (await screen(value.slice(slash + 1)));
  }

  private async name(kind: NameKind, name: string): Promise<string> {
    const q = kind === "step" ? `${term("step", name)} OR ${term("visited", name)}` : term(kind, name);
    return (await this.survives(term(kind, name), q, "structure")) ? name : this.withheld(kind, name);
  }

  private async otherValue(name: string, value: string): Promise<string> {
    const field = findField(this.runtime.catalog.fields, name);
    if (field && ["count", "dollars", "duration", "bytes", "time"].includes(field.kind)) return value;
    const [{ profile }, q] = [this.choices, term(name, value)];
    const isKept = field?.context && profile === "readable" && (await this.survives(q, q, profile));
    return isKept ? value : this.withheld(name, value);
  }

  private async survives(named: string, q: string, profile: SanitizedProfile): Promise<boolean> {
    const known = this.verdicts.get(named);
    if (known !== undefined) return known;
    const filter = await prepareQuery(this.actor, this.runtime, { q });
    const keys = await latestKeys(this.runtime.catalog, filter, WITNESSES);
    let lead = 0;
    for (const [asked, key] of keys.entries()) {
      const isDecided = Math.abs(lead) > keys.length - asked;
      if (isDecided) break;
      const kept = await this.namesKeptIn(key, profile);
      if (kept) lead += kept.has(named) ? 1 : -1;
    }
    this.verdicts.set(named, lead > 0);
    return lead > 0;
  }

  /** As query terms. Null for a session that is gone, or that the sanitizer refuses. */
  private async namesKeptIn(key: string, profile: SanitizedProfile): Promise<Set<string> | null> {
    const id = `${profile} ${key}`;
    if (!this.copies.has(id)) {
      const copy = (await copyIfPossible(this.runtime, key, { ...this.choices, profile }))?.session;
      this.copies.set(id, copy ? await this.namesIn(copy) : null);
    }
    return this.copies.get(id) ?? null;
  }

  private async namesIn(copy: Session): Promise<Set<string>> {
    const { config, workspace } = this.runtime;
    const declared = (await workspace.records.list(declaredFields)).map(({ value }) => value);
    const context = contextValues(copy, withDeclared(parseContextFields(config.contextFields), declared));
    return new Set([
      ...Object.entries(NAMES_IN).flatMap(([kind, namesIn]) => namesIn(copy).map((name) => term(kind, name))),
      ...Object.entries(context).map(([field, value]) => term(field, value)),
    ]);
  }

  private withheld(field: string, value: string): string {
    const named = term(field, value);
    const placeholder = this.placeholders.get(named) ?? `[withheld ${this.placeholders.size + 1}]`;
    this.placeholders.set(named, placeholder);
    return placeholder;
  }
}
