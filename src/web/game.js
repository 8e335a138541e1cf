// One puzzle's progress: a stack of immutable states, and at most one replay shown over it.
import { say } from "./frame.js";
import { closePlayer, openPlayer } from "./player.js";
import { cancelTasks } from "./tasks.js";

/** @typedef {import("./frame.js").Message} Message */

/**
 * @template State, Replay
 */
export class Game {
  /** @type {State[]} */
  states = [];
  /** @type {Replay | null} */
  replay = null;
  step = 0;

  /**
   * @param {() => void} draw Draws `state`, or `replay` at `step`.
   * @param {() => Message} describe Says what `draw` drew.
   */
  constructor(draw, describe) {
    this.draw = draw;
    this.describe = describe;
  }

  get state() {
    return this.states[this.states.length - 1];
  }

  /** @param {State} state */
  start(state) {
    this.states = [];
    this.commit(state);
  }

  /**
   * @param {State} state
   * @param {string} [news] What happened, said before the description.
   */
  commit(state, news) {
    this.states.push(state);
    this.resume(news);
  }

  /** Takes back the moves that still wait for their verdict, or else the last state. */
  undo() {
    const hadMove = cancelTasks();
    if (!hadMove && this.states.length > 1) this.states.pop();
    this.resume("Undone.");
  }

  /**
   * A restart is a state like any other, so it can be undone.
   * @param {State} state
   */
  restart(state = this.states[0]) {
    cancelTasks();
    this.commit(state, "Restarted.");
  }

  /**
   * Leaves any replay and shows the player's own game.
   * @param {string} [news]
   */
  resume(news) {
    closePlayer();
    this.replay = null;
    this.#show(news);
  }

  /**
   * @param {Replay} replay
   * @param {import("./player.js").Show} show
   */
  watch(replay, show) {
    this.replay = replay;
    openPlayer({
      ...show,
      onStep: (step) => {
        this.step = step;
        this.#show();
      },
      onClose: () => this.resume(),
    });
  }

  /** @param {string} [news] */
  #show(news) {
    this.draw();
    const [text, tone] = this.describe();
    say(news ? `${news} ${text}` : text, tone);
  }
}
