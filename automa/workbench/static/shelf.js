// The start screen's list of stored projects.
import { ask, fill, h } from "./dom.js";
import { emit } from "./events.js";
import { lock } from "./locks.js";
import { askName, faultOfName } from "./names.js";
import {
  allProjects,
  causeOf,
  FORMAT,
  NEWER,
  newKey,
  readProject,
  removeProject,
  writeProject,
} from "./store.js";
import { lastDownload, when } from "./times.js";

/** @import { Stored } from "./store.js" */

/** @param {HTMLElement} within @param {(id: string) => unknown} open */
export async function showShelf(within, open) {
  /** @param {Stored} stored */
  function row(stored) {
    const { id, name } = stored;
    if (stored.format > FORMAT)
      return h("li", { class: "card" }, h("b", {}, name), h("p", { class: "hint" }, NEWER));
    /** @param {string} label @param {(stored: Stored) => Promise<void>} act */
    const action = (label, act) => {
      const onclick = () => act(stored).finally(() => showShelf(within, open));
      return h("button", { class: "plain", "aria-label": `${label} ${name}`, onclick }, label);
    };
    const link = h("button", { class: "link", "data-project": name, onclick: () => open(id) }, name);
    const facts = h(
      "p",
      { class: "hint" },
      `Edited ${when(stored.edited)} · ${lastDownload(stored.downloaded)}`,
    );
    const about = h("div", { class: "grow" }, link, facts);
    return h("li", { class: "card row" }, about, action("Rename", rename), action("Remove", remove));
  }
  try {
    const rows = (await allProjects()).sort((one, other) => other.edited - one.edited).map(row);
    within.hidden = !rows.length;
    fill(within, h("h2", {}, "Your projects"), h("ul", { class: "stack" }, rows));
  } catch (error) {
    fill(within, h("p", { class: "notice bad" }, `Your projects cannot be read or saved. ${causeOf(error)}`));
  }
}

/** @param {Stored} stored @param {(present: Stored) => Promise<void>} change */
async function unlessOpen({ id, name }, change) {
  const release = await lock(id);
  if (!release) return emit("notice", `\`${name}\` is open in another tab. Close it there first.`);
  try {
    const present = await readProject(id);
    if (present?.format === FORMAT) await change(present);
  } finally {
    release();
  }
}

/** @param {Stored} stored */
async function rename(stored) {
  const name = await askName("Rename the project", "Rename", stored.name, faultOfName);
  if (!name) return;
  await unlessOpen(stored, (present) =>
    writeProject({ ...present, name, revision: newKey() }, new Map(), new Set([present.revision])),
  );
}

/** @param {Stored} stored */
async function remove(stored) {
  const warning = `Its files and its history go for good. ${lastDownload(stored.downloaded)}.`;
  if (await ask(`Remove ${stored.name}?`, h("p", {}, warning), ["Remove"]))
    await unlessOpen(stored, ({ id }) => removeProject(id));
}
