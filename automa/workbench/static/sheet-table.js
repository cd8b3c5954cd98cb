// Draws a sheet. Tabulator keeps only the rows in sight in the page, and `paint` says what is in them.
import { TabulatorFull } from "tabulator-tables";
import { find, h } from "./dom.js";

/** @import { Cells } from "./sheet-cells.js" */

const ROW_HEIGHT = 30;
const SPARE_ROWS = 20;

/** @param {number} column @returns {string} */
export const letterOf = (column) =>
  (column < 26 ? "" : letterOf(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26));

/** @param {Cells} sheet @param {number} column */
function widthOf({ rows }, column) {
  const lengths = rows.slice(-200).map((row) => (row.isComment ? 0 : (row.cells[column]?.length ?? 0)));
  const heading = rows.find((row) => !row.isComment)?.cells[column]?.length ?? 0; // which is bold
  const longest = Math.max(1.35 * heading, ...lengths);
  return longest ? Math.min(240, Math.max(56, 22 + Math.ceil(8 * longest))) : 88;
}

export class SheetTable {
  element = h("div");
  height = 0;
  /** @type {number[]} */
  widths = [];

  /** @param {HTMLElement} within @param {string} label @param {() => void} paint */
  constructor(within, label, paint) {
    within.append(this.element);
    const repaint = () => this.element.isConnected && paint();
    this.tabulator = new TabulatorFull(this.element, {
      height: "100%",
      rowHeight: ROW_HEIGHT,
      keybindings: false,
      data: [],
      columnDefaults: { headerSort: false, resizable: "header" },
      rowFormatter(row) {
        row.getElement().setAttribute("aria-rowindex", String(row.getIndex() + 1));
      },
    });
    this.built = new Promise((resolve) => this.tabulator.on("tableBuilt", () => resolve(null))).then(() => {
      // As it comes, the grid's role is on an element that holds more than rows.
      for (const name of ["role", "aria-owns"]) this.element.removeAttribute(name);
      find(".tabulator-header", this.element).ariaHidden = "true";
      Object.assign(this.body, { role: "grid", ariaLabel: label, ariaMultiSelectable: "true" });
      this.body.removeAttribute("aria-labelledby");
      this.holder.tabIndex = -1;
      new MutationObserver(repaint).observe(this.body, { childList: true });
      for (const name of /** @type {const} */ (["renderComplete", "scrollVertical", "columnResized"]))
        this.tabulator.on(name, repaint);
    });
  }

  get holder() {
    return find(".tabulator-tableholder", this.element);
  }

  get body() {
    return find(".tabulator-table", this.element);
  }

  get firstInSight() {
    return Math.round(this.holder.scrollTop / ROW_HEIGHT);
  }

  get rowsInSight() {
    return Math.floor(this.holder.clientHeight / ROW_HEIGHT);
  }

  /** Leaves blank rows and columns to write in. @param {Cells} sheet */
  fit(sheet) {
    if (!this.element.isConnected) return;
    const widths = Array.from({ length: Math.max(5, sheet.columns.length + 1) }, (_, at) =>
      widthOf(sheet, at),
    );
    const { scrollLeft, scrollTop } = this.holder;
    if (widths.length !== this.widths.length) {
      const columns = widths.map((width, at) => ({ title: letterOf(at), field: `c${at}`, width }));
      this.tabulator.setColumns([{ title: "", width: 46, frozen: true, resizable: false }, ...columns]);
      this.holder.scrollTo(scrollLeft, scrollTop);
    } else
      for (const [at, width] of widths.entries())
        if (width !== this.widths[at]) this.tabulator.getColumn(`c${at}`).setWidth(width);
    this.widths = widths;
    const height = Math.ceil((sheet.rows.length + 1) / SPARE_ROWS) * SPARE_ROWS;
    if (height === this.height) return;
    this.height = height;
    this.body.ariaRowCount = String(height);
    return this.tabulator.replaceData(Array.from({ length: height }, (_, id) => ({ id })));
  }

  /** Each row that is in the page, with its number's element and those of its cells. */
  *rows() {
    for (const element of this.element.querySelectorAll(".tabulator-row")) {
      const [number, ...cells] = /** @type {NodeListOf<HTMLElement>} */ (
        element.querySelectorAll(".tabulator-cell")
      );
      if (number) yield { row: Number(element.ariaRowIndex) - 1, number, cells };
    }
  }

  titles() {
    return [...this.element.querySelectorAll(".tabulator-col-title")].slice(1);
  }

  /** @param {number} row @param {number} column */
  cell(row, column) {
    return [...this.rows()].find((each) => each.row === row)?.cells[column];
  }

  /** The column of a row's number is -1. @param {EventTarget | null} target */
  placeOf(target) {
    for (const { row, number, cells } of this.rows()) {
      const column = cells.indexOf(/** @type {HTMLElement} */ (target));
      if (column >= 0 || number === target) return { row, column };
    }
  }

  /** @param {number} row @param {number} column */
  async reveal(row, column) {
    if (!this.cell(row, column)) await this.tabulator.scrollToRow(row, "center", true).catch(() => {});
    this.cell(row, column)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}
