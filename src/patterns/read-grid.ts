// A plain grid: every cell of a board in rows, as course projects and spreadsheets keep it.
// grid-rows.ts finds the rows, this file cuts them into cells, and grid-symbols.ts says which live.
import { atOrigin, fitsIn, isGridSize } from "../cells/rect.js";
import { quoted } from "../input/input-error.js";
import type { Size } from "../input/values.js";
import { findRows, isBlank } from "./grid-rows.js";
import type { GridText } from "./grid-rows.js";
import { SEPARATORS, WRITE_DIGITS, checkGiven, liveSymbol, meansAlive } from "./grid-symbols.js";
import { symbolOf } from "./grid-symbols.js";
import { PatternCells } from "./pattern.js";
import type { Pattern } from "./pattern.js";
import { errorAt } from "./text-lines.js";
import type { TextLine } from "./text-lines.js";

/** A row's text cut into a symbol for each cell. A string has one in each character. */
type Cut = (row: TextLine) => string | readonly string[];

interface GridCells extends Size {
  readonly cells: PatternCells;
  readonly warnings: readonly string[];
  /** Whether the board may be larger than the text shows. */
  readonly mayBeCropped?: boolean;
}

const NOT_A_SEPARATOR = new RegExp(`[^${SEPARATORS}]`, "u");
const LAST_SEPARATORS = new RegExp(`(?<![${SEPARATORS}])[${SEPARATORS}]+$`);
const NO_LABELS = "A grid must have no labels for its rows or columns.";

export function readGrid(text: string, given?: string): Pattern {
  const grid = findRows(text);
  const alive = symbolAmongBlanks(grid.rows);
  const found =
    alive && alive === (given ?? alive)
      ? readAmongBlanks(grid, alive)
      : readWrittenOut(grid, given);
  const { cells, rows, cols } = found;
  const warnings = [...grid.warnings, ...found.warnings, ...doublingWarnings(grid.rows)];
  if (found.mayBeCropped) return { cells, box: atOrigin(found), warnings };
  if (isGridSize(found)) return { cells, box: atOrigin(found), boundary: "dead", warnings };
  warnings.push(`${rows}x${cols} is over the limit for a grid, so the cells have no edges.`);
  return { cells, box: atOrigin(found), warnings };
}

/** A grid in which dead cells have a symbol too, so that blanks and separators mean nothing. */
function readWrittenOut({ rows: all, size }: GridText, given: string | undefined): GridCells {
  const rows = all.filter(({ text }) => NOT_A_SEPARATOR.test(text));
  if (rows.length === 0) throw errorAt(size ?? all[0] ?? { number: 1 }, "there are no cells here.");
  // A spreadsheet's board may start some columns in. Then every row has that many empty cells.
  const margin = cutAtSeparators(rows[0].text)?.findIndex((field) => field !== "") ?? 0;
  const cut: Cut = (row) => cutWrittenOut(row, margin);

  const symbols = new Map<string, TextLine>();
  const widths = rows.map((row) => {
    let width = 0;
    for (const symbol of cut(row)) {
      if (!symbols.has(symbol)) addSymbol(symbols, symbol, row);
      width++;
    }
    return width;
  });
  const alive = given === undefined ? liveSymbol(symbols) : checkGiven(symbols, symbolOf(given));
  const uneven = widths.findIndex((width) => width !== widths[0]);
  if (uneven >= 0) {
    throw errorAt(
      rows[uneven],
      `this row is ${widths[uneven]} wide, but the row on line ${rows[0].number} is ` +
        `${widths[0]} wide. Give every row the same number of cells.`,
    );
  }
  const found = { rows: rows.length, cols: widths[0] };
  const matches = (each: Size): boolean => each.rows === found.rows && each.cols === found.cols;
  if (size && !sizesMeant(size).some(matches)) throw wrongSize(size, found);
  return { ...found, cells: liveCells(rows, cut, alive), warnings: gapWarnings(all, rows) };
}

