// Asks the engine for the tasks in ../tasks. Each request carries the files that have changed since the last.
import { find } from "./dom.js";
import { emit, on } from "./events.js";
import { project } from "./project.js";

/** @import { Problem } from "./events.js" */

const PATIENCE_MS = 2000;
const status = find("#engine [role=status]");
const stopButton = find("#engine button");

/** The engine would not do it, for a cause that the designer can mend. */
export class Refusal extends Error {
  /** @param {string} message @param {Problem[]} problems */
  constructor(message, problems) {
    super(message);
    this.problems = problems;
  }
}

/** The designer stopped the engine before it had answered. */
export class Stopped extends Error {}

/** @type {Worker} */
let worker;
/** @type {{ resolve(answer: any): void, reject(error: Error): void }[]} */
const waiting = [];
/** @type {Set<string>} */
let unsent;
let [jobs, starts, timer, isReady] = [0, 0, 0, false];

on("change", ({ file }) => unsent.add(file));
stopButton.addEventListener("click", stop);
start();

function start() {
  [unsent, isReady] = [new Set(project.files.keys()), false];
  starts += 1;
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => (data.progress ? showProgress(data.progress) : receive(data));
  worker.onerror = ({ message }) => receive({ failure: message || "its scripts did not load" });
  waiting.push({
    resolve() {
      isReady = true;
      emit("started", null);
    },
    reject(error) {
      if (error instanceof Stopped) return;
      emit(
        "notice",
        `The engine did not start (${error.message}). You can still write. Reload to try again.`,
      );
      rejectAll(new Stopped());
      worker.terminate();
      starts = 0;
    },
  });
}

/** Python cannot be interrupted, so the engine starts afresh. */
export function stop() {
  worker.terminate();
  rejectAll(new Stopped());
  start();
  watch();
  emit("stopped", null);
}

/** @param {Error} error */
function rejectAll(error) {
  for (const each of waiting.splice(0)) each.reject(error);
}

/** @param {{ loaded: number, total: number }} progress */
function showProgress({ loaded, total }) {
  status.textContent = loaded < total ? `Loading… ${Math.floor((100 * loaded) / total)}%` : "Starting…";
}

/** Offers Stop when one answer takes long. */
function watch() {
  clearTimeout(timer);
  if (!stopButton.hidden) emit("busy", false);
  stopButton.hidden = true;
  status.textContent = isReady || !starts ? "" : "Starting…";
  if (!isReady || !waiting.length) return;
  timer = setTimeout(() => {
    status.textContent = "Working…";
    stopButton.hidden = false;
    emit("busy", true);
  }, PATIENCE_MS);
}

/** @param {{ failure?: string, message?: string, blobs?: Uint8Array[] }} data */
function receive({ failure, message = "{}", blobs = [] }) {
  const answer = JSON.parse(message, (_, value) => (value?.$blob === undefined ? value : blobs[value.$blob]));
  const asker = waiting.shift();
  if (failure) asker?.reject(new Error(failure));
  else if (answer.refusal) asker?.reject(new Refusal(answer.refusal, answer.problems));
  else asker?.resolve(answer);
  watch();
}

/** @param {string} task @param {object} given @param {number} job @returns {Promise<any>} */
function send(task, given, job) {
  if (!starts) return Promise.reject(new Error("The engine is not running. Reload to try again."));
  const changes = Object.fromEntries([...unsent].map((file) => [file, project.files.get(file) ?? null]));
  unsent.clear();
  /** @type {Uint8Array[]} */
  const blobs = [];
  const request = { name: project.name, changes, task, arguments: given, job };
  const message = JSON.stringify(request, (_, value) =>
    value instanceof Uint8Array ? { $blob: blobs.push(value) - 1 } : value,
  );
  worker.postMessage({ message, blobs });
  return new Promise((resolve, reject) => waiting.push({ resolve, reject }) === 1 && watch());
}

/** Rejects with a Refusal or Stopped. @param {string} task @param {object} [given] @returns {Promise<any>} */
export async function call(task, given = {}) {
  return (await send(task, given, 0)).value;
}

/**
 * For a task that yields. Other requests get their turn between its steps, and leaving the loop ends it.
 * @param {string} task @param {object} [given] @returns {AsyncGenerator<any>}
 */
export async function* steps(task, given = {}) {
  const [job, start] = [++jobs, starts];
  try {
    for (let step = await send(task, given, job); !step.done; step = await send(task, {}, job)) {
      yield step.value;
      if (start !== starts) throw new Stopped();
    }
  } finally {
    if (start === starts) send("", {}, job).catch(() => {});
  }
}
