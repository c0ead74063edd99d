import { expect, onTestFinished, test } from "vitest";
import { HOUR_MS } from "@/lib/durations";
import { sessionWith } from "@/testing/session-with";
import { startApi } from "@/testing/start-api";

let serial = 0;
const sessions = (count, hoursAgo, { name = "ShopFlow", tokens = 1000, stepModel = undefined, ...fields } = {}) =>
  Array.from({ length: count }, () =>
    sessionWith({
      id: `session-${serial++}`,
      runStatus: "completed",
      saveOn: new Date(Date.now() - hoursAgo * HOUR_MS).toISOString(),
      tokens: { inputTokens: tokens, outputTokens: 0, totalTokens: tokens },
      flow: {
        name,
        model: { provider: "openai", name: "gpt-4o-mini" },
        steps: [{ name: "BookStep", state: {}, model: stepModel && { provider: "openai", name: stepModel } }],
      },
      ...fields,
    }),
  );

async function overviewOf(...groups) {
  const api = await startApi({ documents: [...sessions(1, 60), ...groups.flat()] });
  onTestFinished(api.stop);
  return (await api.viewer.get("/overview?by=model")).body;
}

test("when one step moves to a dearer model, the overview names that model", async () => {
  const { groups, attention } = await overviewOf(sessions(8, 36), sessions(8, 2, { stepModel: "gpt-5" }));
  expect(groups.map(({ name }) => name)).toEqual(["gpt-4o-mini + gpt-5"]);
  expect(attention.spend).toMatchObject([
    { rise: { name: "ShopFlow", measure: "costHigh", newModels: "gpt-4o-mini + gpt-5" } },
  ]);
});

test("a runaway session is found although a heavier flow holds the top spenders", async () => {
  const heavy = { name: "HeavyFlow", tokens: 900_000 };
  const { attention } = await overviewOf(
    [36, 2].flatMap((hoursAgo) => [...sessions(9, hoursAgo, heavy), ...sessions(6, hoursAgo)]),
    sessions(1, 2, { tokens: 40_000 }),
  );
  expect(attention.spend).toMatchObject([{ rise: null, runaway: { flow: "ShopFlow", timesMedian: 40 } }]);
});

test("among runaways equally far above their flow's median, the biggest spenders are named", async () => {
  const flow = (name, tokens) => [
    ...sessions(4, 2, { name, tokens }),
    ...sessions(1, 2, { name, tokens: tokens * 20 }),
  ];
  const { attention } = await overviewOf(...["C", "B", "A"].map((name) => flow(name, 100)), flow("Z", 9000));
  expect(attention.spend.flatMap(({ runaway }) => runaway?.flow ?? [])).toEqual(["Z", "A", "B"]);
});

test("decision tokens are counted, and their rise is told", async () => {
  const deciding = (totalTokens) => ({ decisionUsage: { calls: 1, totalTokens } });
  const { total, attention } = await overviewOf(sessions(6, 36, deciding(100)), sessions(6, 2, deciding(500)));
  expect(total.usage).toMatchObject({ tokens: 6000, decisionTokens: 3000 });
  expect(attention.spend).toMatchObject([{ rise: { name: "ShopFlow", measure: "decisionTokens" } }]);
});
