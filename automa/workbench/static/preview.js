// Play: a game in the player's own pages, which is replayed after each edit.
import { ask, fill, h, withCode } from "./dom.js";
import { call, Refusal, Stopped } from "./engine.js";
import { emit, latest, on } from "./events.js";
import { Inspector, linkTo } from "./inspector.js";
import { keeping } from "./keeping.js";
import { GAME, Phone } from "./phone.js";
import { write } from "./project.js";

/** @import { Place, Problem } from "./events.js" */
/** @import { Request } from "./phone.js" */
/** @typedef {{ summary: string, prompt: Place | null, misfits: string[], fault: Problem | null }} Standing */

const [phone, inspector] = [new Phone(respond), new Inspector()];
const status = h("p", { class: "hint standing" });
const notices = h("div", { class: "findings", role: "status", tabindex: 0 });
const newButton = h("button", { onclick: () => phone.show("/new/preview") }, "New game");
const keepButton = h("button", { onclick: keepAsTest }, "Keep as a test");
const storeKey = `automa preview ${keeping.stored.id}`;

/** The game as the engine records it. It is kept here, since the engine may be stopped. */
let game = "";
/** @type {Standing | null} */
let standing = null;
/** What lint found in this game, until an edit or a move. @type {Problem | null} */
let finding = null;
/** What is yet to be shown: the same page afresh, or the one at `url`. @type {{ url?: string } | null} */
let due = {};
/** Undefined from an edit until its check. */
let isPlayable = latest.checked;
let [wasStopped, replays] = [false, 0];
/** @type {Promise<object | null>} */
let queue = Promise.resolve(null);

/** @param {HTMLElement} panel */
export function mount(panel) {
  const toolbar = h("div", { class: "toolbar" }, newButton, keepButton, h("span"), inspector.buttons);
  const views = h("div", { class: "views" }, h("div", { class: "phone" }, phone.frame), inspector.element);
  fill(panel, toolbar, status, notices, views);
  try {
    game = sessionStorage.getItem(storeKey) ?? "";
  } catch {} // a browser may refuse its store

  async function catchUp() {
    describe();
    if (!due || panel.hidden || !(isPlayable || (standing && due.url))) return;
    const { url } = due;
    due = null;
    await phone.show(url);
    if (!wasStopped) panel.dataset.replayed = String(++replays);
  }
  /** @param {Problem} problem */
  function showFinding(problem) {
    [finding, due] = [problem, { url: GAME }];
    keep(problem.replay?.game ?? "");
    catchUp();
  }
  on("change", () => {
    [isPlayable, finding] = [undefined, null];
  });
  on("checked", (verdict) => {
    isPlayable = verdict;
    due ??= {};
    catchUp();
  });
  on("stopped", () => {
    [wasStopped, due] = [true, null];
    describe();
  });
  on("replay", showFinding);
  panel.addEventListener("shown", catchUp);
  if (latest.replay) showFinding(latest.replay);
}

/** @param {string} recording */
function keep(recording) {
  game = recording;
  try {
    sessionStorage.setItem(storeKey, game);
  } catch {} // it then lasts as long as the page
}

/** Each request carries the game as the one before has left it. @param {Request} request */
function respond(request) {
  queue = queue.then(() => visit(request));
  return queue;
}

/** @param {Request} request */
async function visit({ files = [], ...request }) {
  try {
    /** @type {Record<string, [string, Uint8Array]>} */
    const uploads = {};
    for (const [field, file] of files) uploads[field] = [file.name, new Uint8Array(await file.arrayBuffer())];
    const sent = game;
    const shown = await call("preview.visit", {
      ...request,
      uploads,
      game,
      is_playable: Boolean(isPlayable),
    });
    if (game !== sent) return null; // a finding has taken its place
    if (shown.game !== sent) finding = null;
    keep(shown.game);
    [standing, wasStopped] = [shown, false];
    describe();
    inspector.isAtFault = Boolean(shown.fault);
    inspector.refresh();
    return shown;
  } catch (error) {
    if (!(error instanceof Stopped)) emit("notice", /** @type {Error} */ (error).message);
    return null;
  }
}

function describe() {
  newButton.disabled = !standing;
  keepButton.disabled = !standing || !game || isPlayable === false;
  phone.frame.hidden = !standing;
  fill(status, ...statusLine());
  const [fault, misfits] = [standing?.fault ?? finding, standing?.misfits ?? []];
  const comeBack = "All of it comes back once it fits again, unless you play on from here.";
  fill(
    notices,
    fault && faultNotice(fault),
    misfits.length > 0 &&
      h(
        "div",
        { class: "notice" },
        h("p", {}, h("strong", {}, "Part of this game no longer fits the rules.")),
        misfits.map((each) => h("p", {}, sentence(each))),
        h("p", { class: "hint" }, comeBack),
      ),
  );
}

function statusLine() {
  if (wasStopped) return ["Stopped. The game is replayed after your next edit."];
  if (isPlayable === false)
    return [
      standing ? "The rules have errors. This is the last version that worked." : "Mend the errors to play.",
    ];
  if (!standing) return ["Getting ready…"];
  if (!standing.summary) return ["Start a game. It is replayed after each edit."];
  return [standing.summary, standing.prompt && " · at ", standing.prompt && linkTo(standing.prompt)];
}

/** @param {string} message */
const sentence = (message) =>
  withCode(message.replace(/^./, (first) => first.toUpperCase()).replace(/[^.?!]$/, "$&."));

/** @param {Problem} fault */
function faultNotice({ message, hint, place }) {
  return h(
    "div",
    { class: "notice bad" },
    h("p", {}, h("strong", {}, "This game meets a fault"), " at ", linkTo(place)),
    h("p", {}, sentence(message), " ", hint && sentence(hint)),
    finding?.replay && h("p", { class: "hint" }, withCode(finding.replay.way)),
  );
}

async function keepAsTest() {
  const title = h("input", { required: true, pattern: ".*\\S.*", maxlength: 200, autofocus: true });
  const outcome = standing?.fault
    ? "It will fail until the fault is mended."
    : "It expects the values that have changed so far: remove the lines that do not matter.";
  const content = [
    h("label", {}, "What does this game show?", title),
    h("p", { class: "hint" }, `The test makes the same moves, with the same options and luck. ${outcome}`),
  ];
  if (!(await ask("Keep as a test", content, ["Keep"]))) return;
  if (wasStopped) await phone.show();
  try {
    const { file, text, line } = await call("new_tests.from_preview", { title: title.value.trim() });
    write(file, text);
    emit("open", { file, line });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    ask("This game cannot be a test", h("p", {}, withCode(error.message)), []);
  }
}
