import { renameSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { growingSession } from "@/testing/growing-session";
import { expectAccessible } from "@/testing/page-checks";
import { startFlowscope } from "@/testing/start-flowscope";

let flowscope;

test.beforeAll(async () => {
  const saved = { saveOn: new Date("2020-03-01T20:00:00Z") };
  flowscope = await startFlowscope({
    documents: [{ ...growingSession("a/b c", 1), ...saved }, growingSession("other", 1)],
    flags: ["--name", "Production EU"],
  });
});
test.afterAll(() => flowscope?.stop());

test.beforeEach(async ({ page }) => {
  await flowscope.signIn(page, "viewer");
  await expect(page.getByRole("link", { name: "Index: Live" })).toBeVisible();
});

test("the keyboard reaches help, other screens and a session by its id", async ({ page }) => {
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog", { name: "Keyboard shortcuts" })).toContainText("Next row");
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();

  await page.keyboard.type("gi");
  await expect(page).toHaveURL(/\/incidents/);

  await page.keyboard.press("ControlOrMeta+k");
  await expect(page.getByRole("dialog", { name: "Go to" }).getByRole("combobox")).toBeFocused();
  await page.keyboard.type("a/b c");
  await page.keyboard.press("Enter");
  await expect(page.getByText("1 session", { exact: true })).toBeVisible();
});

test("the time zone and theme are switched once, and remembered", async ({ page }) => {
  const sessions = page.getByRole("table", { name: "Sessions" });
  await expect(sessions).toContainText("Mar 2, 2020, 01:30");
  await page.getByRole("button", { name: /Switch to UTC/ }).click();
  await page.getByRole("button", { name: /^Account/ }).click();
  await page.getByRole("menuitemcheckbox", { name: "Dark" }).click();
  await page.reload();
  await expect(sessions).toContainText("Mar 1, 2020, 20:00");
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

test("times are in the browser's zone, whatever the cookie for early reads says", async ({ page, context }) => {
  const sessions = page.getByRole("table", { name: "Sessions" });
  for (const value of ["America/Lima", "no zone", "%"]) {
    await context.addCookies([{ name: "flowscope-zone", value, url: flowscope.url }]);
    await page.reload();
    await expect(sessions).toContainText("Mar 2, 2020, 01:30");
  }
});

test("lists stay, marked stale, while the source is away", async ({ page }) => {
  renameSync(flowscope.source, `${flowscope.source}.away`);
  await expect(page.getByRole("link", { name: /^Index: Stale/ })).toBeVisible();
  await page.reload();
  await expect(page.getByText("2 sessions", { exact: true })).toBeVisible();
  renameSync(`${flowscope.source}.away`, flowscope.source);
  await expect(page.getByRole("link", { name: "Index: Live" })).toBeVisible();
});

test("no screen asks another host for anything, or breaks its own content security policy", async ({ page }) => {
  const strays = [];
  page.on("request", (request) => request.url().startsWith(flowscope.url) || strays.push(request.url()));
  page.on("console", (message) => message.type() === "error" && strays.push(message.text()));
  page.on("pageerror", (error) => strays.push(error.message));
  for (const path of ["/overview", "/incidents", "/flows", `/sessions/${await flowscope.keyOf("other")}?at=tokens`]) {
    const response = await page.goto(flowscope.url + path);
    expect(response.headers()["content-security-policy"]).toContain("default-src 'none'");
    await expect(page.getByRole("link", { name: "Index: Live" })).toBeVisible();
    await expect(page.getByText(/^Loading/)).toHaveCount(0);
  }
  expect(strays).toEqual([]);
});

test("a page reads its list once, in the browser's time zone", async ({ page }) => {
  const asked = [];
  page.on("request", (request) => request.url().includes("/api/v1/sessions?q=saved") && asked.push(request.url()));
  await page.goto(`${flowscope.url}/sessions?q=saved:2020-03-02`);
  await expect(page.getByRole("table", { name: "Sessions" })).toContainText("Mar 2, 2020, 01:30");
  expect(asked).toHaveLength(1);
});

test("the deployment's name is in the header and the title", async ({ page }) => {
  await expect(page.getByRole("banner")).toContainText("Production EU");
  await expect(page).toHaveTitle("Sessions · Production EU · Flowscope");
});

test("on a phone, the top bar fits and one menu reaches every page", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await flowscope.signIn(page, "admin", "/source");
  for (const name of ["Pins", "Uploads", "Admin"]) {
    await page.getByRole("navigation", { name: "Main" }).getByRole("button").click();
    await page.getByRole("menuitem", { name }).click();
    await expect(page.getByRole("heading", { name, level: 1 })).toBeVisible();
    await expect(page.getByRole("button", { name: /^Account/ })).toBeInViewport({ ratio: 1 });
    expect(await page.getByRole("main").evaluate((main) => main.scrollWidth)).toBe(390);
  }
  await expectAccessible(page);
});
