// Keyboard and drag handling for a row or grid of buttons, such as the pegs or the wall.
import { childrenOf, clamp } from "./dom.js";

const DRAG_THRESHOLD_PX = 6;

/**
 * @param {HTMLElement} group
 * @param {Event} event
 * @returns {number} The index of the button that the event hit, or -1.
 */
export const buttonIndex = (group, event) =>
  childrenOf(group).findIndex((button) => event.composedPath().includes(button));

/**
 * Calls `press` on a click, a tap, Space or Enter. The arrow keys move within the group, which
 * stays one stop for Tab.
 * @param {HTMLElement} group
 * @param {(index: number) => void} press
 * @param {() => number} [rowLength] For a grid.
 */
export function onPress(group, press, rowLength = () => 0) {
  group.addEventListener("click", (event) => {
    const index = buttonIndex(group, event);
    if (index >= 0) press(index);
  });
  group.addEventListener("focusin", (event) => {
    for (const button of childrenOf(group)) button.tabIndex = button === event.target ? 0 : -1;
  });
  group.addEventListener("keydown", (event) => {
    const buttons = childrenOf(group);
    const index = buttonIndex(group, event);
    const target = {
      ArrowLeft: index - 1,
      ArrowRight: index + 1,
      ArrowUp: index - rowLength(),
      ArrowDown: index + rowLength(),
      Home: 0,
      End: buttons.length - 1,
    }[event.key];
    if (target === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    buttons[target]?.focus();
  });
}

/**
 * Follows a drag along a row of equally wide buttons. A cancelled drag drops where it began.
 * @param {HTMLElement} row
 * @param {object} handlers
 * @param {(from: number) => boolean} handlers.canDrag
 * @param {(from: number, over: number, event: PointerEvent) => void} handlers.move
 * @param {(from: number, to: number) => void} handlers.drop
 */
export function onDrag(row, { canDrag, move, drop }) {
  /** @type {{ from: number, start: PointerEvent, moved: boolean } | null} */
  let drag = null;

  /** @param {PointerEvent} event */
  const indexUnder = (event) => {
    const { left, width } = row.getBoundingClientRect();
    const { length } = row.children;
    return clamp(Math.floor(((event.clientX - left) / width) * length), 0, length - 1);
  };

  row.addEventListener("pointerdown", (start) => {
    if (!start.isPrimary || start.button !== 0) return;
    const from = indexUnder(start);
    drag = canDrag(from) ? { from, start, moved: false } : null;
  });
  addEventListener("pointermove", (event) => {
    if (drag?.start.pointerId !== event.pointerId) return;
    const distance = Math.hypot(event.x - drag.start.x, event.y - drag.start.y);
    if (!drag.moved && distance < DRAG_THRESHOLD_PX) return;
    drag.moved = true;
    // Captured only now, because capturing also takes the click away from the button.
    row.setPointerCapture(event.pointerId);
    move(drag.from, indexUnder(event), event);
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    addEventListener(type, (event) => {
      if (drag?.start.pointerId !== event.pointerId) return;
      const { from, moved } = drag;
      drag = null;
      if (moved) drop(from, type === "pointerup" ? indexUnder(event) : from);
    });
  }
}
