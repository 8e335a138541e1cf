// What surrounds every board: the figures, the status line, the buttons, the link and curl.
import { curlCommand } from "./api.js";
import { byId, html } from "./dom.js";
import { describeSource, formatLink, generateCall } from "./link.js";

/** @typedef {"plain" | "good" | "bad"} Tone */
/** @typedef {[text: string, tone?: Tone]} Message */

/**
 * @typedef {object} Frame
 * @property {string} name
 * @property {import("./link.js").Source} source
 * @property {Record<string, string | number>} stats By label.
 * @property {Record<string, (() => void) | false>} actions By button id; false disables one.
 * @property {Record<string, import("./api.js").Call>} calls By caption.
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

/** @param {boolean} hasPuzzle */
export function showTable(hasPuzzle) {
  for (const id of ["table", "share", "curl"]) byId(id).hidden = !hasPuzzle;
  byId("no-puzzle").hidden = hasPuzzle;
  if (!hasPuzzle) byId("source").textContent = "";
}

/** @param {Frame} frame */
export function drawFrame({ name, source, stats, actions, calls }) {
  showTable(true);
  byId("source").textContent = describeSource(source);
  byId("stats").replaceChildren(
    ...Object.entries(stats).map(([label, value]) =>
      html("div", {}, html("dt", {}, label), html("dd", {}, `${value}`)),
    ),
  );
  for (const [id, action] of Object.entries(actions)) setAction(id, action);

  const hash = formatLink(name, source);
  if (location.hash !== hash) history.replaceState(null, "", hash);
  link.value = location.href;

  const origin = "seed" in source && { "Generate this puzzle": generateCall(name, source) };
  drawCommands({ ...origin, ...calls });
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
    say("Copied.");
    button.classList.add("copied");
    setTimeout(() => button.classList.remove("copied"), 1500);
  } catch {
    select();
    say("The text is selected, ready to copy.");
  }
}

byId("copy-link").onclick = () => copy(link.value, byId("copy-link"), () => link.select());
