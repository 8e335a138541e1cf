import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import { describe, test } from "node:test";
import { plainServer, startNginx } from "../support/nginx.js";
import { startService } from "../support/service.js";
import {
  FAILED_REQUEST,
  assertAccessible,
  button,
  idle,
  moveDisks,
  post,
  says,
  shows,
  stat,
  useSite,
} from "./support.js";

/** Holds back the real reply to the next matching request, until `release` is called. */
async function delayNextReply(page, url) {
  let release, onHeld, onDelivered;
  const released = new Promise((resolve) => (release = resolve));
  const held = new Promise((resolve) => (onHeld = resolve));
  const delivered = new Promise((resolve) => (onDelivered = resolve));
  let isFirst = true;
  await page.route(url, async (route) => {
    if (!isFirst) return route.continue();
    isFirst = false;
    const response = await route.fetch();
    onHeld();
    await released;
    await route.fulfill({ response });
    onDelivered();
  });
  return {
    held,
    async release() {
      release();
      await delivered;
      // A later round trip gives a page that still listens the time to act on the reply.
      await page.evaluate(() => fetch("healthz").then((response) => response.text()));
      await idle(page);
    },
  };
}

describe("The network", () => {
  const site = useSite();

  test("a lost service gives a message, and a retry carries on", async (t) => {
    let service = await startService();
    t.after(() => service.stop());
    const page = await site.open(t, `${service.url}/#hanoi?disks=2`, { expected: FAILED_REQUEST });
    await moveDisks(page, "AB");
    await says(page, "1 move so far");

    await service.stop("SIGKILL");
    await moveDisks(page, "AC");
    await shows(page, "#notice", "The service cannot be reached. Your progress is kept.");
    assert.equal(await stat(page, "Moves"), "1");
    await assertAccessible(page);

    service = await startService("--port", service.port);
    await button(page, "Retry").click();
    await says(page, "2 moves so far");
    assert.ok(await page.isHidden("#notice"));
    await moveDisks(page, "BC");
    await says(page, "Perfect!");
  });

  test("a busy service gives a message, and a retry carries on", async (t) => {
    let service = await startService();
    t.after(() => service.stop("SIGKILL"));
    const link = `${service.url}/#cutbar?length=8&cutters=3`;
    const page = await site.open(t, link, { expected: FAILED_REQUEST });

    // The restart closes the browser's connections, and the only one allowed is then taken.
    await service.stop("SIGKILL");
    service = await startService("--port", service.port, "--max-connections", 1);
    const occupier = connect(service.port, "127.0.0.1");
    occupier.write("GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n");
    await once(occupier, "data");

    await button(page, "Hint").click();
    await button(page, "Cut").click();
    await shows(page, "#notice", "The service is busy");
    assert.equal(await stat(page, "Cutters"), "1/3");
    await once(occupier.end(), "close");
    await button(page, "Retry").click();
    await says(page, "Round 1 leaves 2 pieces");
  });

  test("moves made while a verdict is late are all played, in order", async (t) => {
    const page = await site.open(t, "#hanoi?disks=2");
    const reply = await delayNextReply(page, "**/hanoi/check");
    await moveDisks(page, "AB", "AC", "BC");
    await reply.release();
    await says(page, "Perfect!");
  });

  test("a late verdict does not bring back an undone move", async (t) => {
    const page = await site.open(t, "#hanoi?disks=3");
    await moveDisks(page, "AC");
    await says(page, "1 move so far");
    const reply = await delayNextReply(page, "**/hanoi/check");
    await moveDisks(page, "AB");
    await reply.held;
    await button(page, "Undo").click();
    await reply.release();
    assert.equal(await stat(page, "Moves"), "1");
  });

  test("a late puzzle does not replace a newer one", async (t) => {
    const page = await site.open(t, "#castle");
    const reply = await delayNextReply(page, "**/castle/generate?*");
    await button(page, "Hard").click();
    await reply.held;
    await button(page, "Easy").click();
    await shows(page, "#source", "Easy puzzle");
    await reply.release();
    assert.match(await page.textContent("#source"), /^Easy puzzle/);
  });

  test("a late battle is not shown once the archers have moved", async (t) => {
    const page = await site.open(t, "#castle?board=010-110&range=1&archers=1");
    const reply = await delayNextReply(page, "**/castle/check");
    await post(page, 0).click();
    await button(page, "Start battle").click();
    await reply.held;
    await post(page, 0).click();
    await reply.release();
    assert.ok(await page.isHidden("#player"));
  });

  test("the page works behind nginx under a prefix, and survives its 502", async (t) => {
    const service = await startService();
    t.after(() => service.stop());
    const nginx = await startNginx(
      plainServer(
        `location / { return 404; } location /games/daily/ { proxy_pass ${service.url}/; }`,
      ),
    );
    t.after(() => nginx.stop());
    const home = `${nginx.url}/games/daily/`;
    const page = await site.open(t, `${home}#hanoi?disks=1`, { expected: /status of 502/ });
    await moveDisks(page, "AC");
    await says(page, "Perfect!");
    await page.getByRole("link", { name: "Castle" }).click();
    await says(page, "Place 3 archers");

    const requested = await page.evaluate(() =>
      performance.getEntriesByType("resource").map(({ name }) => name),
    );
    assert.ok(requested.length > 0);
    assert.deepEqual(
      requested.filter((url) => !url.startsWith(home)),
      [],
    );
    assert.ok((await page.inputValue("#link")).startsWith(`${home}#castle?`));
    assert.ok((await page.textContent("#commands")).includes(`'${home}castle'`));

    await service.stop("SIGKILL");
    await button(page, "Hint").click();
    await shows(page, "#notice", "The service cannot be reached");
  });
});
