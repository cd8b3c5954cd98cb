// Shows a picture. An SVG runs no script in an `img`, and at a `data:` address it is no part of this site.
import { fill, h } from "./dom.js";
import { emit } from "./events.js";
import { project } from "./project.js";

/** @type {Record<string, string>} */
const TYPES = { png: "png", jpg: "jpeg", jpeg: "jpeg", webp: "webp", svg: "svg+xml" };

/** @param {string} file */
export const isPicture = (file) => /\.(png|jpe?g|webp|svg)$/i.test(file);

/** @param {string} file @param {BlobPart} bytes */
export function pictureOf(file, bytes) {
  const [image, reader] = [h("img", { class: "picture", alt: file }), new FileReader()];
  reader.onload = () => image.setAttribute("src", String(reader.result));
  image.onerror = () => image.replaceWith(h("p", { class: "empty" }, "This picture cannot be read."));
  reader.readAsDataURL(new Blob([bytes], { type: `image/${TYPES[file.toLowerCase().replace(/.*\./, "")]}` }));
  return image;
}

/** @param {HTMLElement} within @param {import("./events.js").Events["open"]} place */
export function show(within, { file }) {
  const bytes = project.files.get(file) ?? new Uint8Array();
  const facts = h("span", { class: "hint" }, `${Math.ceil(bytes.length / 1000)} kB`);
  const image = pictureOf(file, bytes);
  image.onload = () => facts.prepend(`${image.naturalWidth} × ${image.naturalHeight}, `);
  const help = h(
    "button",
    { class: "plain", onclick: () => emit("manual", "screens.md#colours-symbols-and-pictures") },
    "How to use it",
  );
  fill(
    within,
    h("div", { class: "toolbar" }, h("h2", {}, file), facts, help),
    h("div", { class: "easel" }, image),
  );
}
