import { createHmac, randomBytes } from "node:crypto";
import type { Runtime } from "@/lib/services/runtime";
import type { Instant } from "@/lib/session/model";
import { defineRecords, type RecordKind, unflushed } from "@/lib/workspace/record-store";
import { updateRecord } from "@/lib/workspace/update-record";

/** After this, the same request again is taken to be meant. */
const REPEAT_MS = 5000;

/** One record holds the latest requests. They stay until the next write, which clears out the old ones. */
const recentRequests = unflushed(
  defineRecords<{ digest: string; id: string; at: Instant }[]>("recent-requests", {
    impersonal: "Keyed hashes of the latest requests for a replay or a verification, and the ids that they were given",
  }),
);

export const isWellFormedId = (id: string) => /^[0-9a-f]{20}$/.test(id);

/**
 * The two halves of a double click get the same id on any instance, and only one of them can insert its record. A
 * record that is no longer fresh gives way to a new id. Ids sort by time.
 */
export async function idForRequest<Value>(
  { workspace: { records, secret } }: Pick<Runtime, "workspace">,
  kind: RecordKind<Value>,
  request: unknown,
  isFresh: (value: Value) => boolean,
): Promise<string> {
  const digest = createHmac("sha256", secret("replay-ids")).update(JSON.stringify(request)).digest("hex");
  const at = Date.now();
  let id = "";
  await updateRecord(records, recentRequests, "all", async (stored) => {
    const recent = (stored ?? []).filter((one) => Math.abs(at - one.at) < REPEAT_MS);
    const twin = recent.findLast((one) => one.digest === digest);
    const made = twin && (await records.get(kind, twin.id));
    const isRepeat = twin && (!made || isFresh(made.value));
    id = isRepeat ? twin.id : at.toString(16).padStart(12, "0") + randomBytes(4).toString("hex");
    return isRepeat && stored ? stored : [...recent, { digest, id, at }];
  });
  return id;
}
