// Compiles client.ts against types generated from api/openapi.yaml, then runs it.
import assert from "node:assert/strict";
import { copyFileSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import generateTypes, { astToString } from "openapi-typescript";
import ts from "typescript";
import { root, startService } from "../support/service.js";
import { documentPath } from "./document.js";

const folder = mkdtempSync(join(tmpdir(), "puzzled-client-"));
const source = join(folder, "client.mts");
copyFileSync(`${root}tests/contract/client.ts`, source);
symlinkSync(`${root}tests/node_modules`, join(folder, "node_modules"));
const types = await generateTypes(pathToFileURL(documentPath));
writeFileSync(join(folder, "api.d.ts"), astToString(types));

const options = {
  strict: true,
  module: ts.ModuleKind.NodeNext,
  target: ts.ScriptTarget.ES2022,
  types: [],
};
const host = ts.createCompilerHost(options);
const compilation = ts.createProgram([source], options, host);
compilation.emit();
const client = await import(pathToFileURL(join(folder, "client.mjs")));

const service = await startService();
const api = client.connect(service.url);
after(() => {
  rmSync(folder, { recursive: true });
  return service.stop();
});

test("the client compiles in strict mode", () => {
  assert.equal(ts.formatDiagnostics(ts.getPreEmitDiagnostics(compilation), host), "");
});

test("the client has no cast, no `!` and no `any`", () => {
  const file = compilation.getSourceFile(source);
  const overrides = (node) =>
    ts.isAssertionExpression(node) ||
    ts.isNonNullExpression(node) ||
    node.kind === ts.SyntaxKind.AnyKeyword;
  const findOverride = (node) => (overrides(node) ? node : ts.forEachChild(node, findOverride));
  assert.equal(findOverride(file)?.getText(file), undefined);
});

for (const play of [client.playHanoi, client.playCutbar, client.playCastle]) {
  test(`${play.name} wins a generated puzzle`, async () => {
    const { optimal, score, best } = await play(api, { seed: "2027-01-01", difficulty: "hard" });
    assert.deepEqual([optimal, score], [true, best]);
  });
}

test("pages join", async () => {
  const moves = await client.listMoves(api, 5, 7);
  assert.equal(moves.length, 31);
  assert.deepEqual(moves, await client.listMoves(api, 5, 31));
});

test("a text format arrives as a string", async () => {
  assert.equal(await client.judgeOutput(api, 1), "1\n1 3\n");
});

test("`code` narrows a problem to its own members", async () => {
  await assert.rejects(client.judgeOutput(api, 101), { message: "fix /disks" });
  await assert.rejects(client.judgeOutput(api, 21), {
    message: "ask for 1048576 of the 2097151 moves",
  });
});
