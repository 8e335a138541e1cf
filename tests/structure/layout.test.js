// The rules of docs/architecture.md that the compiler does not check.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { root } from "../support/service.js";

const files = readdirSync(`${root}src`, { recursive: true })
  .filter((path) => /\.[ch]$/.test(path))
  .map((path) => ({ path, text: readFileSync(`${root}src/${path}`, "utf8") }));
const puzzles = [
  ...new Set(files.flatMap(({ path }) => path.match(/(?<=^puzzles\/)\w+(?=\/)/) ?? [])),
];
const included = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

/** The folders that a file may include from, besides its own and the top. */
function allowedFolders(path) {
  const shared = ["core", "input", "runtime"];
  const folder = path.split("/").slice(0, -1).join("/");
  if (path === "main.c") return ["server", "cli", ...shared];
  if (folder === "core") return shared;
  if (["", "input", "runtime"].includes(folder) || folder.endsWith("/solver")) return [folder];
  return [folder, `${folder}/solver`, ...shared];
}

test("only its own folder and the list name a puzzle", () => {
  assert.ok(puzzles.length >= 3);
  for (const puzzle of puzzles) {
    const naming = files.filter(({ text }) => text.toLowerCase().includes(puzzle));
    const outside = naming.filter(({ path }) => !path.startsWith(`puzzles/${puzzle}/`));
    assert.deepEqual(
      outside.map(({ path }) => path),
      ["puzzles/list.c"],
    );
  }
});

test("folders include only those below them", () => {
  for (const { path, text } of files)
    for (const folder of included(text, /^#include "(.*)\/.*"/gm))
      assert.ok(allowedFolders(path).includes(folder), `${path} includes from ${folder}`);
});

test("solvers include no library", () => {
  const standard = /^(assert|immintrin|std\w+|string)\.h$/;
  for (const { path, text } of files.filter((file) => /\/solver\/|^\w+\.h$/.test(file.path)))
    for (const header of included(text, /^#include <(.*)>/gm))
      assert.match(header, standard, `${path} includes ${header}`);
});
