import { expect, test } from "@playwright/test";
import { parcelFlow } from "@/demo/flows/parcel-flow";
import { generateSessions } from "@/demo/generate-sessions";
import { MODEL_CHANGE } from "@/demo/generator/scenarios";
import { expectAccessible } from "@/testing/page-checks";
import { startFlowscope } from "@/testing/start-flowscope";

const HOUR = 3_600_000;
const now = Date.now();
let app;

// The demo's sessions without its live traffic, so that a count cannot change between a click and its list.
test.beforeAll(async () => {
  const documents = generateSessions({ count: 3000, now });
  // With the usual limit, a session could turn stalled during a test.
  app = await startFlowscope({
    documents,
    flags: ["--context-fields", "tenant=config.tenant", "--stall-minutes", "1"],
  });
});
test.afterAll(() => app.stop());

const region = (page, name) => page.getByRole("region", { name, exact: true });
const link = (scope, name) => scope.getByRole("link", { name });

/** Every link whose name says how many sessions it counts must list that many. */
async function expectExactLinks(scope, atLeast) {
  const counted = link(scope, /\d sessions?\b/);
  await expect(counted.first()).toBeVisible();
  const found = await counted.evaluateAll((all) => all.map((a) => [a.ariaLabel ?? a.textContent, a.search]));
  expect(found.length).toBeGreaterThanOrEqual(atLeast);
  for (const [name, search] of found) {
    const stated = Number(/([\d,]+) sessions?\b/.exec(name)[1].replaceAll(",", ""));
    expect((await app.viewer.get(`/sessions${search}&limit=1`)).body.total, name).toBe(stated);
  }
}

test("errors jumped: what is failing, since when, and what the sessions share", async ({ page }) => {
  await app.signIn(page, "operator", "/");
  const worst = region(page, "Needs attention").getByRole("listitem").first();
  await expect(worst).toContainText(/Rate limit \(OpenAI\).*rising.*TripFlow/);
  await expectAccessible(page);
  await link(worst, "Rate limit (OpenAI)").click();

  await expect(region(page, "Error text")).toContainText("Rate limit reached for gpt-5");
  const since = await region(page, "Trend").locator("time").getAttribute("datetime");
  expect(Math.abs(Date.parse(since) - (now - MODEL_CHANGE.hoursAgo * HOUR))).toBeLessThan(1.5 * HOUR);
  await expect(region(page, "What they share")).toContainText(/100% of \d+ ran on gpt-5, against [\d.]+% of \d+/);
  await expectExactLinks(page.getByRole("main"), 4);
  await expectAccessible(page);

  await link(region(page, "Examples").getByRole("row", { name: /aborted/ }), /./)
    .first()
    .click();
  await expect(region(page, "Conversation").getByText("Aborted after this message")).toBeInViewport();
});

test("the overview's links keep its period and filter, and an empty period stays empty", async ({ page }) => {
  await app.signIn(page, "viewer", "/overview?q=flow:ParcelFlow");
  const row = region(page, "Needs attention").getByRole("listitem").filter({ hasText: "Repeated tool call" });
  const counted = await link(row, /\d sessions$/).textContent();
  await link(row, "Repeated tool call: track_parcel").click();
  await expect(page.getByText("The period and filter that you came with")).toContainText(counted);

  await page.goto(`${app.url}/overview?range=1h&q=saved:<-2d`);
  await expect(page.getByText("No session that matches was saved in the last hour")).toBeVisible();
  await page.getByRole("button", { name: "Show all time" }).click();
  await expect(page.getByText("These figures are not from today")).toBeVisible();
});

test("on a phone, nothing sticks out and an incident can be acknowledged near its top", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await app.signIn(page, "operator", "/overview");
  for (const path of ["/overview", "/incidents", "/incidents/rate-limit-openai"]) {
    await page.goto(app.url + path);
    await expect(page.getByRole("table").first()).toBeVisible();
    const wide = (all) => all.filter((one) => one.getBoundingClientRect().right > 390).map((one) => one.ariaLabel);
    expect(await page.locator("main :is(section, table, figure)").evaluateAll(wide)).toEqual([]);
  }
  await expect(page.getByRole("button", { name: "Acknowledge" })).toBeInViewport();
});

