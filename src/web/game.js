// One tab's game: a stack of immutable states, the actions that wait, and at most one replay.
// It carries on while another tab is open, but then draws nothing.
import { setLink } from "./address.js";
import { Refused } from "./api.js";
import { count } from "./dom.js";
import { tellHost } from "./embed.js";
import { drawFrame, drawSavedGames, say, showTable } from "./frame.js";
import { keepingFocus } from "./input.js";
import { formatLink } from "./link.js";
import { drawFailure, drawWait, pressedControl } from "./notice.js";
import { closePlayer, openPlayer } from "./player.js";
import { forgetGame, hasUnseenProgress, saveGame, savedGame, savedGamesOf } from "./saves.js";
import { Tasks, Unreadable } from "./tasks.js";

/** @typedef {import("./frame.js").Message} Message */
/** @typedef {import("./link.js").Source} Source */
/** @typedef {import("./tasks.js").Action} Action */
/** @typedef {import("./tasks.js").Ask} Ask */
/** @typedef {import("./tasks.js").Task} Task */

/**
 * @template State
 * @typedef {object} Rules
 * @property {string} name The puzzle's route in the API, and its name in links.
 * @property {Record<string, never[]>} blank The fields of an attempt, which are what is saved.
 * @property {string} noun What the first of those fields lists, such as "move".
 * @property {Record<string, (ask: Ask, ...values: any[]) => void | Promise<void>>} moves By name.
 * @property {(state: State) => import("./api.js").Call} check The call that scores an attempt.
 * @property {(ask: Ask, state: State) => State | Promise<State>} judge Gives a state its verdict,
 *   or throws Refused if its attempt cannot have been played.
 * @property {(state: State) => Partial<State> | null} earlier The attempt without its last step.
 * @property {() => void} [reset] Forgets what belonged to the last puzzle.
 * @property {() => import("./frame.js").Frame} frame
 * @property {() => void} draw Draws the board for `state`, or for `replay` at `step`.
 * @property {() => Message} describe Says what `draw` drew.
 */

/**
 * @template {{ source: Source, puzzle: object, verdict?: { solved: boolean } }} State
 * @template Replay
 */
export class Game {
  /** @type {State[]} */
  states = [];
  /** @type {Replay | null} */
  replay = null;
  step = 0;
  /** The link of the puzzle that is wanted here, which may be yet to load. */
  link = "";
  tasks = new Tasks(
    () => this.#drawFrame(),
    (job) => this.#afterFailure(job),
  );

  #isShown = false;
  /** @type {import("./player.js").Show | null} */
  #playback = null;
  /** @type {Message} */
  #message = [""];
  /** @type {Message} Opens the next message. */
  #aside = [""];
  /** @type {import("./saves.js").SavedGame | undefined} The save, as last read or written here. */
  #seen;
  /** Whether an edit made that save, and nothing has been played on it since. */
  #isDraft = false;
  /** @type {State | null} One that is known to be solved, though it has no verdict. */
  #solved = null;
  /** Whether the address holds a link that failed to load. */
  #isAddressStale = false;

