// The manual, beside the editor. `manual.py` makes its pages when the site is built.
import { fill, h } from "./dom.js";
import { latest, on } from "./events.js";
import { highlighted } from "./highlight.js";
import { search } from "./manual-search.js";
import { openAsProject } from "./start.js";

/** @typedef {{ title: string, html: string, examples: Record<string, string>[] }} Page */
/** @typedef {{ address: string, scroll?: number }} Visit The address is a page's, `?words` or "" for the list. */

const STORED = "automa-manual";
const response = await fetch(new URL("manual.json", import.meta.url));
/** @type {{ groups: Record<string, string[]>, pages: Record<string, Page> }} */
const { groups, pages } = await response.json();

/** @type {Visit[]} */
const earlier = [];
/** @type {Visit} */
let visit = { address: "tutorial.md" };
const article = h("article", { class: "manual", tabindex: 0, "aria-label": "Page of the manual" });
const back = h("button", { class: "plain", onclick: () => show(earlier.pop() ?? visit) }, "Back");
const words = h("input", {
  type: "search",
  placeholder: "Search",
  "aria-label": "Search the manual",
  oninput: () => go(`?${words.value}`),
});

/** @param {HTMLElement} panel */
export function mount(panel) {
  const list = h("button", { class: "plain", onclick: () => go("") }, "Contents");
  fill(panel, h("div", { class: "toolbar" }, back, list, words), article);
  article.addEventListener("click", (event) => {
    const link = /** @type {HTMLElement} */ (event.target).closest("[data-page]");
    if (!link) return;
    event.preventDefault();
    go(link.getAttribute("data-page") ?? "");
    article.focus();
  });
  article.addEventListener("scroll", () => article.offsetParent && remember());
  panel.addEventListener("shown", () => article.scrollTo(0, visit.scroll ?? 0));
  try {
    visit = JSON.parse(localStorage.getItem(STORED) ?? "null") ?? visit;
  } catch {} // a browser may refuse its store
  show(visit);
  if (latest.manual) go(latest.manual);
  on("manual", go);
}

/** @param {string} address */
function go(address) {
  const isTyping = address.startsWith("?") && visit.address.startsWith("?");
  if (!isTyping && address !== visit.address) earlier.push(visit);
  show({ address });
}

/** @param {Visit} next */
function show(next) {
  visit = next;
  const [name, anchor] = visit.address.split("#");
  const wanted = name.startsWith("?") ? visit.address.slice(1) : "";
  if (words.value !== wanted) words.value = wanted;
  back.disabled = !earlier.length;
  if (wanted.trim()) showFound(wanted);
  else if (name in pages) showPage(pages[name]);
  else showContents();
  const heading = [...article.querySelectorAll("[data-anchor]")].find(
    (each) => each.getAttribute("data-anchor") === anchor,
  );
  article.scrollTo(0, visit.scroll ?? /** @type {HTMLElement | undefined} */ (heading)?.offsetTop ?? 0);
  remember();
}

function remember() {
  visit.scroll = article.scrollTop;
  try {
    localStorage.setItem(STORED, JSON.stringify(visit));
  } catch {
    // A full store loses only the place in the manual.
  }
}

/** @param {string} address @param {string} text */
const link = (address, text) => h("a", { href: "#", "data-page": address }, text);

function showContents() {
  const lists = Object.entries(groups).flatMap(([title, names]) => {
    const items = names.map((name) => h("li", {}, link(name, pages[name].title)));
    return [h("h3", {}, title), h("ul", { class: "pages" }, items)];
  });
  fill(article, h("h2", {}, "Contents"), lists);
}

/** @param {string} wanted */
function showFound(wanted) {
  const items = search(pages, wanted).map(({ address, title, excerpt }) =>
    h("li", {}, link(address, title), h("p", { class: "hint" }, excerpt)),
  );
  const nothing = h("p", { role: "status" }, "No page has all of these words.");
  fill(article, h("h2", {}, "Search"), items.length ? h("ul", { class: "pages" }, items) : nothing);
}

/** @param {Page} page */
function showPage(page) {
  article.innerHTML = page.html;
  for (const picture of article.querySelectorAll("img"))
    picture.src = new URL(picture.dataset.picture ?? "", import.meta.url).href;
  for (const table of article.querySelectorAll("table")) table.tabIndex = 0;
  for (const block of article.querySelectorAll("pre")) {
    const { kind, example } = block.dataset;
    const text = block.textContent;
    if (kind?.startsWith("automa")) fill(block, highlighted(text));
    block.tabIndex = 0;
    if (/^(text shown|console shown|output)/.test(kind ?? "")) continue;
    const copy = h("button", { class: "plain", "aria-live": "polite" }, "Copy");
    copy.addEventListener("click", async () => {
      await navigator.clipboard.writeText(text);
      copy.textContent = "Copied";
      setTimeout(() => fill(copy, "Copy"), 1500);
    });
    const open = () => openAsProject(`Example from ${page.title}`, page.examples[Number(example)], "Manual");
    const opener = example && h("button", { class: "plain", onclick: open }, "Open as a project");
    const frame = h("div", { class: "example" });
    block.replaceWith(frame);
    fill(frame, block, h("div", { class: "row" }, !kind?.endsWith(" find") && copy, opener));
  }
}
