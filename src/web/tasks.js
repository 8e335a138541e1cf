// Runs the player's actions one at a time, drops overtaken ones, and offers a retry on failure.
import { Refused, Unavailable, send } from "./api.js";
import { byId, hide } from "./dom.js";

/** @typedef {(call: import("./api.js").Call) => Promise<any>} Ask */
/** @typedef {(ask: Ask) => void | Promise<void>} Task */
/** @typedef {{ task: Task, isMove: boolean, controller: AbortController }} Job */

/** @type {Set<Job>} */
const pending = new Set();
let queue = Promise.resolve();

/**
 * Queues a move. Moves are all played, in order, however fast they are made.
 * @param {Task} task
 */
export const runMove = (task) => enqueue(task, true);

/**
 * Queues a task that any later action cancels. `ask` then throws, so a late reply is never seen.
 * @param {Task} task
 */
export const runLatest = (task) => enqueue(task, false);

/** Tells whether a move still waits for its verdict. */
export const isWaiting = () => [...pending].some((job) => job.isMove);

/** Cancels every task, and tells whether a move was among them. */
export function cancelTasks() {
  const hadMove = isWaiting();
  pending.forEach(drop);
  hideNotice();
  return hadMove;
}

/**
 * @param {string} text
 * @param {() => void} [retry]
 */
export function showNotice(text, retry) {
  byId("notice").hidden = false;
  byId("notice-text").textContent = text;
  byId("retry").hidden = !retry;
  byId("retry").onclick = retry ?? null;
}

function hideNotice() {
  hide(byId("notice"), byId("game"));
}

/**
 * @param {Task} task
 * @param {boolean} isMove
 */
function enqueue(task, isMove) {
  for (const job of pending) if (!job.isMove) drop(job);
  hideNotice();
  const job = { task, isMove, controller: new AbortController() };
  pending.add(job);
  byId("game").classList.add("waiting");
  queue = queue.then(() => execute(job));
}

/** @param {Job} job */
async function execute(job) {
  const { signal } = job.controller;
  try {
    if (!signal.aborted) await job.task((call) => send(call, signal));
  } catch (error) {
    if (!signal.aborted) fail(error);
  }
  drop(job);
}

/** @param {unknown} error */
function fail(error) {
  // The later jobs count on the failed one, so they are retried with it.
  const jobs = [...pending];
  jobs.forEach(drop);
  if (error instanceof Unavailable) {
    const retry = () => jobs.forEach((job) => enqueue(job.task, job.isMove));
    showNotice(`${error.message} Your progress is kept.`, retry);
  } else if (error instanceof Refused) {
    showNotice(error.message);
  } else {
    showNotice("Something went wrong on this page.");
    reportError(error);
  }
}

/** @param {Job} job */
function drop(job) {
  job.controller.abort();
  pending.delete(job);
  byId("game").classList.toggle("waiting", pending.size > 0);
}

byId("dismiss").onclick = hideNotice;
