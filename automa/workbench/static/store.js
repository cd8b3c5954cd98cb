// The projects in the browser's database. tests/stored/workbench.json is a sample of their form.

/**
 * @typedef {Uint8Array<ArrayBuffer>} Bytes
 * @typedef {{ path: string, key: string, size: number }} Entry Its bytes are in `contents`, at [id, key].
 * @typedef {{ edited: number, files: Entry[] }} Version
 * @typedef {Version & { format: number, id: string, revision: string, name: string,
 *   downloaded: number | null, versions: Version[] }} Stored The newest version comes first.
 */

export const FORMAT = 1;
export const NEWER = "It was stored by a newer workbench. Go online and reload to get that one.";
/** Several workbenches may share an origin. */
export const SITE = `automa workbench ${new URL("..", import.meta.url).pathname}`;

/** Another tab has written or removed the project. */
export class Conflict extends Error {}

/** @type {IDBDatabase | undefined} */
let database;

export const newKey = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const answer = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {IDBTransaction} transaction */
const ended = (transaction) =>
  new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new Conflict());
  });

async function connect() {
  const request = indexedDB.open(SITE, FORMAT);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("projects", { keyPath: "id" });
    request.result.createObjectStore("contents");
  };
  const opened = await answer(request);
  opened.onclose = opened.onversionchange = () => {
    opened.close();
    database = undefined;
  };
  database = opened;
  return opened;
}

/** @param {string} name */
const reading = async (name) => (database ?? (await connect())).transaction(name).objectStore(name);

/** @returns {Promise<Stored[]>} */
export const allProjects = async () => answer((await reading("projects")).getAll());

/** @param {string} id @returns {Promise<Stored | undefined>} */
export const readProject = async (id) => answer((await reading("projects")).get(id));

/** @param {string} id @param {Entry[]} entries @returns {Promise<Bytes[]>} */
export async function readContents(id, entries) {
  const contents = await reading("contents");
  const found = await Promise.all(entries.map(({ key }) => answer(contents.get([id, key]))));
  if (found.includes(undefined)) throw new Error("Some of its files are gone from this browser's store.");
  return found;
}

/**
 * Writes all of it or nothing.
 * @param {Stored} stored @param {Map<string, Bytes | null>} contents By key. Null removes one.
 * @param {Set<string | undefined> | null} expected The revisions that may be written over. With null nothing is
 *   asked first, which a page that is closing has no time for.
 */
export async function writeProject(stored, contents, expected) {
  const transaction = (database ?? (await connect())).transaction(["projects", "contents"], "readwrite");
  const [projects, files] = ["projects", "contents"].map((name) => transaction.objectStore(name));
  const before = projects.get(stored.id);
  before.onsuccess = () => expected && !expected.has(before.result?.revision) && transaction.abort();
  try {
    for (const [key, bytes] of contents)
      bytes ? files.put(bytes, [stored.id, key]) : files.delete([stored.id, key]);
    projects.put(stored);
  } catch (error) {
    transaction.abort();
    throw error;
  }
  if (!expected) transaction.commit();
  await ended(transaction);
}

/** @param {string} id */
export async function removeProject(id) {
  const transaction = (database ?? (await connect())).transaction(["projects", "contents"], "readwrite");
  transaction.objectStore("projects").delete(id);
  transaction.objectStore("contents").delete(IDBKeyRange.bound([id], [id, []]));
  await ended(transaction);
}

/** A project that is not stored yet, and its contents. @param {string} name @param {Map<string, Bytes>} files */
export function newProject(name, files) {
  const entries = [...files].map(([path, bytes]) => ({ path, key: newKey(), size: bytes.length }));
  /** @type {Stored} */
  const stored = {
    ...{ format: FORMAT, id: newKey(), revision: newKey(), name },
    ...{ edited: Date.now(), downloaded: null, files: entries, versions: [] },
  };
  return { stored, contents: new Map([...files.values()].map((bytes, at) => [entries[at].key, bytes])) };
}

/** @param {any} error */
export function causeOf(error) {
  if (error?.name === "QuotaExceededError") return "This browser's store is full.";
  return error?.name === "VersionError" ? NEWER : "This browser refuses to store projects.";
}
