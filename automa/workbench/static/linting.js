// Lints after each edit, a stage at a time, and leaves off at the next edit.
import { find, h } from "./dom.js";
import { Stopped, steps } from "./engine.js";
import { emit, on } from "./events.js";
import { keeping } from "./keeping.js";
import { SITE } from "./store.js";

const PAUSE_MS = 120;
let [edits, timer, lastFailure] = [0, 0, ""];

export function startLinting() {
  const cause = "The rules took too long, so they are not being run. They run again at your next edit.";
  const button = h("button", { onclick: resume }, "Run them now");
  const held = h("div", { class: "notice row", id: "held", role: "status" }, h("p", {}, cause), button);
  function hold() {
    clearTimeout(timer);
    remember(true);
    find("#notices").append(held);
  }
  function resume() {
    if (held.isConnected) remember(false);
    held.remove();
    edits += 1;
    clearTimeout(timer);
    timer = setTimeout(lint, PAUSE_MS);
  }
  on("change", resume);
  on("stopped", hold);
  on("busy", (isBusy) => remember(isBusy || held.isConnected));
  if (wasStuck()) hold();
  else lint();
}

const stuckKey = () => `${SITE} stuck ${keeping.stored.id}`;

/** For the next start, which may follow a crash. A browser may refuse its storage. @param {boolean} isStuck */
function remember(isStuck) {
  try {
    if (isStuck) localStorage.setItem(stuckKey(), "yes");
    else localStorage.removeItem(stuckKey());
  } catch {}
}

function wasStuck() {
  try {
    return stuckKey() in localStorage;
  } catch {
    return false;
  }
}

async function lint() {
  const edit = edits;
  let isPlayable = false;
  try {
    for await (const stage of steps("linting.stages")) {
      if (edit !== edits) return;
      emit("problems", stage);
      if (stage.is_playable && !isPlayable) emit("checked", true);
      isPlayable ||= stage.is_playable;
    }
    if (edit !== edits) return;
    if (!isPlayable) emit("checked", false);
    emit("linted", null);
  } catch (error) {
    if (error instanceof Stopped || String(error) === lastFailure) return;
    lastFailure = String(error); // or each key that is typed would add a notice
    throw error;
  }
}
