// Draws the pegs and disks, and turns clicks, drags and keys into moves.
import { byId, childrenOf, clamp, html, indexes, setAttributes } from "./dom.js";
import { say } from "./frame.js";
import { onDrag, onPress } from "./input.js";
import { tempo } from "./player.js";
import { isWaiting } from "./tasks.js";

/** @typedef {Record<string, number[]>} Position Each peg's disks, bottom to top. */
/** @typedef {{ disks: number, position: Position, goal: Position, won: boolean }} Scene */

export const PEGS = ["A", "B", "C"];

// Lengths are percentages of the board, so that it scales without being redrawn.
const ABOVE_PEGS = 84;
const MOVE_MS = 420;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const pegButtons = childrenOf(byId("pegs"));

/** @type {Scene} */
let scene = { disks: 0, position: {}, goal: {}, won: false };
/** @type {string | null} The peg whose top disk is lifted. */
let held = null;
let dragging = false;

/** @param {Scene} next */
export function drawTowers(next) {
  if (next.disks !== scene.disks) byId("disks").replaceChildren(...makeDisks(next.disks, 74, 13));
  scene = next;
  // A verdict may arrive while the next disk is already lifted; any other redraw puts it down.
  if (!isWaiting()) held = null;
  placeDisks();
  drawGoal();
  byId("towers").classList.toggle("won", scene.won);
  for (const [index, peg] of PEGS.entries()) {
    setAttributes(pegButtons[index], { "aria-label": describePeg(scene.position, peg) });
  }
  highlight(null);
}

/**
 * Points out a move without making it.
 * @param {string} from
 * @param {string} to
 */
export function suggest(from, to) {
  hold(null);
  topDisk(from)?.classList.add("suggested");
  highlight(to);
}

/**
 * @param {number} disks
 * @param {number} towerHeight
 * @param {number} maxThickness
 */
function makeDisks(disks, towerHeight, maxThickness) {
  return indexes(disks).map((index) => {
    const disk = html("div", { class: "disk" }, `${index + 1}`);
    const size = disks === 1 ? 0.5 : index / (disks - 1);
    disk.style.width = `${11 + 19 * size}%`;
    disk.style.height = `${Math.min(maxThickness, towerHeight / disks)}%`;
    disk.style.setProperty("--hue", `${25 + 270 * size}`);
    return disk;
  });
}

/**
 * @param {HTMLElement} disk
 * @param {string} peg
 * @param {number} level
 */
const restingPlace = (disk, peg, level) => ({
  left: `${((PEGS.indexOf(peg) + 0.5) * 100) / PEGS.length}%`,
  bottom: `${level * parseFloat(disk.style.height)}%`,
});

function placeDisks() {
  const disks = childrenOf(byId("disks"));
  for (const peg of PEGS) {
    for (const [level, number] of scene.position[peg].entries()) {
      const disk = disks[number - 1];
      const lifted = peg === held && disk === topDisk(peg);
      disk.classList.remove("suggested");
      if (lifted && dragging) continue;
      const place = restingPlace(disk, peg, level);
      glide(disk, lifted ? { ...place, bottom: `${ABOVE_PEGS}%` } : place);
    }
  }
}

/**
 * Moves a disk up, across and down, from wherever it is at this moment.
 * @param {HTMLElement} disk
 * @param {{ left: string, bottom: string }} place
 */
function glide(disk, place) {
  const before = { left: disk.style.left, bottom: disk.style.bottom };
  const { left, bottom } = getComputedStyle(disk);
  Object.assign(disk.style, place);
  const crosses = disk.style.left !== before.left;
  const stays = !crosses && disk.style.bottom === before.bottom;
  if (stays || !before.left || reducedMotion.matches) return;

  const top = `${ABOVE_PEGS}%`;
  const rise = parseFloat(before.bottom) < ABOVE_PEGS ? [{ left, bottom: top }] : [];
  const path = crosses ? [...rise, { left: place.left, bottom: top }] : [];
  const duration = ((MOVE_MS / 3) * (path.length + 1)) / tempo();
  for (const animation of disk.getAnimations()) animation.cancel();
  disk.animate([{ left, bottom }, ...path, place], { duration, easing: "ease-in-out" });
}

