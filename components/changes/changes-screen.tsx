"use client";

import { parseAsInteger, parseAsString } from "nuqs/server";
import { useAddress } from "@/components/data/use-address";
import { useApi } from "@/components/data/use-api";
import { useTimeZone } from "@/components/data/use-time-zone";
import { ScopeBar } from "@/components/incidents/scope-bar";
import { Badge } from "@/components/ui/badge";
import { EmptyState } from "@/components/ui/empty-state";
import { Loaded } from "@/components/ui/loaded";
import { Page } from "@/components/ui/page";
import { Panel } from "@/components/ui/panel";
import { ShowMore } from "@/components/ui/show-more";
import { type Column, Table } from "@/components/ui/table";
import { Time, TimeAgo } from "@/components/ui/time";
import type { PrintedChange } from "@/lib/changes/change";
import { KIND_LABELS } from "@/lib/changes/describe-change";
import { UNKNOWN } from "@/lib/format";
import type { ChangeComparison } from "@/lib/services/changes/compare-change";
import { ChangeLink } from "./change-link";
import { effectPhrase, effectSentences, VERDICT_LOOKS } from "./verdict-text";

const PAGE_SIZE = 20;
const VIEW = { q: parseAsString.withDefault(""), limit: parseAsInteger.withDefault(PAGE_SIZE) };

const COLUMNS: Column<PrintedChange>[] = [
  { header: "First seen", minor: true, cell: ({ at }) => <Time at={at} /> },
  { header: "Kind", minor: true, cell: ({ kind }) => <Badge>{KIND_LABELS[kind]}</Badge> },
  {
    header: "Change",
    grow: true,
    cell: (change) => (
      <div className="max-md:wrap-anywhere max-md:whitespace-normal max-md:py-1 md:truncate">
        <ChangeLink change={change} />{" "}
        <span className="ml-1 text-muted text-xs">
          <TimeAgo at={change.at} />
        </span>
      </div>
    ),
  },
];

export function ChangesScreen() {
  const [{ q, limit }, setView] = useAddress(VIEW, { history: "push" });
  const scope = { q, tz: useTimeZone() };
  const query = useApi("GET /changes", scope, { keepPrevious: true, refreshMs: 15_000 });
  // Separate from the list, which should not wait for the comparisons.
  const firstPage = useApi("GET /changes", { ...scope, compare: PAGE_SIZE }, { keepPrevious: true });
  const coming = firstPage.isPending || firstPage.isPlaceholderData ? query.data?.items.slice(0, PAGE_SIZE) : undefined;
  const outcome: Column<PrintedChange> = {
    header: "Since then",
    cell: ({ id }) => (
      <Outcome
        id={id}
        known={firstPage.data?.items.find((change) => change.id === id)?.comparison}
        isComing={coming?.some((change) => change.id === id) === true}
      />
    ),
  };
  return (
    <Page
      title="Changes"
      description="Flowscope finds new prompts, models, parameters, steps and tools in the sessions themselves."
    >
      <ScopeBar q={q} onChange={(next) => setView({ q: next })} />
      <Panel flush title="Newest first" note={q && "These are the changes to the flows of the matching sessions."}>
        <Loaded query={query} what="the changes">
          {({ items }) =>
            items.length === 0 ? (
              <EmptyState title="No changes found">
                {q
                  ? "Widen the query or the period to see more."
                  : "A change appears here once a handful of sessions show it. A script can also mark a deploy, with POST /api/v1/deploys."}
              </EmptyState>
            ) : (
              <>
                <Table
                  label="Changes"
                  columns={[...COLUMNS, outcome]}
                  rows={items.slice(0, limit)}
                  rowKey={({ id }) => id}
                />
                {items.length > limit && (
                  <ShowMore shown={limit} total={items.length} onMore={() => setView({ limit: limit + PAGE_SIZE })} />
                )}
              </>
            )
          }
        </Loaded>
      </Panel>
    </Page>
  );
}

/** A row that is past the first page, or newer than it, asks for its own comparison. */
function Outcome({ id, known, isComing }: { id: string; known: ChangeComparison | undefined; isComing: boolean }) {
  const { data = known, error } = useApi("GET /changes/{id}", known || isComing ? null : { id });
  if (!data) return <span className="text-muted">{error ? UNKNOWN : "Comparing…"}</span>;
  const { label, tone } = VERDICT_LOOKS[data.verdict];
  const differing = data.effects.filter(({ verdict }) => verdict !== "unsure");
  return (
    <span className="flex items-center gap-2" title={effectSentences(data).join("\n")}>
      <Badge tone={tone}>{label}</Badge>
      <span className="text-muted text-xs max-lg:hidden">
        {differing
          .filter(({ verdict }) => data.verdict === "mixed" || verdict === data.verdict)
          .map(effectPhrase)
          .join(", ")}
      </span>
    </span>
  );
}
