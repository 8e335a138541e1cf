// Links, such as "#hanoi?seed=2026-12-25&difficulty=medium". A fragment never reaches a server.
import { Refused } from "./api.js";

/**
 * Where a puzzle came from: a seed and a difficulty, or the puzzle's own fields.
 * @typedef {Record<string, string>} Source
 */

/** @param {string} hash */
export function parseLink(hash) {
  const [name, ...query] = hash.replace(/^#/, "").split("?");
  return { name, source: Object.fromEntries(new URLSearchParams(query.join("?"))) };
}

/**
 * @param {string} name
 * @param {Source} source
 */
export const formatLink = (name, source) => `#${name}?${new URLSearchParams(source)}`;

/**
 * The seed is the player's own date, so the puzzle changes at their midnight.
 * @returns {Source}
 */
export function todaysSource() {
  const now = new Date();
  const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000);
  return { seed: local.toISOString().slice(0, 10), difficulty: "medium" };
}

/**
 * @param {string} name
 * @param {Source} source
 * @returns {import("./api.js").Call}
 */
export function generateCall(name, { seed, difficulty = "medium" }) {
  const query = new URLSearchParams(seed === undefined ? { difficulty } : { seed, difficulty });
  return { path: `${name}/generate?${query}` };
}

/** @param {Source} source */
export function describeSource({ seed, difficulty }) {
  if (seed === undefined) return "Custom puzzle";
  const today = todaysSource();
  if (seed === today.seed && difficulty === today.difficulty) {
    return `Today’s puzzle · ${new Date().toLocaleDateString("en", { dateStyle: "long" })}`;
  }
  return `${difficulty[0].toUpperCase()}${difficulty.slice(1)} puzzle · ${seed}`;
}

/**
 * Reads a field that must fit what the page can draw, which is less than the API can solve.
 * @param {Source} source
 * @param {string} field
 * @param {number} low
 * @param {number} high
 */
export function wholeNumber(source, field, low, high) {
  const value = Number(source[field]);
  if (Number.isInteger(value) && value >= low && value <= high) return value;
  throw new Refused(`On this page, ${field} must be a whole number from ${low} to ${high}.`);
}
