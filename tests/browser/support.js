// Drives the play page in the Chromium found on PATH, or named by $CHROMIUM.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before } from "node:test";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { startService } from "../support/service.js";

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1200, height: 900 } };

function findProgram(name) {
  const folders = [...process.env.PATH.split(delimiter), "/usr/sbin"];
  const path = folders.map((folder) => join(folder, name)).find(existsSync);
  assert.ok(path, `${name} is not on PATH`);
  return path;
}

/** Gives a test file one browser and one service. */
export function useSite() {
  let browser;
  const site = {
    /** Opens a link, relative to the service. The test fails on any console error not `expected`. */
    async open(t, link, { expected, ...options } = {}) {
      const context = await browser.newContext({ ...DESKTOP, reducedMotion: "reduce", ...options });
      const page = await context.newPage();
      const errors = [];
      page.on("pageerror", (error) => errors.push(error.stack));
      page.on("console", (message) => {
        const isError = ["error", "warning"].includes(message.type());
        if (isError && !expected?.test(message.text())) errors.push(message.text());
      });
      t.after(async () => {
        await context.close();
        assert.deepEqual(errors, []);
      });
      await page.goto(new URL(link, site.service.url).href);
      await page.locator("#table").waitFor();
      return page;
    },
  };
  before(async () => {
    site.service = await startService();
    browser = await chromium.launch({
      executablePath: process.env.CHROMIUM ?? findProgram("chromium"),
      args: ["--disable-gpu", "--disable-quic"],
    });
  });
  after(() => Promise.all([browser?.close(), site.service?.stop()]));
  return site;
}

/** Chromium logs every failed request, so a test that causes one has to expect this. */
export const FAILED_REQUEST = /^Failed to load resource/;

/** Waits for an element to hold the text, and on failure reports what it held instead. */
export async function shows(page, selector, text) {
  try {
    await page.locator(selector).filter({ hasText: text }).waitFor();
  } catch {
    assert.fail(`${selector} holds "${await page.textContent(selector)}", not ${text}`);
  }
}

export const says = (page, text) => shows(page, "#status", text);
export const idle = (page) => page.locator("#game:not(.waiting)").waitFor();
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const stat = (page, label) => page.textContent(`#stats dt:text-is("${label}") + dd`);
export const peg = (page, name) => page.getByRole("button", { name: `Peg ${name}` });
export const post = (page, column) => page.locator("#wall button").nth(column);

/** Plays Hanoi moves such as "AC". */
export async function moveDisks(page, ...moves) {
  for (const name of moves.join("")) await peg(page, name).click();
}

export async function centre(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export async function dragMouse(page, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 4 });
  await page.mouse.up();
}

/** Playwright can only tap, so a finger's drag goes through the DevTools protocol. */
export async function dragFinger(page, from, to) {
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", from);
  await touch("touchMove", { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 });
  await touch("touchMove", to);
  await touch("touchEnd");
}

export async function pressKeys(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Presses Tab until the focus is on, or in, the element. */
export async function tabTo(page, selector) {
  for (let presses = 0; presses < 40; presses++) {
    await page.keyboard.press("Tab");
    if (await page.locator(`${selector}:focus-within`).count()) return;
  }
  assert.fail(`Tab never reaches ${selector}`);
}

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  assert.deepEqual(found, []);
}
