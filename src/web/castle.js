// Castle Defense: POST /castle/check fights the battle, and POST /castle finds the best placement.
import { drawCastle, listen } from "./castle-board.js";
import {
  countEnemies,
  fromJudgeText,
  puzzleFrom,
  resized,
  sourceOf,
  toggled,
} from "./castle-puzzle.js";
import { byId, count, setAttributes } from "./dom.js";
import { drawFrame, say } from "./frame.js";
import { Game } from "./game.js";
import { cancelTasks, runLatest } from "./tasks.js";

/** @typedef {import("./castle-puzzle.js").Puzzle} Puzzle */
/** @typedef {import("./castle-board.js").Turn} Turn */
/** @typedef {import("./link.js").Source} Source */
/** @typedef {import("./tasks.js").Ask} Ask */
/** @typedef {{ source: Source, puzzle: Puzzle, placement: number[] }} State */

/**
 * The ranking is null when there are too many placements to try them all.
 * @typedef {object} Verdict
 * @property {number} kills
 * @property {number | null} max_kills
 * @property {boolean | null} optimal
 * @property {number | null} placements
 * @property {number | null} better_placements
 * @property {Turn[]} turns
 */

/** @typedef {Verdict & { placement: number[], isBest: boolean }} Battle */

const settings = [...byId("castle-form").querySelectorAll("input")];
let editing = false;
/** @type {Puzzle | null} */
let puzzleInSettings = null;

export const name = "castle";
export { puzzleFrom };

/** @type {Game<State, Battle>} */
export const game = new Game(draw, describe);

/**
 * @param {Puzzle} puzzle
 * @param {Source} source
 */
export function start(puzzle, source) {
  editing = false;
  game.start({ source, puzzle, placement: [] });
}

/**
 * @param {Puzzle} puzzle
 * @param {number[]} placement
 */
const checkCall = (puzzle, placement) => ({ path: "castle/check", body: { ...puzzle, placement } });

/** @param {Puzzle} puzzle */
const solveCall = (puzzle) => ({ path: "castle", body: puzzle });

/**
 * People count rows and columns from 1, and the API from 0.
 * @param {number[]} placement
 */
const listColumns = (placement) => placement.map((column) => column + 1).join(", ");

/**
 * @param {Partial<State>} changes
 * @param {string} news
 */
function change(changes, news) {
  cancelTasks();
  game.commit({ ...game.state, ...changes }, news);
}

/**
 * Places an archer at `column`, or removes the one who is there.
 * @param {number} column
 * @param {number} [moved] The column that the archer was dragged from.
 */
function place(column, moved) {
  const { puzzle, placement } = game.state;
  const others = placement.filter((other) => other !== column && other !== moved);
  if (game.replay?.isBest) {
    game.resume("Back to your game.");
  } else if (placement.includes(column) && moved !== undefined) {
    say(`Column ${column + 1} already has an archer.`, "bad");
  } else if (placement.includes(column)) {
    change({ placement: others }, `Archer removed from column ${column + 1}.`);
  } else if (others.length === puzzle.archers) {
    say("Every archer is on the wall. Drag one, or remove one first.", "bad");
  } else {
    change({ placement: [...others, column] }, `Archer placed at column ${column + 1}.`);
  }
}

/**
 * @param {Puzzle} puzzle
 * @param {string} news
 */
function edit(puzzle, news) {
  const onWall = game.state.placement.filter((column) => column < puzzle.board[0].length);
  change({ puzzle, source: sourceOf(puzzle), placement: onWall.slice(0, puzzle.archers) }, news);
}

/**
 * @param {Ask} ask
 * @param {number[]} placement
 * @param {{ isBest: boolean, paused?: boolean }} options
 */
async function fight(ask, placement, { isBest, paused }) {
  /** @type {Verdict} */
  const verdict = await ask(checkCall(game.state.puzzle, placement));
  const title = isBest ? "Best placement" : "Your battle";
  editing = false;
  // The step after the last turn shows the result.
  const steps = verdict.turns.length + 1;
  game.watch({ ...verdict, placement, isBest }, { title, steps, stepMs: 1100, paused });
}

function startBattle() {
  runLatest((ask) => fight(ask, game.state.placement, { isBest: false }));
}

function revealBest() {
  runLatest(async (ask) => {
    const { placement } = await ask(solveCall(game.state.puzzle));
    await fight(ask, placement, { isBest: true });
  });
}

function hint() {
  runLatest(async (ask) => {
    const { puzzle, placement } = game.state;
    /** @type {number[]} */
    const best = (await ask(solveCall(puzzle))).placement;
    const column = best.find((candidate) => !placement.includes(candidate));
    if (column === undefined) return game.resume("Hint: no placement beats this one.");
    const isFull = placement.length === puzzle.archers;
    const spare = isFull ? placement.find((other) => !best.includes(other)) : undefined;
    game.commit(
      { ...game.state, placement: [...placement.filter((other) => other !== spare), column] },
      `Hint: a best placement has an archer at column ${column + 1}.`,
    );
  });
}

