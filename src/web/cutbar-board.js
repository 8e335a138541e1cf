// Draws the bar and the chart of rounds, and turns the pointer and keys into marks.
import { byId, childrenOf, clamp, html, indexes, setAttributes } from "./dom.js";
import { say } from "./frame.js";
import { isNear, onEscape } from "./input.js";

/**
 * @typedef {object} Scene
 * @property {number} length
 * @property {number[]} cuts
 * @property {number[]} marks
 * @property {number} [newest] The mark that the buttons under the bar move.
 */

/** @typedef {{ start: number, end: number }} Piece In centimetres from the bar's left end. */
/** @typedef {Piece & { x: number, y: number }} PlacedPiece With its top left corner, in pixels. */

const MAX_CENTIMETRE_PX = 48;
const EASY_CENTIMETRE_PX = 28;
const MAX_GAP_PX = 16;
const ROW_PX = 62;
const BAR_PX = 32;
const LABEL_PX = 12;
/** How near a press must be to a mark on the same piece to take hold of it. */
const GRIP_PX = 20;
const UNMARKED = "The marks are as they were.";

const bar = byId("bar");

/** @type {Scene} */
let scene = { length: 0, cuts: [], marks: [] };
/** @type {{ unit: number, pieces: PlacedPiece[] }} */
let layout = { unit: 0, pieces: [] };
let blade = 1;
let bladeShown = false;
/** @type {{ y: number, grip?: number, hasSlid: boolean } | null} A pointer that is down, and the mark it holds. */
let press = null;

/**
 * @param {number} length
 * @param {number[]} cuts
 * @returns {Piece[]}
 */
function piecesOf(length, cuts) {
  const ends = [...new Set([...cuts, length])].sort((a, b) => a - b);
  return ends.map((end, index) => ({ start: ends[index - 1] ?? 0, end }));
}

/**
 * Sets the pieces in centred lines, like words, at `unit` pixels to the centimetre.
 * @param {Piece[]} pieces
 * @param {number} unit
 * @param {number} width
 */
function wrap(pieces, unit, width) {
  const gap = clamp(unit / 2, 6, MAX_GAP_PX);
  /** @type {{ used: number, pieces: (Piece & { x: number })[] }[]} */
  const lines = [];
  for (const piece of pieces) {
    const size = (piece.end - piece.start) * unit;
    if ((lines.at(-1)?.used ?? Infinity) + gap + size > width)
      lines.push({ used: -gap, pieces: [] });
    const line = lines[lines.length - 1];
    line.pieces.push({ ...piece, x: line.used + gap });
    line.used += gap + size;
  }
  return lines.map((line) => line.pieces.map((p) => ({ ...p, x: p.x + (width - line.used) / 2 })));
}

/** Keeps the pieces on one line while they are easy to hit; after that, they wrap and grow. */
function fit() {
  const { clientWidth: width, clientHeight: height } = bar;
  const pieces = piecesOf(scene.length, scene.cuts);
  const longest = Math.max(...pieces.map(({ start, end }) => end - start));
  const oneLine = (width - pieces.length * MAX_GAP_PX) / scene.length;
  let unit = Math.min(clamp(oneLine, EASY_CENTIMETRE_PX, MAX_CENTIMETRE_PX), width / longest);
  while (unit > 1 && wrap(pieces, unit, width).length * ROW_PX > height) unit *= 0.95;
  const lines = wrap(pieces, unit, width);
  const top = (height - lines.length * ROW_PX) / 2 + (ROW_PX - BAR_PX) * 0.75;
  return {
    unit,
    pieces: lines.flatMap((line, row) => line.map((p) => ({ ...p, y: top + row * ROW_PX }))),
  };
}

/**
 * @param {HTMLElement} element
 * @param {number} point In centimetres from the bar's left end.
 */
