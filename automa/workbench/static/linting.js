// Lints after each edit, a stage at a time, and leaves off at the next edit.
import { Stopped, steps } from "./engine.js";
import { emit, on } from "./events.js";

const PAUSE_MS = 120;
let [edits, timer] = [0, 0];

export function startLinting() {
  on("change", () => {
    edits += 1;
    clearTimeout(timer);
    timer = setTimeout(lint, PAUSE_MS);
  });
  lint();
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
    if (!(error instanceof Stopped)) throw error;
  }
}
