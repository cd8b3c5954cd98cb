// Chooses the earlier versions that stay.

/** @import { Entry, Version } from "./store.js" */

const [HOUR, DAY] = [3_600_000, 86_400_000];
const [RECENT, SPACED, LAST_COPIES, MOST_BYTES] = [20, 50, 30, 100_000_000];

/**
 * The most recent, then one an hour for a day, then one a day; and those with the last copy of a removed file.
 * @param {Version[]} versions The newest first. @param {Entry[]} present @param {number} now
 */
export function thinned(versions, present, now) {
  const [paths, keys] = [new Set(present.map((each) => each.path)), new Set(present.map((each) => each.key))];
  const periods = new Set();
  let [lastCopies, bytes] = [0, 0];
  return versions.filter(({ edited, files }, at) => {
    const length = now - edited < DAY ? HOUR : DAY;
    const period = `${length} ${Math.floor(edited / length)}`;
    const isSpaced = !periods.has(period) && periods.add(period).size <= SPACED;
    const isLastCopy = files.some(({ path }) => !paths.has(path)) && ++lastCopies <= LAST_COPIES;
    if (at >= RECENT && !isSpaced && !isLastCopy) return false;
    for (const { path, key, size } of files) {
      if (!keys.has(key)) bytes += size;
      keys.add(key);
      paths.add(path);
    }
    return bytes <= MOST_BYTES;
  });
}
