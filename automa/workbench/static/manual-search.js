// Finds the sections of the manual that have all of some words.
import { h } from "./dom.js";

/** @import { Page } from "./manual.js" */
/** @typedef {{ address: string, title: string, text: string }} Section */

const MOST = 30;
/** @type {Section[] | undefined} */
let sections;

/** @param {[string, Page]} entry */
function sectionsOf([name, page]) {
  /** @type {Section[]} */
  const found = [];
  for (const element of Object.assign(h("template"), { innerHTML: page.html }).content.children) {
    const [anchor, text] = [element.getAttribute("data-anchor"), element.textContent.replace(/\s+/g, " ")];
    // A code's page is short, and counts as one section.
    if (!found.length) found.push({ address: name, title: text, text: "" });
    else if (anchor && !name.startsWith("codes/"))
      found.push({ address: `${name}#${anchor}`, title: `${page.title}: ${text}`, text: "" });
    else found[found.length - 1].text += `${text} `;
  }
  return found;
}

/** The best come first: those with the words in their title, then those that use them most.
 * @param {Record<string, Page>} pages @param {string} wanted */
export function search(pages, wanted) {
  sections ??= Object.entries(pages).flatMap(sectionsOf);
  const words = wanted.toLowerCase().trim().split(/\s+/);
  const found = sections.flatMap(({ address, title, text }) => {
    const [heading, body] = [title.toLowerCase(), text.toLowerCase()];
    const weights = words.map((word) => (heading.includes(word) ? 100 : 0) + body.split(word).length - 1);
    if (weights.includes(0)) return [];
    const start = text.lastIndexOf(" ", body.indexOf(words[0]) - 40) + 1;
    const excerpt = `${start ? "…" : ""}${text.slice(start, start + 140).trim()}…`;
    return [{ address, title, excerpt, weight: weights.reduce((sum, each) => sum + each) }];
  });
  return found.sort((one, other) => other.weight - one.weight).slice(0, MOST);
}