function putAt(element, point) {
  const piece = layout.pieces.find(({ end }) => point < end) ?? layout.pieces[0];
  element.style.left = `${piece.x + (point - piece.start) * layout.unit}px`;
  element.style.top = `${piece.y}px`;
  return element;
}

/** @param {Scene} next */
export function drawBar(next) {
  if (next.length !== scene.length) {
    // Each centimetre is an element that lasts, so that CSS can slide it when its piece parts.
    byId("centimetres").replaceChildren(...indexes(next.length).map(() => html("div")));
    blade = Math.floor(next.length / 2);
  }
  if (next.cuts.length !== scene.cuts.length) byId("bar-marks").classList.add("arriving");
  scene = next;
  layout = fit();
  const ends = new Set([0, ...scene.cuts, scene.length]);
  childrenOf(byId("centimetres")).forEach((centimetre, index) => {
    // The overlap hides the seams that rounding would leave between centimetres.
    putAt(centimetre, index).style.width = `${layout.unit + 0.5}px`;
    centimetre.classList.toggle("first", ends.has(index));
    centimetre.classList.toggle("last", ends.has(index + 1));
  });
  drawMarks();
}

/** Draws the marks and the blade, with the lengths that cutting there would leave. */
function drawMarks() {
  const { length, cuts } = scene;
  const marks = scene.marks.filter((cut) => cut !== press?.grip);
  const blades = bladeShown && !cuts.includes(blade) ? [blade] : [];
  const planned = piecesOf(length, [...cuts, ...marks, ...blades]);
  const labelled = planned.filter(({ start, end }) => (end - start) * layout.unit >= LABEL_PX);
  byId("bar-marks").replaceChildren(
    ...labelled.map(({ start, end }) =>
      putAt(html("span", { class: "length" }, `${end - start}`), (start + end) / 2),
    ),
    ...marks.map((cut) => {
      const mark = html("span", { class: "mark" });
      mark.classList.toggle("newest", cut === scene.newest);
      return putAt(mark, cut);
    }),
    ...blades.map((cut) => putAt(html("span", { class: "mark blade" }), cut)),
  );
  setAttributes(bar, {
    "aria-valuemax": length - 1,
    "aria-valuenow": blade,
    "aria-valuetext": describeBlade(),
  });
}

/** @param {number} cut */
const pieceAt = (cut) => layout.pieces.find(({ start, end }) => start < cut && cut < end);

function describeBlade() {
  const piece = pieceAt(blade);
  if (!piece) return `${blade} cm, already cut`;
  const marked = scene.marks.includes(blade) ? ", marked" : "";
  return `${blade} cm, leaves ${blade - piece.start} and ${piece.end - blade}${marked}`;
}

/**
 * Draws the whole bar once for each round, with that round's cuts picked out.
 * @param {number} length
 * @param {number[][]} schedule
 * @param {number} played Later rounds only take up their room, so that a replay moves nothing.
 */
export function drawRounds(length, schedule, played) {
  const rows = schedule.map((round, index) => {
    const pieces = piecesOf(length, schedule.slice(0, index + 1).flat()).map(({ start, end }) => {
      const piece = html("span", { class: round.includes(end) ? "fresh" : "" });
      piece.style.width = `${((end - start) / length) * 100}%`;
      return piece;
    });
    const label = `Cuts at ${round.join(", ")} cm`;
    const strip = html("div", { role: "img", "aria-label": label }, ...pieces);
    return html("li", { class: index < played ? "" : "ahead" }, `Round ${index + 1}`, strip);
  });
  byId("rounds").replaceChildren(...rows);
}

/**
 * The point that can be cut nearest to the pointer, if the pointer is by a piece that has one.
 * A slide keeps to the row where it began.
 * @param {PointerEvent} event
 */
