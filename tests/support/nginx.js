// Runs nginx on a free loopback port from a temporary folder, so that it needs no privileges and
// no system configuration. $NGINX names the program.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmod, mkdtemp, rm, writeFile } from "node:fs/promises";
import net from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isListening, root } from "./service.js";

export async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** `configure(folder, port)` writes nginx.conf and whatever that includes. */
export async function startNginx(configure, program = process.env.NGINX ?? "nginx") {
  const folder = await mkdtemp(join(tmpdir(), "puzzled-nginx-"));
  const port = await freePort();
  await configure(folder, port);
  // Started by root, nginx runs its workers as another user.
  await chmod(folder, 0o755);

  const flags = ["-p", folder, "-e", "stderr", "-c", join(folder, "nginx.conf")];
  if (process.getuid() === 0) {
    // Some builds expect a group named nobody, which Debian lacks.
    flags.push("-g", `user nobody ${execFileSync("id", ["-gn", "nobody"]).toString().trim()};`);
  }
  // As under systemd: a soft limit of 1,024 descriptors, and sockets for output.
  const child = spawn("prlimit", ["--nofile=1024:", program, ...flags], {
    env: { PATH: `${process.env.PATH}:/usr/sbin:${root}build/tools` },
  });
  let log = "";
  child.stderr.on("data", (text) => (log += text));
  const closed = once(child, "close");
  while (!(await isListening(port))) {
    if (child.exitCode !== null) throw new Error(`nginx did not start: ${log}`);
    await sleep(5);
  }
  const stop = async () => {
    child.kill();
    await closed;
    await rm(folder, { recursive: true });
  };
  return { port, url: `http://127.0.0.1:${port}`, folder, child, stop, log: () => log };
}

/** For startNginx: one process with one server, which holds `directives`. */
export const plainServer = (directives) => (folder, port) => {
  const temporaryPaths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  return writeFile(
    join(folder, "nginx.conf"),
    `daemon off;
    master_process off;
    pid nginx.pid;
    events {}
    http {
      access_log off;
      ${temporaryPaths.map((name) => `${name}_temp_path ${name};`).join(" ")}
      server {
        listen 127.0.0.1:${port};
        ${directives}
      }
    }`,
  );
};
