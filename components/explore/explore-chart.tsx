"use client";

import { Chart } from "@/components/charts/chart";
import { Legend } from "@/components/charts/legend";
import { LinkedBars } from "@/components/charts/linked-bars";
import { useTimeZone } from "@/components/data/use-time-zone";
import { MEASURES, type MeasureName } from "@/lib/explore/measures";
import { formatPlural } from "@/lib/format";
import { links } from "@/lib/links";
import type { Exploration } from "@/lib/services/explore/explore";
import { figureText } from "./figure-text";
import { fittingChart } from "./fitting-chart";

/** It draws the answer's first measure. */
export function ExploreChart({ answer, q = "" }: { answer: Exploration; q?: string }) {
  const { rows, time } = answer;
  const measure = answer.measures[0] as MeasureName;
  const { label } = MEASURES[measure];
  const { spec, leftOut } = fittingChart(answer, measure, useTimeZone());
  if (!rows.some(({ values, previous }) => values[measure] || (time && previous?.values[measure]))) {
    const isKnown = rows.some(({ values }) => values[measure] === 0);
    const why = isKnown
      ? "This figure is 0 wherever it is known."
      : "The documents of these sessions do not give this figure.";
    return <p className="py-4 text-center text-muted">{why}</p>;
  }
  const bars = rows.flatMap(({ group, values: { [measure]: value }, q, queries }) =>
    time && value
      ? {
          bucket: time.edges.indexOf(String(group[time.by])),
          value,
          link: () => ({
            label: `${label} ${figureText(measure, value)}`,
            href: links.sessions(queries[measure] ?? q),
          }),
        }
      : [],
  );
  return (
    <div className="flex flex-col gap-2">
      {time && spec.kind === "bars" ? (
        <LinkedBars
          label={label}
          edges={time.edges.map(Date.parse)}
          q={q}
          series={spec.series.map(({ name, color }) => ({ name, color, bars }))}
          format={spec.format}
        />
      ) : (
        <Chart {...spec} label={label} height={200} changes={time && { q, edges: time.edges.map(Date.parse) }} />
      )}
      {spec.series.length > 1 && <Legend series={spec.series} />}
      {leftOut > 0 && <p className="text-muted text-xs">The chart leaves out {formatPlural(leftOut, "more group")}.</p>}
    </div>
  );
}
