import { calcPrice, type ModelInfo, type ModelPrice } from "@pydantic/genai-prices";
import { flatMap } from "@/lib/flat-map";
import type { PriceTable, Rates } from "./cost";
import type { Instant } from "./model";
import type { NamedModel } from "./models";

const DATE_SUFFIX = /[-@]\d{4}-?\d\d-?\d\d$/;
const MOST_REMEMBERED_MODELS = 5000;

/** The bundled genai-prices table under a deployment's own rates, which are keyed by `name` or `provider/name`. */
export function createPriceTable(overrides: Iterable<[string, Rates]> = []): PriceTable {
  const own = new Map([...overrides].map(([name, rates]) => [name.trim().toLowerCase(), rates]));
  const remembered = new Map<string, { override: Rates | undefined; listed: ModelInfo | undefined }>();

  function lookUp(model: NamedModel) {
    const listed = listedModel(model);
    // A dated name that the table prices apart is another product, which the plain name's override does not cover.
    const override = [model.name, listed?.id ?? model.name.replace(DATE_SUFFIX, "")]
      .flatMap((name) => [`${model.provider}/${name}`, name])
      .map((name) => own.get(name.toLowerCase()))
      .find(Boolean);
    return { override, listed };
  }

  return {
    ratesFor(model, at, inputTokens) {
      const key = `${model.provider}\n${model.name}`;
      const found = remembered.get(key) ?? lookUp(model);
      if (remembered.size < MOST_REMEMBERED_MODELS) remembered.set(key, found);
      if (found.override) return [found.override];
      return found.listed ? flatMap(pricesInForce(found.listed, at), (price) => tiersOf(price, inputTokens)) : [];
    },
  };
}

function listedModel({ provider, name }: NamedModel): ModelInfo | undefined {
  const find = (id: string, providerId: string | undefined) => calcPrice({}, id, { providerId })?.model;
  const slash = name.indexOf("/");
  const listed = find(name, provider ?? undefined);
  return listed ?? (slash > 0 ? find(name.slice(slash + 1), provider ?? name.slice(0, slash)) : undefined);
}

/** The price of that date, and any that depend on the hour, since a session can span them. */
function pricesInForce({ prices }: ModelInfo, at: Instant | null): ModelPrice[] {
  if (!Array.isArray(prices)) return [prices];
  const current = prices.findLastIndex(
    ({ constraint }) =>
      !constraint || (constraint.type === "start_date" && Date.parse(constraint.start_date) <= (at ?? Date.now())),
  );
  return prices
    .filter(({ constraint }, index) => index === current || (index > current && constraint?.type === "time_of_date"))
    .map((conditional) => conditional.prices);
}

/** A tier depends on one request's size, but counters are cumulative: passing its start only makes the tier possible. */
function tiersOf(price: ModelPrice, inputTokens: number): Rates[] {
  return flatMap([0, inputTokens], (requestSize) => {
    const rate = (key: string) => {
      const value = price[key];
      if (typeof value !== "object") return value;
      return value.tiers.findLast(({ start }) => requestSize > start)?.price ?? value.base;
    };
    const [input, output] = [rate("input_mtok"), rate("output_mtok")];
    if (input === undefined || output === undefined) return [];
    return [
      {
        input,
        output,
        reasoning: rate("output_reasoning_mtok"),
        cacheRead: rate("cache_read_mtok") ?? input,
        cacheWrite: rate("cache_write_mtok") ?? input,
      },
    ];
  });
}