function cutWrittenOut(row: TextLine, margin: number): string | readonly string[] {
  const text = row.text.replace(LAST_SEPARATORS, "");
  const fields = cutAtSeparators(text) ?? text.trim().split(/\s+/);
  if (fields.length === 1) {
    // Alone on its row, "0.0" is three cells, but "true" or "1.0e+00" is one.
    return /e/i.test(text) && symbolOf(fields[0]) !== fields[0] ? [symbolOf(fields[0])] : fields[0];
  }
  const start = fields.findIndex((field) => field !== "");
  if (start !== margin || fields.includes("", start)) {
    throw errorAt(row, `a cell is empty here or in the first row. ${WRITE_DIGITS} ${NO_LABELS}`);
  }
  return fields.slice(start).map(symbolOf);
}

/** Cuts at commas, semicolons, bars or tabs. A row with none of them gives undefined. */
function cutAtSeparators(text: string): string[] | undefined {
  const separator = /[,;|]/.exec(text)?.[0] ?? /\t/.exec(text.trim())?.[0];
  return separator ? text.split(separator).map((field) => field.trim()) : undefined;
}

function addSymbol(symbols: Map<string, TextLine>, symbol: string, row: TextLine): void {
  if (!/^[^\p{C}\s2-9!\uFFFD]$/u.test(symbol)) {
    throw errorAt(
      row,
      `${quoted(symbol)} is not a cell. ${WRITE_DIGITS} Put each row on a line of its own, with ` +
        `the same separator between all its cells. ${NO_LABELS}`,
    );
  }
  if (symbols.size === 2) {
    throw errorAt(
      row,
      `${quoted(symbol)} is a third symbol, after ${[...symbols.keys()].map(quoted).join(" and ")}. ` +
        `A grid has one symbol for alive and one for dead, and no labels.`,
    );
  }
  symbols.set(symbol, row);
}

/** A blank line after every row is only spacing, but a lone one may lie between two boards. */
function gapWarnings(all: readonly TextLine[], rows: readonly TextLine[]): string[] {
  const inside = all.slice(all.indexOf(rows[0]), all.indexOf(rows.at(-1)!));
  const gaps = inside.filter((row, index) => isBlank(row) && !isBlank(inside[index - 1]));
  if (gaps.length === 0 || gaps.length === rows.length - 1) return [];
  return [
    `line ${gaps[0].number} is blank, and the rows on both sides of it are read as one grid. If ` +
      "they are two boards, keep one. If they are one, delete the blank line.",
  ];
}

/** The live symbol of a grid that shows nothing else, so that its dead cells must be the blanks. */
function symbolAmongBlanks(rows: readonly TextLine[]): string | undefined {
  const filled = rows.filter(({ text }) => NOT_A_SEPARATOR.test(text));
  const symbol = NOT_A_SEPARATOR.exec(filled[0]?.text ?? "")?.[0];
  if (!symbol || !meansAlive(symbol)) return undefined;
  const another = new RegExp(`[^${symbol}${SEPARATORS}]`, "u");
  if (filled.some(({ text }) => another.test(text))) return undefined;
  if (symbol !== "1") return symbol;
  // "1 1 1" in every row is a full grid of 0 and 1, and "111" over "11" is one with a short row.
  const texts = filled.map(({ text }) => text.trimEnd());
  const hasEmptyField = rows.some(({ text }) => cutAtSeparators(text)?.includes(""));
  const hasGaps = texts.some((text) => text !== texts[0]) && texts.some((text) => /\s/.test(text));
  return hasEmptyField || hasGaps ? symbol : undefined;
}

