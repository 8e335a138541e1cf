// Cut the Bar: the player marks a round's cuts, and POST /cutbar/check judges the round.
import { drawBar, drawRounds, listen } from "./cutbar-board.js";
import { count } from "./dom.js";
import { drawFrame, say } from "./frame.js";
import { Game } from "./game.js";
import { wholeNumber } from "./link.js";
import { runLatest, runMove } from "./tasks.js";

/** @typedef {import("./link.js").Source} Source */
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

/** @type {Game<State, Schedule>} */
export const game = new Game(draw, describe);

/** @param {Source} source */
export const puzzleFrom = (source) => ({
  length: wholeNumber(source, "length", 2, MAX_LENGTH),
  cutters: wholeNumber(source, "cutters", 1, MAX_LENGTH),
});

/**
 * @param {Puzzle} puzzle
 * @param {Source} source
 * @param {import("./tasks.js").Ask} ask
 */
export async function start(puzzle, source, ask) {
  const verdict = await ask(checkCall(puzzle, []));
  game.start({ source, puzzle, schedule: [], marks: [], verdict });
}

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
 * Marks `cut`, or unmarks it if it is marked.
 * @param {number} cut
 * @param {number} [moved] The mark that was dragged there.
 */
function mark(cut, moved) {
  runMove(() => {
    const { state } = game;
    const others = state.marks.filter((other) => other !== cut && other !== moved);
    if (game.replay) {
      game.resume("Back to your game.");
    } else if (state.schedule.flat().includes(cut)) {
      say(`The bar is already cut at ${cut} cm.`, "bad");
    } else if (moved === undefined && state.marks.includes(cut)) {
      game.commit({ ...state, marks: others }, `Unmarked ${cut} cm.`);
    } else if (others.length === state.puzzle.cutters) {
      say("Every cutter is in use. Cut now, or remove a mark.", "bad");
    } else {
      game.commit({ ...state, marks: [...others, cut] }, `Marked ${cut} cm.`);
    }
  });
}

function playRound() {
  runMove(async (ask) => {
    const { state } = game;
    if (state.marks.length === 0 || game.replay) return;
    const schedule = [...state.schedule, state.marks];
    /** @type {Verdict} */
    const verdict = await ask(checkCall(state.puzzle, schedule));
    if (!verdict.illegal) {
      const news = `Round ${schedule.length} leaves ${verdict.pieces.length} pieces.`;
      game.commit({ ...state, schedule, marks: [], verdict }, news);
      return;
    }
    const { cut, reason } = verdict.illegal;
    const why = reason === "same_piece" ? "shares its piece with another cut" : "is not allowed";
    say(`The cut at ${cut} cm ${why}. Remove a mark and cut again.`, "bad");
  });
}

function hint() {
  runMove(() => {
    const { hint, remaining_rounds } = game.state.verdict;
    if (!hint) return;
    const news = `Hint: cut ${listCuts(hint)}, and ${count(remaining_rounds, "round")} will finish the bar.`;
    game.commit({ ...game.state, marks: hint }, news);
  });
}

function solve() {
  runLatest(async (ask) => {
    const { schedule } = await ask(solveCall(game.state.puzzle));
    game.watch(schedule, { title: "Best schedule", steps: schedule.length, stepMs: 1400 });
  });
}

function draw() {
  const { source, puzzle, verdict } = game.state;
  const { replay, step } = game;
  const schedule = replay?.slice(0, step) ?? game.state.schedule;
  const marks = replay ? (replay[step] ?? []) : game.state.marks;
  drawFrame({
    name,
    source,
    stats: {
      Rounds: schedule.length,
      Fewest: verdict.min_rounds,
      Cutters: `${marks.length}/${puzzle.cutters}`,
      Length: `${puzzle.length} cm`,
    },
    actions: {
      undo: game.states.length > 1 && (() => game.undo()),
      restart: game.state !== game.states[0] && (() => game.restart()),
      hint: !verdict.solved && hint,
      solve,
      submit: !replay && marks.length > 0 && playRound,
    },
    calls: {
      "Check your rounds": checkCall(puzzle, game.state.schedule),
      "Get the best schedule": solveCall(puzzle),
    },
  });
  drawBar({ length: puzzle.length, cuts: schedule.flat(), marks });
  drawRounds(puzzle.length, schedule);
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
  return [
    `Mark one cut on ${schedule.length ? "each piece you choose" : "the bar"}, then press Cut.`,
  ];
}

listen({ mark, playRound });
