import assert from "node:assert/strict";
import http from "node:http";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { proxyFor } from "./nginx.js";
import { ask, assertProblem, bounded, endlessCastle, metric } from "./support.js";
import { serviceFor, smallCastle, until } from "./support.js";

const questions = [
  ["/cutbar", { length: 100, cutters: 5 }, (reply) => reply.min_rounds, 22],
  ["/cutbar", { length: 20, cutters: 3 }, (reply) => reply.min_rounds, 8],
  ["/castle", smallCastle, (reply) => reply.max_kills, 5],
  ["/castle", "5 5 2 10111 01111 10101 11010 10101", (reply) => reply.max_kills, 14],
  ["/hanoi", { disks: 2 }, (reply) => reply.moves.map(({ to }) => to).join(""), "BCC"],
];

/** Clients that each have their own address, and stay within the proxy's rate limit. */
function startLoad(t, port, clientCount) {
  const tally = { answered: 0, failures: [] };
  let running = true;
  async function runClient(_, client) {
    const agent = new http.Agent({ keepAlive: true, localAddress: `127.0.0.${client + 2}` });
    for (let turn = client; running; turn++) {
      const [path, body, answerOf, expected] = questions[turn % questions.length];
      try {
        const [reply] = await Promise.all([ask(port, path, body, { agent }), sleep(12)]);
        assert.equal(reply.status, 200, reply.text);
        assert.equal(answerOf(reply.json), expected);
        tally.answered++;
      } catch (error) {
        tally.failures.push(`${path}: ${error.message}`);
      }
    }
    agent.destroy();
  }
  const clients = Promise.all(Array.from({ length: clientCount }, runClient));
  const stop = () => {
    running = false;
    return clients.then(() => tally);
  };
  const answerMore = (count) => {
    const goal = tally.answered + count;
    return until(`${count} more requests are answered`, () => tally.answered >= goal);
  };
  t.after(stop);
  return { stop, answerMore };
}

const untilInUse = ({ port }) =>
  until(
    "the replica takes its share",
    async () => (await metric(port, "puzzled_requests_total", 'route="/castle"')) >= 200,
  );

test("no request fails while a replica is stopped, restarted and killed", bounded, async (t) => {
  const [steady, first] = await Promise.all([serviceFor(t), serviceFor(t)]);
  const load = startLoad(t, await proxyFor(t, [steady, first]), 32);
  await Promise.all([steady, first].map(untilInUse));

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