function drawGoal() {
  const disks = makeDisks(scene.disks, 100, 20);
  for (const [peg, stack] of Object.entries(scene.goal)) {
    for (const [level, number] of stack.entries()) {
      Object.assign(disks[number - 1].style, restingPlace(disks[number - 1], peg, level));
    }
  }
  const label = PEGS.map((peg) => describePeg(scene.goal, peg)).join(". ");
  setAttributes(byId("goal"), { "aria-label": label }).replaceChildren(...disks);
}

/**
 * @param {Position} position
 * @param {string} peg
 */
const describePeg = (position, peg) =>
  `Peg ${peg}: ${position[peg]?.length ? `bottom to top, ${position[peg].join(", ")}` : "empty"}`;

/**
 * @param {string} peg
 * @returns {HTMLElement | undefined}
 */
const topDisk = (peg) => childrenOf(byId("disks"))[(scene.position[peg].at(-1) ?? 0) - 1];

/** @param {string | null} peg */
function highlight(peg) {
  pegButtons.forEach((button, index) => {
    button.classList.toggle("target", PEGS[index] === peg);
    setAttributes(button, { "aria-pressed": `${PEGS[index] === held}` });
  });
}

/** @param {string | null} peg */
function hold(peg) {
  held = peg;
  placeDisks();
  highlight(null);
}

/**
 * @param {HTMLElement} disk
 * @param {PointerEvent} event
 */
function follow(disk, event) {
  const board = byId("disks").getBoundingClientRect();
  const height = board.bottom - event.clientY - disk.offsetHeight / 2;
  for (const animation of disk.getAnimations()) animation.cancel();
  disk.style.left = `${clamp(((event.clientX - board.left) / board.width) * 100, 12, 88)}%`;
  disk.style.bottom = `${clamp((height / board.height) * 100, 0, ABOVE_PEGS)}%`;
}

/**
 * @param {object} handlers
 * @param {(from: string, to: string) => void} handlers.move
 * @param {() => boolean} handlers.canMove Asked when the player reaches for a disk.
 */
export function listen({ move, canMove }) {
  /** @param {number} index */
  function press(index) {
    const [from, peg] = [held, PEGS[index]];
    if (!canMove()) return;
    if (from === peg) {
      hold(null);
      say("The disk is back on its peg.");
    } else if (from) {
      held = null;
      move(from, peg);
    } else if (topDisk(peg) || isWaiting()) {
      // While a verdict is on its way, a peg that looks empty may not be.
      hold(peg);
      say(`Lifted from ${peg}. Choose where it goes.`);
    } else {
      say(`Peg ${peg} has no disk to move.`, "bad");
    }
  }

  onPress(byId("pegs"), press);
  onDrag(byId("pegs"), {
    canDrag: (from) => topDisk(PEGS[from]) !== undefined || isWaiting(),
    move(from, over, event) {
      if (!dragging && !canMove()) return;
      dragging = true;
      hold(PEGS[from]);
      highlight(PEGS[over]);
      const disk = topDisk(PEGS[from]);
      if (disk) follow(disk, event);
    },
    drop(from, to) {
      dragging = false;
      held = null;
      if (from === to) hold(null);
      else move(PEGS[from], PEGS[to]);
    },
  });
  byId("game").addEventListener("keydown", (event) => {
    const isShown = byId("towers").offsetParent !== null;
    if (!isShown || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target instanceof HTMLSelectElement) return;
    if (event.key === "Escape" && held) press(PEGS.indexOf(held));
    if (/^[123]$/.test(event.key)) press(Number(event.key) - 1);
  });
}
