// The start screen, and the ways in which a project comes to be open.
import { inAddress, setAddress } from "./address.js";
import { fill, find, h } from "./dom.js";
import { call } from "./engine.js";
import { emit, on } from "./events.js";
import { hasFlag, setFlag } from "./flags.js";
import { askToEditHere, startHeader } from "./header.js";
import { claim, flush, keep, keeping } from "./keeping.js";
import { askName, faultOfName, safeName } from "./names.js";
import { startOffline } from "./offline.js";
import { onDrop, pick, read } from "./picking.js";
import { project } from "./project.js";
import { showShelf } from "./shelf.js";
import { allProjects, causeOf, FORMAT, NEWER, newProject, readProject, writeProject } from "./store.js";

/** @import { Picked } from "./picking.js" */

let onOpen = () => {};

/** Resolves once a project is open, to what to show first. @param {HTMLElement} within */
export async function chooseProject(within) {
  const offline = h("span", { id: "offline" });
  startOffline(offline);
  await new Promise((resolve) => {
    onOpen = () => resolve(null);
    if (!inAddress("project")) return showStart(within, offline);
    openStored(inAddress("project")).finally(() => project.name || showStart(within, offline));
  });
  startHeader();
  on("open", ({ file }) => project.files.has(file) && setAddress({ file }));
  // Other tools run the rules when they are shown, which a reload must not do unasked.
  const onShown = () => setAddress({ tool: find("#panel-Manual").hidden ? "" : "Manual" });
  find("#side").addEventListener("shown", onShown, true);
  addEventListener("popstate", () => inAddress("project") !== keeping.stored.id && location.reload());
  return { file: firstFile(), tool: inAddress("tool") === "Manual" ? "Manual" : "Play" };
}

function firstFile() {
  const rules = [...project.files.keys()].filter((file) => /\.automa$/i.test(file)).sort();
  const likely = [inAddress("file"), "rules.automa", `${project.name.split(" ")[0]}.automa`];
  return (
    [...likely, ...rules.filter((file) => !file.includes("/")), ...rules].find((file) =>
      project.files.has(file),
    ) ?? ""
  );
}

/**
 * Makes a project of the files and goes to it. The open one stays stored.
 * @param {string} name @param {Record<string, string | Uint8Array<ArrayBuffer>>} files @param {string} [tool]
 */
export async function openAsProject(name, files, tool = "") {
  const names = (await allProjects().catch(() => [])).map((each) => each.name);
  let free = safeName(name);
  for (let count = 2; names.includes(free); count++) free = `${safeName(name)} ${count}`;
  const bytes = new Map();
  for (const [path, each] of Object.entries(files))
    bytes.set(path, typeof each === "string" ? new TextEncoder().encode(each) : each);
  const { stored, contents } = newProject(free, bytes);
  const address = `?${new URLSearchParams({ project: stored.id, tool })}`;
  if (project.name) {
    await flush();
    await writeProject(stored, contents, new Set([undefined])).catch((error) => {
      throw new Error(`The new project cannot be saved. ${causeOf(error)}`);
    });
    return location.assign(address);
  }
  await claim(stored.id);
  await keep(stored, contents);
  history.pushState(null, "", address);
  onOpen();
}

/** @param {string} id */
async function openStored(id) {
  if (!(await claim(id)) && !((await askToEditHere()) && (await claim(id, true)))) return;
  const stored = await readProject(id).catch((error) => {
    throw new Error(`The project cannot be opened. ${causeOf(error)}`);
  });
  if (!stored) return emit("notice", "That project is not in this browser. Open its zip to bring it here.");
  if (stored.format > FORMAT) return emit("notice", `\`${stored.name}\` cannot be opened. ${NEWER}`);
  await keep(stored);
  if (inAddress("project") !== id) history.pushState(null, "", `?project=${id}`);
  onOpen();
}

async function startNew() {
  const name = await askName("New automa", "Create", "", faultOfName, "What do players call their opponent?");
  if (!name) return;
  await openAsProject(name, await call("starting.new", { name }), hasFlag("tutorial") ? "" : "Manual");
  setFlag("tutorial", true);
}

/** @param {Picked} picked */
async function openPicked(picked) {
  if (!picked.length) return;
  const [first] = picked[0];
  const top = first.split("/")[0];
  const isFolder = picked.every(([path]) => path.startsWith(`${top}/`));
  const given = await read(
    picked.map(([path, file]) => [isFolder ? path.slice(top.length + 1) : path, file]),
  );
  const { files, remarks } = await (picked.length === 1 && /\.zip$/i.test(top) && !isFolder
    ? call("starting.from_zip", { name: first, content: Object.values(given)[0] ?? new Uint8Array() })
    : call("starting.from_files", { files: given }));
  await openAsProject(isFolder ? top : top.replace(/\.\w+$/, ""), files);
  if (remarks.length) emit("notice", remarks.join("\n"));
}

/** @param {HTMLElement} within @param {HTMLElement} offline */
function showStart(within, offline) {
  const [shelf, examples] = [h("section", { class: "stack" }), h("div", { class: "examples" })];
  const status = h("span", { class: "hint", role: "status" });
  /** A second click must not open a second project. @param {() => Promise<unknown>} open */
  async function alone(open) {
    if (status.textContent) return;
    status.textContent = "Opening…";
    await open().catch((error) => emit("notice", error.message));
    fill(status);
  }
  /** @param {string} label @param {object} kind */
  const picker = (label, kind) => {
    const onclick = () => pick({ ...kind }).then((picked) => alone(() => openPicked(picked)));
    return h("button", { onclick }, label);
  };
  /** @param {[string, number]} example */
  const copier = ([name, count]) => {
    const onclick = () => alone(async () => openAsProject(name, await call("starting.copy_of", { name })));
    return h(
      "button",
      { "data-copy": name, onclick },
      h("b", {}, name),
      h("span", { class: "hint" }, `${count} files`),
    );
  };
  const welcome = h(
    "section",
    { class: "stack" },
    h("h2", { class: "welcome" }, "Make an opponent for your board game"),
    h("p", {}, "Write its rules, play against it as you write, and send players an app for their phones."),
    h(
      "div",
      { class: "row" },
      h("button", { class: "primary", "data-new": true, onclick: () => alone(startNew) }, "New automa"),
      picker("Open a zip or a rule file…", { accept: ".zip,.automa" }),
      picker("Open a folder…", { webkitdirectory: true }),
      status,
    ),
    h("p", { class: "hint" }, "You can also drop one on this page."),
  );
  const copies = h("section", { class: "stack" }, h("h2", {}, "Start from a copy"), examples);
  const where =
    "Projects stay in this browser, and nothing is uploaded. A browser may clear its store, so download yours now and then. ";
  fill(within, h("div", {}, welcome, shelf, copies, h("p", { class: "hint" }, where, offline)));
  fill(examples, h("p", { class: "hint" }, "The examples are loading…"));
  onDrop(within, (picked) => alone(() => openPicked(picked)));
  showShelf(shelf, (id) => alone(() => openStored(id)));
  call("starting.examples").then((found) => fill(examples, found.map(copier)));
}
