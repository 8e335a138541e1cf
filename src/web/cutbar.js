// Cut the Bar: the player marks a round's cuts, and POST /cutbar/check judges the round.
import { Refused } from "./api.js";
import { drawBar, drawRounds, listen } from "./cutbar-board.js";
import { count } from "./dom.js";
import { givesHints } from "./embed.js";
import { Game } from "./game.js";
import { wholeNumber } from "./link.js";

/** @typedef {import("./link.js").Source} Source */
/** @typedef {import("./tasks.js").Ask} Ask */
/** @typedef {{ length: number, cutters: number }} Puzzle */
/** @typedef {number[][]} Schedule Each round's cuts, in centimetres from the left end. */

/**
 * @typedef {object} Verdict
 * @property {boolean} solved
 * @property {boolean} optimal
 * @property {{ cut: number, reason: string } | null} illegal
 * @property {number[]} pieces
 * @property {number} min_rounds
 * @property {number} remaining_rounds
 * @property {number[] | null} hint
 */

/**
 * @typedef {object} State
 * @property {Source} source
 * @property {Puzzle} puzzle
 * @property {Schedule} schedule
 * @property {number[]} marks The cuts of the round being planned.
 * @property {Verdict} verdict
 */

const MAX_LENGTH = 120;

export const name = "cutbar";
/** @type {string[]} */
export const orderFields = [];

/** @type {Game<State, Schedule>} */
export const game = new Game({
  name,
  blank: { schedule: [], marks: [] },
  noun: "round",
  moves: { mark, nudge, cut: playRound, hint },
  check: ({ puzzle, schedule }) => checkCall(puzzle, schedule),
  judge,
  earlier,
  frame,
  draw,
  describe,
});

/** @param {Source} source */
export const puzzleFrom = (source) => ({
  length: wholeNumber(source, "length", 2, MAX_LENGTH),
  cutters: wholeNumber(source, "cutters", 1, MAX_LENGTH),
});

/** @param {Puzzle} puzzle */
export const sourceOf = ({ length, cutters }) => ({ length: `${length}`, cutters: `${cutters}` });

/**
 * @param {Puzzle} puzzle
 * @param {Schedule} schedule
 */
const checkCall = (puzzle, schedule) => ({ path: "cutbar/check", body: { ...puzzle, schedule } });

/** @param {Puzzle} puzzle */
const solveCall = (puzzle) => ({ path: "cutbar", body: { ...puzzle, explain: true } });

/** @param {number[]} cuts */
const listCuts = (cuts) =>
  cuts.length > 8 ? `at the ${cuts.length} marks` : `at ${cuts.join(", ")} cm`;

/**
 * @param {Ask} ask
 * @param {State} state
 */
async function judge(ask, state) {
  const { puzzle, schedule, marks } = state;
  /** @type {Verdict} */
  const verdict = await ask(checkCall(puzzle, schedule));
  const cuts = [...schedule.flat(), ...marks];
  const isOnBar = cuts.every((cut) => Number.isInteger(cut) && cut > 0 && cut < puzzle.length);
  const isSound = isOnBar && new Set(cuts).size === cuts.length && marks.length <= puzzle.cutters;
  if (verdict.illegal || !isSound) throw new Refused("These cuts cannot be made.");
  return { ...state, verdict };
}

/** @param {State} state */
function earlier({ schedule, marks }) {
  if (marks.length) return { marks: marks.slice(0, -1) };
  return schedule.length ? { schedule: schedule.slice(0, -1), marks: schedule.at(-1) } : null;
}

/**
 * Marks `cut`, or unmarks it if it is marked. A piece takes one mark, so a second moves the first.
 * @param {Ask} _ask
 * @param {number} cut
 * @param {number} [dragged] The mark that was dragged there.
 */
function mark(_ask, cut, dragged) {
  const { state } = game;
  const cuts = state.schedule.flat();
  /** @param {number} other */
  const sharesPiece = (other) => cuts.every((made) => made < other === made < cut);
  const moved = dragged ?? (state.marks.includes(cut) ? cut : state.marks.find(sharesPiece));
  const others = state.marks.filter((other) => other !== moved);
  if (cuts.includes(cut)) {
    game.tell("The bar is already cut there.", "bad");
  } else if (dragged === undefined && moved === cut) {
    game.commit({ ...state, marks: others }, `Unmarked ${cut} cm.`);
  } else if (others.some(sharesPiece)) {
    game.tell("That piece has another mark, and takes one cut in a round.", "bad");
  } else if (others.length === state.puzzle.cutters) {
    game.tell("Every cutter is in use. Cut now, or remove a mark.", "bad");
  } else {
    game.commit({ ...state, marks: [...others, cut] }, `Marked ${cut} cm.`);
  }
}

