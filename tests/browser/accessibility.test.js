import assert from "node:assert/strict";
import { describe, test } from "node:test";
import {
  DESKTOP,
  PHONE,
  assertAccessible,
  button,
  idle,
  moveDisks,
  says,
  useSite,
} from "./support.js";

async function assertPresentable(page) {
  await idle(page);
  await assertAccessible(page);
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.equal(width, page.viewportSize().width, "the page scrolls sideways");
}

describe("Accessibility", () => {
  const site = useSite();

  for (const [size, device] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
    for (const colorScheme of ["light", "dark"]) {
      test(`every view passes axe and fits a ${size}, in ${colorScheme}`, async (t) => {
        const page = await site.open(t, "#hanoi?disks=2", { ...device, colorScheme });
        await page.getByText("Ask the API yourself").click();
        await moveDisks(page, "AB", "AC", "BC");
        await assertPresentable(page);

        await page.goto(`${site.service.url}/#cutbar?seed=axe&difficulty=hard`);
        await says(page, "Mark one cut");
        await button(page, "Best schedule").click();
        await page.locator("#player-step").fill("3");
        await assertPresentable(page);

        await page.goto(`${site.service.url}/#castle?seed=axe&difficulty=hard`);
        await says(page, "Place 3 archers");
        await page.getByText("Paste judge text").click();
        await button(page, "Edit board").click();
        await button(page, "Hint").click();
        await assertPresentable(page);
      });
    }
  }

  for (const [reducedMotion, moves] of [
    ["reduce", false],
    ["no-preference", true],
  ]) {
    test(`with motion set to ${reducedMotion}, disks ${moves ? "glide" : "jump"}`, async (t) => {
      const page = await site.open(t, "#hanoi?disks=2", { reducedMotion });
      // Asked in the same task as the click, before any animation could end.
      const animations = await page.evaluate(() => {
        document.querySelector(".peg").click();
        return document.querySelector("#disks .disk").getAnimations().length;
      });
      assert.equal(animations > 0, moves);
    });
  }

  test("a replay is announced only while paused, and hands the focus back", async (t) => {
    const page = await site.open(t, "#hanoi?disks=10");
    const status = page.getByRole("status");
    await button(page, "Solve from here").click();
    await page.locator("#player-toggle:focus").waitFor();
    assert.equal(await status.getAttribute("aria-live"), "off");
    await page.keyboard.press("Space");
    assert.equal(await status.getAttribute("aria-live"), "polite");
    await page.keyboard.press("Escape");
    assert.equal(await page.evaluate(() => document.activeElement.id), "solve");
  });
});
