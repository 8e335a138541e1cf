import assert from "node:assert/strict";
import { test } from "node:test";
import { peakMiB } from "../support/service.js";
import { ask, assertProblem, bounded, connect, endlessCastle, metric, open } from "./support.js";
import { read, serviceFor, smallCastle, until, untilLargeJobs, untilMetric } from "./support.js";

const head = (length) => `POST /castle HTTP/1.1\r\nHost: a\r\nContent-Length: ${length}\r\n\r\n`;
const send = (socket, bytes) => new Promise((resolve) => socket.write(bytes, resolve));

async function assertSmallRequestsPass(port) {
  assert.equal((await ask(port, "/castle", smallCastle)).json.max_kills, 5);
  assert.equal((await ask(port, "/healthz")).status, 200);
}

function assertBusy(reply) {
  assertProblem(reply, 503, "busy");
  assert.match(reply.headers["retry-after"], /^\d+$/);
}

test("a full queue refuses large searches until their clients leave", bounded, async (t) => {
  const { port } = await serviceFor(t, "--queue", 3, "--workers", 1, "--search-timeout-ms", 60_000);
  const body = JSON.stringify(endlessCastle);
  const clients = [];
  while (clients.length < 3) {
    clients.push(await connect(t, port));
    await send(clients.at(-1), head(body.length) + body);
    await untilLargeJobs(port, clients.length);
  }
  assertBusy(await ask(port, "/castle", endlessCastle));
  await assertSmallRequestsPass(port);

  // Last first: two leave while queued, and one while its search runs.
  while (clients.length > 0) {
    clients.pop().destroy();
    await untilLargeJobs(port, clients.length);
  }
  await untilMetric(port, "puzzled_cancellations_total", 3);
  await untilMetric(port, "puzzled_workers_busy", 0);
});

test("past --max-connections only probes and metrics pass", bounded, async (t) => {
  const { port } = await serviceFor(t, "--max-connections", 16);
  const idle = await Promise.all(Array.from({ length: 16 }, () => connect(t, port)));
  await until("all are accepted", async () => (await metric(port, "puzzled_connections")) > 16);
  assertBusy(await ask(port, "/cutbar", "8 3"));
  assert.equal((await ask(port, "/healthz")).status, 200);

  idle.forEach((socket) => socket.destroy());
  await untilMetric(port, "puzzled_connections", 1);
  await assertSmallRequestsPass(port);
});

test("400 partial bodies of 1 MB keep peak memory under 160 MiB", bounded, async (t) => {
  const { port, child } = await serviceFor(t);
  const partial = Buffer.from(head(1_000_001) + "{".padEnd(1_000_000));
  const clients = [];
  while (clients.length < 400) {
    clients.push(await connect(t, port));
    await send(clients.at(-1), partial);
  }
  await assertSmallRequestsPass(port);
  const large = "8 3".padEnd(1_000_000);
  assertBusy(await ask(port, "/cutbar", large));

  clients.forEach((socket) => socket.destroy());
  await untilMetric(port, "puzzled_connections", 1);
  await untilMetric(port, "puzzled_buffered_bytes", 0);
  assert.equal((await ask(port, "/cutbar", large)).json.min_rounds, 4);

  const peak = await peakMiB({ child });
  t.diagnostic(`peak ${peak.toFixed(0)} MiB`);
  assert.ok(peak < 160, `peak ${peak} MiB`);
});

test("a request that trickles in is closed, though never silent", bounded, async (t) => {
  const { port } = await serviceFor(t, "--request-timeout-ms", 500);
  const socket = (await connect(t, port)).resume();
  socket.write(head(1_000_000));
  await until("the service closes it", () => {
    socket.write(" ");
    return socket.destroyed;
  });
  assert.equal(await metric(port, "puzzled_connection_timeouts_total"), 1);
});

test("a reader that takes nothing is closed", bounded, async (t) => {
  const { port } = await serviceFor(t, "--request-timeout-ms", 500);
  const unread = await open(port, "/hanoi", { disks: 20 });
  await untilMetric(port, "puzzled_connection_timeouts_total", 1);
  await assert.rejects(read(unread));
});

test("the request deadline does not cut a longer search", bounded, async (t) => {
  const { port } = await serviceFor(t, "--request-timeout-ms", 500, "--search-timeout-ms", 1500);
  assertProblem(await ask(port, "/castle", endlessCastle), 422, "time_limit_exceeded");
});
