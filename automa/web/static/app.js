// Comforts only: every page works without this script.
"use strict";

const SETTLING_MS = 250;
const POLL_MS = 1500;
const shownAt = performance.now();
let leaving = false;

// The second half of a double tap lands on this page if it is slow, and on the next if it is quick.
document.addEventListener("submit", (event) => {
  if (leaving) event.preventDefault();
  leaving = true;
  setTimeout(() => (leaving = false), 4000);
});
document.addEventListener("click", (event) => {
  const isEcho = event.detail > 1 || (event.pointerType === "touch" && performance.now() - shownAt < SETTLING_MS);
  if (isEcho && event.target.closest(".dock button")) event.preventDefault();
}, true);
addEventListener("pageshow", (event) => event.persisted && location.reload());

const table = document.querySelector("[data-stamp]");
if (table) {
  history.replaceState(null, "", table.dataset.game);
  setInterval(async () => {
    if (document.hidden || leaving) return;
    const response = await fetch(`${table.dataset.game}/stamp`).catch(() => null);
    const stamp = response?.ok && (await response.text());
    if (stamp && stamp !== table.dataset.stamp && !leaving) location.replace(table.dataset.game);
  }, POLL_MS);

  document.addEventListener("keydown", (event) => {
    const isTaken = event.target.closest(event.key === "Enter" ? "input, button, a, summary" : "input");
    if (isTaken || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    [...document.querySelectorAll("[data-key]")].find((each) => each.dataset.key === event.key)?.click();
  });
}

// One option can change which others are asked, and their defaults.
const setup = document.getElementById("setup");
let latestUpdate = 0;
setup?.addEventListener("change", async (event) => {
  if (!event.target.name.startsWith("option:")) return;
  const update = ++latestUpdate;
  const texts = [...new FormData(setup)].filter(([, value]) => typeof value === "string");
  const response = await fetch(`${setup.action}?${new URLSearchParams(texts)}`).catch(() => null);
  const fresh = new DOMParser().parseFromString((await response?.text()) ?? "", "text/html");
  if (update !== latestUpdate || leaving || !fresh.getElementById("options")) return;
  const { name, value } = document.activeElement;
  for (const chosen of setup.querySelectorAll("[type=file]")) {
    fresh.getElementsByName(chosen.name)[0]?.replaceWith(chosen);
  }
  for (const id of ["options", "refusal"]) document.getElementById(id).replaceWith(fresh.getElementById(id));
  [...setup.elements].find((each) => each.name === name && each.value === value)?.focus({ preventScroll: true });
});
