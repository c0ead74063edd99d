import { giveWay } from "@/lib/give-way";

export interface MetricFamily {
  /** Without the `flowscope_` that every name starts with. */
  name: string;
  help: string;
  type?: "gauge" | "counter" | "histogram";
  /** `labels` come from `printLabels`. A null value is unknown, and is left out. */
  samples: { suffix?: string; labels?: string; value: number | null }[];
}

export const PROMETHEUS_TYPE = "text/plain; version=0.0.4; charset=utf-8";

/** A fleet with thousands of flows has some hundred thousand series, so other requests are answered in between. */
export async function prometheusText(families: readonly MetricFamily[]): Promise<string> {
  let text = "";
  for (const family of families) {
    await giveWay();
    text += printFamily(family);
  }
  return text;
}

function printFamily({ name, help, type = "gauge", samples }: MetricFamily): string {
  const lines = [`# HELP flowscope_${name} ${help}\n# TYPE flowscope_${name} ${type}\n`];
  for (const { suffix = "", labels = "", value } of samples) {
    if (value !== null) lines.push(`flowscope_${name}${suffix}${labels} ${value}\n`);
  }
  return lines.join("");
}

const ESCAPES: Record<string, string> = { "\\": "\\\\", '"': '\\"', "\n": "\\n" };

/** To Prometheus an empty label is no label, so it is left out as a null one is. */
export function printLabels(names: readonly string[], values: readonly (string | number | null)[]): string {
  const pairs: string[] = [];
  for (const [at, name] of names.entries()) {
    const value = String(values[at] ?? "").replace(/[\\"\n]/g, (special) => ESCAPES[special] as string);
    if (value !== "") pairs.push(`${name}="${value}"`);
  }
  return pairs.length > 0 ? `{${pairs.join()}}` : "";
}