/** A grid whose dead cells are spaces or empty fields. Editors trim those, so rows may be short. */
function readAmongBlanks({ rows: all, size, isFramed }: GridText, alive: string): GridCells {
  const separated = all.some(({ text }) => /[,;|\t]/.test(text));
  const cut: Cut = (row) => (separated ? cutAmongBlanks(row) : row.text);
  const padded = new Set(all.filter(({ text }) => text !== "").map((row) => cut(row).length));
  // Spaces at the ends count as cells only if they make all the rows equally long.
  const trimmed = separated || padded.size === 1 ? all : all.map(withoutLastSpaces);
  const top = size ? 0 : trimmed.findIndex(({ text }) => text !== "");
  const rows = trimmed.slice(top, trimmed.findLastIndex(({ text }) => text !== "") + 1);
  const cols = rows.reduce((most, row) => Math.max(most, cut(row).length), 0);
  const found = { rows: rows.length, cols };
  const spaced = rows.find(({ text }) => text.includes(`${alive} ${alive}`));
  const cells = liveCells(rows, cut, alive);
  // If every live cell is in an even column, the odd ones may only be the gaps between cells.
  let inOddColumn = false;
  cells.forEachLive((_, col) => (inOddColumn ||= col % 2 === 1));
  if (!separated && spaced && !inOddColumn) {
    throw errorAt(
      spaced,
      `the space in "${alive} ${alive}" could be a dead cell, or only the gap between two cells. ` +
        "Write each dead cell as a dot.",
    );
  }
  // Editors and spreadsheets drop the blanks after the last live cell. If some are there, none were.
  const live = cells.bounds()!;
  const showsEdges =
    isFramed ||
    (padded.size === 1 && (live.left + live.cols < cols || live.top + live.rows < rows.length));
  const mayBeCropped = !size && !showsEdges;
  return { ...(size ? sizeAround(size, found) : found), cells, warnings: [], mayBeCropped };
}

const withoutLastSpaces = (row: TextLine): TextLine => ({ ...row, text: row.text.trimEnd() });

function cutAmongBlanks(row: TextLine): string[] {
  const fields = (cutAtSeparators(row.text) ?? row.text.split("\t")).map((field) => field.trim());
  const crowded = fields.find((field) => field.length > 1);
  if (crowded) throw errorAt(row, `${quoted(crowded)} is not one cell. ${WRITE_DIGITS}`);
  return fields;
}

function liveCells(rows: readonly TextLine[], cut: Cut, alive: string | undefined): PatternCells {
  const cells = new PatternCells();
  rows.forEach((text, row) => {
    let [col, length] = [0, 0];
    for (const symbol of cut(text)) {
      if (symbol === alive) length++;
      else if (length > 0) {
        cells.addRun(row, col - length, length);
        length = 0;
      }
      col++;
    }
    if (length > 0) cells.addRun(row, col - length, length);
  });
  return cells;
}

type SizeLine = NonNullable<GridText["size"]>;

/** People put the rows first or the columns first, and give one number for a square. */
function sizesMeant({ sides: [first, second = first] }: SizeLine): Size[] {
  const asWritten = { rows: first, cols: second };
  return first === second ? [asWritten] : [asWritten, { rows: second, cols: first }];
}

/** The size that the file gives, in the order of its sides that has room for the rows found. */
function sizeAround(size: SizeLine, found: Size): Size {
  const fitting = sizesMeant(size).filter((each) => fitsIn(found, each));
  if (fitting.length === 0) throw wrongSize(size, found);
  if (fitting.length === 1) return fitting[0];
  const [{ rows, cols }] = fitting;
  throw errorAt(
    size,
    `the size could be ${rows} rows of ${cols} cells, or ${cols} rows of ${rows}. Write each dead ` +
      "cell as a dot, so that the rows show which.",
  );
}

function wrongSize(size: SizeLine, { rows, cols }: Size): Error {
  const couldBeRow = !/[2-9x×]/i.test(size.text);
  return errorAt(
    size,
    `${size.sides.join("x")} is read as the size, but the grid under it is ${rows}x${cols} (rows ` +
      "by columns). Correct the size or the rows." +
      (couldBeRow ? ` If it is a row, write it like the others, ${cols} wide.` : ""),
  );
}

/** Programs often print a cell as two block characters, to make it look square. */
function doublingWarnings(rows: readonly TextLine[]): string[] {
  const doubled = ({ text }: TextLine): boolean => text.replace(/██|▓▓|░░| {2}/g, "") === "";
  const hasDeadCells = rows.some(({ text }) => /[░ ]/.test(text));
  if (!hasDeadCells || !rows.every(doubled)) return [];
  return [
    "each character is read as a cell, but they all come in pairs. If a pair is one cell, " +
      "replace each pair with one character.",
  ];
}
