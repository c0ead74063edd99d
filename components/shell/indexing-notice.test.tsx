// @vitest-environment happy-dom
import { screen } from "@testing-library/react";
import { expect, it } from "vitest";
import { useApi } from "@/components/data/use-api";
import { renderScreen } from "@/testing/render-screen";
import { IndexingNotice } from "./indexing-notice";

function Figure() {
  useApi("GET /status", {}, { refreshMs: 20 });
  return <p>{useApi("GET /sessions").data?.total} matches</p>;
}

it("says that figures are partial, and has them read again once they are not", async () => {
  let status = { caughtUp: false, indexed: 500, skipped: 0, total: 20_002 };
  const answer = (request) => (request === "GET /status" ? status : { total: status.indexed });
  renderScreen([<IndexingNotice key="notice" />, <Figure key="figure" />], { answer });
  expect((await screen.findByRole("status")).textContent).toMatch(/500 of about 20,002 sessions/);
  await screen.findByText("500 matches");

  status = { ...status, caughtUp: true, indexed: 20_002 };
  await screen.findByText("20002 matches");
  expect(screen.queryByRole("status")).toBeNull();
});

it.each([
  [200, "20002 matches"],
  [404, "500 matches"],
])(
  "reads a partial figure once more if the index was whole by the first status, and takes a %i",
  async (status, shown) => {
    const partial = [Response.json({ total: 500 }, { headers: { "flowscope-incomplete": "Still indexing" } })];
    const total = () => partial.pop() ?? Response.json({ total: 20_002 }, { status });
    const answer = (request) => (request === "GET /status" ? { caughtUp: true } : total());
    const { requests } = renderScreen([<IndexingNotice key="notice" />, <Figure key="figure" />], { answer });
    const reads = () => requests.filter((request) => request === "GET /sessions").length;
    await expect.poll(reads).toBeGreaterThan(1);
    await screen.findByText(shown);
    const sent = requests.length;
    await expect.poll(() => requests.length).toBeGreaterThan(sent + 3);
    expect(reads()).toBe(2);
  },
);
