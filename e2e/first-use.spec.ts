import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "@playwright/test";
import { apiCaller } from "@/testing/api-caller";
import { startProcess } from "@/testing/child-process";
import { growingSession } from "@/testing/growing-session";
import { scratchFolder, scratchSource } from "@/testing/scratch";
import { addressOf, COMMAND, runCommand, startFlowscope } from "@/testing/start-flowscope";

test("under npm start, paths are relative to where it was typed, and a token made beforehand works", async () => {
  const typedIn = dirname(scratchSource([growingSession("first", 1)]));
  const token = await runCommand([
    "token",
    "create",
    "--role",
    "viewer",
    "--name",
    "early",
    "--data-dir",
    join(typedIn, "data"),
  ]);
  const env = { ...process.env, npm_package_name: "flowscope", npm_lifecycle_event: "start", INIT_CWD: typedIn };
  const flags = ["--port", "0", "--source", "sessions.jsonl", "--data-dir", "data"];
  const server = startProcess(process.execPath, [COMMAND, "serve", ...flags], { env, cwd: scratchFolder() });
  try {
    const api = apiCaller(await addressOf(server), token.stdout.trim());
    await expect.poll(async () => (await api.get("/sessions")).body.total).toBe(1);
  } finally {
    await server.stop();
  }
});

test("a mistyped command line names the mistake, and no password", async () => {
  const url = "mongodb://ann:hunter2@127.0.0.1/app";
  for (const [parameters, cause] of [
    [["serve", `--sorce=${url}`], /unknown option '--sorce=/],
    [["serve", "--oidc-secret=hunter2"], /unknown option '--oidc-secret=/],
    [[url], /unknown command/],
    [["AccountKey=hunter2;Database=app"], /unknown command/],
    [["serve", "--env-file", url], /env file .* does not exist/],
    [["serve", "--source", scratchSource([]), "--data-dir", COMMAND], /^flowscope: Cannot .*flowscope\.js.*\n$/],
    [["doctor", "--port", "80.5"], /--port: must be a whole number/],
    [["doctor", "--data-dir", ""], /--data-dir is empty/],
    [["doctor", "--public-url", "https://example.test/flowscope"], /--public-url: must be the root/],
  ]) {
    const { status, stderr } = await runCommand(parameters);
    expect([status, stderr, stderr.includes("hunter2")]).toEqual([1, expect.stringMatching(cause), false]);
  }
});

test("neither the server nor its indexer connects to another machine", async ({ page }) => {
  const [watcher, noted] = ["watch.cjs", "hosts.txt"].map((name) => join(scratchFolder(), name));
  // Every client in Node, fetch and the MongoDB driver included, ends in this method.
  writeFileSync(
    watcher,
    `const { prototype } = require("node:net").Socket;
     const { connect } = prototype;
     prototype.connect = function (...given) {
       const { host = "localhost" } = given.flat()[0];
       require("node:fs").appendFileSync(${JSON.stringify(noted)}, host + "\\n");
       return connect.apply(this, given);
     };`,
  );
  const demo = await startFlowscope({ env: { NODE_OPTIONS: `--require ${JSON.stringify(watcher)}` } });
  try {
    await demo.signIn(page, "operator", "/overview");
    const [{ key }] = (await demo.operator.get("/sessions?q=status:completed version:1.5")).body.items;
    expect((await demo.operator.post(`/sessions/${key}/export`, { profile: "readable" })).status).toBe(200);
    const { id } = (await demo.operator.post(`/sessions/${key}/replays`, { reason: "x", rewind: { turn: 0 } })).body;
    expect((await demo.operator.post(`/replays/${id}/turns`)).status).toBe(200);
  } finally {
    await demo.stop();
  }
  // The replay's own calls, to the demo app, show that the watcher works.
  expect(new Set(readFileSync(noted, "utf8").trim().split("\n"))).toEqual(new Set(["127.0.0.1"]));
});