test("the token bill doubled: which flow, model and session did it", async ({ page }) => {
  await app.signIn(page, "operator", "/overview");
  const attention = region(page, "Needs attention");
  await expect(attention).toContainText(/ParcelFlow used [\d.]+\w tokens\s*It used/);
  await page.getByRole("button", { name: "7 days" }).click();
  await expect(attention).toContainText(/ParcelFlow used [\d.]+M tokens\s*It used/);
  await expect(region(page, "Usage by flow").getByRole("row").nth(1)).toContainText(/ParcelFlow.*×\d/);

  await page.getByRole("button", { name: "By model" }).click();
  await expect(region(page, "Usage by model").getByRole("row").nth(1)).toContainText(parcelFlow.model.name);
  await link(attention, /One ParcelFlow session used/).click();
  await expect(region(page, "Findings")).toContainText("track_parcel");
});

test("every bar opens the sessions it counts, by keyboard too", async ({ page }) => {
  await app.signIn(page, "viewer", "/overview?q=status:aborted OR flow:ClinicFlow");
  await expect(page.getByRole("figure", { name: / over time$/ })).toHaveCount(4);
  for (const chart of await page.locator("[data-bars]").all()) await chart.hover();
  await expectExactLinks(page.getByRole("main"), 40);

  await page.mouse.move(0, 0);
  await page.reload();
  const bars = link(page.getByRole("figure", { name: "Sessions over time" }), /./).and(
    page.locator("[href^='/sessions']"),
  );
  await bars.last().waitFor();
  await page.getByRole("button", { name: "By model" }).focus();
  await page.keyboard.press("Tab");
  await expect(bars.last()).toBeFocused();
  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowRight");
  expect(await bars.count()).toBeGreaterThan(10);
  const address = await bars.nth(1).getAttribute("href");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(app.url + address);
});

test.describe("on a touch screen", () => {
  test.use({ hasTouch: true });

  test("the first tap on a stacked bar opens its sessions", async ({ page }) => {
    await app.signIn(page, "viewer", "/overview");
    const bars = page.getByRole("figure", { name: "Sessions over time" }).locator("[data-bars] a");
    await expect.poll(() => bars.count()).toBeGreaterThan(20);
    const address = await bars.first().getAttribute("href");
    await bars.first().tap();
    await expect(page).toHaveURL(app.url + address);
  });
});

test("a flow's map shows where sessions stall, and every step and edge opens its sessions", async ({ page }) => {
  await app.signIn(page, "viewer", "/flows");
  await page.getByRole("button", { name: "ClinicFlow" }).click();
  const map = region(page, "Map of ClinicFlow");
  await expect(link(map, /\d\d sessions stalled at InsuranceStep/)).toBeVisible();
  await expect(link(map, / to InsuranceStep: /).first()).toBeVisible();
  await expectExactLinks(page.getByRole("main"), 12);
  await expectAccessible(page);
});

test("triage keeps a colleague's edit, and a viewer sees only the status", async ({ page, browser }) => {
  await app.signIn(page, "operator", "/incidents");
  await expect(link(page, "Rate limit (OpenAI)")).toBeVisible();
  await expectAccessible(page);
  await link(page, /cannot be converted to a BigInt/).click();
  await expect(region(page, "What they share")).toContainText(/100% of \d+ have tenant nordlicht/);
  const path = new URL(page.url()).pathname;

  await page.getByLabel("Owner").fill("Ottoline");
  await app.admin.send("PATCH", path, { revision: 0, owner: "Bartholomew" });
  await page.getByRole("button", { name: "Save owner" }).click();
  await expect(region(page, "Triage").getByRole("alert")).toContainText("changed this incident first");
  await expect(page.getByLabel("Owner")).toHaveValue("Bartholomew");
  await page.getByRole("button", { name: "Acknowledge" }).click();
  await page.getByLabel("New note").fill("Amounts with a <b>comma</b>");
  await page.getByRole("button", { name: "Add note" }).click();
  await expect(region(page, "Notes").getByRole("article")).toContainText("Amounts with a <b>comma</b>");

  const watching = await browser.newPage();
  await app.signIn(watching, "viewer", path);
  await expect(region(watching, "Triage")).toContainText("is acknowledged");
  await expect(region(watching, "What they share")).toContainText("stopped at RefundStep");
  expect(await watching.content()).not.toMatch(/BigInt because|nordlicht|Bartholomew|Amounts with/);
  await watching.close();
});
