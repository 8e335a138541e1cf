// A steady load through a proxy, in which every answer is checked.
import assert from "node:assert/strict";
import http from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { ask, metric, smallCastle, until } from "./support.js";

const questions = [
  ["/cutbar", { length: 100, cutters: 5 }, (reply) => reply.min_rounds, 22],
  ["/cutbar", { length: 20, cutters: 3 }, (reply) => reply.min_rounds, 8],
  ["/castle", smallCastle, (reply) => reply.max_kills, 5],
  ["/castle", "5 5 2 10111 01111 10101 11010 10101", (reply) => reply.max_kills, 14],
  ["/hanoi", { disks: 2 }, (reply) => reply.moves.map(({ to }) => to).join(""), "BCC"],
];

/** Clients that each have their own address, and stay within the proxy's rate limit. */
export function startLoad(t, port, clientCount) {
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

export const untilInUse = ({ port }, castles = 200) =>
  until(
    "the replica takes its share",
    async () => (await metric(port, "puzzled_requests_total", 'route="/castle"')) >= castles,
  );
