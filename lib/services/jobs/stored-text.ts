import type { StoredDocument } from "@/lib/session/stored-value";
import { runJob } from "./run-job";

/** JSON is at hand as text. BSON must be printed, which takes long for a large document. */
export async function storedTextOf(stored: StoredDocument): Promise<string> {
  return stored.bson ? runJob("text", [stored], null) : stored.text();
}