  /** @param {Rules<State>} rules */
  constructor(rules) {
    this.rules = rules;
    addEventListener("storage", () => this.#catchUp());
    addEventListener("pageshow", () => this.#catchUp());
    addEventListener("pagehide", () => {
      const jobs = this.tasks.failure?.jobs ?? this.tasks.pending;
      const waiting = jobs.flatMap(({ action }) => (action ? [action] : []));
      if (waiting.length) this.#save(waiting);
    });
  }

  get state() {
    return this.states[this.states.length - 1];
  }

  get isReady() {
    return this.states.length > 0 && this.#linkOf(this.state) === this.link;
  }

  enter() {
    this.#isShown = true;
    this.#draw();
    this.#listSavedGames();
    if (this.#playback) this.#openPlayer({ ...this.#playback, paused: true });
  }

  leave() {
    this.#isShown = false;
    closePlayer();
  }

  /**
   * Makes `link` the wanted puzzle. Moves that still wait are played, and saved, first.
   * @param {string} link
   * @param {Task} load Calls `start`. Not run if the puzzle is here, or on its way.
   */
  open(link, load) {
    this.#isAddressStale = false;
    if (link === this.link && (this.isReady || this.tasks.has("load"))) return;
    this.link = link;
    this.tasks.failure = null;
    this.tasks.drop(({ kind }) => kind === "load" || kind === "request");
    if (!this.isReady) {
      this.#run("load", (ask) => {
        // Before a retry, the failure has put the last game back.
        [this.link, this.#isAddressStale] = [link, false];
        return load(ask);
      });
    }
    this.resume();
  }

  /**
   * Starts a puzzle, from its saved attempt if there is one.
   * @param {Ask} ask
   * @param {Source} source
   * @param {State["puzzle"]} puzzle
   */
  async start(ask, source, puzzle) {
    const waiting = await this.#restore(ask, source, puzzle);
    this.link = this.#linkOf(this.state);
    this.rules.reset?.();
    this.resume(this.rules.earlier(this.state) ? "Your game is as you left it." : undefined);
    for (const action of waiting) this.#perform(action);
  }

  /**
   * Queues a move. During a replay it only ends the replay, which shows another position.
   * @param {Action} action A name among the rules' moves, or "undo" or "restart", and its values.
   */
  play(...action) {
    if (!this.leaveReplay() && !this.tasks.has("load")) this.#perform(action);
  }

  /**
   * Queues a task that any later action cancels, so that a late reply is never drawn.
   * @param {Task} task
   */
  request(task) {
    this.#run("request", task);
  }

  /**
   * @param {State} state
   * @param {string} news What happened, said before the description.
   * @param {import("./frame.js").Tone} [tone]
   */
  commit(state, news, tone) {
    const isSame = this.#isAttemptOf(state, this.#gameOf(this.state));
    this.#change(isSame ? this.states : [...this.states, state], news, tone);
  }

  /** Notes for the list of saved games that the attempt is solved. */
  noteSolved() {
    this.#solved = this.state;
    this.#save();
  }

  /**
   * Leaves any replay and shows the player's own game.
   * @param {string} [news]
   * @param {import("./frame.js").Tone} [tone]
   */
  resume(news, tone) {
    this.replay = this.#playback = null;
    if (this.#isShown) closePlayer();
    this.#show(news, tone);
  }

  /** Tells whether there was a replay to leave. */
  leaveReplay() {
    if (!this.replay) return false;
    this.resume("Back to your game.");
    return true;
  }

  /**
   * @param {Replay} replay
   * @param {import("./player.js").Show} playback
   */
  watch(replay, playback, step = 0) {
    [this.replay, this.#playback, this.step] = [replay, playback, step];
    if (this.#isShown) this.#openPlayer(playback);
  }

  /**
   * Redraws the game with a message, which is kept for a player who is on another tab.
   * @param {Message} message
   */
  tell(...[text, tone]) {
    const [aside, asideTone] = this.#aside;
    const whole = aside === `${text} ` ? text : `${aside}${text}`;
    this.#message = [whole, tone === "good" ? tone : (asideTone ?? tone)];
    // Why a move was refused stays on show while the moves that were queued behind it are played.
    const isFollowed = this.tasks.pending.slice(1).some(({ kind }) => kind === "move");
    if (!isFollowed) this.#aside = [""];
    else if (tone === "bad") this.#aside = [`${text} `, tone];
    this.#draw();
  }

  /** @param {Action} action */
  #perform(action) {
    const [name, ...values] = action;
    const { blank, judge, moves } = this.rules;
    if (name === "undo") {
      this.#undo();
    } else if (name === "restart") {
      // A restart is a state like any other, so it can be undone.
      /** @param {Ask} ask */
      const restart = async (ask) =>
        this.commit(await judge(ask, { ...this.state, ...blank }), "Restarted.");
      this.#run("command", restart, action);
    } else {
      // JSON has turned any undefined into null.
      this.#run("move", (ask) => moves[name](ask, ...values.map((v) => v ?? undefined)), action);
    }
  }

  /** Takes back the newest move, whether or not its verdict has come. */
  #undo() {
    const newest = this.tasks.pending.findLast(({ kind }) => kind !== "request");
    if (newest?.kind === "move") {
      this.tasks.drop((job) => job === newest || job.kind === "request");
      this.resume("Undone.");
      return;
    }
    /** @param {Ask} ask */
    const undo = async (ask) => {
      const states = this.states.slice(0, -1);
      // Only the attempt is saved, so the states before a restored one are worked out.
      const attempt = this.rules.earlier(this.state);
      if (!states.length && !attempt) return;
      if (!states.length) states.push(await this.rules.judge(ask, { ...this.state, ...attempt }));
      this.#change(states, "Undone.");
    };
    this.#run("command", undo, ["undo"]);
  }

  /**
   * @param {import("./tasks.js").Kind} kind
   * @param {Task} task
   * @param {Action} [action]
   */
  #run(kind, task, action) {
    const overtaken = this.tasks.pending.find((job) => job.kind === "request");
    const control = pressedControl();
    this.tasks.drop((job) => job === overtaken);
    if (overtaken?.control?.matches(".actions *, form *") && overtaken.control !== control) {
      this.#aside = [`“${overtaken.control.innerText.trim()}” was cancelled. `];
    }
    this.tasks.add({ kind, task, control, action });
  }

  /** @param {import("./tasks.js").Job} job */
  #afterFailure({ kind, control }) {
    if (this.state && !this.isReady) {
      this.link = this.#linkOf(this.state);
      this.#isAddressStale = true;
    }
    if (kind !== "request" || !control?.closest("form")) {
      this.#show(kind === "move" ? "That was not played." : undefined);
    } else {
      // A verdict that stayed on show would seem to be about what was sent.
      this.resume();
      this.tell("That was not used. Your game is as it was.");
    }
  }

  /**
   * Makes the saved attempt the only state.
   * @param {Ask} ask
   * @param {Source} source
   * @param {State["puzzle"]} puzzle
   * @returns {Promise<Action[]>} What was still waiting when the page was closed.
   */
  async #restore(ask, source, puzzle) {
    const saved = savedGame(formatLink(this.rules.name, source));
    const attempt = this.#attemptOf(saved ?? this.rules.blank);
    const waiting = saved?.waiting ?? [];
    try {
      if (![...Object.values(attempt), waiting].every(Array.isArray))
        throw new Refused("Not lists.");
      const state = /** @type {State} */ ({ source, puzzle, ...attempt });
      this.states = [await this.rules.judge(ask, state)];
    } catch (error) {
      throw saved && error instanceof Refused ? new Unreadable(() => forgetGame(saved)) : error;
    }
    [this.#seen, this.#isDraft] = [saved, false];
    this.#solved = saved?.solved ? this.state : null;
    // Saving takes over the waiting moves, so that no other tab plays them too.
    const isOutdated = waiting.length > 0 || (this.state.verdict?.solved && !saved?.solved);
    const isBehind = isOutdated
      ? !this.#save()
      : hasUnseenProgress(this.#linkOf(this.state), saved);
    this.#listSavedGames();
    return isBehind ? this.#restore(ask, source, puzzle) : waiting;
  }

  /** Goes on from the save, if that has progress which was made elsewhere. */
  #catchUp() {
    const isBehind = () => this.state && hasUnseenProgress(this.#linkOf(this.state), this.#seen);
    this.#listSavedGames();
    if (!isBehind()) return;
    // These were meant for a position that is gone.
    this.tasks.drop(({ action }) => action !== undefined);
    this.#run("command", async (ask) => {
      if (!isBehind()) return;
      const waiting = await this.#restore(ask, this.state.source, this.state.puzzle);
      this.resume("Caught up with your saved game.");
      for (const action of waiting) this.#perform(action);
    });
  }

