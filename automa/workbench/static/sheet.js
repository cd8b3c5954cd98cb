// The view of a spreadsheet: a grid, help with the chosen cell, and the face of its card.
import { ask, fill, h, withCode } from "./dom.js";
import { call, Refusal, Stopped } from "./engine.js";
import { emit, latest, on } from "./events.js";
import { project, write } from "./project.js";
import { isBlank, textAt, withColumns, withRows } from "./sheet-cells.js";
import { Face } from "./sheet-face.js";
import { insist, openSheet } from "./sheet-file.js";
import { Grid } from "./sheet-grid.js";

/** @import { Events } from "./events.js" */
/** @import { SheetFile } from "./sheet-file.js" */

const MOST_VALUES = 30;
/** @type {Set<string>} */
const shownAsText = new Set();
/** @type {SheetView | undefined} */
let view;
/** Null while the files are being checked, and after Stop. @type {boolean | null} */
let isPlayable = latest.checked ?? null;

const shown = () => (view?.element.isConnected ? view : undefined);
on("change", ({ file }) => {
  isPlayable = null;
  const open = shown();
  if (open?.sheet.file === file && project.files.has(file) && !open.sheet.isCurrent)
    show(open.within, { file });
});
on("stopped", () => {
  isPlayable = null;
  shown()?.face.dim("Stopped. The card is drawn after your next edit.");
});
on("problems", () => shown()?.describe());
on("checked", (verdict) => {
  isPlayable = verdict;
  shown()?.describe(true);
});

/** @param {string} text @param {() => unknown} onclick @param {string} [title] */
const button = (text, onclick, title) => h("button", { class: "plain", onclick, title }, text);

/** @param {HTMLElement} within @param {Events["open"]} place @param {string} [title] Of a workbook's sheet. */
export async function show(within, place, title) {
  const { file } = place;
  if (shownAsText.has(file)) return showText(within, place);
  const [open, isWorkbook] = [shown(), /\.xls[xm]$/i.test(file)];
  if (open?.sheet.file === file && open.sheet.isCurrent && !isWorkbook) return open.go(place);
  const bar = h("div", { class: "toolbar" }, h("h2", {}, file));
  const waiting = h("p", { class: "empty" }, "Reading the sheet…");
  view?.close();
  view = undefined;
  fill(within, bar, waiting);
  if (!isWorkbook) bar.append(button("Edit as text", () => showText(within, { file })));
  try {
    const { titles, chosen } = isWorkbook
      ? await insist("sheets.workbook", { file, place })
      : { titles: [], chosen: undefined };
    const sheet = await openSheet(file, title ?? chosen);
    if (!waiting.isConnected) return;
    view = new SheetView(within, sheet, titles);
    await view.go(place);
  } catch (error) {
    if (!waiting.isConnected) throw error;
    const [first] = error instanceof Refusal ? error.problems : [];
    const cause = first ? [first.message, first.hint].filter(Boolean).join(": ") : String(error);
    fill(waiting, "This file cannot be shown as a grid, for ", withCode(cause), ".");
    if (first && !isWorkbook && "line" in place) showText(within, place);
  }
}

/** @param {HTMLElement} within @param {Events["open"]} place */
async function showText(within, place) {
  const [waiting, { file }] = [h("p", { class: "empty" }, "Opening the text…"), place];
  const back = () => shownAsText.delete(file) && show(within, { file });
  shownAsText.add(file);
  fill(within, waiting);
  const [editor] = await Promise.all([import("./editor.js"), view?.sheet.writing]);
  if (waiting.isConnected) editor.show(within, place, [button("Edit in the grid", back)]);
}

class SheetView {
  face = new Face();
  help = h("div", { class: "sheet-help", id: "cell-help" });
  /** @type {Record<number, { type: string, values: string[] }>} */
  columns = {};
  described = "";
  faceRow = -1;

  /** @param {HTMLElement} within @param {SheetFile} sheet @param {string[]} titles */
  constructor(within, sheet, titles) {
    this.within = within;
    this.sheet = sheet;
    this.undo = this.#action("Undo", "Ctrl+Z", () => sheet.undo());
    this.redo = this.#action("Redo", "Ctrl+Y", () => sheet.redo());
    const cells = h("div", { class: "sheet-cells" });
    this.element = h("div", { class: "sheet" }, cells, this.face.element);
    const tools = sheet.title ? this.#workbookTools(titles) : this.#tools();
    const bar = h("div", { class: "toolbar sheet-tools" }, h("h2", {}, sheet.file), tools);
    fill(within, bar, this.element, this.help);
    this.grid = new Grid(cells, sheet, () => this.#update());
    this.ready = this.grid.built.then(() => {
      sheet.onchange = () => this.grid.refresh().then(() => this.#update());
      this.#update();
      this.describe(true);
    });
  }

  close() {
    this.sheet.onchange = () => {};
    this.ready.then(() => this.grid.table.tabulator.destroy());
  }

  /** @param {string} text @param {string} title @param {() => void} act */
  #action(text, title, act) {
    const press = () => {
      act();
      this.grid.focus();
    };
    return button(text, press, title);
  }

  #tools() {
    const { sheet } = this;
    /** @param {typeof withRows} change @param {"top" | "left"} first @param {"bottom" | "right"} last */
    const pair = (change, first, last) => ({
      add: () => {
        const { area, chosen } = this.grid;
        sheet.edit(change(sheet.cells, area[last] + 1, 0, 1));
        if (first === "top") this.grid.choose(area.bottom + 1, chosen.column);
        else this.grid.choose(this.grid.heading, area.right + 1);
      },
      remove: () => {
        const { area, chosen } = this.grid;
        sheet.edit(change(sheet.cells, area[first], area[last] - area[first] + 1, 0));
        this.grid.choose(
          first === "top" ? area.top : chosen.row,
          first === "top" ? chosen.column : area.left,
        );
      },
    });
    const [rows, columns] = [pair(withRows, "top", "bottom"), pair(withColumns, "left", "right")];
    return [
      this.#action("+ Row", "Add a row below", rows.add),
      this.#action("− Row", "Remove the chosen rows", rows.remove),
      this.#action("+ Column", "Add a column to the right", columns.add),
      this.#action("− Column", "Remove the chosen columns", columns.remove),
      this.undo,
      this.redo,
      button("Edit as text", () => showText(this.within, { file: sheet.file })),
    ];
  }

