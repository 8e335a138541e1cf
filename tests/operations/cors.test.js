import assert from "node:assert/strict";
import { test } from "node:test";
import { ask, bounded, serviceFor } from "./support.js";

const site = "https://site.example";
const from = (origin) => ({ headers: { Origin: origin } });
const allowedOrigin = (reply) => reply.headers["access-control-allow-origin"];

test("CORS is off by default, and * allows any origin", bounded, async (t) => {
  const [closed, open] = await Promise.all([serviceFor(t), serviceFor(t, "--cors-origin", "*")]);
  assert.equal(allowedOrigin(await ask(closed.port, "/cutbar", "8 3", from(site))), undefined);
  assert.equal(allowedOrigin(await ask(open.port, "/cutbar", "8 3", from(site))), "*");
});

test("a listed origin may read answers, errors and their headers", bounded, async (t) => {
  const { port } = await serviceFor(t, "--cors-origin", `https://first.example,${site}`);
  const preflight = await ask(port, "/cutbar", undefined, {
    method: "OPTIONS",
    headers: {
      Origin: site,
      "Access-Control-Request-Method": "POST",
      "Access-Control-Request-Headers": "content-type",
    },
  });
  assert.deepEqual([preflight.status, allowedOrigin(preflight)], [204, site]);
  assert.match(preflight.headers["access-control-allow-headers"], /content-type|\*/i);

  for (const body of ["8 3", "nonsense", " ".repeat(2_000_000)]) {
    const reply = await ask(port, "/cutbar", body, from(site));
    assert.equal(allowedOrigin(reply), site);
    assert.match(reply.headers.vary, /Origin/);
    assert.match(reply.headers["access-control-expose-headers"], /X-Request-Id/i);
    assert.match(reply.headers["access-control-expose-headers"], /Retry-After/i);
  }
});

test("an origin that only resembles a listed one is not allowed", bounded, async (t) => {
  const { port } = await serviceFor(t, "--cors-origin", site);
  for (const origin of [`${site}.org`, site.slice(0, -1), "http://site.example", "null"]) {
    const reply = await ask(port, "/cutbar", "8 3", from(origin));
    assert.equal(allowedOrigin(reply), undefined, origin);
    assert.match(reply.headers.vary, /Origin/);
  }
});
