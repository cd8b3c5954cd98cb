// The cells of a sheet as a value, and the edits that make a new one of it.

/**
 * An origin is a position in the file as it was read. It lets the engine leave alone what was not edited.
 * @typedef {{ origin: number | null, cells: string[], isComment?: boolean }} Row
 * @typedef {{ rows: Row[], columns: (number | null)[] }} Cells
 * @typedef {{ top: number, left: number, bottom: number, right: number }} Area
 */

/** @template T @param {T[]} list @param {number} length @param {T} filler */
const padded = (list, length, filler) =>
  Array.from({ length: Math.max(length, list.length) }, (_, at) => list[at] ?? filler);
/** @type {Row} */
const BLANK = { origin: null, cells: [] };

/** @param {Cells} sheet @param {number} row @param {number} column */
export const textAt = (sheet, row, column) => sheet.rows[row]?.cells[column] ?? "";

/** @param {Cells} sheet */
export const isBlank = (sheet) => !sheet.rows.some((row) => row.cells.some(Boolean));

/** @param {Cells} sheet @param {Area} area */
export const blockOf = (sheet, { top, left, bottom, right }) =>
  Array.from({ length: bottom - top + 1 }, (_, down) =>
    Array.from({ length: right - left + 1 }, (_, across) => textAt(sheet, top + down, left + across)),
  );

/** Grows to hold it. @param {Cells} sheet @param {number} top @param {number} left @param {string[][]} block */
export function withBlock(sheet, top, left, block) {
  let { rows, columns } = sheet;
  for (const [down, texts] of block.entries()) {
    if (texts.every((text, across) => text === textAt(sheet, top + down, left + across))) continue;
    if (rows === sheet.rows) rows = padded(rows, top + block.length, BLANK);
    const row = rows[top + down];
    const cells = padded(row.cells, left, "").toSpliced(left, texts.length, ...texts);
    rows[top + down] = { origin: row.origin, cells };
    columns = padded(columns, cells.findLastIndex(Boolean) + 1, null);
  }
  return rows === sheet.rows ? sheet : { rows, columns };
}

/** @param {Cells} sheet @param {number} at @param {number} removed @param {number} added @returns {Cells} */
export const withRows = (sheet, at, removed, added) => ({
  ...sheet,
  rows: sheet.rows.toSpliced(at, removed, ...padded([], added, BLANK)),
});

/** @param {Cells} sheet @param {number} at @param {number} removed @param {number} added @returns {Cells} */
export const withColumns = (sheet, at, removed, added) => ({
  columns: sheet.columns.toSpliced(at, removed, ...padded([], added, null)),
  rows: sheet.rows.map((row) =>
    row.isComment ? row : { ...row, cells: row.cells.toSpliced(at, removed, ...padded([], added, "")) },
  ),
});

/** As spreadsheet programs put cells on the clipboard. @param {string[][]} block */
export const toClipboard = (block) =>
  block
    .map((row) => row.map((text) => (/^"|[\t\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text)))
    .map((row) => row.join("\t"))
    .join("\n");

/** @param {string} copied @param {"\t" | ","} separator */
export function fromClipboard(copied, separator) {
  const text = copied.replace(/\r\n?/g, "\n").replace(/\n?$/, "\n");
  const cell = new RegExp(`(?:"((?:[^"]|"")*)"|[^${separator}\n]*)([${separator}\n])`, "gy");
  /** @type {string[][]} */
  const rows = [[]];
  for (const [whole, inner = "", end] of text.matchAll(cell)) {
    // A spreadsheet program adds quotes only where it must, so others belong to the text.
    const isQuoted = separator === "," ? inner : /["\t\n]/.test(inner);
    rows.at(-1)?.push(isQuoted ? inner.replaceAll('""', '"') : whole.slice(0, -1));
    if (end === "\n") rows.push([]);
  }
  return rows.slice(0, -1);
}
