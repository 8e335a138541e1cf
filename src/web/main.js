// The entry point: follows the link, and loads the puzzle that the player chooses.
import { Refused } from "./api.js";
import * as castle from "./castle.js";
import * as cutbar from "./cutbar.js";
import { byId, childrenOf, setAttributes } from "./dom.js";
import { showTable } from "./frame.js";
import * as hanoi from "./hanoi.js";
import { formatLink, generateCall, parseLink, todaysSource } from "./link.js";
import { closePlayer } from "./player.js";
import { cancelTasks, runLatest, showNotice } from "./tasks.js";

/** @typedef {import("./link.js").Source} Source */
/** @typedef {import("./tasks.js").Ask} Ask */

/**
 * What a puzzle's module exports.
 * @typedef {object} View
 * @property {string} name Its route in the API, and its name in links.
 * @property {import("./game.js").Game<any, any>} game
 * @property {(source: Source) => object} puzzleFrom Reads a link that has no seed.
 * @property {(puzzle: any, source: Source, ask: Ask) => void | Promise<void>} start
 */

/** @type {View[]} */
const views = [hanoi, cutbar, castle];
let view = views[0];

/**
 * @param {Source} source
 * @param {Ask} ask
 */
async function load(source, ask) {
  if ("seed" in source || "difficulty" in source) {
    const { puzzle, seed, difficulty } = await ask(generateCall(view.name, source));
    await view.start(puzzle, { seed, difficulty }, ask);
  } else {
    await view.start(view.puzzleFrom(source), source, ask);
  }
}

/** @param {Source} source */
function choose(source) {
  cancelTasks();
  runLatest(async (ask) => {
    await load(source, ask);
    // On a phone the choices are below the board.
    byId("game").scrollIntoView({ block: "nearest" });
  });
}

function showView() {
  document.body.dataset.view = view.name;
  for (const element of document.querySelectorAll("[data-puzzle]")) {
    element.toggleAttribute("hidden", !element.getAttribute("data-puzzle")?.includes(view.name));
  }
  for (const tab of document.querySelectorAll("nav a")) {
    const isCurrent = tab.getAttribute("href") === `#${view.name}`;
    setAttributes(tab, { "aria-current": isCurrent ? "page" : "false" });
    if (isCurrent) document.title = `${tab.textContent} · puzzled`;
  }
  closePlayer();
  if (view.game.state) view.game.resume();
  else showTable(false);
}

function followLink() {
  const { name, source } = parseLink(location.hash);
  view = views.find((candidate) => candidate.name === name) ?? views[0];
  cancelTasks();
  showView();

  const isBare = name !== view.name || Object.keys(source).length === 0;
  const shown = view.game.state?.source;
  if (shown && (isBare || formatLink(name, shown) === formatLink(name, source))) return;
  runLatest(async (ask) => {
    try {
      await load(isBare ? todaysSource() : source, ask);
    } catch (error) {
      if (isBare || !(error instanceof Refused)) throw error;
      if (!shown) await load(todaysSource(), ask);
      showNotice(`That link does not hold a puzzle. ${error.message}`);
    }
  });
}

byId("today").onclick = () => choose(todaysSource());
for (const button of childrenOf(byId("difficulties"))) {
  button.onclick = () => choose({ difficulty: `${button.getAttribute("value")}` });
}
for (const form of [byId("hanoi-form"), byId("cutbar-form")]) {
  form.onsubmit = (event) => {
    event.preventDefault();
    const fields = [...form.querySelectorAll("input")].map(({ name, value }) => [name, value]);
    choose(Object.fromEntries(fields));
  };
}

// Letter keys act only while the focus is in the game, so they cannot be typed by accident.
byId("game").addEventListener("keydown", (event) => {
  if (event.altKey || byId("table").hidden) return;
  const key = `${event.ctrlKey || event.metaKey ? "Ctrl+" : ""}${event.key.toLowerCase()}`;
  const id = { u: "undo", "Ctrl+z": "undo", h: "hint", escape: "player-close" }[key];
  if (!id) return;
  event.preventDefault();
  byId(id).click();
});

addEventListener("hashchange", followLink);
followLink();