  /**
   * @param {State[]} states
   * @param {string} news
   * @param {import("./frame.js").Tone} [tone]
   */
  #change(states, news, tone) {
    const [before, wasReady, wasDraft] = [this.state, this.isReady, this.#isDraft];
    const [oldLink, link] = [before, states[states.length - 1]].map((state) => this.#linkOf(state));
    if (link === oldLink && hasUnseenProgress(link, this.#seen)) return this.#catchUp();
    this.states = states;
    this.#isDraft = link !== oldLink && !savedGame(link);
    if (link !== oldLink) {
      // A run of edits is one saved game and one history entry, after those of the original.
      if (wasDraft && this.#seen) forgetGame(this.#seen);
      const saved = savedGame(link);
      this.#seen = saved && this.#isAttemptOf(this.state, saved) ? saved : undefined;
      this.#solved = this.#seen?.solved ? this.state : null;
    }
    if (wasReady && (link !== oldLink || this.#isAddressStale)) {
      [this.link, this.#isAddressStale] = [link, false];
      setLink(this.rules.name, link, !wasDraft);
    }
    if (this.#save()) this.resume(news, tone);
    else this.#catchUp();
  }

  /**
   * Returns false if the save has unseen progress.
   * @param {Action[]} [waiting]
   */
  #save(waiting) {
    const isSolved = this.state.verdict?.solved ?? this.state === this.#solved;
    const game = { ...this.#gameOf(this.state), solved: isSolved || undefined, waiting };
    if (!saveGame(game, this.#seen)) return false;
    this.#seen = game;
    this.#listSavedGames();
    return true;
  }

  /** @param {State} state */
  #gameOf(state) {
    return { link: this.#linkOf(state), ...this.#attemptOf(state) };
  }

  /**
   * @param {State} state
   * @param {import("./saves.js").SavedGame} game
   */
  #isAttemptOf(state, game) {
    const other = { link: game.link, ...this.#attemptOf(game) };
    return JSON.stringify(this.#gameOf(state)) === JSON.stringify(other);
  }

  /** @param {State} state */
  #linkOf({ source }) {
    return formatLink(this.rules.name, source);
  }

  /** @param {Record<string, any>} state */
  #attemptOf(state) {
    return Object.fromEntries(Object.keys(this.rules.blank).map((field) => [field, state[field]]));
  }

  /** @param {import("./player.js").Show} playback */
  #openPlayer(playback) {
    /** @param {number} step */
    const onStep = (step) => {
      this.step = step;
      this.#show();
    };
    openPlayer({ ...playback, onStep, onClose: () => this.resume() }, this.step);
  }

  /**
   * @param {string} [news]
   * @param {import("./frame.js").Tone} [tone]
   */
  #show(news, tone) {
    if (!this.isReady) return this.tell("Waiting for the puzzle…");
    const [text, ownTone] = this.rules.describe();
    this.tell(news ? `${news} ${text}` : text, ownTone ?? tone);
  }

  #draw() {
    if (!this.#isShown) return;
    this.#drawFrame();
    if (this.state) keepingFocus(this.rules.draw);
    say(...this.#message);
  }

  #drawFrame() {
    if (!this.#isShown) return;
    const { state, tasks, rules } = this;
    keepingFocus(() => {
      showTable(this.isReady ? "ready" : state && tasks.has("load") ? "leaving" : "none");
      drawWait(tasks.pending.at(-1));
      drawFailure(tasks.failure, () => tasks.report(null));
    });
    if (!this.isReady && !(state && tasks.has("load"))) return;
    const frame = rules.frame();
    const hasBegun = rules.earlier(state) !== null || tasks.has("move");
    const actions = {
      undo: (hasBegun || this.states.length > 1) && (() => this.play("undo")),
      restart: hasBegun && (() => this.play("restart")),
      ...frame.actions,
    };
    drawFrame(rules.name, state.source, { ...frame, actions }, tasks.lastCall);
    if (this.isReady) tellHost(this.link, rules.check(state));
  }

  #listSavedGames() {
    if (!this.#isShown) return;
    const { name, blank, noun } = this.rules;
    drawSavedGames(
      savedGamesOf(name).map((game) => {
        const progress = count(game[Object.keys(blank)[0]]?.length ?? 0, noun);
        return { link: game.link, progress: game.solved ? `Solved with ${progress}` : progress };
      }),
    );
  }
}
