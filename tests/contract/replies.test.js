// Successful replies beyond the document's examples. `exchange` checks each against its schema.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { after, test } from "node:test";
import { root, startService } from "../support/service.js";
import { assertMatches, document, documentText, exchange } from "./document.js";

const { schemas } = document.components;
const service = await startService();
after(() => service.stop());

async function succeed(method, target, body) {
  const { status, value } = await exchange(service, method, target, body);
  assert.equal(status, 200, value?.detail);
  return value;
}

const get = (target) => succeed("GET", target);

function post(route, body) {
  const { content } = document.paths[route].post.requestBody;
  assertMatches(content["application/json"].schema, body);
  return succeed("POST", route, body);
}

test("Hanoi at the ends of its ranges", async () => {
  assert.deepEqual((await post("/hanoi", { disks: 0 })).moves, []);
  assert.equal((await post("/hanoi", { disks: 100, pegs: 10, limit: 5 })).pegs.length, 10);
  const last = await post("/hanoi", { disks: 100, offset: String(2n ** 100n - 2n) });
  assert.deepEqual([last.moves.length, last.next_offset], [1, null]);
});

test("each ndjson line is a Move", async () => {
  const lines = await post("/hanoi", { disks: 3, pegs: ['"', "\\", "塔"], format: "ndjson" });
  const moves = lines.trimEnd().split("\n");
  assert.equal(moves.length, 7);
  for (const move of moves) assertMatches(schemas.Move, JSON.parse(move));
});

test("every reason for an illegal Hanoi move", async () => {
  const attempts = {
    same_peg: ["AA"],
    empty_peg: ["BC"],
    wrong_disk: [{ disk: 2, from: "A", to: "C" }],
    larger_on_smaller: ["AB", "AB"],
  };
  const { reason } = schemas.HanoiVerdict.properties.illegal.properties;
  assert.deepEqual(Object.keys(attempts), reason.enum);
  for (const [expected, steps] of Object.entries(attempts)) {
    const moves = steps.map((step) => (typeof step === "string" ? [...step] : step));
    assert.equal((await post("/hanoi/check", { disks: 2, moves })).illegal.reason, expected);
  }
});

test("a Hanoi verdict on four pegs has no hint", async () => {
  const verdict = await post("/hanoi/check", { disks: 53, pegs: 4, moves: [["A", "B"]] });
  assert.deepEqual(
    [verdict.first_wasted, verdict.remaining_moves, verdict.hint],
    [null, null, null],
  );
});

test("the cut bar at the ends of its ranges", async () => {
  const longest = await post("/cutbar", { length: Number.MAX_SAFE_INTEGER, cutters: 1 });
  assert.equal(longest.min_rounds, Number.MAX_SAFE_INTEGER - 1);
  assert.deepEqual((await post("/cutbar", { length: 1, cutters: 1, explain: true })).schedule, []);
  assert.equal((await post("/cutbar/check", { length: 1, cutters: 1, schedule: [] })).hint, null);
});

test("every reason for an illegal round of cuts", async () => {
  const attempts = {
    too_many_cuts: [[4], [2, 6], [1, 3, 5]],
    already_cut: [[4], [4]],
    same_piece: [[1, 2]],
  };
  const { reason } = schemas.CutbarVerdict.properties.illegal.properties;
  assert.deepEqual(Object.keys(attempts), reason.enum);
  for (const [expected, schedule] of Object.entries(attempts)) {
    const verdict = await post("/cutbar/check", { length: 8, cutters: 2, schedule });
    assert.equal(verdict.illegal.reason, expected);
  }
});

test("every way to write a board row", async () => {
  const board = ["010", "0 1 0", [0, 1, 0], [false, true, false]];
  assert.equal((await post("/castle", { board, range: 1, rows: 4, columns: 3 })).max_kills, 4);
});

test("a castle verdict with too many placements to rank", async () => {
  const attempt = { board: ["1".repeat(512)], range: 1, placement: [511, 0, 7] };
  const verdict = await post("/castle/check", attempt);
  assert.deepEqual([verdict.kills, verdict.max_kills, verdict.placements], [3, null, null]);
});

const attemptFrom = {
  hanoi: ({ moves }) => ({ moves }),
  cutbar: ({ schedule }) => ({ schedule }),
  castle: ({ placement }) => ({ placement }),
};

for (const [name, attempt] of Object.entries(attemptFrom)) {
  for (const difficulty of schemas.Difficulty.enum) {
    test(`a generated ${name} puzzle (${difficulty}) can be solved and checked`, async () => {
      const { puzzle } = await get(`/${name}/generate?difficulty=${difficulty}&seed=contract`);
      const explain = name === "cutbar" ? { explain: true } : {};
      const solution = await post(`/${name}`, { ...puzzle, ...explain });
      const verdict = await post(`/${name}/check`, { ...puzzle, ...attempt(solution) });
      assert.equal(verdict.optimal, true);
    });
  }

  test(`an unseeded ${name} puzzle names the seed that repeats it`, async () => {
    const generated = await get(`/${name}/generate`);
    const query = new URLSearchParams({ seed: generated.seed });
    assert.deepEqual(await get(`/${name}/generate?${query}`), generated);
  });
}

test("the routes for operators", async () => {
  assert.deepEqual(await get("/healthz"), { status: "ok" });
  assert.deepEqual(await get("/readyz"), { status: "ok" });
  assert.match(await get("/metrics"), /^puzzled_build_info/m);
  assert.equal((await get("/info")).version, document.info.version);
  assert.equal(await get("/openapi.yaml"), documentText);
});

test("every embedded file is served, and then not again", async () => {
  const assets = readdirSync(`${root}src/web`).filter((name) => /\.(css|js|svg)$/.test(name));
  for (const target of ["/", "/openapi.yaml", ...assets.map((name) => `/assets/${name}`)]) {
    const first = await exchange(service, "GET", target);
    assert.equal(first.status, 200, target);
    const headers = { "If-None-Match": first.headers.get("ETag") };
    const second = await exchange(service, "GET", target, undefined, { headers });
    assert.equal(second.status, 304, target);
  }
});
