"use client";

import { LinkedBars } from "@/components/charts/linked-bars";
import { Panel } from "@/components/ui/panel";
import { formatCompact, formatCount, formatPlural } from "@/lib/format";
import { bucketQuery } from "@/lib/incidents/usage-queries";
import { links } from "@/lib/links";
import { allOf, term } from "@/lib/query/edit-query";
import type { IncidentDetail } from "@/lib/services/incidents/get-incident";
import { kindColor, RisingBadge } from "./incident-badges";
import { RiseText } from "./rise-text";
import { SessionsLink } from "./sessions-link";

export function TrendPanel({ incident: { key, kind, trend, rise, byFlow } }: { incident: IncidentDetail }) {
  if (!trend) return null;
  const { edges, affected, all, earlier, endsEarly } = trend;
  const own = term("incident", key);
  const bars = affected.map((count, bucket) => ({
    bucket,
    value: count,
    link: () => ({
      label: `${formatPlural(count, "session")}, of ${formatCount(all[bucket])} in its flows`,
      href: links.sessions(bucketQuery(own, edges, bucket)),
    }),
  }));
  return (
    <Panel title="Trend" note="Each affected session is counted at the time it was last saved.">
      {rise && (
        <p className="mb-3">
          <RisingBadge /> <RiseText rise={rise} />
        </p>
      )}
      <LinkedBars
        label="Affected sessions over time"
        edges={edges}
        q={byFlow.map(({ flow }) => term("flow", flow)).join(" OR ")}
        series={[{ name: "Affected", color: kindColor(kind), bars }]}
        format={formatCompact}
        markers={rise ? [{ time: rise.at, label: "Began to rise" }] : undefined}
      />
      {earlier > 0 && (
        <p className="mt-1 text-muted text-xs">
          <SessionsLink q={allOf(own, `saved:<${new Date(edges[0] as number).toISOString()}`)}>
            {formatPlural(earlier, "session")}
          </SessionsLink>{" "}
          came before the chart begins.
        </p>
      )}
      {endsEarly && <p className="mt-1 text-muted text-xs">No affected session was saved after the chart ends.</p>}
    </Panel>
  );
}
