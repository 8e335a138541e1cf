import assert from "node:assert/strict";
import { describe, test } from "node:test";
import {
  FAILED_REQUEST,
  PHONE,
  button,
  centre,
  dragFinger,
  dragMouse,
  post,
  pressKeys,
  says,
  shows,
  stat,
  tabTo,
  useSite,
} from "./support.js";

// One archer with range 1 stops exactly the enemies of its own column.
const LINK = "#castle?board=010-110-011&range=1&archers=1";

async function fight(page) {
  await button(page, "Start battle").click();
  await page.getByLabel("Speed").selectOption("8");
}

async function paste(page, text) {
  await page.getByText("Paste judge text").click();
  await page.fill("#judge-text", text);
  await button(page, "Load and replay").click();
}

describe("Castle", () => {
  const site = useSite();

  test("a battle is scored and ranked, and the best placement is revealed", async (t) => {
    const page = await site.open(t, LINK);
    await post(page, 0).click();
    await post(page, 2).click();
    await says(page, "Every archer is on the wall");
    await fight(page);
    await says(page, "You stopped 1 of 5 enemies. Rank 2 of 3; the best placement stops 3.");
    await button(page, "Best placement").click();
    await says(page, "The best placement, columns 2, stops 3 of 5");
  });

  test("an archer's range is shown", async (t) => {
    const page = await site.open(t, "#castle?board=00000-00000-00000&range=2");
    await post(page, 2).click();
    const lit = await page
      .locator("#ground rect")
      .evaluateAll((cells) => cells.map((cell) => Number(cell.matches(".in-range"))));
    assert.equal(lit.join(""), "00000" + "00100" + "01110");
  });

  test("the keyboard alone wins", async (t) => {
    const page = await site.open(t, LINK);
    await tabTo(page, "#wall");
    await pressKeys(page, "ArrowRight", "Space");
    await tabTo(page, "#submit");
    await pressKeys(page, "Enter");
    await page.locator("#player-toggle:focus").waitFor();
    await pressKeys(page, "Shift+Tab", "Shift+Tab", "End");
    await says(page, "Perfect! You stopped 3 of 5");
  });

  for (const [name, drag, options] of [
    ["mouse", dragMouse, {}],
    ["finger", dragFinger, PHONE],
  ]) {
    test(`a ${name} drags an archer, and undo takes it back`, async (t) => {
      const page = await site.open(t, LINK, options);
      await post(page, 0).click();
      await drag(page, await centre(post(page, 0)), await centre(post(page, 2)));
      await says(page, "Archer placed at column 3");
      await button(page, "Undo").click();
      assert.equal(await post(page, 0).getAttribute("aria-pressed"), "true");
    });
  }

  test("following the hints wins a hard puzzle", async (t) => {
    const page = await site.open(t, "#castle?seed=hints&difficulty=hard");
    for (const placed of [1, 2, 3]) {
      await button(page, "Hint").click();
      await shows(page, "#stats", `${placed}/3`);
    }
    await fight(page);
    await says(page, /Perfect!.* Rank 1 of 220/);
  });

  test("an edited board is restored by its link", async (t) => {
    const page = await site.open(t, LINK);
    await button(page, "Edit board").click();
    await button(page, "Row 1, column 1").click();
    await pressKeys(page, "ArrowDown", "Space");
    await page.getByLabel("Columns", { exact: true }).fill("4");
    await button(page, "Apply").click();
    await says(page, "Board changed");
    const link = await page.inputValue("#link");
    assert.equal(new URL(link).hash, "#castle?board=1100-0100-0110&range=1&archers=1");
    assert.equal(await stat(await site.open(t, link), "Stopped"), "0/5");
  });

  test("pasted judge text is replayed turn by turn, with its arrows", async (t) => {
    const page = await site.open(t, LINK);
    await paste(page, "\uFEFF2 3 1\r\n0,1,0\r\n\r\n101\u00A0\r\n");
    await says(page, "The archers stand at columns 1, 2, 3");
    await button(page, "Step forward").click();
    await says(page, "Turn 1: 2 stopped, 0 escaped. Archer 1 hits row 2, column 1. Archer 3 hits");
    assert.equal(await page.locator("#arrows path").count(), 2);
    await button(page, "Step forward").click();
    await says(page, "Turn 2: 1 stopped, 0 escaped. Archer 2 hits row 1, column 2.");
    await button(page, "Step forward").click();
    await says(page, "stops 3 of 3 enemies");
  });

  test("bad judge text gets the API's message, as text, and the board stays", async (t) => {
    const page = await site.open(t, LINK, { expected: FAILED_REQUEST });
    const text = "1 3 1\n0 <img/src=x> 1";
    const reply = await fetch(`${site.service.url}/castle`, { method: "POST", body: text });
    const { detail, column } = await reply.json();
    await paste(page, text);
    await page.locator("#notice").waitFor();
    assert.equal(await page.textContent("#notice-text"), `Line 2, column ${column}: ${detail}`);
    assert.equal(await page.locator("main img").count(), 0);
    assert.equal(await stat(page, "Stopped"), "0/5");
  });
});
