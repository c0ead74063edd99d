// @vitest-environment happy-dom
import { act, screen } from "@testing-library/react";
import { useState } from "react";
import { expect, it, vi } from "vitest";
import { HOUR_MS } from "@/lib/durations";
import { renderScreen } from "@/testing/render-screen";
import { LinkedBars } from "./linked-bars";

vi.mock("next/navigation", () => ({ useRouter: () => ({}) }));

it("links a stack's earlier bars once it has the focus, and keeps the focus as its period moves on", () => {
  let moveTo = (_hour) => {};
  function ThreeHours() {
    const [first, setFirst] = useState(0);
    moveTo = setFirst;
    const barsOf = (name) =>
      [0, 1, 2].map((bucket) => ({
        bucket,
        value: 1,
        link: () => ({ label: name, href: `/${name}/${first + bucket}` }),
      }));
    const series = ["a", "b"].map((name) => ({ name, color: "red", bars: barsOf(name) }));
    const edges = [0, 1, 2, 3].map((hour) => (first + hour) * HOUR_MS);
    return <LinkedBars label="Sessions" edges={edges} q="" series={series} format={String} />;
  }
  renderScreen(<ThreeHours />);
  const links = () => screen.getAllByRole("link");
  expect(links().map((link) => link.getAttribute("href"))).toEqual(["/a/2", "/b/2"]);

  act(() => links()[1].focus());
  expect(links()).toHaveLength(6);
  act(() => moveTo(1));
  expect(document.activeElement.getAttribute("href")).toBe("/b/2");
});
