import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { program } from "../support/service.js";
import { ask, bounded, serviceFor } from "./support.js";

const run = (flags, env = {}) =>
  spawnSync(program, flags.map(String), { env, encoding: "utf8", timeout: 30_000 });

function assertRefused({ status, stdout, stderr }, named) {
  assert.ok(status > 0, `status ${status}`);
  assert.equal(stdout, "");
  assert.match(stderr, /^.+\n$/);
  assert.ok(stderr.includes(named), stderr);
}

async function firstLogLine(t, flags, env) {
  const child = spawn(program, flags, { env, stdio: ["ignore", "ignore", "pipe"] });
  t.after(() => child.kill("SIGKILL"));
  const [line] = await once(createInterface({ input: child.stderr }), "line");
  return line;
}

test("a bad flag ends the program with one line that names it", () => {
  const cases = [
    ["--no-such-flag"],
    ["stray"],
    ["--queue"],
    ["--queue", ""],
    ["--queue", "-1"],
    ["--queue", "12x"],
    ["--max-moves", "9".repeat(30)],
    ["--port", "65536"],
    ["--log-level", "loud"],
  ];
  for (const flags of cases) assertRefused(run(["--port", 0, ...flags]), flags[0]);
});

test("a bad environment value does the same", () => {
  assertRefused(run(["--port", 0], { PUZZLED_MAX_MOVES: "many" }), "PUZZLED_MAX_MOVES");
});

test("a taken port does the same", bounded, async (t) => {
  const { port } = await serviceFor(t);
  assertRefused(run(["--port", port]), String(port));
});

test("the environment sets options, and a flag beats it", bounded, async (t) => {
  const env = { PUZZLED_PORT: "0", PUZZLED_QUEUE: "7", PUZZLED_MAX_MOVES: "11" };
  const { port } = JSON.parse(await firstLogLine(t, ["--max-moves", "13"], env));
  const { limits } = (await ask(port, "/info")).json;
  assert.deepEqual([limits.queue, limits.max_moves], [7, 13]);
});

test("the PUZZLED_PORT that Kubernetes sets is ignored", bounded, async (t) => {
  const env = { PUZZLED_HOST: "127.0.0.77", PUZZLED_PORT: "tcp://127.0.0.77:80" };
  // Whether the default port is free or taken, the first line names it.
  assert.match(await firstLogLine(t, [], env), /\b8080\b/);
});

test("--version agrees with /info, and --help lists its limits", bounded, async (t) => {
  const info = (await ask((await serviceFor(t)).port, "/info")).json;
  const [version, help] = [run(["--version"]), run(["--help"])];
  assert.deepEqual([version.status, help.status], [0, 0]);
  assert.ok(version.stdout.includes(info.version), version.stdout);
  for (const limit of Object.keys(info.limits)) {
    assert.ok(help.stdout.includes(`--${limit.replaceAll("_", "-")}`), limit);
  }
});

test("--check-health tells a serving process from a frozen or ended one", bounded, async (t) => {
  const { port, child, stop } = await serviceFor(t);
  const check = () => run(["--check-health", "--port", port]).status;
  assert.equal(check(), 0);
  const asInTheImage = { PUZZLED_HOST: "0.0.0.0", PUZZLED_PORT: String(port) };
  assert.equal(run(["--check-health"], asInTheImage).status, 0);
  child.kill("SIGSTOP");
  assert.equal(check(), 1);
  await stop("SIGKILL");
  assert.equal(check(), 1);
});
