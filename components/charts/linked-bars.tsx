"use client";

import { type KeyboardEvent, memo, useMemo, useState } from "react";
import { useTimeZone } from "@/components/data/use-time-zone";
import { Link } from "@/components/ui/link";
import type { Instant } from "@/lib/session/model";
import { Chart } from "./chart";
import { valueTicks } from "./chart-spec";
import { positionOf, timeAxis } from "./time-axis";

export interface LinkedBar {
  bucket: number;
  value: number;
  /** Its label says what it counts, without the time. */
  link: () => { label: string; href: string };
}

interface LinkedBarsProps {
  label: string;
  edges: Instant[];
  /** The query whose flows' changes are marked. */
  q: string;
  series: { name: string; color: string; bars: LinkedBar[] }[];
  format: (value: number) => string;
  markers?: { time: Instant; label: string }[] | undefined;
  /** Says why there are no bars. */
  empty?: string | undefined;
}

/** Stacked bars over time, where each part is a link to its sessions. It is one tab stop; the arrows move in it. */
export const LinkedBars = memo(function LinkedBars({
  label,
  edges,
  q,
  series,
  format,
  markers = [],
  empty = "There is nothing to show for this period.",
}: LinkedBarsProps) {
  const zone = useTimeZone();
  const { spec, columns } = useMemo(() => {
    const axis = timeAxis(edges, zone);
    const shown = series.map(
      ({ bars }) => new Map(bars.filter(({ value }) => value > 0).map((bar) => [bar.bucket, bar])),
    );
    const valuesOf = (index: number) => axis.names.map((_, bucket) => shown[index]?.get(bucket)?.value ?? null);
    return {
      spec: {
        ...axis,
        kind: "bars" as const,
        series: series.map(({ name, color }, index) => ({ name, color, values: valuesOf(index) })),
      },
      columns: axis.names.map((time, bucket) => ({
        start: edges[bucket],
        time,
        bars: shown.flatMap((bars) => bars.get(bucket) ?? []),
      })),
    };
  }, [edges, series, zone]);
  if (columns.every(({ bars }) => bars.length === 0))
    return (
      <figure aria-label={label} className="grid min-h-[150px] place-items-center text-center text-muted">
        {empty}
      </figure>
    );
  const marks = markers.flatMap(({ time, label }) => {
    const at = positionOf(time, edges);
    return at === null ? [] : [{ at, label }];
  });
  return (
    <Chart {...spec} label={label} format={format} markers={marks} changes={{ q, edges }}>
      <BarLinks columns={columns} isStacked={series.length > 1} top={valueTicks(spec).at(-1) ?? 0} />
    </Chart>
  );
});

interface BarLinksProps {
  /** `start` stays with its column as the period moves on, and so a link keeps its focus. */
  columns: { start: Instant | undefined; time: string; bars: LinkedBar[] }[];
  isStacked: boolean;
  top: number;
}

/** Stacked bars have hundreds of links. Until the pointer or the focus comes, only the column with the tab stop has them. */
function BarLinks({ columns, isStacked, top }: BarLinksProps) {
  // A finger gives no warning: its tap would land before the links are there.
  const [isReached, setReached] = useState(() => matchMedia("(any-pointer: coarse)").matches);
  const [pointedAt, setPointedAt] = useState<string | null>(null);
  const linked = useMemo(() => {
    const last = columns.findLastIndex(({ bars }) => bars.length > 0);
    return columns.map(({ start, time, bars }, column) => ({
      start,
      links: (isReached || !isStacked || column === last ? bars : []).map(({ value, link }, at) => {
        const { label, href } = link();
        return { value, href, name: `${time}: ${label}`, isEntry: column === last && at === bars.length - 1 };
      }),
    }));
  }, [columns, isReached, isStacked]);
  const reach = () => setReached(true);
  return (
    <div data-bars className="flex h-full" onPointerEnter={reach} onFocusCapture={reach}>
      {linked.map(({ start, links }) => (
        <div key={start} className="flex min-w-0 flex-1 flex-col-reverse hover:bg-ink/5">
          {links.map(({ value, href, name, isEntry }) => (
            <Link
              key={href}
              href={href}
              aria-label={name}
              tabIndex={isEntry ? 0 : -1}
              onKeyDown={moveFocus}
              onFocus={() => setPointedAt(name)}
              onBlur={() => setPointedAt(null)}
              onMouseEnter={() => setPointedAt(name)}
              onMouseLeave={() => setPointedAt(null)}
              className="min-h-px outline-ink! outline-offset-0! hover:bg-surface/30"
              style={{ height: `${(100 * value) / top}%` }}
            />
          ))}
        </div>
      ))}
      {isStacked && !isReached && (
        <p className="sr-only">Only the latest bar is listed. Focus one of its links to list the earlier bars too.</p>
      )}
      {pointedAt && (
        <p
          aria-hidden
          className="-left-12 -right-1 absolute top-full mt-px truncate bg-surface py-0.5 text-center text-ink"
        >
          {pointedAt}
        </p>
      )}
    </div>
  );
}

function moveFocus(event: KeyboardEvent<HTMLAnchorElement>): void {
  const all = [...(event.currentTarget.closest("[data-bars]")?.querySelectorAll("a") ?? [])];
  const index = all.indexOf(event.currentTarget);
  const target = {
    ArrowLeft: index - 1,
    ArrowDown: index - 1,
    ArrowRight: index + 1,
    ArrowUp: index + 1,
    Home: 0,
    End: all.length - 1,
  }[event.key];
  if (target === undefined) return;
  event.preventDefault();
  all[target]?.focus();
}