/** @param {string} text */
function loadJudgeText(text) {
  runLatest(async (ask) => {
    const solution = await ask({ path: "castle", body: text });
    const puzzle = fromJudgeText(text, solution);
    start(puzzle, sourceOf(puzzle));
    await fight(ask, solution.placement, { isBest: true, paused: true });
  });
}

function draw() {
  const { source, puzzle } = game.state;
  const { replay, step } = game;
  const { placement } = replay ?? game.state;
  const isReady = placement.length === puzzle.archers;
  const fought = replay?.turns.slice(0, step) ?? [];
  const kills = fought.reduce((sum, turn) => sum + turn.killed, 0);
  const rank = replay && step > replay.turns.length ? replay.better_placements : null;
  drawFrame({
    name,
    source,
    stats: {
      Stopped: `${kills}/${countEnemies(puzzle.board)}`,
      ...(rank === null
        ? { Archers: `${placement.length}/${puzzle.archers}` }
        : { Rank: rank + 1 }),
      Range: puzzle.range,
    },
    actions: {
      undo: game.states.length > 1 && (() => game.undo()),
      restart:
        game.state.placement.length > 0 && (() => game.restart({ ...game.state, placement: [] })),
      hint,
      solve: revealBest,
      submit: game.state.placement.length === puzzle.archers && startBattle,
    },
    calls: {
      ...(isReady && { "Fight this battle": checkCall(puzzle, placement) }),
      "Find the best placement": solveCall(puzzle),
    },
  });
  drawCastle({ puzzle, placement, turns: replay?.turns ?? [], step: replay ? step : 0, editing });
  setAttributes(byId("edit"), { "aria-pressed": `${editing}` });
  if (puzzle !== puzzleInSettings) fillSettings(puzzle);
}

/** @param {Puzzle} puzzle */
function fillSettings(puzzle) {
  const { board, range, archers } = (puzzleInSettings = puzzle);
  /** @type {Record<string, number>} */
  const values = { rows: board.length, columns: board[0].length, range, archers };
  for (const input of settings) input.valueAsNumber = values[input.name];
}

/** @returns {import("./frame.js").Message} */
function describe() {
  const { replay, step } = game;
  if (replay && step > replay.turns.length) return describeResult(replay);
  if (replay && step > 0) return [`Turn ${step}: ${describeTurn(replay.turns[step - 1])}`];
  if (replay) return [`The archers stand at columns ${listColumns(replay.placement)}.`];
  if (editing) return ["Choose a cell to add or remove an enemy."];
  const waiting = game.state.puzzle.archers - game.state.placement.length;
  return [waiting ? `Place ${count(waiting, "archer")} on the wall.` : "Ready for battle."];
}

/** @param {Turn} turn */
function describeTurn({ shots, killed, escaped }) {
  const hits = shots.map(
    ({ archer, row, column }) => `Archer ${archer + 1} hits row ${row + 1}, column ${column + 1}.`,
  );
  return [`${killed} stopped, ${escaped} escaped.`, ...hits].join(" ");
}

/**
 * @param {Battle} battle
 * @returns {import("./frame.js").Message}
 */
function describeResult({ kills, max_kills, optimal, placements, better_placements, ...battle }) {
  const score = `${kills} of ${count(countEnemies(game.state.puzzle.board), "enemy", "enemies")}`;
  if (battle.isBest) {
    return [`The best placement, columns ${listColumns(battle.placement)}, stops ${score}.`];
  }
  if (better_placements === null) {
    return [`You stopped ${score}. This board has too many placements to rank.`];
  }
  const rank = `Rank ${better_placements + 1} of ${placements}`;
  if (optimal) return [`Perfect! You stopped ${score}, the most possible. ${rank}.`, "good"];
  return [`You stopped ${score}. ${rank}; the best placement stops ${max_kills}.`];
}

listen({
  place,
  toggleEnemy(row, column) {
    const puzzle = toggled(game.state.puzzle, row, column);
    edit(puzzle, puzzle.board[row][column] === "1" ? "Enemy added." : "Enemy removed.");
  },
});

byId("edit").onclick = () => {
  cancelTasks();
  editing = !editing;
  game.resume();
};

byId("castle-form").onsubmit = (event) => {
  event.preventDefault();
  const fields = Object.fromEntries(settings.map((input) => [input.name, input.value]));
  if (game.state) runLatest(() => edit(resized(game.state.puzzle, fields), "Board changed."));
};

byId("judge-form").onsubmit = (event) => {
  event.preventDefault();
  loadJudgeText(/** @type {HTMLTextAreaElement} */ (byId("judge-text")).value);
};
