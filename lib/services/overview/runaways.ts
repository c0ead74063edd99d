import type { Catalog } from "@/lib/catalog/catalog";
import { compareValues } from "@/lib/catalog/columns/ranking";
import { inFlow, withTokensFrom } from "@/lib/catalog/explore/narrow-filter";
import { type Spender, topSpenders } from "@/lib/catalog/insights/top-spenders";
import type { SessionFilter } from "@/lib/catalog/session-filter";
import type { PerSession } from "./usage-figures";

export type Runaway = Spender & { timesMedian: number };

const RUNAWAY_FACTOR = 10;
const MOST_RUNAWAYS = 3;

/** Each flow's top spender, if it used many times the tokens of that flow's median session. The worst come first. */
export async function findRunaways(catalog: Catalog, filter: SessionFilter, flows: PerSession[]): Promise<Runaway[]> {
  const worst = flows
    .map(({ name, tokens, mostTokens }) => {
      const most = mostTokens ?? 0;
      return { name, most, timesMedian: tokens?.[0] ? most / tokens[0] : 0 };
    })
    .filter(({ timesMedian }) => timesMedian >= RUNAWAY_FACTOR)
    .sort((a, b) => b.timesMedian - a.timesMedian || b.most - a.most || compareValues(a.name, b.name))
    .slice(0, MOST_RUNAWAYS);
  const heavy = withTokensFrom(filter, Math.min(...worst.map(({ most }) => most)));
  const found = worst.map(async ({ name, timesMedian }) => {
    const [top] = await topSpenders(catalog, inFlow(heavy, name), "totalTokens");
    return top ? [{ ...top, timesMedian }] : [];
  });
  return (await Promise.all(found)).flat();
}
