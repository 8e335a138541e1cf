import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { describe, test } from "node:test";
import { root, startService } from "../support/service.js";
import {
  button,
  idle,
  moveDisks,
  post,
  ready,
  refuseStorage,
  says,
  shows,
  useSite,
} from "./support.js";

/** A host on another origin, and a service that lets it frame the page. */
async function startHost(t) {
  const host = createServer().listen(0, "127.0.0.1");
  await once(host, "listening");
  const { port } = host.address();
  const service = await startService(
    "--cors-origin",
    `https://example.com,http://localhost:${port}`,
  );
  t.after(() => {
    host.close();
    host.closeAllConnections();
    return service.stop();
  });
  return { host, port, service };
}

const frameOf = async (page) => (await page.waitForSelector("iframe")).contentFrame();

const WINS = {
  "hanoi?disks=2": (frame) => moveDisks(frame, "AB", "AC", "BC"),
  "cutbar?length=2&cutters=1": async (frame) => {
    await frame.press("#bar", "Space");
    await button(frame, "Cut").click();
  },
  "castle?board=01&range=1&archers=1": (frame) => post(frame, 1).click(),
};

describe("In a frame", () => {
  const site = useSite();

  test("an allowed origin hears of each game, which plays without storage; no other may frame it", async (t) => {
    const { host, port, service } = await startHost(t);
    host.on("request", (request, response) => {
      response.setHeader("Content-Type", "text/html");
      response.end(`<link rel="icon" href="data:,"><input autofocus>
        <script>heard = []; onmessage = ({ data }) => heard.push(data)</script>
        <iframe src="${service.url}/?embed#${request.url.slice(1)}" width="700" height="800"></iframe>`);
    });
    const page = await site.newPage(t, { expected: /frame-ancestors/ });
    await page.addInitScript(refuseStorage);
    for (const [link, win] of Object.entries(WINS)) {
      await page.goto(`http://localhost:${port}/${link}`);
      const frame = await frameOf(page);
      await ready(frame);
      await page.locator("input:focus").waitFor();
      assert.equal(
        await frame.locator("nav:visible, textarea:visible, #curl:visible, #edit:visible").count(),
        0,
      );
      await win(frame);
      const told = await page.waitForFunction(() =>
        window.heard.find(
          ({ body }) =>
            body?.moves?.length === 3 || body?.schedule?.length || body?.placement?.length,
        ),
      );
      const { path, body } = await told.jsonValue();
      const reply = await fetch(`${service.url}/${path}`, {
        method: "POST",
        body: JSON.stringify(body),
      });
      assert.equal((await reply.json()).optimal, true);
      const heard = await page.evaluate(() => window.heard);
      assert.deepEqual(
        heard.filter(({ type }) => type === "ready"),
        [{ source: "puzzled", type: "ready", link: `#${link}` }],
      );
    }

    const refusal = page.waitForEvent("console", (message) =>
      /frame-ancestors/.test(message.text()),
    );
    await page.goto(`http://127.0.0.1:${port}/hanoi`);
    await refusal;
    assert.equal(await page.frameLocator("iframe").locator("#game").count(), 0);
  });

  test("the manual's site scores a daily puzzle that has no hints", async (t) => {
    const [, recipe] = readFileSync(`${root}docs/embedding.md`, "utf8").match(/```js\n(.*?)```/s);
    assert.ok(recipe.split("\n").length < 50);
    const service = await startService("--cors-origin", "*");
    const env = { ...process.env, PUZZLED_URL: service.url, PORT: "0" };
    const child = spawn(process.execPath, ["--input-type=module", "--eval", recipe], { env });
    t.after(() => child.kill() && service.stop());
    const url = `${await once(child.stdout, "data")}`.trim();

    const page = await site.newPage(t);
    await page.goto(url);
    const frame = await frameOf(page);
    await shows(page, "#score", "Not solved yet");
    await frame.waitForFunction(() => document.documentElement.scrollHeight <= innerHeight);
    assert.equal(await frame.locator("#hint:visible, #solve:visible").count(), 0);
    await frame.press(".peg", "h");
    await idle(frame);
    await says(frame, "Drag a disk");

    const day = new URL(frame.url()).hash.match(/seed=([\d-]+)/)[1];
    const { puzzle } = await (await fetch(`${service.url}/hanoi/generate?seed=${day}`)).json();
    const { moves } = await (
      await fetch(`${service.url}/hanoi`, { method: "POST", body: JSON.stringify(puzzle) })
    ).json();
    await page.keyboard.type(
      moves
        .flatMap(({ from, to }) => [from, to].map((peg) => puzzle.pegs.indexOf(peg) + 1))
        .join(""),
    );
    await shows(page, "#score", "Score: 100");

    const forged = { day, disks: 1, moves: [["A", "C"]] };
    assert.equal(
      await (await fetch(`${url}/score`, { method: "POST", body: JSON.stringify(forged) })).text(),
      "Not solved yet.",
    );
  });
});
