import { expect, test } from "@playwright/test";
import { plainSession } from "@/testing/plain-session";
import { startFlowscope } from "@/testing/start-flowscope";

const SAID = { opened: "My oboe squeaks", erased: "My cello is cracked", unnoticed: "My tuba leaks" };
let app;

test.beforeAll(async () => {
  app = await startFlowscope({ documents: Object.entries(SAID).map(([id, said]) => plainSession(id, { said })) });
});
test.afterAll(() => app.stop());

test.beforeEach(async ({ page }) => {
  await app.signIn(page, "operator", "/account");
  // Early reads need the time zone, which a first visit leaves in a cookie.
  await expect.poll(() => page.evaluate(() => document.cookie)).toContain("zone");
  await page.goto("about:blank");
});

/** Opens a page, and returns once its data has been read. The page's own scripts load only when the result is called. */
async function openWithoutScripts(page, path, search = "") {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route("**/_next/static/**/*.js", (route) => released.then(() => route.continue()));
  const answers = [path, "/status"].map((read) =>
    page.waitForResponse((answer) => new URL(answer.url()).pathname === `/api/v1${read}`),
  );
  const opened = await page.goto(app.url + path + search, { waitUntil: "commit" });
  // A proxy refuses an answer with long headers, and a query can be long.
  expect(opened.headers().link ?? "").not.toContain("/api/");
  await Promise.all(answers);
  return release;
}

test("a session is read before the scripts have loaded, and is audited once", async ({ page }) => {
  const key = await app.keyOf("opened");
  const loadScripts = await openWithoutScripts(page, `/sessions/${key}`);
  loadScripts();
  await expect(page.getByRole("main")).toContainText(SAID.opened);
  expect((await app.admin.get(`/audit?action=session.read&target=${key}`)).body.items).toHaveLength(1);
});

test("a session that is erased between that read and the scripts does not stay on screen", async ({ page }) => {
  const key = await app.keyOf("erased");
  const loadScripts = await openWithoutScripts(page, `/sessions/${key}`);
  expect((await app.admin.post(`/sessions/${key}/erasure`)).status).toBe(200);
  loadScripts();
  await expect(page.getByRole("main")).toContainText("No such session");
});

test("nor does it stay when the first status failed, and so no erasure could be counted from it", async ({ page }) => {
  const key = await app.keyOf("unnoticed");
  await page.route("**/api/v1/status", (route) => route.fulfill({ status: 503 }), { times: 1 });
  const loadScripts = await openWithoutScripts(page, `/sessions/${key}`);
  expect((await app.admin.post(`/sessions/${key}/erasure`)).status).toBe(200);
  loadScripts();
  await expect(page.getByRole("main")).toContainText("No such session");
});

test("a list is read early and once, and a query that looks like the end of a script stays text", async ({ page }) => {
  const q = `"</script><h2>oboe</h2>'&é"`;
  const asked = [];
  page.on("request", (request) => asked.push(new URL(request.url())));
  const loadScripts = await openWithoutScripts(page, "/sessions", `?${new URLSearchParams({ q })}`);
  loadScripts();
  await expect(page.getByRole("main")).toContainText("No session matches");
  await expect(page.getByRole("heading", { name: "oboe", exact: true })).toHaveCount(0);
  const lists = asked.filter(({ pathname }) => pathname === "/api/v1/sessions");
  expect(lists.map(({ searchParams }) => searchParams.get("q"))).toEqual([q]);
});
