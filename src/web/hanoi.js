// Tower of Hanoi: every move is judged by POST /hanoi/check.
import { count, indexes } from "./dom.js";
import { drawFrame, say } from "./frame.js";
import { Game } from "./game.js";
import { PEGS, drawTowers, listen, suggest } from "./hanoi-board.js";
import { wholeNumber } from "./link.js";
import { runLatest, runMove } from "./tasks.js";

/** @typedef {import("./hanoi-board.js").Position} Position */
/** @typedef {import("./link.js").Source} Source */
/** @typedef {{ disks: number, from?: Position, to?: Position }} Puzzle */
/** @typedef {{ disk: number, from: string, to: string }} Move */

/**
 * @typedef {object} Verdict
 * @property {boolean} solved
 * @property {boolean} optimal
 * @property {{ reason: string } | null} illegal
 * @property {number | null} first_wasted
 * @property {Position} position
 * @property {number} min_moves
 * @property {number} remaining_moves
 * @property {Move | null} hint
 */

/** @typedef {{ source: Source, puzzle: Puzzle, moves: string[][], verdict: Verdict }} State */

const MAX_DISKS = 10;

export const name = "hanoi";

/** @type {Game<State, Move[]>} */
export const game = new Game(draw, describe);

/** @param {Source} source */
export const puzzleFrom = (source) => ({ disks: wholeNumber(source, "disks", 1, MAX_DISKS) });

/**
 * @param {Puzzle} puzzle
 * @param {Source} source
 * @param {import("./tasks.js").Ask} ask
 */
export async function start(puzzle, source, ask) {
  game.start({ source, puzzle, moves: [], verdict: await ask(checkCall(puzzle, [])) });
}

/**
 * @param {Puzzle} puzzle
 * @param {string[][]} moves
 */
const checkCall = (puzzle, moves) => ({ path: "hanoi/check", body: { ...puzzle, moves } });

/** @param {State} state */
const solveCall = ({ puzzle, verdict }) => ({
  path: "hanoi",
  body: { ...puzzle, from: verdict.position },
});

/**
 * @param {string} from
 * @param {string} to
 */
function move(from, to) {
  runMove(async (ask) => {
    const { state } = game;
    const moves = [...state.moves, [from, to]];
    /** @type {Verdict} */
    const verdict = await ask(checkCall(state.puzzle, moves)).catch((error) => {
      // A dragged disk must not stay in the air, unless another puzzle has the screen by now.
      if (error.name !== "AbortError") draw();
      throw error;
    });
    const [disk, below] = [from, to].map((peg) => state.verdict.position[peg].at(-1));
    if (!verdict.illegal) {
      game.commit({ ...state, moves, verdict }, `Disk ${disk} moved from ${from} to ${to}.`);
      return;
    }
    draw();
    const refusal = {
      larger_on_smaller: `Disk ${disk} cannot go on disk ${below}, which is smaller.`,
      empty_peg: `Peg ${from} has no disk to move.`,
    }[verdict.illegal.reason];
    say(refusal ?? "That move is not allowed.", "bad");
  });
}

function hint() {
  runLatest(() => {
    const { hint, remaining_moves } = game.state.verdict;
    if (!hint) return;
    game.resume();
    suggest(hint.from, hint.to);
    const distance = `The goal is ${count(remaining_moves, "move")} away.`;
    say(`Hint: move disk ${hint.disk} from ${hint.from} to ${hint.to}. ${distance}`);
  });
}

function solve() {
  runLatest(async (ask) => {
    const { moves } = await ask(solveCall(game.state));
    game.watch(moves, { title: "Solution", steps: moves.length, stepMs: 800 });
  });
}

/**
 * @param {Position} position
 * @param {Move[]} moves
 */
function positionAfter(position, moves) {
  const result = structuredClone(position);
  for (const { disk, from, to } of moves) {
    result[from].pop();
    result[to].push(disk);
  }
  return result;
}

function draw() {
  const { source, puzzle, moves, verdict } = game.state;
  const replayed = game.replay?.slice(0, game.step) ?? [];
  drawFrame({
    name,
    source,
    stats: { Moves: moves.length + replayed.length, Fewest: verdict.min_moves },
    actions: {
      undo: game.states.length > 1 && (() => game.undo()),
      restart: moves.length > 0 && (() => game.restart()),
      hint: !verdict.solved && hint,
      solve: !verdict.solved && solve,
    },
    calls: {
      "Check your moves": checkCall(puzzle, moves),
      "Solve from here": solveCall(game.state),
    },
  });
  drawTowers({
    disks: puzzle.disks,
    position: positionAfter(verdict.position, replayed),
    goal: puzzle.to ?? { [PEGS[2]]: indexes(puzzle.disks).map((index) => puzzle.disks - index) },
    won: verdict.solved,
  });
}

/** @returns {import("./frame.js").Message} */
function describe() {
  const { moves, verdict } = game.state;
  const { replay, step } = game;
  if (replay) {
    if (step === 0) return [`The shortest way from here takes ${count(replay.length, "move")}.`];
    const { disk, from, to } = replay[step - 1];
    const end = step === replay.length ? " That is the goal." : "";
    return [`Disk ${disk} moves from ${from} to ${to}.${end}`];
  }
  const made = count(moves.length, "move");
  if (verdict.optimal) return [`Perfect! Solved in ${made}, the fewest possible.`, "good"];
  if (verdict.solved) {
    const detour = `your first detour was move ${(verdict.first_wasted ?? 0) + 1}`;
    return [`Solved in ${made}! It can be done in ${verdict.min_moves}; ${detour}.`, "good"];
  }
  return [moves.length ? `${made} so far.` : "Drag a disk, or choose one peg and then another."];
}

listen({
  move,
  canMove() {
    if (!game.replay) return true;
    game.resume("Back to your game.");
    return false;
  },
});
