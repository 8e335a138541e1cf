// Games in localStorage. docs/play-page.md gives the format, which every later release must open.
// One rule keeps them: a game is changed or removed only by a caller that has seen it as it is.

const KEY = "puzzled.games";
const VERSION = 1;
const MAX_GAMES = 50;

/** @typedef {{ link: string } & Record<string, any>} SavedGame A link, and an attempt's fields. */

/** @type {SavedGame[]} The games that storage would not take. */
let unstored = [];

/** @returns {any} Null if storage is refused, empty or corrupt. */
function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Read afresh each time, since another of the browser's tabs may have played.
 * @returns {SavedGame[]} The last played first.
 */
function savedGames() {
  const { version, games } = stored() ?? {};
  if (version !== VERSION || !Array.isArray(games)) return unstored;
  const isCurrent = (/** @type {any} */ game) =>
    typeof game?.link === "string" && !unstored.some(({ link }) => link === game.link);
  return [...unstored, ...games.filter(isCurrent)];
}

/** @param {string} name A puzzle's, as in links. */
export const savedGamesOf = (name) =>
  savedGames().filter(({ link }) => link.startsWith(`#${name}?`));

/** @param {string} link */
export const savedGame = (link) => savedGames().find((game) => game.link === link);

/** @param {SavedGame} [game] */
const progressOf = (game) => JSON.stringify({ ...game, solved: undefined });

/**
 * @param {string} link
 * @param {SavedGame} [seen] The game as the caller last read or wrote it.
 */
export function hasUnseenProgress(link, seen) {
  const game = savedGame(link);
  return game !== undefined && progressOf(game) !== progressOf(seen);
}

/**
 * @param {string} link
 * @param {SavedGame | undefined} seen
 * @param {SavedGame[]} replacement One game, or none.
 */
function replace(link, seen, replacement) {
  if (hasUnseenProgress(link, seen)) return false;
  /** @param {SavedGame[]} games */
  const changed = (games) =>
    [...replacement, ...games.filter((game) => game.link !== link)].slice(0, MAX_GAMES);
  const games = changed(savedGames());
  unstored = changed(unstored);
  // After a rollback, a later release's games must still be there when it returns.
  if (stored()?.version > VERSION) return true;
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, games }));
    unstored = [];
  } catch {
    // Storage is refused or full, so the game lasts as long as the page.
  }
  return true;
}

/**
 * Returns false, and saves nothing, if there is unseen progress.
 * @param {SavedGame} game
 * @param {SavedGame} [seen]
 */
export const saveGame = (game, seen) => replace(game.link, seen, [game]);

/** @param {SavedGame} seen */
export const forgetGame = (seen) => replace(seen.link, seen, []);
