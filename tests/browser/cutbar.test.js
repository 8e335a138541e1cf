import assert from "node:assert/strict";
import { describe, test } from "node:test";
import {
  PHONE,
  button,
  delayNextReply,
  dragFinger,
  dragMouse,
  markCuts,
  pointAt,
  pressKeys,
  says,
  stat,
  tabTo,
  useSite,
} from "./support.js";

const centimetre = (page, index) => page.locator("#centimetres > div").nth(index).boundingBox();

async function playRound(page, cuts) {
  await markCuts(page, ...cuts);
  await button(page, "Cut").click();
}

describe("Cut bar", () => {
  const site = useSite();

  test("clicks win, and the pieces separate", async (t) => {
    const page = await site.open(t, "#cutbar?length=8&cutters=3");
    for (const [index, cuts] of [[4], [2, 6], [1, 3, 5], [7]].entries()) {
      await playRound(page, cuts);
      await says(page, `Round ${index + 1} leaves`);
      const [left, right] = [await centimetre(page, cuts[0] - 1), await centimetre(page, cuts[0])];
      assert.ok(right.x - (left.x + left.width) > 4);
    }
    await says(page, "Perfect! Solved in 4 rounds");
  });

  test("a piece takes one mark, and a round as many as there are cutters", async (t) => {
    const page = await site.open(t, "#cutbar?length=12&cutters=2");
    await markCuts(page, 2, 4);
    await says(page, "Marked 4 cm. 1 of 2");
    await button(page, "Cut").click();
    await says(page, "Round 1 leaves");
    await markCuts(page, 2, 8);
    await dragMouse(page, await pointAt(page, 8), await pointAt(page, 2));
    await says(page, "That piece has another mark");
    await button(page, "Cut").click();
    await says(page, "Round 2 leaves");
    await markCuts(page, 1, 3, 6);
    await says(page, "Every cutter is in use");
  });

  test("a slide that drifts down keeps to its row", async (t) => {
    const page = await site.open(t, "#cutbar?length=24&cutters=2", PHONE);
    await playRound(page, [12]);
    await says(page, "Round 1 leaves");
    await page.locator("#bar").scrollIntoViewIfNeeded();
    const [from, to, below] = await Promise.all([3, 6, 18].map((cut) => pointAt(page, cut)));
    assert.ok(below.y > to.y);
    await dragMouse(page, from, { x: to.x, y: below.y });
    await says(page, "Marked 6 cm");
  });

  test("a double tap on Cut shows the round, and Undo takes back a hint given twice", async (t) => {
    const page = await site.open(t, "#cutbar?length=8&cutters=2");
    await button(page, "Hint").dblclick();
    await button(page, "Undo").click();
    assert.equal(await stat(page, "Cutters"), "0/2");
    await markCuts(page, 4);
    const reply = await delayNextReply(page, "**/check");
    await button(page, "Cut").dblclick();
    await reply.release();
    await says(page, "Round 1 leaves 2 pieces");
  });

  test("a wasteful round is pointed out, with its cost", async (t) => {
    const page = await site.open(t, "#cutbar?length=8&cutters=4");
    await playRound(page, [1]);
    await says(page, "Round 1 leaves 2 pieces. It costs 1 extra round");
    await playRound(page, [4]);
    await says(page, "Round 2 leaves 3 pieces. Mark");
  });

  test("on a phone, a mark is corrected by a tap beside it or by the buttons", async (t) => {
    const page = await site.open(t, "#cutbar?length=96&cutters=3", PHONE);
    await says(page, "slide");
    await playRound(page, [5]);
    await says(page, "Round 1 leaves");
    await markCuts(page, 4, 6);
    await says(page, "Marked 6 cm. 2 of 3");
    await markCuts(page, 9);
    await says(page, "Marked 9 cm. 2 of 3");
    await button(page, "1 cm →").tap();
    await says(page, "Marked 10 cm. 2 of 3");
    await button(page, "Remove mark").tap();
    await says(page, "Unmarked 10 cm. 1 of 3");
    await button(page, "1 cm →").tap();
    await says(page, "at the end of its piece");
    await button(page, "← 1 cm").tap();
    await says(page, "Marked 3 cm. 1 of 3");
    await markCuts(page, 3);
    await says(page, "Unmarked 3 cm");
  });

  test("the keyboard alone wins", async (t) => {
    const page = await site.open(t, "#cutbar?length=4&cutters=2");
    await tabTo(page, "#bar");
    assert.equal(await page.getAttribute("#bar", "aria-valuetext"), "2 cm, leaves 2 and 2");
    await pressKeys(page, "Space", "Enter");
    await says(page, "Round 1 leaves 2 pieces");
    await pressKeys(page, "ArrowLeft", "Space", "ArrowDown", "Space", "Enter");
    await says(page, "Perfect!");
  });

  for (const [name, drag, options] of [
    ["mouse", dragMouse, {}],
    ["finger", dragFinger, PHONE],
  ]) {
    test(`a ${name} slides the blade, and drags a mark`, async (t) => {
      const page = await site.open(t, "#cutbar?length=20&cutters=3", options);
      await drag(page, await pointAt(page, 3), await pointAt(page, 9));
      await says(page, "Marked 9 cm");
      await drag(page, await pointAt(page, 9), await pointAt(page, 14));
      await says(page, "Marked 14 cm. 1 of 3");
    });
  }

  test("following the hints solves a hard puzzle perfectly", async (t) => {
    const page = await site.open(t, "#cutbar?seed=hints&difficulty=hard");
    const fewest = Number(await stat(page, "Fewest"));
    for (let round = 1; round <= fewest; round++) {
      await button(page, "Hint").click();
      await button(page, "Cut").click();
      await says(page, `Round ${round} leaves`);
    }
    await says(page, "Perfect!");
  });

  test("the best schedule is drawn round by round", async (t) => {
    const page = await site.open(t, "#cutbar?length=8&cutters=3");
    await button(page, "Best schedule").click();
    await page.getByLabel("Speed").selectOption("8");
    await says(page, "finishes in 4 rounds");
    const drawn = await page
      .locator("#rounds [role=img]")
      .evaluateAll((rows) => rows.map((row) => row.ariaLabel));
    assert.deepEqual(
      drawn,
      ["4", "2, 6", "1, 3, 5", "7"].map((cuts) => `Cuts at ${cuts} cm`),
    );
  });
});
