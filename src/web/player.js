// The replay controls that all three puzzles share: play, pause, step, seek and speed.
import { byId, clamp, hide, setAttributes } from "./dom.js";
import { setAction } from "./frame.js";

/**
 * @typedef {object} Show
 * @property {string} title
 * @property {number} steps The last step; step 0 is the start.
 * @property {number} stepMs How long a step lasts at normal speed.
 * @property {boolean} [paused]
 */

/** @typedef {Show & { onStep: (step: number) => void, onClose: () => void }} Playback */

const slider = /** @type {HTMLInputElement} */ (byId("player-step"));
const speed = /** @type {HTMLSelectElement} */ (byId("player-speed"));

/** @type {Playback | null} */
let playback = null;
let step = 0;
let playing = false;
let timer = 0;

/** @param {Playback} next */
export function openPlayer(next) {
  playback = next;
  byId("player-title").textContent = next.title;
  byId("player").hidden = false;
  slider.max = `${next.steps}`;
  seek(0, !next.paused);
  // Focusing alone would centre the controls, and push the board off a small screen.
  byId("player-toggle").focus({ preventScroll: true });
  byId("player").scrollIntoView({ block: "nearest" });
}

export function closePlayer() {
  playback = null;
  setPlaying(false);
  hide(byId("player"), byId("solve"));
}

/** How much faster than normal the boards should animate. */
export const tempo = () => (playing ? Number(speed.value) : 1);

/**
 * @param {number} target
 * @param {boolean} keepPlaying
 */
function seek(target, keepPlaying = false) {
  if (!playback) return;
  step = clamp(target, 0, playback.steps);
  setPlaying(keepPlaying && step < playback.steps);
  slider.value = `${step}`;
  byId("player-count").textContent = `${step} / ${playback.steps}`;
  setAction("player-back", step > 0 && (() => seek(step - 1)));
  setAction("player-forward", step < playback.steps && (() => seek(step + 1)));
  playback.onStep(step);
}

/** @param {boolean} value */
function setPlaying(value) {
  playing = value;
  clearTimeout(timer);
  if (playing && playback) {
    timer = setTimeout(() => seek(step + 1, true), playback.stepMs / tempo());
  }
  byId("game").style.setProperty("--tempo", `${tempo()}`);
  setAttributes(byId("player-toggle"), { "aria-label": playing ? "Pause" : "Play" });
  setAttributes(byId("player-icon"), { href: playing ? "#icon-pause" : "#icon-play" });
  // Speech cannot keep up with a running replay; it resumes on a pause and at the end.
  setAttributes(byId("status"), { "aria-live": playing ? "off" : "polite" });
}

byId("player-toggle").onclick = () => seek(step === playback?.steps ? 0 : step, !playing);
byId("player-close").onclick = () => playback?.onClose();
slider.oninput = () => seek(slider.valueAsNumber);
speed.onchange = () => setPlaying(playing);
