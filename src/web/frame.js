// What surrounds every board: the figures, the status line, the buttons, the link and curl.
import { curlCommand } from "./api.js";
import { byId, html } from "./dom.js";
import { describeSource, formatLink, generateCall, parseLink } from "./link.js";
import { flash } from "./notice.js";

/** @typedef {"plain" | "good" | "warning" | "bad"} Tone */
/** @typedef {[text: string, tone?: Tone]} Message */

/** @typedef {import("./api.js").Call} Call */

/**
 * @typedef {object} Frame
 * @property {Record<string, string | number>} stats By label.
 * @property {Record<string, (() => void) | false>} actions By button id; false disables one.
 * @property {Record<string, Call>} calls By caption.
 */

const link = /** @type {HTMLInputElement} */ (byId("link"));

/**
 * Shows a message under the board, where screen readers announce it.
 * @param {string} text
 * @param {Tone} tone
 */
export function say(text, tone = "plain") {
  byId("status").textContent = text;
  byId("status").dataset.tone = tone;
}

/**
 * A disabled button would drop the keyboard's focus, so it is only marked as disabled.
 * @param {string} id
 * @param {(() => void) | false} action
 */
export function setAction(id, action) {
  byId(id).onclick = action || null;
  byId(id).setAttribute("aria-disabled", `${!action}`);
}

/** @param {[label: string, value: string | number]} stat */
function figure([label, value]) {
  const number = html("dd", {}, `${value}`);
  // "3/48" has room for "48/48", or the row could wrap during a replay and move its buttons.
  const total = `${value}`.split("/")[1];
  if (total) number.style.minWidth = `${2 * total.length + 0.5}ch`;
  return html("div", {}, html("dt", {}, label), number);
}

/** @param {"none" | "leaving" | "ready"} puzzle A leaving one stays until the next has loaded. */
export function showTable(puzzle) {
  for (const id of ["table", "share", "curl"]) byId(id).hidden = puzzle === "none";
  byId("table").inert = puzzle === "leaving";
  byId("no-puzzle").hidden = puzzle !== "none";
  if (puzzle === "none") byId("source").textContent = "";
}

/**
 * @param {string} name
 * @param {import("./link.js").Source} source
 * @param {Frame} frame
 * @param {Call | null} lastCall
 */
export function drawFrame(name, source, { stats, actions, calls }, lastCall) {
  byId("source").textContent = describeSource(source);
  byId("stats").replaceChildren(...Object.entries(stats).map(figure));
  for (const [id, action] of Object.entries(actions)) setAction(id, action);
  link.value = new URL(formatLink(name, source), location.href).href;

  const origin = "seed" in source && { "Generate this puzzle": generateCall(name, source) };
  const entries = Object.entries({ ...origin, ...calls });
  const last = entries.find(([, call]) => JSON.stringify(call) === JSON.stringify(lastCall));
  if (last) last[0] += " (the last request)";
  else if (lastCall) entries.push(["The last request", lastCall]);
  drawCommands(Object.fromEntries(entries));
}

/** @param {{ link: string, progress: string }[]} games */
export function drawSavedGames(games) {
  byId("saved").hidden = games.length === 0;
  byId("saved-games").replaceChildren(
    ...games.map(({ link, progress }) => {
      const title = describeSource(parseLink(link).source);
      return html("li", {}, html("a", { href: link }, title), html("span", {}, progress));
    }),
  );
}

let drawnCalls = "";

/** @param {Frame["calls"]} calls */
function drawCommands(calls) {
  // Redrawing at every step of a replay would take the selection from someone copying.
  if (drawnCalls === JSON.stringify(calls)) return;
  drawnCalls = JSON.stringify(calls);
  byId("commands").replaceChildren(
    ...Object.entries(calls).map(([caption, call]) => {
      const command = curlCommand(call);
      const text = html("pre", { tabindex: 0 }, command);
      const button = html("button", { "aria-label": `Copy: ${caption}` }, "Copy");
      button.onclick = () => copy(command, button, () => getSelection()?.selectAllChildren(text));
      return html("div", { class: "command" }, html("p", {}, caption), button, text);
    }),
  );
}

/**
 * @param {string} text
 * @param {HTMLElement} button
 * @param {() => void} select The fallback: plain HTTP has no clipboard, except on localhost.
 */
async function copy(text, button, select) {
  try {
    await navigator.clipboard.writeText(text);
    flash(button, "Copied.");
  } catch {
    select();
    flash(button, "Selected, ready to copy.");
  }
}

byId("copy-link").onclick = () => copy(link.value, byId("copy-link"), () => link.select());
