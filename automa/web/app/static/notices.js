// What the app says of the store and the connection, on top of the engine's pages.

const isInstalled = matchMedia("(display-mode: standalone)").matches;

let offline = "unknown";
let storeFault;
let hasUnstoredMoves = false;

// iOS never fires this. So `shell.css` also keeps the notice in sight, and stops a pull from reloading the page.
addEventListener("beforeunload", (event) => {
  if (hasUnstoredMoves) event.preventDefault();
});

/** `fault` is "full", "refused" or nothing. */
export function showStoreFault(fault) {
  storeFault = fault;
  const game = location.hash.match(/^#\/game\/[^/?]+/);
  hasUnstoredMoves = Boolean(fault && (game || hasUnstoredMoves));
  const action = game ? [say("download"), `${game}/save`] : location.hash === "#/files" ? null : [say("files"), "#/files"];
  banner("store", "alert", fault && say(fault), action);
}

/** `state` is "pending", "ready", "updated", "unsupported" or "failed". */
export function setOffline(state) {
  offline = state;
  showNotices();
}

/** Never during a game, whose screen has no room to spare. */
export function showNotices() {
  const line = document.getElementById("offline");
  const isBetweenGames = line || document.getElementById("setup");
  const needsConnection = offline === "unsupported" || offline === "failed";
  const states = { pending: ["pending"], ready: isInstalled ? ["ready"] : ["ready", "howToInstall"] };
  if (line) line.textContent = (states[offline] ?? []).map((key) => say(key)).join(" ");
  banner("connection", "status", isBetweenGames && needsConnection && say(offline));
  const update = line && offline === "updated" && !storeFault && say("updated");
  const restart = banner("update", "status", update, [say("restart"), "#"]);
  restart?.querySelector("a").addEventListener("click", () => location.reload());
}

/** Adds, keeps or removes one notice. Gives it if it is new. */
function banner(id, role, text, action) {
  const old = document.getElementById(id);
  if (old && old.firstChild.textContent === text) return;
  old?.remove();
  if (!text) return;
  const notice = element("div", { id, className: `notice banner ${role === "alert" ? "bad" : ""}` });
  notice.setAttribute("role", role);
  notice.append(element("p", { textContent: text }));
  if (action) notice.append(element("a", { className: "button", textContent: action[0], href: action[1] }));
  document.querySelector("header").after(notice);
  return notice;
}

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
