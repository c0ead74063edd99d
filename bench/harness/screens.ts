import type { Page } from "@playwright/test";
import { links } from "@/lib/links";
import { hugeDocument } from "@/testing/hand-made-session";
import { type Bench, read, succeeded } from "./bench";
import { ADDED_PREFIX } from "./corpus";
import { broadFilter } from "./questions";

export type PathOf = (round: number) => string;

export interface Interaction {
  on: PathOf;
  /** Only the last click or key is timed. */
  act(page: Page, round: number): Promise<unknown>;
}

type Listed = { items: { key: string; id: string; flow: string | null }[] };

const inTurn = <Item>(items: Item[], round: number) => items[round % items.length] as Item;

/** Every screen but that of a verification, which needs an app. A round shows another session or question. */
export async function screensOf(bench: Bench) {
  const flowscope = await bench.ready();
  const id = `${ADDED_PREFIX}huge`;
  await bench.corpus.sessions.insertOne({ ...hugeDocument({ id }), _id: id });
  const huge = await flowscope.keyOf(id);
  const list = async (path: string, search = {}) => (await read<Listed>(flowscope, path, search)).items;
  const make = async (path: string, body: object) =>
    (await succeeded<{ id: string }>(flowscope.operator.post(path, body))).id;
  const sessions = await list("/sessions", { q: "status:completed" });
  const [incidents, changes] = [await list("/incidents"), await list("/changes")];
  const session = (round: number) => inTurn(sessions, round).key;
  const q = (round: number) => broadFilter(bench.corpus, round).q;
  const replay = await make(`/sessions/${session(0)}/replays`, { reason: "Benchmark", rewind: { turn: 0 } });
  const review = await make("/reviews", { q: "status:aborted", sample: 20 });

  const screens = {
    Overview: links.overview,
    Sessions: (round) => links.sessions(q(round)),
    Session: (round) => links.session(session(round)),
    "Largest session": () => links.session(huge),
    Incidents: (round) => links.incidents(q(round)),
    Incident: (round) => links.incident(inTurn(incidents, round).key),
    Explore: (round) => links.explore({ q: q(round) }),
    "Explore, by tool": (round) => links.explore({ q: q(round), of: "tools" }),
    Changes: (round) => links.changes(q(round)),
    Change: (round) => links.change(inTurn(changes, round).id),
    "Flow map": (round) => links.flowMap(inTurn(sessions, round).flow ?? ""),
    Reviews: links.reviews,
    Review: () => links.review(review),
    Alerts: links.alerts,
    "Alert rules": () => links.alertRules(),
    "Alert destinations": links.alertDestinations,
    Export: (round) => links.exportSession(session(round)),
    Compare: (round) => links.compare(session(round), session(round + 1)),
    "New replay": (round) => links.newReplay(session(round)),
    Replay: () => links.replay(replay),
    Replays: links.replays,
    Pins: () => links.pins(),
    Uploads: links.uploads,
    Source: links.source,
    Admin: links.admin,
    "Audit log": () => links.audit(),
    Erasure: links.erasure,
    Account: links.account,
  } satisfies Record<string, PathOf>;

  const interactions: Record<string, Interaction> = {
    "A new filter": {
      on: () => links.sessions(),
      async act(page, round) {
        const query = page.getByRole("combobox", { name: "Query" });
        await query.fill(`${q(100 + round)} `);
        await page.evaluate("atRest()");
        await query.press("Enter");
      },
    },
    "The next row": { on: screens.Sessions, act: (page) => page.keyboard.press("j") },
    "The peek panel": {
      on: screens.Sessions,
      async act(page) {
        if (await page.getByRole("complementary", { name: "Peek" }).isVisible()) await page.keyboard.press("Escape");
        await page.keyboard.press("j");
        await page.evaluate("atRest()");
        await page.keyboard.press("p");
      },
    },
    "Another view of a session": {
      on: screens.Session,
      act: (page, round) => page.keyboard.press(inTurn([..."234561"], round)),
    },
    "Another step of the largest session": {
      on: screens["Largest session"],
      act: (page, round) => page.keyboard.press(inTurn([..."]["], round)),
    },
    "Another period of the overview": afresh(screens.Overview, choosing("Period")),
    "Another order of incidents": afresh(screens.Incidents, choosing("Order")),
    "Another grouping in Explore": afresh(screens.Explore, (page) => page.getByLabel("Group by").press("ArrowDown")),
  };
  return { screens, interactions };
}

/** Opens the screen again for each round, since a page keeps the answers to its earlier choices. */
const afresh = (on: PathOf, act: Interaction["act"]): Interaction => ({
  on,
  async act(page, round) {
    await page.goto(new URL(on(round), page.url()).href);
    await page.evaluate("atRest()");
    await act(page, round);
  },
});

const choosing = (name: string) => (page: Page, round: number) =>
  page
    .getByRole("group", { name })
    .getByRole("button", { pressed: false })
    .all()
    .then((choices) => inTurn(choices, round).click());
