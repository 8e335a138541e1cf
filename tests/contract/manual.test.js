// Runs the `console` blocks of the manual against the real service. A line that starts with "$ "
// is a command, continued by a trailing backslash, and the lines after it are its exact output.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import { root, startService } from "../support/service.js";

const service = await startService();
const folder = mkdtempSync(join(tmpdir(), "puzzled-manual-"));
after(() => {
  rmSync(folder, { recursive: true });
  return service.stop();
});

function blocksIn(markdown) {
  return [...markdown.matchAll(/^```console\n(.*?)^```$/gms)].map((match) => ({
    line: markdown.slice(0, match.index).split("\n").length,
    text: match[1],
  }));
}

/** Runs a block's commands in one shell, and returns what a terminal would then show. */
async function replay(block) {
  const commands = [...block.matchAll(/^\$ ((?:.*\\\n)*.*)/gm)].map((match) => match[1]);
  const script = commands.map((command, index) => {
    const redirected = command.replaceAll("localhost:8080", `127.0.0.1:${service.port}`);
    return `printf '$ %s\\n' "\${${index + 1}}"\n{ ${redirected}\n} || echo "[exit status $?]"`;
  });
  const { stdout } = await promisify(execFile)(
    "bash",
    ["-c", script.join("\n"), "bash", ...commands],
    { cwd: folder, env: { ...process.env, no_proxy: "127.0.0.1" }, timeout: 120_000 },
  );
  return stdout;
}

for (const page of ["README.md", "docs/api.md"]) {
  test(page, async (context) => {
    const blocks = blocksIn(readFileSync(root + page, "utf8"));
    assert.notEqual(blocks.length, 0);
    for (const { line, text } of blocks) {
      await context.test(`${page}:${line}`, async () => assert.equal(await replay(text), text));
    }
  });
}
