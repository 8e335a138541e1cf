// Runs one game's actions in turn, drops overtaken ones, and keeps failed ones for a retry.
import { Refused, Unavailable, send } from "./api.js";

/** @typedef {import("./api.js").Call} Call */
/** @typedef {(call: Call) => Promise<any>} Ask Throws once its job is dropped. */
/** @typedef {(ask: Ask) => void | Promise<void>} Task */

/**
 * A "move" and a "command", such as Undo, are all played, in order, however fast they are made.
 * A "request", such as a hint, gives way to any later job, and a "load" to the next link.
 * @typedef {"move" | "command" | "request" | "load"} Kind
 */

/**
 * @typedef {object} Job
 * @property {Kind} kind
 * @property {Task} task
 * @property {HTMLElement | null} control What the player pressed.
 * @property {Action} [action] A move or a command as data, which can wait through a reload.
 */

/** @typedef {[name: string, ...values: any[]]} Action */

/**
 * @typedef {object} Failure
 * @property {string} text
 * @property {HTMLElement | null} control
 * @property {Job[]} [jobs] Those that `retry` runs again.
 * @property {() => void} [retry]
 * @property {() => void} [startAfresh]
 */

/** A saved game was refused. The fault may be the service's, so only the player gives it up. */
export class Unreadable extends Unavailable {
  /** @param {() => void} forget */
  constructor(forget) {
    super("Your saved game could not be opened.");
    this.forget = forget;
  }
}

export class Tasks {
  /** @type {(Job & { controller: AbortController })[]} Oldest first. */
  pending = [];
  /** @type {Failure | null} */
  failure = null;
  /** @type {Call | null} */
  lastCall = null;
  #queue = Promise.resolve();

  /**
   * @param {() => void} onChange Called when any field above changes.
   * @param {(job: Job) => void} onFailure
   */
  constructor(onChange, onFailure) {
    this.onChange = onChange;
    this.onFailure = onFailure;
  }

  /** @param {Kind} kind */
  has(kind) {
    return this.pending.some((job) => job.kind === kind);
  }

  /** @param {Job} job */
  add(job) {
    const entry = { ...job, controller: new AbortController() };
    this.pending.push(entry);
    this.#queue = this.#queue.then(() => this.#execute(entry));
    this.report(null);
  }

  /** @param {(job: Job) => boolean} isUnwanted */
  drop(isUnwanted) {
    for (const job of this.pending.filter(isUnwanted)) job.controller.abort();
    this.pending = this.pending.filter((job) => !job.controller.signal.aborted);
    this.onChange();
  }

  /** @param {Failure | null} failure */
  report(failure) {
    this.failure = failure;
    this.onChange();
  }

  /** @param {Job & { controller: AbortController }} job */
  async #execute(job) {
    const { signal } = job.controller;
    try {
      signal.throwIfAborted();
      await job.task((call) => {
        this.lastCall = call;
        this.onChange();
        return send(call, signal);
      });
      this.drop((other) => other === job);
    } catch (error) {
      if (!signal.aborted) this.#fail(job, error);
    }
  }

  /**
   * @param {Job} job
   * @param {unknown} error
   */
  #fail(job, error) {
    // The later jobs count on the failed one, so they are retried with it.
    const jobs = this.pending;
    const { control } = job;
    if (error instanceof Unavailable) {
      const retry = () => jobs.forEach((failed) => this.add(failed));
      this.failure = { text: `${error.message} Your progress is kept.`, control, jobs, retry };
      if (error instanceof Unreadable) {
        this.failure.startAfresh = () => {
          error.forget();
          retry();
        };
      }
    } else if (error instanceof Refused) {
      this.failure = { text: error.message, control };
    } else {
      this.failure = { text: "Something went wrong on this page.", control };
      reportError(error);
    }
    this.drop(() => true);
    this.onFailure(job);
  }
}
