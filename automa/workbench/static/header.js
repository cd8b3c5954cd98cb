// Says whether the open project is stored, and offers its versions and its zip.
import { ask, download, fill, find, h } from "./dom.js";
import { call, Stopped } from "./engine.js";
import { on } from "./events.js";
import { showHistory } from "./history.js";
import { claim, keeping, storeSoon } from "./keeping.js";
import { project, underWay } from "./project.js";
import { lastDownload } from "./times.js";

export function startHeader() {
  const [state, downloaded, cause] = [h("span", { id: "stored" }), h("span", { class: "hint" }), h("p")];
  const rescue = h("button", { class: "primary", onclick: downloadZip }, "Download");
  const failure = h("div", { class: "notice bad row", role: "alert", id: "unstored" }, cause, rescue);
  const history = h("button", { onclick: showHistory }, "History");
  fill(find("#keeping"), state, downloaded, history, h("button", { onclick: downloadZip }, "Download"));
  keeping.onChange = () => {
    find("#title").textContent = project.name;
    document.title = `${project.name} · Automa workbench`;
    state.textContent = keeping.failure
      ? "Not saved"
      : keeping.isStored && !underWay.size
        ? "Saved in this browser"
        : "Saving…";
    state.className = keeping.failure ? "error" : "hint";
    downloaded.textContent = lastDownload(keeping.stored.downloaded);
    if (!keeping.failure) failure.remove();
    else if (!failure.isConnected) {
      cause.textContent = `Your edits are not saved. ${keeping.failure} Download the project before you leave.`;
      find("#notices").append(failure);
    }
    if (keeping.isElsewhere && keeping.isStored && !find("#bench").inert) giveWay();
  };
  on("underWay", keeping.onChange);
  keeping.onChange();
}

/** It may wait behind an endless rule, and is still wanted after Stop. @returns {Promise<BlobPart>} */
const zipped = () =>
  call("starting.zipped").catch((error) => (error instanceof Stopped ? zipped() : Promise.reject(error)));

/** @param {Event} event */
async function downloadZip({ target }) {
  const button = /** @type {HTMLElement} */ (target);
  if (button.textContent !== "Download") return;
  fill(button, "Packing…");
  await Promise.allSettled(underWay);
  download(`${project.name}.zip`, await zipped().finally(() => fill(button, "Download")));
  keeping.stored.downloaded = Date.now();
  storeSoon();
}

/** Whether to take the project from the tab that has it. */
export const askToEditHere = () =>
  ask(
    "This project is open in another tab",
    h("p", {}, "Only one tab edits it at a time, so no edit is lost."),
    ["Edit here instead"],
  );

async function giveWay() {
  find("#bench").inert = true;
  if (!(await askToEditHere())) return location.assign("./");
  await claim(keeping.stored.id, true);
  location.reload();
}
