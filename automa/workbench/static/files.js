// The list of the project's files, and what can be done to them.
import { ask, fill, find, h } from "./dom.js";
import { call } from "./engine.js";
import { emit, on } from "./events.js";
import { askName, faultOfPath } from "./names.js";
import { onDrop, pick, read } from "./picking.js";
import { isPicture } from "./picture.js";
import { project, write } from "./project.js";

/** @import { Problem } from "./events.js" */

const FOLDER_HINT = "A slash puts it in a folder, as in tests/setup.automa.";
const list = h("div", { class: "list", onkeydown: step });
/** @type {Map<string, HTMLElement>} */
const buttons = new Map();
const forOpenFile = [action("Rename", rename), action("Remove", remove)];
/** @type {Problem[]} */
let problems = [];
let openFile = "";

/** @param {string} label @param {() => unknown} onclick */
function action(label, onclick) {
  return h("button", { class: "plain", onclick }, label);
}

/** @param {string} file */
const folderOf = (file) => file.slice(0, file.lastIndexOf("/") + 1);

/** @param {HTMLElement} within */
export function startFiles(within) {
  const adding = [
    action("New file", add),
    action("Add files…", async () => take(await pick({ multiple: true }))),
  ];
  fill(within, list, h("div", { class: "actions" }, adding, forOpenFile));
  onDrop(find("#bench"), take);
  on("change", ({ file }) => buttons.has(file) !== project.files.has(file) && showList());
  on("problems", (found) => {
    problems = [...found.problems, ...found.unconfirmed];
    mark();
  });
  on("open", ({ file }) => {
    if (!project.files.has(file)) return;
    openFile = file;
    mark();
    buttons.get(file)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
  showList();
}

function showList() {
  const files = [...project.files.keys()].sort(
    (one, other) => folderOf(one).localeCompare(folderOf(other)) || one.localeCompare(other),
  );
  buttons.clear();
  const rows = files.flatMap((file, at) => {
    const folder = folderOf(file);
    const attributes = { class: folder ? "plain inner" : "plain", "data-file": file, title: file };
    const name = h("span", {}, file.slice(folder.length));
    const button = h("button", { ...attributes, onclick: () => emit("open", { file }) }, name, h("b"));
    buttons.set(file, button);
    return [folder !== folderOf(files[at - 1] ?? "") && h("p", { class: "hint" }, folder), button];
  });
  fill(list, rows);
  mark();
}

function mark() {
  const tabStop = buttons.get(openFile) ?? [...buttons.values()][0];
  for (const [file, button] of buttons) {
    const own = problems.filter(({ place, severity }) => place.file === file && severity !== "note");
    const word = h("i", { class: "unseen" }, own.length > 1 ? " problems" : " problem");
    const className = own.some(({ severity }) => severity === "error") ? "error" : "warning";
    fill(Object.assign(find("b", button), { className }), own.length ? [own.length, word] : []);
    button.ariaCurrent = String(file === openFile);
    button.tabIndex = button === tabStop ? 0 : -1;
  }
  for (const button of forOpenFile) button.disabled = !project.files.has(openFile);
}

/** @param {KeyboardEvent} event */
function step(event) {
  const by = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
  if (!by) return;
  event.preventDefault();
  const all = [...buttons.values()];
  all[all.indexOf(/** @type {HTMLElement} */ (event.target)) + by]?.focus();
}

/** @param {string} [but] */
const others = (but) => [...project.files.keys()].filter((file) => file !== but);

async function add() {
  /** @param {string} name */
  const whole = (name) => (name.includes(".") ? name : `${name}.automa`);
  const hint = `Without an ending, such as .csv, it is a rule file. ${FOLDER_HINT}`;
  const name = await askName("New file", "Create", "", (name) => faultOfPath(whole(name), others()), hint);
  if (!name) return;
  write(whole(name), "");
  emit("open", { file: whole(name) });
}

async function rename() {
  const old = openFile;
  const file = await askName(
    "Rename the file",
    "Rename",
    old,
    (name) => faultOfPath(name, others(old)),
    FOLDER_HINT,
  );
  if (!file || file === old) return;
  write(file, project.files.get(old) ?? "");
  write(old, null);
  emit("open", { file });
}

async function remove() {
  const file = openFile;
  if (await ask(`Remove ${file}?`, h("p", {}, "History can bring it back."), ["Remove"])) write(file, null);
}

/** A lone file goes where its namesake is, or else where its kind belongs. @param {string} path */
function placeFor(path) {
  const name = path.toLowerCase();
  const namesakes = others().filter((file) => `/${file.toLowerCase()}`.endsWith(`/${name}`));
  const same = namesakes.find((file) => file.length === name.length);
  if (same || namesakes.length === 1) return same ?? namesakes[0];
  if (path.includes("/") || name === "icon.png") return path;
  return (isPicture(path) ? "pictures/" : name.endsWith(".po") ? "translations/" : "") + path;
}

/** @param {import("./picking.js").Picked} picked */
async function take(picked) {
  /** @type {import("./picking.js").Picked} */
  const placed = [];
  for (const [path, content] of picked) {
    const file = placeFor(path.normalize());
    const fault = /\.zip$/i.test(file)
      ? "Open a zip from the list of all projects."
      : faultOfPath(file, [...others(file), ...placed.map(([each]) => each)]);
    if (!fault) placed.push([file, content]);
    else if (!/(^|\/)\./.test(path)) emit("notice", `\`${path}\` is left out. ${fault}`);
  }
  const { files, remarks } = await call("starting.added", { files: await read(placed) });
  if (remarks.length) emit("notice", remarks.join("\n"));
  const names = Object.keys(files);
  const replaced = names.filter((file) => project.files.has(file));
  const warning = h(
    "p",
    {},
    `The project already has ${replaced.join(", ")}. History keeps what is replaced.`,
  );
  if (replaced.length && !(await ask("Replace?", warning, ["Replace"]))) return;
  for (const file of names) write(file, files[file]);
  if (names.length) emit("open", { file: names[0] });
}
