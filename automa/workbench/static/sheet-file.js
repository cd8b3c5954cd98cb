// A sheet that is being edited. It outlives its view, and keeps at the engine until its last edit is written.
import { call, Stopped } from "./engine.js";
import { emit } from "./events.js";
import { project, track, write } from "./project.js";

/** @import { Cells, Row } from "./sheet-cells.js" */

const MOST_UNDONE = 200;
/** @type {Map<string, SheetFile>} */
const opened = new Map();

/** @param {Uint8Array | undefined} one @param {Uint8Array} other */
const isSame = (one, other) =>
  one === other || (one?.length === other.length && one.every((byte, at) => byte === other[at]));

/** For a task that runs no rules, and so may be asked again after Stop. @type {typeof call} */
export async function insist(task, given) {
  for (;;) {
    try {
      return await call(task, given);
    } catch (error) {
      if (!(error instanceof Stopped)) throw error;
    }
  }
}

/** @param {string} file @param {string} [title] Of a workbook's sheet. @returns {Promise<SheetFile>} */
export async function openSheet(file, title) {
  const [earlier, content] = [opened.get(file), project.files.get(file) ?? new Uint8Array()];
  if (earlier?.isCurrent) return earlier;
  const read = content.length
    ? await insist("sheets.read", { file, sheet: title })
    : { rows: [], width: 0, known: [] };
  if (project.files.has(file) && project.files.get(file) !== content) return openSheet(file, title);
  if (opened.get(file) !== earlier) return openSheet(file, title);
  const sheet = new SheetFile(file, title, content, read);
  if (!title) opened.set(file, sheet);
  return sheet;
}

export class SheetFile {
  /** @type {Cells[]} */
  past = [];
  /** @type {Cells[]} */
  future = [];
  onchange = () => {};
  /** @type {Promise<void> | null} */
  writing = null;

  /**
   * @param {string} file @param {string | undefined} title @param {Uint8Array} content
   * @param {{ rows: Row[], width: number, known: string[] }} read
   */
  constructor(file, title, content, { rows, width, known }) {
    this.file = file;
    this.title = title;
    this.original = { file, content, known };
    this.content = content;
    /** @type {Cells} */
    this.cells = {
      rows: rows.map((row, origin) => ({ ...row, origin })),
      columns: Array.from({ length: width }, (_, origin) => origin),
    };
    this.written = this.cells;
  }

  get isWritten() {
    return this.written === this.cells;
  }

  /** Whether nothing else has changed the file. */
  get isCurrent() {
    return isSame(project.files.get(this.file), this.content);
  }

  /** @param {Cells} cells @param {Cells} [from] Edits from the same cells are one step to undo. */
  edit(cells, from = this.cells) {
    if (this.title || cells === this.cells) return;
    if (this.past.at(-1) !== from) this.past = [...this.past.slice(-MOST_UNDONE), from];
    if (cells === from) this.past.pop();
    this.future = [];
    this.#become(cells);
  }

  undo() {
    this.#step(this.past, this.future);
  }

  redo() {
    this.#step(this.future, this.past);
  }

  /** @param {Cells[]} from @param {Cells[]} to */
  #step(from, to) {
    const cells = from.pop();
    if (!cells) return;
    to.push(this.cells);
    this.#become(cells);
  }

  /** @param {Cells} cells */
  #become(cells) {
    this.cells = cells;
    this.writing ??= track(this.#write()).finally(() => {
      this.writing = null;
    });
    this.onchange();
  }

  async #write() {
    while (!this.isWritten) {
      const cells = this.cells;
      const content = await insist("sheets.written", { ...this.original, ...cells });
      if (!this.isCurrent) this.#move();
      [this.written, this.content] = [cells, content];
      write(this.file, content, this);
      this.onchange();
    }
  }

  /** The file was renamed, replaced or removed while an edit was on its way. */
  #move() {
    const [old, names] = [this.file, [...project.files.keys()]];
    const renamed = names.findLast((name) => isSame(project.files.get(name), this.content));
    if (renamed && !project.files.has(old)) this.file = renamed;
    else {
      do this.file = this.file.replace(/\.\w+$/, "_edited$&");
      while (project.files.has(this.file));
      emit("notice", `\`${old}\` changed before your last edits were in it. They are in \`${this.file}\`.`);
    }
    if (opened.get(old) === this) opened.delete(old);
    opened.set(this.file, this);
  }
}
