// Starts the built service on a free loopback port. $PUZZLED names the program.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import net from "node:net";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../", import.meta.url));
export const program = process.env.PUZZLED ?? `${root}build/puzzled`;

/** Resolves once the service listens. Pass "--port" to choose the port. */
export const startService = (...flags) => startProgram(program, ...flags);

export async function startProgram(path, ...flags) {
  const child = spawn(path, ["--port", "0", "--log-level", "error", ...flags.map(String)], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  const exited = once(child, "close").then(([status, signal]) => ({ status, signal }));
  const log = createInterface({ input: child.stderr });
  const [firstLine] = await Promise.race([once(log, "line"), exited.then(() => [""])]);
  if (!firstLine.startsWith("{")) {
    throw new Error(`${path} did not start: ${firstLine}`);
  }
  const { port } = JSON.parse(firstLine);
  const stop = (signal = "SIGTERM") => {
    child.kill(signal);
    return exited;
  };
  return { port, url: `http://127.0.0.1:${port}`, child, log, exited, stop };
}

export function isListening(port) {
  return new Promise((resolve) => {
    const socket = net.connect(port, "127.0.0.1");
    socket.on("error", () => resolve(false));
    socket.on("connect", () => {
      socket.destroy();
      resolve(true);
    });
  });
}

export async function peakMiB(server) {
  const status = await readFile(`/proc/${server.child.pid}/status`, "utf8");
  return Number(status.match(/VmHWM:\s*(\d+)/)[1]) / 1024;
}
