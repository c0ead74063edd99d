import type { DestinationKind } from "@/lib/alerts/destination";
import { type MetricFamily, printLabels } from "@/lib/services/explore/prometheus-text";
import type { Runtime } from "@/lib/services/runtime";

const BOUNDS_SECONDS = [0.01, 0.05, 0.25, 1, 5];

/** What this instance has counted since it started. Every label comes from a fixed list. */
class Tallies {
  /** When the catalog was last known to hold all of the source. The check of the source keeps it up to date. */
  wholeAt = performance.timeOrigin;
  private readonly failures: Record<DestinationKind, number> = { webhook: 0, slack: 0, pagerduty: 0, email: 0 };
  private readonly routes = new Map<string, { buckets: number[]; sum: number; count: number }>();

  failedDelivery(kind: DestinationKind): void {
    this.failures[kind] += 1;
  }

  /** `route` is a pattern of the route table, and never an address. */
  request(route: string, seconds: number): void {
    const { buckets = [], sum = 0, count = 0 } = this.routes.get(route) ?? {};
    const counted = BOUNDS_SECONDS.map((bound, at) => (buckets[at] ?? 0) + Number(seconds <= bound));
    this.routes.set(route, { buckets: counted, sum: sum + seconds, count: count + 1 });
  }

  families(): MetricFamily[] {
    const failures = Object.entries(this.failures).map(([kind, value]) => ({
      labels: printLabels(["kind"], [kind]),
      value,
    }));
    const requests = [...this.routes].flatMap(([route, { buckets, sum, count }]) => [
      ...[...buckets, count].map((value, at) => ({
        suffix: "_bucket",
        labels: printLabels(["route", "le"], [route, BOUNDS_SECONDS[at] ?? "+Inf"]),
        value,
      })),
      { suffix: "_sum", labels: printLabels(["route"], [route]), value: sum },
      { suffix: "_count", labels: printLabels(["route"], [route]), value: count },
    ]);
    return [
      { name: "alert_deliveries_failed_total", help: "Attempts that failed.", type: "counter", samples: failures },
      {
        name: "request_duration_seconds",
        help: "Until the API began to answer.",
        type: "histogram",
        samples: requests,
      },
    ];
  }
}

const tallies = new WeakMap<Runtime, Tallies>();

export function talliesOf(runtime: Runtime): Tallies {
  const own = tallies.get(runtime) ?? new Tallies();
  tallies.set(runtime, own);
  return own;
}
