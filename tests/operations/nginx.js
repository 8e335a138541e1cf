// Runs the shipped nginx configuration on loopback. $NGINX names the program.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmod, cp, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import net from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "../support/service.js";
import { isListening, until } from "./support.js";

async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** The shipped server line with its parameters, once for each replica's address. */
async function replicaLines(replicas) {
  const shipped = await readFile(`${root}deploy/nginx/replicas.conf`, "utf8");
  const [, parameters] = shipped.match(/^server \S+ resolve(.*)$/m);
  return replicas.map(({ port }) => `server 127.0.0.1:${port}${parameters}\n`).join("");
}

/** Resolves to the proxy's port. The proxy stops with the test. */
export async function proxyFor(t, replicas) {
  const folder = await mkdtemp(join(tmpdir(), "puzzled-nginx-"));
  const port = await freePort();
  await cp(`${root}deploy/nginx`, folder, { recursive: true });
  await writeFile(join(folder, "listen.conf"), `listen 127.0.0.1:${port};\n`);
  await writeFile(join(folder, "replicas.conf"), await replicaLines(replicas));
  // Started by root, nginx runs its workers as another user.
  await chmod(folder, 0o755);

  const flags = ["-p", folder, "-e", "stderr", "-c", join(folder, "nginx.conf")];
  const nginx = spawn(process.env.NGINX ?? "nginx", flags, {
    env: { PATH: `${process.env.PATH}:/usr/sbin` },
    stdio: ["ignore", "ignore", "pipe"],
  });
  let errors = "";
  nginx.stderr.on("data", (text) => (errors += text));
  const closed = once(nginx, "close");
  t.after(async () => {
    nginx.kill();
    await closed;
    await rm(folder, { recursive: true });
  });
  await until("nginx listens", () => {
    assert.equal(nginx.exitCode, null, errors);
    return isListening(port);
  });
  return port;
}