  /** @param {string[]} titles */
  #workbookTools(titles) {
    const { file, title } = this.sheet;
    const options = titles.map((each) => h("option", { value: each, selected: each === title }, each));
    const onchange = () => show(this.within, { file }, select.value);
    const select = h("select", { "aria-label": "Sheet", onchange }, options);
    return [select, h("button", { onclick: () => this.#convert() }, "Turn into a CSV…")];
  }

  async #convert() {
    const { file, title: sheet } = this.sheet;
    const words = `The cells of \`${sheet}\` are copied to a CSV file that you can edit here, and the rules read that in place of the sheet. Formulas become their results. \`${file}\` stays as it is.`;
    if (!(await ask("Turn this sheet into a CSV?", h("p", {}, withCode(words)), ["Make the CSV"]))) return;
    for (;;) {
      const before = new Map(project.files);
      const files = Object.entries(await call("sheets.as_csv", { file, sheet }));
      if (files.some(([name]) => project.files.get(name) !== before.get(name))) continue;
      for (const [name, content] of files) write(name, content);
      return emit("open", { file: files[0][0] });
    }
  }

  /** @param {Events["open"]} place */
  async go(place) {
    await this.ready;
    if ("line" in place) {
      const [row, column] = (await this.#about([place])).cells[0] ?? [0, 0];
      this.grid.choose(row, column ?? 0);
    }
    if (!document.activeElement?.matches("input, select, [contenteditable], dialog *")) this.grid.focus();
  }

  /** @param {object[]} places */
  #about(places) {
    return call("sheets.about", { file: this.sheet.file, sheet: this.sheet.title, places });
  }

  /** Marks the problems. @param {boolean} [isNew] The rules may say something new of the columns. */
  async describe(isNew = false) {
    const [{ sheet, grid }, { cells }] = [this, this.sheet];
    const all = [...(latest.problems?.problems ?? []), ...(latest.problems?.unconfirmed ?? [])];

    const problems = all.filter(({ place }) => place.file === sheet.file);
    const described = JSON.stringify(problems);
    if (!sheet.isWritten || !sheet.isCurrent || (described === this.described && !isNew)) return;
    try {
      const [about] = await Promise.all([this.#about(problems.map(({ place }) => place)), grid.built]);
      if (cells !== sheet.cells || shown() !== this) return;
      [this.described, this.columns, grid.heading] = [described, about.columns, about.heading];
      grid.marks = problems.flatMap((problem, at) => {
        const cell = about.cells[at];
        return cell ? [{ problem, row: cell[0], column: cell[1] }] : [];
      });
      this.face.element.hidden = !about.hasCards && (isPlayable || this.face.element.hidden);
      if (isNew) this.faceRow = -1;
      grid.paint();
      this.#update();
    } catch (error) {
      if (!(error instanceof Stopped || error instanceof Refusal)) throw error;
    }
  }

  #update() {
    const { sheet, grid, face } = this;
    [this.undo.disabled, this.redo.disabled] = [!sheet.past.length, !sheet.future.length];
    fill(this.help, this.#help());
    const row = Math.max(grid.chosen.row, grid.heading + 1);
    if (isPlayable === false) face.dim("The card is drawn afresh once the errors are mended.");
    if (!isPlayable || !sheet.isWritten || face.element.hidden || row === this.faceRow) return;
    this.faceRow = row;
    face.show({ file: sheet.file, sheet: sheet.title, row });
  }

  #help() {
    const { sheet, grid } = this;
    const { row, column } = grid.chosen;
    /** @param {string} words */
    const hint = (words) => h("span", { class: "hint" }, withCode(words));
    if (isBlank(sheet.cells) && !sheet.title)
      return [hint("Type the headings in row 1, or paste a whole sheet from your spreadsheet program.")];
    const problems = [...grid.problemsAt(row, column), ...grid.problemsAt(row, null)].map((each) =>
      h("p", { class: each.severity }, withCode(each.message), " ", each.hint && hint(each.hint)),
    );
    if (sheet.title)
      return [
        ...problems,
        hint("A workbook is only shown here. To change it, replace the file, or turn a sheet into a CSV."),
      ];
    const known = this.columns[column];
    if (!known) return [...problems, hint("Type to replace, Enter to edit. Esc, then Tab, leaves the grid.")];
    const values = row > grid.heading ? known.values.slice(0, MOST_VALUES) : [];
    return [
      ...problems,
      h("b", {}, textAt(sheet.cells, grid.heading, column)),
      hint(values.length ? "is one of" : known.type),
      ...values.map((value) => this.#action(value, "Put this in the chosen cells", () => grid.fill(value))),
    ];
  }
}
