// Lints after each edit, a stage at a time, and leaves off at the next edit.
import { find, h } from "./dom.js";
import { Stopped, steps } from "./engine.js";
import { emit, on } from "./events.js";
import { hasFlag, setFlag } from "./flags.js";
import { keeping } from "./keeping.js";

const PAUSE_MS = 120;
let [edits, timer, lastFailure] = [0, 0, ""];
const stuck = () => `stuck ${keeping.stored.id}`;

export function startLinting() {
  const cause =
    "The last run was stopped or did not finish, so the rules are not being run until your next edit.";
  const button = h("button", { onclick: resume }, "Run them now");
  const held = h("div", { class: "notice row", id: "held", role: "status" }, h("p", {}, cause), button);
  function hold() {
    clearTimeout(timer);
    setFlag(stuck(), true);
    find("#notices").append(held);
  }
  function resume() {
    if (held.isConnected) setFlag(stuck(), false);
    held.remove();
    edits += 1;
    clearTimeout(timer);
    timer = setTimeout(lint, PAUSE_MS);
  }
  on("change", resume);
  on("stopped", hold);
  on("busy", (isBusy) => setFlag(stuck(), isBusy || held.isConnected));
  if (hasFlag(stuck())) hold();
  else lint();
}

async function lint() {
  const edit = edits;
  let isPlayable = false;
  try {
    for await (const stage of steps("linting.stages")) {
      if (edit !== edits) return;
      emit("problems", stage);
      if (stage.is_playable && !isPlayable) {
        emit("checked", true);
        await new Promise((resolve) => setTimeout(resolve)); // so that the preview asks before the next stage
      }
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
