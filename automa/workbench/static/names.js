// Names of projects and files that every computer can unpack from a zip.
import { ask, h } from "./dom.js";

const SIGNS = /[\\/:*?"<>|\p{Cc}]/gu;
const DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

/** The nearest safe name. @param {string} name */
export const safeName = (name) =>
  name
    .replace(SIGNS, " ")
    .slice(0, 100)
    .replace(/^[. ]+|[. ]+$/g, "")
    .replace(DEVICE, "$1_$2") || "automa";

/** What is wrong with it, or "". @param {string} name */
export function faultOfName(name) {
  if (name === safeName(name)) return "";
  if (DEVICE.test(name)) return "Windows keeps this name for itself.";
  return 'A name has 1 to 100 letters, none of \\ / : * ? " < > |, and no dot at its start or end.';
}

/** @param {string} path @param {string[]} others */
export function faultOfPath(path, others) {
  const fault = path.split("/").map(faultOfName).find(Boolean);
  if (fault) return fault;
  if (!/\.\w+$/.test(path)) return "Give it an ending, such as .automa or .csv.";
  const own = `${path.toLowerCase()}/`;
  const clash = others.find((other) => {
    const theirs = `${other.toLowerCase()}/`;
    return own.startsWith(theirs) || theirs.startsWith(own);
  });
  return clash ? `There is already ${clash}.` : "";
}

/**
 * Resolves to "" for Cancel.
 * @param {string} title @param {string} button @param {string} value @param {(name: string) => string} faultOf
 * @param {string} [hint]
 */
export async function askName(title, button, value, faultOf, hint) {
  const name = () => input.value.trim().normalize();
  const oninput = () => input.setCustomValidity(faultOf(name()));
  const input = h("input", { value, required: true, autocomplete: "off", spellcheck: "false", oninput });
  const answer = ask(
    title,
    [h("label", {}, "Name", input), hint && h("p", { class: "hint" }, hint)],
    [button],
  );
  input.setSelectionRange(value.lastIndexOf("/") + 1, value.replace(/\.\w+$/, "").length);
  return (await answer) && name();
}
