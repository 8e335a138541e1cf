// Provokes every error code but `internal`, which no request should be able to cause.
// `exchange` checks each reply against its schema.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { endlessCastle } from "../support/boards.js";
import { startService } from "../support/service.js";
import { document, exchange, operations, resolve } from "./document.js";

const service = await startService();
after(() => service.stop());

const post = (...request) => exchange(service, "POST", ...request);

const provocations = {
  async malformed_body() {
    const reply = await post("/cutbar", '{\n  "length": x}');
    assert.deepEqual([reply.value.line, reply.value.column], [2, 13]);
    return reply;
  },

  not_found: () => exchange(service, "GET", "/assets/absent.js"),

  async method_not_allowed() {
    const reply = await exchange(service, "GET", "/castle");
    assert.match(reply.headers.get("Allow"), /POST/);
    return reply;
  },

  async body_too_large() {
    const { limits } = (await exchange(service, "GET", "/info")).value;
    const reply = await post("/castle", " ".repeat(limits.max_body_bytes + 1));
    assert.equal(reply.value.max_body_bytes, limits.max_body_bytes);
    return reply;
  },

  unsupported_encoding: () =>
    post("/hanoi", gzipSync("3"), { headers: { "Content-Encoding": "gzip" } }),

  async invalid_field() {
    const reply = await post("/castle", { board: ["00000", "00000", "0000"], range: 1 });
    const { example } = document.components.responses.Refused.content[reply.type];
    assert.deepEqual(reply.value, example);
    return reply;
  },

  too_many_moves: () => post("/hanoi?format=judge", "100"),

  async time_limit_exceeded() {
    const reply = await post("/castle", { ...endlessCastle, time_limit_ms: 500 });
    assert.ok(reply.value.best.kills <= reply.value.upper_bound);
    return reply;
  },

  async busy(context) {
    const narrow = await startService("--queue", 1, "--search-timeout-ms", 60_000);
    context.after(() => narrow.stop("SIGKILL"));
    const search = () => exchange(narrow, "POST", "/castle", endlessCastle);
    return Promise.race([search(), search()]);
  },

  async shutting_down(context) {
    const leaving = await startService("--shutdown-delay-ms", 60_000);
    context.after(() => leaving.stop("SIGKILL"));
    leaving.child.kill("SIGTERM");
    for (;;) {
      const reply = await exchange(leaving, "GET", "/readyz");
      if (reply.status !== 200) return reply;
      await sleep(10);
    }
  },
};

for (const [code, provoke] of Object.entries(provocations)) {
  test(code, { timeout: 120_000 }, async (context) => {
    const { status, headers, value } = await provoke(context);
    assert.equal(value.code, code, value.detail);
    assert.ok(headers.has("X-Request-Id"));
    if (status === 503) assert.match(headers.get("Retry-After"), /^\d+$/);
  });
}

test("the document lists exactly these codes", () => {
  const { Refusal, Failure } = document.components.schemas;
  const codes = [Refusal, Failure]
    .flatMap(({ allOf }) => allOf[1].oneOf)
    .flatMap(({ properties: { code } }) => code.enum ?? code.const);
  assert.deepEqual(new Set(codes), new Set([...Object.keys(provocations), "internal"]));
});

// The refusal of an unknown field lists the known ones, which ties the document to the field tables.
for (const { method, route, tags, parameters, requestBody } of operations) {
  if (tags.includes("service")) continue;
  test(`${route} takes every field that the document gives it`, async () => {
    const { value } = await exchange(service, method, `${route}?colour=red`);
    assert.equal(value.code, "invalid_field");
    const body = requestBody && resolve(requestBody.content["application/json"].schema);
    const inQuery = parameters.map((parameter) => resolve(parameter).name);
    for (const name of [...inQuery, ...Object.keys(body?.properties ?? {})]) {
      assert.match(value.detail, new RegExp(`\\b${name}\\b`));
    }
  });
}
