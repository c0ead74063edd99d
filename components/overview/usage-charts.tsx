"use client";

import { useMemo } from "react";
import { Legend } from "@/components/charts/legend";
import { LinkedBars } from "@/components/charts/linked-bars";
import { Panel } from "@/components/ui/panel";
import { formatCompact, formatCost, formatCount, formatDollars, formatPercent, formatPlural } from "@/lib/format";
import { pricedSessions, ratio, type Usage } from "@/lib/incidents/usage";
import { bucketQuery } from "@/lib/incidents/usage-queries";
import { links } from "@/lib/links";
import { allOf } from "@/lib/query/edit-query";
import type { Overview } from "@/lib/services/overview/get-overview";
import { seriesOf } from "./series";

interface Measure {
  title: string;
  note: string;
  empty: string;
  /** Narrows a bar's sessions to those that the measure counts. */
  only?: string;
  valueOf(usage: Usage, sessionsInBucket: number): number | null;
  describe(usage: Usage): string;
  format(value: number): string;
}

const sessionsText = (count: number) => formatPlural(count, "session");

const MEASURES: Measure[] = [
  {
    title: "Sessions",
    note: "Each is counted at the time it was last saved.",
    empty: "No session was saved in this period.",
    valueOf: ({ sessions }) => sessions,
    describe: ({ sessions }) => sessionsText(sessions),
    format: formatCompact,
  },
  {
    title: "Abort rate",
    note: "This is the share of all sessions that an error stopped.",
    empty: "No session aborted in this period.",
    only: "status:aborted",
    valueOf: ({ aborted }, all) => ratio(aborted, all),
    describe: ({ aborted, sessions }) => `${sessionsText(aborted)} aborted, of its ${formatCount(sessions)}`,
    format: formatPercent,
  },
  {
    title: "Tokens",
    note: "All of a session's tokens are counted at the time it was last saved.",
    empty: "No session recorded any tokens in this period.",
    valueOf: ({ tokens }) => tokens,
    describe: ({ tokens, sessions }) => `${sessionsText(sessions)}, ${formatCompact(tokens)} tokens`,
    format: formatCompact,
  },
  {
    title: "Estimated cost",
    note: "It leaves out unpriced sessions. A range counts at its upper end.",
    empty: "No session has a known cost in this period.",
    only: "-cost:none",
    valueOf: ({ costHigh }) => costHigh,
    describe: (usage) => `${sessionsText(pricedSessions(usage))}, ${formatCost(usage.costLow, usage.costHigh)}`,
    format: formatDollars,
  },
];

export function UsageCharts({ overview, q }: { overview: Overview; q: string }) {
  const { edges } = overview.period;
  const series = useMemo(() => seriesOf(overview), [overview]);
  const charts = useMemo(() => {
    const sessionsIn = new Map<number, number>();
    for (const { bucket, sessions } of series.flatMap(({ points }) => points)) {
      sessionsIn.set(bucket, (sessionsIn.get(bucket) ?? 0) + sessions);
    }
    return MEASURES.map((measure) => ({
      measure,
      stacks: series.map(({ label, color, points, q: own }) => {
        const bars = points.map((point) => ({
          bucket: point.bucket,
          value: measure.valueOf(point, sessionsIn.get(point.bucket) ?? 0) ?? 0,
          link: () => ({
            label: `${label}, ${measure.describe(point)}`,
            href: links.sessions(allOf(bucketQuery(q, edges, point.bucket), own, measure.only)),
          }),
        }));
        return { name: label, color, bars };
      }),
    }));
  }, [series, edges, q]);

  return (
    <>
      <Legend series={series.map(({ label, color }) => ({ name: label, color }))} />
      <div className="grid gap-3 lg:grid-cols-2">
        {charts.map(({ measure: { title, note, empty, format }, stacks }) => (
          <Panel key={title} title={title} note={note}>
            <LinkedBars
              label={`${title} over time`}
              edges={edges}
              q={q}
              series={stacks}
              format={format}
              empty={empty}
            />
          </Panel>
        ))}
      </div>
    </>
  );
}
