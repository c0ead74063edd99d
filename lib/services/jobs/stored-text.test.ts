import { Double, Long } from "bson";
import { expect, onTestFinished, test } from "vitest";
import { hugeDocument } from "@/testing/hand-made-session";
import { startFlowscope } from "@/testing/start-flowscope";
import { startMongod } from "@/testing/start-mongod";

test("a large BSON document keeps its types when a thread prints it", async () => {
  const mongod = await startMongod();
  onTestFinished(() => mongod.stop("SIGTERM"));
  const typed = { long: Long.fromString("107505301260286111"), double: new Double(2), date: new Date(1e12) };
  const sessions = mongod.client.db("picoflow").collection("sessions");
  await sessions.insertOne({ ...hugeDocument(), typed }, { ignoreUndefined: true });
  const flowscope = await startFlowscope({ source: mongod.url("picoflow") });
  onTestFinished(() => flowscope.stop());

  const [path, raw] = [`/sessions/${await flowscope.keyOf("huge")}`, { profile: "raw", reason: "Legal" }];
  const { text } = await flowscope.admin.post(`${path}/export`, raw);
  expect(JSON.parse(text).typed).toEqual({
    long: { $numberLong: "107505301260286111" },
    double: { $numberDouble: "2.0" },
    date: { $date: "2001-09-09T01:46:40Z" },
  });
  const inBulk = (await flowscope.admin.post("/exports", raw)).text;
  const shown = (await flowscope.admin.get(`${path}/raw?whole=true`)).body.text;
  expect([inBulk.trim() === text.trim(), shown === text.trim()]).toEqual([true, true]);
});
