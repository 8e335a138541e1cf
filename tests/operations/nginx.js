// Runs the shipped nginx configuration on loopback.
import { cp, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { startNginx } from "../support/nginx.js";
import { root } from "../support/service.js";

/** The shipped server line with its parameters, once for each replica's address. */
async function replicaLines(replicas) {
  const shipped = await readFile(`${root}deploy/nginx/replicas.conf`, "utf8");
  const [, parameters] = shipped.match(/^server \S+ resolve(.*)$/m);
  return replicas.map(({ port }) => `server 127.0.0.1:${port}${parameters}\n`).join("");
}

/** Resolves to the proxy's port. The proxy stops with the test. */
export async function proxyFor(t, replicas) {
  const nginx = await startNginx(async (folder, port) => {
    await cp(`${root}deploy/nginx`, folder, { recursive: true });
    await writeFile(join(folder, "listen.conf"), `listen 127.0.0.1:${port};\n`);
    await writeFile(join(folder, "replicas.conf"), await replicaLines(replicas));
  });
  t.after(nginx.stop);
  return nginx.port;
}
