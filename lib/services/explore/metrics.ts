import { type Actor, authorize } from "@/lib/access/permissions";
import { compareValues } from "@/lib/catalog/columns/ranking";
import { totalsOf } from "@/lib/catalog/explore/aggregate";
import { MEASURES, type MeasureName } from "@/lib/explore/measures";
import { healthMetrics } from "@/lib/services/alerts/health-metrics";
import type { Runtime } from "@/lib/services/runtime";
import { prepareQuery } from "@/lib/services/sessions/prepare-query";
import { sourceStatus } from "@/lib/services/source/read-status";
import { type MetricFamily, printLabels, prometheusText } from "./prometheus-text";
import { type ExploreInput, readQuestion } from "./read-question";

interface MetricQuestion extends ExploreInput {
  metrics: [name: string, measure: MeasureName, help: string][];
}

const LAST_HOUR = "saved:>-1h";

/** All are gauges, since apps delete their sessions. They are grouped only by what a viewer may see. */
const QUESTIONS: MetricQuestion[] = [
  { by: "flow,status", metrics: [["sessions", "sessions", "Sessions in the source."]] },
  {
    by: "flow",
    metrics: [
      ["stalled_sessions", "stalled", "Running sessions that have gone quiet."],
      ["abandoned_sessions", "dropOff", "Stalled sessions that wait for the customer."],
      ["decision_tokens", "decisionTokens", "Tokens of decision steps."],
    ],
  },
  {
    by: "flow,modelMix",
    metrics: [
      ["tokens", "tokens", "Tokens of the sessions in the source, without decision tokens."],
      ["estimated_cost_dollars", "cost", "The upper estimate of their cost, without unpriced sessions."],
      ["unpriced_sessions", "unpriced", "Sessions whose tokens have no price."],
    ],
  },
  {
    of: "steps",
    by: "flow,step",
    metrics: [
      ["step_entries", "visits", "How often a step was entered."],
      ["step_aborted_sessions", "aborted", "Sessions that aborted at a step."],
      ["step_abandoned_sessions", "dropOff", "Sessions that the customer left at a step."],
    ],
  },
  {
    of: "tools",
    by: "flow,tool",
    metrics: [
      ["tool_calls", "calls", "Tool calls in the sessions' memory."],
      ["tool_failed_calls", "failedCalls", "Tool calls whose result was an error."],
    ],
  },
  {
    q: LAST_HOUR,
    by: "flow",
    metrics: [
      ["recent_sessions", "sessions", "Sessions saved in the last hour."],
      ["recent_abort_ratio", "abortRate", "The share of the last hour's sessions that aborted."],
      ["recent_reply_p50_seconds", "reply.p50", "The median reply time in the last hour's sessions."],
      ["recent_reply_p95_seconds", "reply.p95", "The 95th percentile of reply time in the last hour's sessions."],
    ],
  },
];

/** While the source is being indexed, the fleet's figures are left out: a partial count would look like a drop. */
export async function readMetrics(actor: Actor, runtime: Runtime): Promise<string> {
  authorize(actor, "structure:read");
  const { caughtUp, stale, rereading } = await sourceStatus(runtime);
  const questions = caughtUp || stale || rereading ? QUESTIONS : [];
  const fleet = await Promise.all(questions.map((question) => familiesOf(actor, runtime, question)));
  return prometheusText([
    {
      name: "catalog_complete",
      help: "1 when the figures cover every session of the source.",
      samples: [{ value: Number(caughtUp) }],
    },
    ...(await healthMetrics(actor, runtime)),
    ...fleet.flat(),
  ]);
}

/** Every group is given, however many there are, since a series that was left out would make a sum wrong. */
async function familiesOf(actor: Actor, runtime: Runtime, { metrics, ...question }: MetricQuestion) {
  const asked = { ...question, measures: metrics.map(([, name]) => name).join() };
  const { of, fields, measures } = readQuestion(runtime, asked);
  const filter = await prepareQuery(actor, runtime, asked);
  const totals = await totalsOf(runtime.catalog, filter, { of, by: fields, measures });
  // An empty name and a missing one are the same series, which Prometheus refuses to get twice.
  const cells = await totals(measures, { rekeys: fields.map(() => (key) => key || null) });
  const names = fields.map(({ name }) => (name === "modelMix" ? "model" : name));
  const rows = cells.map(({ keys, values }) => ({ labels: printLabels(names, keys), values }));
  rows.sort((a, b) => compareValues(a.labels, b.labels));
  return metrics.map(
    ([name, measure, help]): MetricFamily => ({
      name,
      help,
      samples: rows.map(({ labels, values: { [measure]: value } }) => ({
        labels,
        value: value !== null && MEASURES[measure].unit === "ms" ? value / 1000 : value,
      })),
    }),
  );
}
