// The shipped replicas.conf, against a stand-in for Docker's DNS. $NGINX_STABLE names an nginx of
// the image's branch; Debian's is too old to follow a name.
import assert from "node:assert/strict";
import dgram from "node:dgram";
import { once } from "node:events";
import net from "node:net";
import { test } from "node:test";
import { nginxFor, shipped } from "./nginx.js";
import { ask, serviceFor, until } from "./support.js";

const program = process.env.NGINX_STABLE;
// Below the 30 s that nginx would wait by default.
const options = { timeout: 25_000, skip: !program && "needs micromamba, for a newer nginx" };

/** Turns a query with one question into the answer 127.0.0.N, for each N in `hosts`. */
function answerTo(query, hosts) {
  const head = Buffer.from("c00c 0001 0001 00000001 0004 7f0000".replaceAll(" ", ""), "hex");
  const answer = Buffer.concat([query, ...hosts.flatMap((host) => [head, Buffer.of(host)])]);
  answer.writeUInt16BE(0x8180, 2); // a reply, without error
  answer.writeUInt16BE(hosts.length, 6);
  return answer;
}

/** Starts nginx with a DNS that answers with `dns.hosts`, and is silent while there are none. */
async function nginxWithDns(t, dns, port) {
  const socket = dgram.createSocket("udp4").bind(0, "127.0.0.1");
  await once(socket, "listening");
  t.after(() => socket.close());
  socket.on("message", (query, from) => {
    if (!dns.hosts.length) return;
    socket.send(answerTo(query, dns.hosts), from.port, from.address);
    dns.answers++;
  });
  const replicas = (await shipped("replicas.conf"))
    .replace("127.0.0.11", `127.0.0.1:${socket.address().port}`)
    .replace(":8080", `:${port}`);
  return nginxFor(t, { "replicas.conf": replicas }, program);
}

test("nginx soon asks again after a failed look-up", options, async (t) => {
  const dns = { hosts: [], answers: 0 };
  const nginx = await nginxWithDns(t, dns, (await serviceFor(t)).port);
  await until("nginx gives the look-up up", () => nginx.log().includes("could not be resolved"));
  assert.equal((await ask(nginx.port, "/healthz")).status, 503);
  dns.hosts = [1];
  await until("nginx finds it", async () => (await ask(nginx.port, "/healthz")).status === 200);
});

test("a request outlasts its replica's leaving the DNS answer", options, async (t) => {
  const dns = { hosts: [1, 2], answers: 0 };
  const { port } = await serviceFor(t, "--host", "127.0.0.1");
  let hasLeft = false;
  const leaving = net.createServer(async (socket) => {
    [dns.hosts, dns.answers] = [[1], 0];
    // By its second question, nginx has acted on the first answer.
    await until("nginx asks twice", () => dns.answers >= 2);
    hasLeft = true;
    socket.destroy();
  });
  await once(leaving.listen(port, "127.0.0.2"), "listening");
  t.after(() => leaving.close());
  const nginx = await nginxWithDns(t, dns, port);
  await until("nginx knows the replicas", () => dns.answers > 0);

  await until("the leaving replica has taken a request", async () => {
    const reply = await ask(nginx.port, "/cutbar", { length: 20, cutters: 3 });
    if (hasLeft) assert.deepEqual([reply.status, reply.json.min_rounds], [200, 8]);
    return hasLeft;
  });
});
