// Keeps Python's folder /store, which is in memory, the same as the browser's store, which all tabs share.
// Python never writes into a file that is there: it replaces it. So a changed file has a new inode.

const ROOT = "/store";
const isCache = (path) => path.startsWith(`${ROOT}/cache/`);
const isSave = (path) => path.startsWith(`${ROOT}/saves/`);

export class Mirror {
  /** "full" or "refused", while there is something that could not be stored. */
  fault;

  #FS;
  #store;
  #synced = new Map(); // by path: the stored revision, and the inode that holds it
  #unstored = new Set(); // paths whose last write failed
  #isReadable = true;

  constructor(FS, store) {
    [this.#FS, this.#store] = [FS, store];
    FS.mkdirTree(ROOT);
  }

  /** Takes in what other tabs have written or deleted. */
  async pull() {
    const changes = await this.#store.changes((path) => this.#synced.get(path)?.revision).catch(() => null);
    this.#isReadable = Boolean(changes);
    if (!changes) return;
    if (changes.isNew) this.#synced.clear(); // if the browser has cleared it, everything is stored again
    for (const path of this.#synced.keys()) {
      if (changes.revisions.has(path)) continue;
      this.#synced.delete(path);
      if (!this.#unstored.has(path)) this.#remove(path);
    }
    for (const { path, revision, content, modified } of changes.files) {
      // Both tabs have moves that the other lacks, so each keeps its game.
      if (this.#unstored.delete(path) && isSave(path) && this.#exists(path)) {
        this.#FS.rename(path, path.replace(/\.json$/, `-copy-${Date.now().toString(36)}.json`));
      }
      this.#remove(path);
      this.#FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      this.#FS.writeFile(path, content, { canOwn: true });
      this.#FS.utime(path, modified, modified);
      this.#synced.set(path, { revision, inode: this.#FS.stat(path).ino });
    }
  }

  /** Stores what Python has changed. False if another tab came first: the next `pull` then undoes the change. */
  async push() {
    const local = new Map(this.#walk(ROOT));
    const paths = [...new Set([...this.#synced.keys(), ...local.keys()])];
    const changed = paths.filter((path) => local.get(path)?.ino !== this.#synced.get(path)?.inode);
    // Deletions make room, and games need it most.
    const rank = (path) => (!local.has(path) ? 0 : isSave(path) ? 1 : isCache(path) ? 3 : 2);
    let [isFirst, fault] = [true, this.#isReadable ? undefined : "refused"];
    for (const path of changed.sort((a, b) => rank(a) - rank(b))) {
      try {
        if (await this.#write(path, local.get(path))) this.#unstored.delete(path);
        else if (this.#isReadable) isFirst &&= isCache(path) || this.#unstored.has(path);
        else throw new Error("another tab's change cannot be read");
      } catch (error) {
        if (isCache(path)) this.#remove(path);
        else {
          this.#unstored.add(path);
          fault = error.name === "QuotaExceededError" ? "full" : "refused";
        }
      }
    }
    this.fault = fault;
    return isFirst;
  }

  async #write(path, status) {
    const file = status && { content: this.#FS.readFile(path), modified: Number(status.mtime) };
    const revision = await this.#store.replace(path, this.#synced.get(path)?.revision, file);
    if (revision && file) this.#synced.set(path, { revision, inode: status.ino });
    else if (revision) this.#synced.delete(path);
    return Boolean(revision);
  }

  *#walk(folder) {
    for (const name of this.#FS.readdir(folder).filter((each) => !each.startsWith("."))) {
      const [path, status] = [`${folder}/${name}`, this.#FS.lstat(`${folder}/${name}`)];
      if (this.#FS.isDir(status.mode)) yield* this.#walk(path);
      else if (this.#FS.isFile(status.mode)) yield [path, status];
    }
  }

  #exists(path) {
    return this.#FS.analyzePath(path).exists;
  }

  #remove(path) {
    if (this.#exists(path)) this.#FS.unlink(path);
  }
}
