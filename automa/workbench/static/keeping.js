// Stores the open project after each edit, with its earlier versions.
import { setAddress } from "./address.js";
import { emit, on } from "./events.js";
import { lock } from "./locks.js";
import { project, underWay, write } from "./project.js";
import { Conflict, causeOf, newKey, newProject, readContents, writeProject } from "./store.js";
import { thinned } from "./thinning.js";

/** @import { Bytes, Entry, Stored } from "./store.js" */

const [DELAY_MS, RETRY_MS, VERSION_MS] = [300, 5000, 120_000];

/** What the header shows. */
export const keeping = {
  /** As it is to be stored. */
  stored: /** @type {Stored} */ ({}),
  isStored: true,
  failure: "",
  isElsewhere: false,
  onChange() {},
};
/** What the store has yet to confirm, by key. @type {Map<string, Bytes | null>} */
let unwritten = new Map();
/** The revision that the store confirmed last, and those sent since. @type {Set<string | undefined>} */
let expected = new Set();
let [timer, changes, lastVersion, isInBatch, isLocked] = [0, 0, 0, false, false];
let release = () => {};

/** Whether this tab may edit the project. @param {string} id @param {boolean} [steal] */
export async function claim(id, steal) {
  release();
  const held = await lock(id, steal, async () => {
    isLocked = false;
    await flush();
    keeping.isElsewhere = keeping.stored.id === id;
    keeping.onChange();
  });
  [release, isLocked] = [held ?? release, Boolean(held && navigator.locks)];
  return Boolean(held);
}

/** Makes it the open project. @param {Stored} stored @param {Map<string, Bytes>} [contents] Those of a new one. */
export async function keep(stored, contents) {
  [keeping.stored, project.name, unwritten] = [stored, stored.name, new Map(contents)];
  expected = new Set([contents ? undefined : stored.revision]);
  for (const [path, bytes] of await filesOf(stored.files)) write(path, bytes);
  on("change", ({ file, by }) => record(file, by));
  document.addEventListener("visibilitychange", () => document.hidden && flush());
  addEventListener("pagehide", () => flush(isLocked));
  addEventListener("beforeunload", (event) => {
    flush();
    if (keeping.failure || underWay.size) event.preventDefault();
  });
  if (!contents) return;
  navigator.storage?.persist?.().catch(() => {});
  storeSoon();
  await flush();
}

/** @param {Entry[]} entries @returns {Promise<Map<string, Bytes>>} */
export async function filesOf(entries) {
  const files = new Map(entries.map(({ path, key }) => [path, unwritten.get(key)]));
  const others = entries.filter(({ path }) => !files.get(path));
  const read = others.length ? await readContents(keeping.stored.id, others) : [];
  for (const [at, bytes] of read.entries()) files.set(others[at].path, bytes);
  return /** @type {Map<string, Bytes>} */ (files);
}

/** @param {Stored} stored */
const keysOf = (stored) =>
  new Set([stored, ...stored.versions].flatMap(({ files }) => files.map(({ key }) => key)));

/** @param {string} path @param {unknown} by */
function record(path, by) {
  const [{ stored }, bytes, now] = [keeping, project.files.get(path), Date.now()];
  const old = stored.files.find((each) => each.path === path);
  const isTyping = by && bytes && bytes.length >= (old?.size ?? 0) / 2;
  const isVersion = !isInBatch && (!isTyping || now - lastVersion > VERSION_MS);
  const before = { edited: stored.edited, files: stored.files };
  [stored.edited, stored.files] = [now, stored.files.filter((each) => each !== old)];
  if (bytes) {
    const key = newKey();
    stored.files.push({ path, key, size: bytes.length });
    unwritten.set(key, bytes);
  }
  if (isVersion) {
    // Files that change together, as in a rename, make one version.
    [lastVersion, isInBatch] = [now, true];
    queueMicrotask(() => {
      isInBatch = false;
    });
    stored.versions.unshift(before);
    const had = keysOf(stored);
    stored.versions = thinned(stored.versions, stored.files, now);
    const has = keysOf(stored);
    for (const key of had) if (!has.has(key)) unwritten.set(key, null);
  } else if (old && !stored.versions.some(({ files }) => files.some(({ key }) => key === old.key))) {
    unwritten.set(old.key, null);
  }
  storeSoon();
}

export function storeSoon() {
  changes += 1;
  keeping.isStored = false;
  timer ||= setTimeout(flush, DELAY_MS);
  keeping.onChange();
}

/** Resolves when the store has answered. @param {boolean} [isClosing] */
export async function flush(isClosing = false) {
  clearTimeout(timer);
  timer = 0;
  if (keeping.isStored) return;
  const [{ stored }, sent, change, revision] = [keeping, new Map(unwritten), changes, newKey()];
  expected.add(revision);
  try {
    await writeProject({ ...stored, revision }, sent, isClosing ? null : expected);
    if (stored !== keeping.stored) return;
    for (const each of expected) {
      if (each === revision) break;
      expected.delete(each);
    }
    for (const [key, bytes] of sent) if (unwritten.get(key) === bytes) unwritten.delete(key);
    [keeping.isStored, keeping.failure] = [change === changes, ""];
  } catch (error) {
    if (stored !== keeping.stored) return;
    if (error instanceof Conflict) return branchOff();
    keeping.failure = causeOf(error);
    setTimeout(flush, RETRY_MS);
  }
  keeping.onChange();
}

/** Neither tab's edits give way: this tab's become a project of their own. @returns {Promise<void>} */
async function branchOff() {
  const { stored, contents } = newProject(`${project.name} (copy)`, project.files);
  const cause = `\`${project.name}\` was changed or removed outside this tab`;
  emit("notice", `${cause}. Your work here goes on as \`${stored.name}\`.`);
  [keeping.stored, project.name, unwritten, expected] = [stored, stored.name, contents, new Set([undefined])];
  keeping.isElsewhere = false;
  setAddress({ project: stored.id });
  storeSoon();
  await Promise.all([flush(), claim(stored.id)]);
}
