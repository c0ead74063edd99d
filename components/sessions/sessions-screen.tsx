"use client";

import clsx from "clsx";
import { useEffect, useRef, useState } from "react";
import { useCan } from "@/components/data/use-actor";
import { useLasting } from "@/components/data/use-lasting";
import { useStableHandler } from "@/components/data/use-stable-handler";
import { QueryBar } from "@/components/query/query-bar";
import { TimeRangeMenu } from "@/components/query/time-range-menu";
import { useTeamLabels } from "@/components/review/use-labels";
import { keptScrollTop } from "@/components/shell/kept-scroll";
import { Loaded } from "@/components/ui/loaded";
import { ErrorNotice } from "@/components/ui/notice";
import { allOf, withTimeRange } from "@/lib/query/edit-query";
import { FacetPanel } from "./facet-panel";
import { NarrowContext } from "./filter-value";
import { ListPager } from "./list-pager";
import { ListToolbar } from "./list-toolbar";
import { NoSessions } from "./no-sessions";
import { OpeningsContext, useOpenings } from "./opening-message";
import { PeekPanel } from "./peek-panel";
import { SessionTable } from "./session-table";
import { StatusHistogram } from "./status-histogram";
import { useColumns } from "./use-columns";
import { useListData } from "./use-list-data";
import { useListView } from "./use-list-view";
import { useRowKeys } from "./use-row-keys";
import { ViewsMenu } from "./views-menu";

const FIRST_OPEN_FACETS = ["status", "flow", "step", "model", "finding", "label"];

export function SessionsScreen() {
  const view = useListView();
  const [openFacets, setOpenFacets] = useState(FIRST_OPEN_FACETS);
  const hasLabels = useTeamLabels().length > 0;
  // Going by the team's labels, which come later, would count every facet twice.
  const seesLabels = useCan("content:read");
  const data = useListData(
    view,
    openFacets.filter((field) => seesLabels || field !== "label"),
  );
  const { list, facets } = data;
  const rows = list.data?.items ?? [];
  useRowKeys(view, rows);

  const { contextNames, columns, shown } = useColumns(view, hasLabels);
  const openings = useOpenings(rows, shown.includes("opening"));

  const scroller = useRef<HTMLDivElement>(null);
  const loadedPage = list.isPlaceholderData || list.isPending ? null : [view.q, view.sort, view.cursor].join();
  useEffect(() => {
    if (loadedPage === null || !scroller.current) return;
    const kept = keptScrollTop();
    scroller.current.scrollTop = kept ?? 0;
    if (kept === undefined) scroller.current.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }, [loadedPage]);

  const isOutdated = useLasting(list.isPlaceholderData);
  const peeked = view.peek ? view.row : null;
  const narrow = useStableHandler((term: string) => view.setQuery(allOf(view.q, term)));
  const sortBy = useStableHandler(view.setSort);
  const togglePeek = useStableHandler((key: string) => view.select(key, key !== peeked));

  return (
    <div className="flex h-full flex-col bg-surface">
      <div className="flex shrink-0 flex-wrap items-start gap-2 border-b px-3 py-2">
        <h1 className="sr-only">Sessions</h1>
        <ViewsMenu view={view} />
        <QueryBar
          className="max-sm:order-last max-sm:basis-full"
          value={view.q}
          onSubmit={(q) => (q === view.q ? data.reload() : view.setQuery(q))}
        />
        <TimeRangeMenu q={view.q} onChange={view.setQuery} />
      </div>
      <div className="flex min-h-0 flex-1">
        <aside
          aria-label="Facets"
          className={clsx(
            "w-52 shrink-0 overflow-y-auto border-r bg-canvas",
            peeked ? "max-[1700px]:hidden" : "max-md:hidden",
          )}
        >
          <FacetPanel
            q={view.q}
            facets={facets.data?.facets}
            contextNames={contextNames}
            hasLabels={hasLabels}
            open={openFacets}
            onToggle={(field) =>
              setOpenFacets((open) =>
                open.includes(field) ? open.filter((other) => other !== field) : [...open, field],
              )
            }
            onQuery={view.setQuery}
          />
        </aside>
        <div className="flex min-w-0 flex-1 flex-col">
          <StatusHistogram
            q={view.q}
            bars={facets.data?.histogram ?? []}
            undated={facets.data?.undated ?? 0}
            onRange={(from, to) => view.setQuery(withTimeRange(view.q, from, to))}
          />
          <ListToolbar view={view} data={data} columns={columns} shown={shown} />
          {list.data && <ErrorNotice error={list.error ?? facets.error} className="m-2" />}
          <div
            ref={scroller}
            data-scroller
            aria-busy={list.isPlaceholderData}
            className={clsx("min-h-0 flex-1 overflow-auto", isOutdated && "opacity-60")}
          >
            <Loaded query={list} what="the sessions">
              {({ items }) =>
                items.length === 0 ? (
                  <NoSessions view={view} />
                ) : (
                  <NarrowContext value={narrow}>
                    <OpeningsContext value={openings}>
                      <SessionTable
                        rows={items}
                        columns={columns}
                        shown={shown}
                        sort={view.sort}
                        selected={view.row}
                        onSort={sortBy}
                        onPeek={togglePeek}
                      />
                    </OpeningsContext>
                  </NarrowContext>
                )
              }
            </Loaded>
          </div>
          <ListPager view={view} data={data} />
        </div>
        {peeked && !list.isPending && (
          <PeekPanel
            sessionKey={peeked}
            row={rows.find((row) => row.key === peeked)}
            onClose={() => view.select(peeked, false)}
          />
        )}
      </div>
    </div>
  );
}