/**
 * Moves the newest mark, which stays within its piece.
 * @param {Ask} ask
 * @param {number} centimetres Zero removes it.
 */
function nudge(ask, centimetres) {
  const { puzzle, schedule, marks } = game.state;
  const newest = marks.at(-1);
  if (newest === undefined) return;
  const cut = newest + centimetres;
  if (![0, puzzle.length, ...schedule.flat()].includes(cut)) {
    mark(ask, cut, centimetres ? newest : undefined);
  } else {
    game.tell("The mark is at the end of its piece.", "bad");
  }
}

/** @param {Ask} ask */
async function playRound(ask) {
  const { state } = game;
  // After a round, this is the second half of a double tap, and that round's result should stay.
  if (state.marks.length === 0 && state.schedule.length > 0) return;
  if (state.marks.length === 0) return game.tell("Mark a cut first.", "bad");
  const schedule = [...state.schedule, state.marks];
  /** @type {Verdict} */
  const verdict = await ask(checkCall(state.puzzle, schedule));
  if (verdict.illegal) {
    return game.tell(`The mark at ${verdict.illegal.cut} cm shares its piece. Remove one.`, "bad");
  }
  const cost = givesHints ? verdict.remaining_rounds + 1 - state.verdict.remaining_rounds : 0;
  const news = `Round ${schedule.length} leaves ${verdict.pieces.length} pieces.`;
  const waste = `${news} It costs ${count(cost, "extra round")}: other cuts would finish sooner.`;
  const next = { ...state, schedule, marks: [], verdict };
  game.commit(next, cost ? waste : news, cost ? "warning" : "plain");
}

function hint() {
  const { marks, verdict } = game.state;
  const { hint, remaining_rounds } = verdict;
  if (!hint) return;
  const isMarked = marks.length === hint.length && hint.every((cut) => marks.includes(cut));
  const news = `Hint: cut ${listCuts(hint)}, and ${count(remaining_rounds, "round")} will finish the bar.`;
  game.commit({ ...game.state, marks: isMarked ? marks : hint }, news);
}

function solve() {
  game.request(async (ask) => {
    const { schedule } = await ask(solveCall(game.state.puzzle));
    game.watch(schedule, { title: "Best schedule", steps: schedule.length, stepMs: 1400 });
  });
}

/** The rounds and marks on show: the replay's, or else the player's. */
function shown() {
  const { state, replay, step } = game;
  return replay ? { schedule: replay.slice(0, step), marks: replay[step] ?? [] } : state;
}

/** @returns {import("./frame.js").Frame} */
function frame() {
  const { puzzle, verdict } = game.state;
  const { schedule, marks } = shown();
  /** @param {number} centimetres */
  const nudging = (centimetres) =>
    !game.replay && marks.length > 0 && (() => game.play("nudge", centimetres));
  return {
    stats: {
      Rounds: schedule.length,
      Fewest: verdict.min_rounds,
      Cutters: `${marks.length}/${puzzle.cutters}`,
      Length: `${puzzle.length} cm`,
    },
    actions: {
      hint: !verdict.solved && (() => game.play("hint")),
      solve,
      submit:
        !game.replay && (marks.length > 0 || game.tasks.has("move")) && (() => game.play("cut")),
      "mark-left": nudging(-1),
      "mark-remove": nudging(0),
      "mark-right": nudging(1),
    },
    calls: {
      "Check your rounds": checkCall(puzzle, game.state.schedule),
      "Get the best schedule": solveCall(puzzle),
    },
  };
}

function draw() {
  const { state, replay } = game;
  const { length } = state.puzzle;
  const { schedule, marks } = shown();
  drawBar({
    length,
    cuts: schedule.flat(),
    marks,
    newest: replay ? undefined : marks.at(-1),
  });
  drawRounds(length, replay ?? schedule, schedule.length);
}

/** @returns {import("./frame.js").Message} */
function describe() {
  const { puzzle, schedule, marks, verdict } = game.state;
  const { replay, step } = game;
  if (replay) {
    if (step < replay.length) return [`Round ${step + 1} will cut ${listCuts(replay[step])}.`];
    return [`Halving the longest pieces first finishes in ${count(step, "round")}.`];
  }
  const played = count(schedule.length, "round");
  if (verdict.optimal) return [`Perfect! Solved in ${played}, the fewest possible.`, "good"];
  if (verdict.solved) {
    return [`Solved in ${played}! It can be done in ${verdict.min_rounds}.`, "good"];
  }
  if (marks.length > 0) return [`${marks.length} of ${count(puzzle.cutters, "cutter")} in use.`];
  if (schedule.length) return ["Mark one cut on each piece you choose, then press Cut."];
  return ["Mark one cut on the bar, then press Cut. Hold and slide to aim."];
}

listen({ mark: (cut, moved) => game.play("mark", cut, moved), playRound: () => game.play("cut") });
