"use client";

import { replaceEqualDeep } from "@tanstack/react-query";
import { functionalUpdate, useTable } from "@tanstack/react-table";
import clsx from "clsx";
import { ArrowDown, ArrowUp } from "lucide-react";
import { type MouseEvent, memo, useMemo } from "react";
import { Link } from "@/components/ui/link";
import { readSort, type SortOrder } from "@/lib/query/sort-order";
import type { SessionRow } from "@/lib/services/sessions/list-sessions";
import { addressOf, type SessionColumn, TABLE_FEATURES, tableColumns } from "./session-columns";

interface SessionTableProps {
  rows: SessionRow[];
  columns: SessionColumn[];
  shown: readonly string[];
  sort: SortOrder;
  selected: string | null;
  onSort: (sort: SortOrder) => void;
  onPeek: (key: string) => void;
}

export const SessionTable = memo(function SessionTable({
  rows,
  columns,
  shown,
  sort,
  selected,
  onSort,
  onPeek,
}: SessionTableProps) {
  const { field, descending } = readSort(sort);
  const sorting = useMemo(() => [{ id: field as string, desc: descending }], [field, descending]);
  const columnVisibility = useMemo(
    () => Object.fromEntries(columns.map(({ id }) => [id, shown.includes(id)])),
    [columns, shown],
  );
  const table = useTable({
    features: TABLE_FEATURES,
    data: rows,
    columns: useMemo(() => tableColumns(columns), [columns]),
    getRowId: (row) => row.key,
    manualSorting: true,
    enableMultiSort: false,
    enableSortingRemoval: false,
    state: { sorting, columnVisibility },
    onSortingChange(update) {
      const [next] = functionalUpdate(update, sorting);
      if (next) onSort(`${next.desc ? "-" : ""}${next.id}` as SortOrder);
    },
  });
  const visible = columns.filter(({ id }) => shown.includes(id));
  const minWidth = visible.reduce((sum, { width }) => sum + width, 0);

  return (
    // Fixed widths, so that columns stay put from one page to the next.
    <table aria-label="Sessions" className="w-full table-fixed border-separate border-spacing-0" style={{ minWidth }}>
      <thead>
        <tr>
          {table.getFlatHeaders().map(({ id, column }) => {
            const { header, width, grows, numeric } = columns.find((one) => one.id === id) as SessionColumn;
            const direction = column.getIsSorted();
            const Arrow = direction === "desc" ? ArrowDown : ArrowUp;
            return (
              <th
                key={id}
                scope="col"
                style={grows ? undefined : { width }}
                aria-sort={direction ? (`${direction}ending` as const) : undefined}
                className={clsx(
                  "sticky top-0 z-10 h-7 whitespace-nowrap border-b bg-surface px-2 font-medium text-xs first:pl-3 last:pr-3",
                  numeric ? "text-right" : "text-left",
                  direction ? "text-ink" : "text-muted",
                )}
              >
                {column.getCanSort() ? (
                  <button
                    type="button"
                    onClick={column.getToggleSortingHandler()}
                    className="inline-flex h-6 items-center gap-0.5 hover:text-ink"
                  >
                    {header}
                    {direction && <Arrow aria-hidden className="size-3" />}
                  </button>
                ) : (
                  header
                )}
              </th>
            );
          })}
        </tr>
      </thead>
      {table.getRowModel().rows.map((row) => (
        <SessionLines
          key={row.id}
          row={row.original}
          columns={visible}
          selected={row.id === selected}
          onPeek={onPeek}
        />
      ))}
    </table>
  );
});

interface SessionLinesProps {
  row: SessionRow;
  columns: SessionColumn[];
  selected: boolean;
  onPeek: (key: string) => void;
}

const SessionLines = memo(function SessionLines({ row, columns, selected, onPeek }: SessionLinesProps) {
  const { snippet } = row;
  const peek = ({ target }: MouseEvent) => {
    if (!(target as Element).closest("a, button") && !window.getSelection()?.toString()) onPeek(row.key);
  };
  return (
    <tbody
      aria-current={selected || undefined}
      className={clsx(
        "cursor-pointer scroll-mt-7 [&>tr:last-child>td]:border-b",
        "outline-accent -outline-offset-1 has-[[data-opens]:focus-visible]:outline",
        selected ? "bg-accent-soft" : "hover:bg-sunken",
      )}
    >
      <tr onClick={peek}>
        {columns.map(({ id, numeric, cell }) => (
          <td
            key={id}
            className={clsx(
              "h-7 overflow-hidden whitespace-nowrap px-2 py-0 first:pl-3 last:pr-3",
              numeric && "text-right tabular-nums",
            )}
          >
            {cell(row)}
          </td>
        ))}
      </tr>
      {snippet && (
        <tr onClick={peek}>
          <td colSpan={columns.length} className="px-3 pb-1">
            <Link href={addressOf(row)} className="group flex min-h-6 items-center gap-2 text-xs">
              <span className="max-w-56 shrink-0 truncate text-muted group-hover:underline max-sm:hidden">
                {snippet.where}
              </span>
              <span className="truncate">
                {snippet.before}
                <mark>{snippet.match}</mark>
                {snippet.after}
              </span>
            </Link>
          </td>
        </tr>
      )}
    </tbody>
  );
}, looksTheSame);

/** After a narrower query or a refresh, most rows and columns come again as equal new objects. */
function looksTheSame(before: SessionLinesProps, now: SessionLinesProps): boolean {
  return replaceEqualDeep(before, now) === before;
}
