import { startDocuments } from "./documents.js";
import { find, h, withCode } from "./dom.js";
import { Stopped } from "./engine.js";
import { emit, on } from "./events.js";
import { startFiles } from "./files.js";
import { startLinting } from "./linting.js";
import { startProblems } from "./problems.js";
import { chooseProject } from "./start.js";
import { startTabs } from "./tabs.js";

on("notice", (message) => {
  const close = h("button", { onclick: () => notice.remove() }, "Close");
  const notice = h("div", { class: "notice bad row", role: "alert" }, h("p", {}, withCode(message)), close);
  find("#notices").append(notice);
});
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Stopped) event.preventDefault();
  else emit("notice", String(event.reason?.message ?? event.reason));
});

const { file, tool } = await chooseProject(find("#start"));
find("#start").hidden = true;
find("#bench").hidden = false;
startDocuments();
startFiles(find("#files"));
startProblems(find("#problems"));
startTabs(tool);
emit("open", { file });
startLinting();
