// Choosing and editing cells, as in a spreadsheet program.
// The focus stays in one text box, which lies unseen over the chosen cell until something is typed.
import { h } from "./dom.js";
import { blockOf, fromClipboard, isBlank, textAt, toClipboard, withBlock } from "./sheet-cells.js";
import { letterOf, SheetTable } from "./sheet-table.js";

/** @import { Problem } from "./events.js" */
/** @import { Cells } from "./sheet-cells.js" */
/** @import { SheetFile } from "./sheet-file.js" */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
/** @param {number} value @param {number} count */
const clamped = (value, count) => Math.max(0, Math.min(value, count - 1));

/** @param {Element} element @param {string} text */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export class Grid {
  chosen = { row: 0, column: 0 };
  corner = this.chosen;
  heading = 0;
  /** A problem of a whole row has no column. @type {{ row: number, column: number | null, problem: Problem }[]} */
  marks = [];
  /** While a cell is typed in. Arrows leave a cell that typing opened. @type {{ from: Cells, keepsArrows: boolean } | null} */
  typing = null;
  /** Where a run of Tabs began, for Enter to go back to. @type {number | null} */
  firstColumn = null;
  letsTabLeave = false;

  /** @param {HTMLElement} within @param {SheetFile} sheet @param {() => void} onchoose */
  constructor(within, sheet, onchoose) {
    this.sheet = sheet;
    this.onchoose = onchoose;
    this.table = new SheetTable(within, sheet.file, () => this.paint());
    this.box = h("textarea", {
      class: "cell-box",
      readonly: Boolean(sheet.title),
      spellcheck: "false",
      autocapitalize: "off",
      "aria-describedby": "cell-help",
      onkeydown: this.#press.bind(this),
      oninput: this.#type.bind(this),
      onblur: () => document.hasFocus() && this.#finish(),
      oncopy: this.#copy.bind(this),
      oncut: this.#copy.bind(this),
      onpaste: this.#paste.bind(this),
    });
    this.built = this.table.built.then(() => {
      const { holder, body } = this.table;
      holder.append(this.box);
      holder.addEventListener("focus", () => this.focus());
      body.addEventListener("mousedown", (event) => this.#point(event, event.shiftKey));
      body.addEventListener("mouseover", (event) => event.buttons === 1 && this.#point(event, true));
      body.addEventListener("dblclick", () => this.#open());
      return this.refresh();
    });
  }

  get area() {
    const [top, bottom] = [this.chosen.row, this.corner.row].sort((a, b) => a - b);
    const [left, right] = [this.chosen.column, this.corner.column].sort((a, b) => a - b);
    return { top, left, bottom, right };
  }

  focus() {
    this.box.focus({ preventScroll: true });
  }

  async refresh() {
    if (!this.typing) await this.table.fit(this.sheet.cells);
    this.paint();
  }

  /** @param {number} row @param {number} column @param {boolean} [extends_] */
  choose(row, column, extends_ = false) {
    this.#finish();
    this.corner = { row: clamped(row, this.table.height), column: clamped(column, this.table.widths.length) };
    if (!extends_) this.chosen = this.corner;
    this.firstColumn = null;
    this.paint();
    this.table.reveal(this.corner.row, this.corner.column);
    this.onchoose();
  }

  /** Puts one text in all the chosen cells. @param {string} text */
  fill(text) {
    this.#finish();
    const [{ cells }, { top, left }] = [this.sheet, this.area];
    const block = blockOf(cells, this.area).map((row) => row.fill(text));
    this.sheet.edit(withBlock(cells, top, left, block));
  }

  /** @param {number} row @param {number | null} column */
  problemsAt(row, column) {
    return this.marks
      .filter((mark) => mark.row === row && mark.column === column)
      .map((mark) => mark.problem);
  }

  paint() {
    if (!this.table.element.isConnected) return;
    const [{ cells: sheet }, { top, left, bottom, right }] = [this.sheet, this.area];
    for (const { row, number, cells } of this.table.rows()) {
      const isIn = top <= row && row <= bottom;
      number.role = "rowheader";
      this.#paintCell(number, String(row + 1), this.problemsAt(row, null));
      number.classList.toggle("within", isIn);
      for (const [column, cell] of cells.entries()) {
        this.#paintCell(cell, textAt(sheet, row, column), this.problemsAt(row, column));
        cell.ariaSelected = String(isIn && left <= column && column <= right);
        cell.classList.toggle("heading", row === this.heading);
        cell.classList.toggle("comment", Boolean(sheet.rows[row]?.isComment));
        cell.classList.toggle("chosen", row === this.chosen.row && column === this.chosen.column);
      }
    }
    const isHeadingHidden = this.table.firstInSight > this.heading;
    for (const [column, title] of this.table.titles().entries()) {
      setText(title, (isHeadingHidden && textAt(sheet, this.heading, column)) || letterOf(column));
      title.classList.toggle("within", left <= column && column <= right);
    }
    this.#placeBox();
  }

  /** @param {HTMLElement} cell @param {string} text @param {Problem[]} problems */
  #paintCell(cell, text, problems) {
    setText(cell, text.replaceAll("\n", " ↵ "));
    const worst = problems.find((each) => each.severity === "error") ?? problems[0];
    cell.dataset.problem = worst?.severity ?? "";
    cell.title = problems.map((each) => each.message).join("\n");
  }

  #placeBox() {
    const [{ row, column }, { holder }] = [this.chosen, this.table];
    const text = textAt(this.sheet.cells, row, column);
    this.box.ariaLabel = `${letterOf(column)}${row + 1}${this.typing ? "" : `: ${text || "empty"}`}`;
    this.box.classList.toggle("open", Boolean(this.typing));
    const [cell, frame] = [
      this.table.cell(row, column)?.getBoundingClientRect(),
      holder.getBoundingClientRect(),
    ];
    if (!cell) return;
    Object.assign(this.box.style, {
      top: `${cell.top - frame.top + holder.scrollTop}px`,
      left: `${cell.left - frame.left + holder.scrollLeft}px`,
      minWidth: `${cell.width}px`,
    });
  }

  /** @param {MouseEvent} event @param {boolean} extends_ */
  #point(event, extends_) {
    const place = this.table.placeOf(event.target);
    if (!place) return;
    event.preventDefault();
    if (place.column < 0) {
      this.choose(place.row, 0, extends_);
      this.corner = { row: place.row, column: Math.max(0, this.sheet.cells.columns.length - 1) };
      this.paint();
    } else this.choose(place.row, place.column, extends_);
    this.focus();
  }

  #open() {
    if (this.sheet.title || this.typing) return;
    this.typing = { from: this.sheet.cells, keepsArrows: true };
    this.box.value = textAt(this.sheet.cells, this.chosen.row, this.chosen.column);
    this.paint();
  }

  /** Each letter goes to the file, so a cell that is left open loses nothing. */
  #type() {
    this.typing ??= { from: this.sheet.cells, keepsArrows: false };
    const [{ from }, { row, column }] = [this.typing, this.chosen];
    this.sheet.edit(withBlock(from, row, column, [[this.box.value]]), from);
    this.paint();
  }

  #finish() {
    if (!this.typing) return;
    this.typing = null;
    this.box.value = "";
    this.refresh();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.isComposing || event.key === "Shift") return;
    const leaves = this.letsTabLeave && event.key === "Tab";
    this.letsTabLeave = event.key === "Escape";
    const act = !leaves && (this.typing ? this.#keyInCell(event, this.typing) : this.#keyInGrid(event));
    if (!act) return;
    event.preventDefault();
    act();
  }

  /** @param {KeyboardEvent} event @param {NonNullable<Grid["typing"]>} typing */
  #keyInCell(event, { from, keepsArrows }) {
    const { key, shiftKey, altKey, ctrlKey, metaKey } = event;
    if (key === "Escape")
      return () => {
        this.sheet.edit(from, from);
        this.#finish();
      };
    if (key === "Enter" && (altKey || ctrlKey || metaKey))
      return () => {
        this.box.setRangeText("\n", this.box.selectionStart, this.box.selectionEnd, "end");
        this.#type();
      };
    if (key === "Enter")
      return () => this.choose(this.chosen.row + (shiftKey ? -1 : 1), this.firstColumn ?? this.chosen.column);
    return key === "Tab" || (key in ARROWS && !keepsArrows) ? this.#keyInGrid(event) : undefined;
  }

  /** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
  #keyInGrid({ key, shiftKey, ctrlKey, metaKey }) {
    const [{ row, column }, isFar] = [
      shiftKey && key !== "Tab" ? this.corner : this.chosen,
      ctrlKey || metaKey,
    ];
    const { rows, columns } = this.sheet.cells;
    const [lastRow, lastColumn] = [rows.length - 1, columns.length - 1];
    /** @param {number} toRow @param {number} toColumn */
    const go = (toRow, toColumn) => () => this.choose(toRow, toColumn, shiftKey);
    if (key in ARROWS) {
      const [down, across] = ARROWS[key];
      if (!isFar) return go(row + down, column + across);
      return go([0, row, lastRow][down + 1], [0, column, lastColumn][across + 1]);
    }
    /** @type {Record<string, () => void>} */
    const plain = {
      Home: go(row, 0),
      End: go(row, lastColumn),
      PageUp: go(row - this.table.rowsInSight, column),
      PageDown: go(row + this.table.rowsInSight, column),
      Enter: () => this.#open(),
      F2: () => this.#open(),
      Delete: () => this.fill(""),
      Backspace: () => this.fill(""),
      Tab: () => {
        const first = this.firstColumn ?? column;
        this.choose(row, column + (shiftKey ? -1 : 1));
        this.firstColumn = first;
      },
    };
    /** @type {Record<string, () => void>} */
    const withControl = {
      home: go(0, 0),
      end: go(lastRow, lastColumn),
      z: () => (shiftKey ? this.sheet.redo() : this.sheet.undo()),
      y: () => this.sheet.redo(),
      a: () => {
        this.choose(0, 0);
        this.corner = { row: Math.max(0, lastRow), column: Math.max(0, lastColumn) };
        this.paint();
      },
    };
    return isFar ? withControl[key.toLowerCase()] : plain[key];
  }

  /** @param {ClipboardEvent} event */
  #copy(event) {
    if (this.typing) return;
    event.preventDefault();
    event.clipboardData?.setData("text/plain", toClipboard(blockOf(this.sheet.cells, this.area)));
    if (event.type === "cut") this.fill("");
  }

  /** @param {ClipboardEvent} event */
  #paste(event) {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (this.typing && !text.includes("\t")) return;
    event.preventDefault();
    if (!text || this.sheet.title) return;
    this.#finish();
    const [{ cells }, { top, left }] = [this.sheet, this.area];
    // A new file also takes the text of a CSV.
    const block = fromClipboard(
      text,
      isBlank(cells) && /^[^\t\n]*,[^\t\n]*\n[^\t]+$/.test(text) ? "," : "\t",
    );
    if (block.flat().length === 1) return this.fill(block[0][0]);
    this.chosen = { row: top, column: left };
    this.corner = { row: top + block.length - 1, column: left + block[0].length - 1 };
    this.sheet.edit(withBlock(cells, top, left, block));
    this.paint();
  }
}
