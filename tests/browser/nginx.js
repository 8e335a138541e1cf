// Runs nginx from a temporary folder, so that it needs no privileges and no system configuration.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { findProgram } from "./support.js";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Serves `upstream` under `prefix`, and nothing outside it. */
export async function startNginx(prefix, upstream) {
  const folder = await mkdtemp(join(tmpdir(), "puzzled-nginx-"));
  const port = await freePort();
  const temporaryPaths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  await writeFile(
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
        location / { return 404; }
        location ${prefix} { proxy_pass ${upstream}/; }
      }
    }`,
  );
  const child = spawn(findProgram("nginx"), ["-p", folder, "-c", "nginx.conf", "-e", "error.log"], {
    stdio: ["ignore", "ignore", "inherit"],
  });
  const exited = once(child, "close");
  const url = `http://127.0.0.1:${port}${prefix}`;
  while (!(await fetch(url, { method: "HEAD" }).catch(() => null))) {
    if (child.exitCode !== null) throw new Error(`nginx did not start; see ${folder}/error.log`);
    await sleep(50);
  }
  const stop = async () => {
    child.kill();
    await exited;
    await rm(folder, { recursive: true });
  };
  return { url, stop };
}