function cutUnder(event) {
  const box = bar.getBoundingClientRect();
  const [pointerX, pointerY] = [event.clientX - box.left, (press?.y ?? event.clientY) - box.top];
  for (const { start, end, x, y } of layout.pieces) {
    const point = start + (pointerX - x) / layout.unit;
    const isLevel = Math.abs(pointerY - y - BAR_PX / 2) <= ROW_PX / 2;
    if (isLevel && end - start > 1 && point >= start && point <= end) {
      return clamp(Math.round(point), start + 1, end - 1);
    }
  }
  return undefined;
}

/** @param {number | undefined} cut Where to show the blade; undefined hides it. */
function aim(cut) {
  bladeShown = cut !== undefined;
  blade = cut ?? blade;
  drawMarks();
}

/**
 * The nearest mark that a press at `cut` takes hold of.
 * @param {number} cut
 */
function gripAt(cut) {
  /** @param {number} mark */
  const distance = (mark) => Math.abs(mark - cut) * layout.unit;
  return scene.marks
    .filter((mark) => pieceAt(mark) === pieceAt(cut) && distance(mark) < GRIP_PX)
    .sort((a, b) => distance(a) - distance(b))
    .at(0);
}

/** Ends a press, and tells whether there was one. */
function letGo() {
  const wasPressed = press !== null;
  press = null;
  aim(undefined);
  return wasPressed;
}

/**
 * Where a key takes the blade. It stops only where the bar can still be cut.
 * @param {string} key
 */
function bladeAfter(key) {
  const open = indexes(scene.length).filter((cut) => cut > 0 && !scene.cuts.includes(cut));
  const middles = layout.pieces
    .filter(({ start, end }) => end - start > 1)
    .map(({ start, end }) => Math.floor((start + end) / 2));
  return {
    ArrowLeft: open.findLast((cut) => cut < blade) ?? blade,
    ArrowRight: open.find((cut) => cut > blade) ?? blade,
    ArrowUp: middles.findLast((cut) => cut < blade) ?? blade,
    ArrowDown: middles.find((cut) => cut > blade) ?? blade,
    Home: open.at(0) ?? blade,
    End: open.at(-1) ?? blade,
  }[key];
}

/**
 * @param {object} handlers
 * @param {(cut: number, moved?: number) => void} handlers.mark
 * @param {() => void} handlers.playRound
 */
export function listen({ mark, playRound }) {
  // The mark is set on release, so a finger can slide to the exact centimetre first.
  bar.onpointerdown = (event) => {
    const cut = cutUnder(event);
    if (cut === undefined || event.button !== 0) return;
    press = { y: event.clientY, grip: gripAt(cut), hasSlid: false };
    bar.setPointerCapture(event.pointerId);
    aim(cut);
  };
  bar.onpointermove = (event) => {
    const cut = cutUnder(event) ?? (press ? blade : undefined);
    if (press && cut !== blade) press.hasSlid = true;
    aim(cut);
  };
  bar.onpointerup = (event) => {
    if (!press) return;
    const { grip, hasSlid } = press;
    letGo();
    // A press on a mark removes it, and one beside a mark moves it there.
    if (isNear(bar, event)) mark(blade, blade === grip && !hasSlid ? undefined : grip);
    else say(UNMARKED);
  };
  bar.onpointerleave = bar.onpointercancel = letGo;
  onEscape(() => {
    if (!press) return false;
    say(UNMARKED);
    return letGo();
  });

  bar.onfocus = () => bar.matches(":focus-visible") && aim(blade);
  bar.onblur = () => aim(undefined);
  bar.onkeydown = (event) => {
    if (event.altKey || event.metaKey) return;
    const target = bladeAfter(event.key);
    if (target !== undefined) aim(target);
    else if (event.key === " ") mark(blade);
    else if (event.key === "Enter") playRound();
    else return;
    event.preventDefault();
  };

  bar.onanimationend = () => byId("bar-marks").classList.remove("arriving");
  new ResizeObserver(() => scene.length && bar.clientWidth && drawBar(scene)).observe(bar);
}
