import assert from "node:assert/strict";
import { test } from "node:test";
import { startLoad, untilInUse } from "./load.js";
import { proxyFor } from "./nginx.js";
import {
  ask,
  assertProblem,
  bounded,
  endlessCastle,
  metric,
  serviceFor,
  until,
} from "./support.js";

test("no request fails while a replica is stopped, restarted and killed", bounded, async (t) => {
  const [steady, first] = await Promise.all([serviceFor(t), serviceFor(t)]);
  const load = startLoad(t, await proxyFor(t, [steady, first]), 32);
  await Promise.all([steady, first].map((replica) => untilInUse(replica)));

  assert.deepEqual(await first.stop("SIGTERM"), { status: 0, signal: null });
  await load.answerMore(1000);

  const second = await serviceFor(t, "--port", first.port);
  await untilInUse(second);
  await second.stop("SIGKILL");
  await load.answerMore(1000);

  const { answered, failures } = await load.stop();
  t.diagnostic(`${answered} requests answered`);
  assert.deepEqual(failures, []);
});

test("a search whose replica is killed runs again on the other", bounded, async (t) => {
  const replicas = await Promise.all([serviceFor(t), serviceFor(t)]);
  const port = await proxyFor(t, replicas);
  const reply = ask(port, "/castle", { ...endlessCastle, time_limit_ms: 2000 });
  let searching;
  await until("a replica searches", async () => {
    const jobs = await Promise.all(replicas.map(({ port }) => metric(port, "puzzled_jobs")));
    searching = replicas[jobs.findIndex((count) => count > 0)];
    return searching;
  });
  await searching.stop("SIGKILL");

  assertProblem(await reply, 422, "time_limit_exceeded");
  const survivor = replicas.find((replica) => replica !== searching);
  assert.equal(await metric(survivor.port, "puzzled_search_timeouts_total"), 1);
});
