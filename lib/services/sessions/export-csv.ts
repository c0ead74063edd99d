import { stringify } from "csv-stringify/sync";
import type { z } from "zod";
import { type Actor, can } from "@/lib/access/permissions";
import { assertSameCatalog } from "@/lib/catalog/matching-sessions";
import { listedAtRows, orderedRows } from "@/lib/catalog/session-page";
import type { AuditEntry } from "@/lib/services/audit/audit-chain";
import { linkSessions } from "@/lib/services/audit/audit-sessions";
import { type Chunks, newExportId, startExport } from "@/lib/services/audit/export-run";
import type { Runtime } from "@/lib/services/runtime";
import { isUnrecorded } from "@/lib/session/usage-text";
import { sessionRowOf, type sortedQueryInput } from "./list-sessions";
import { prepareWholeQuery } from "./prepare-query";

/** The audit trail indexes each key on the disk, so many more at once would hold up other requests. */
const ROWS_PER_CHUNK = 200;
const COLUMNS = [
  "key",
  "id",
  "runStatus",
  "flow",
  "currentStep",
  "models",
  "findings",
  "revision",
  "version",
  "totalTokens",
  "costLow",
  "costHigh",
  "errors",
  "warnings",
  "messages",
  "bytes",
  "createdOn",
  "saveOn",
] as const;

/** The matching rows as CSV text, a chunk at a time. Refusals are thrown before the first one. */
export async function exportCsv(
  actor: Actor,
  runtime: Runtime,
  input: z.infer<typeof sortedQueryInput>,
): Promise<Chunks> {
  const { catalog } = runtime;
  const filter = await prepareWholeQuery(actor, runtime, input, "Nothing was exported.");
  const { epoch } = await catalog.version();
  // The order is fixed first, so that a session saved during the download is neither lost nor repeated.
  const rows = await orderedRows(catalog, filter, input.sort);

  const seesContent = can(actor, "content:read");
  const columns = COLUMNS.filter((column) => seesContent || column !== "id");
  const contextNames = catalog.fields.filter((field) => seesContent && field.context).map((field) => field.name);

  const forOperators = <Cell>(cell: Cell) => (seesContent ? [cell] : []);

  async function* chunks(entry: AuditEntry) {
    // Excel reads UTF-8 only after a byte order mark.
    yield `\ufeff${printRecords([[...columns, ...contextNames.map((name) => `context.${name}`), ...forOperators("labels")]])}`;
    for (let start = 0; start < rows.length; start += ROWS_PER_CHUNK) {
      await catalog.refresh();
      const summaries = await listedAtRows(catalog, rows.subarray(start, start + ROWS_PER_CHUNK));
      await assertSameCatalog(catalog, epoch);
      const disclosed = seesContent ? summaries.map(({ key }) => key) : [];
      await linkSessions(runtime.workspace.records, entry.number, disclosed, start / ROWS_PER_CHUNK);
      const records = summaries.map((summary) => {
        const listed = sessionRowOf(actor, runtime, summary);
        // Counters that were never kept are stored as 0, which a spreadsheet would average in.
        const row = isUnrecorded(listed) ? { ...listed, totalTokens: null } : listed;
        const context = new Map(Object.entries(row.context));
        return [
          ...columns.map((column) => row[column]),
          ...contextNames.map((name) => context.get(name)),
          ...forOperators(row.labels.join(",")),
        ];
      });
      yield printRecords(records.map((cells) => cells.map((cell) => (Array.isArray(cell) ? cell.join(" ") : cell))));
    }
  }
  return startExport(actor, runtime, {
    id: newExportId(),
    action: "export.csv",
    details: { sessions: rows.length },
    chunks,
  });
}

/** Quoted too where a spreadsheet set to another separator would start a new cell, and so a formula. */
export function printRecords(records: unknown[][]): string {
  return stringify(records, { escape_formulas: true, record_delimiter: "windows", quoted_match: /[;\t\r\n]/ });
}
