// The open project. A page opens only one, and all edits go through here.
import { emit } from "./events.js";

export const project = {
  name: "",
  /** By path. @type {Map<string, Uint8Array<ArrayBuffer>>} */
  files: new Map(),
};

/** @param {string} file */
export const textOf = (file) => new TextDecoder().decode(project.files.get(file));

/**
 * @param {string} file
 * @param {string | Uint8Array<ArrayBuffer> | null} content Null removes it.
 * @param {unknown} [by] Lets a view tell its own edits from those of others.
 */
export function write(file, content, by) {
  if (content === null) project.files.delete(file);
  else project.files.set(file, typeof content === "string" ? new TextEncoder().encode(content) : content);
  emit("change", { file, by });
}

/** Edits that wait for the engine to write them. @type {Set<Promise<void>>} */
export const underWay = new Set();

/** @param {Promise<void>} writing */
export async function track(writing) {
  emit("underWay", underWay.add(writing).size);
  try {
    await writing;
  } finally {
    underWay.delete(writing);
    emit("underWay", underWay.size);
  }
}
