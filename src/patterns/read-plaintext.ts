// Plaintext, or .cells: comments after ! or #, then rows such as .O. that may stop early.
import { InputError, quoted } from "../input/input-error.js";
import { isHashRow } from "./grid-rows.js";
import { PatternCells } from "./pattern.js";
import type { Pattern } from "./pattern.js";
import { forEachTextLine, textLines } from "./text-lines.js";

const COMMENT = /^[!#]/;
const NOT_A_CELL = /[^.Oo*]/u;

/** Whether the whole text is plaintext, and not a plain grid that only starts like it. */
export function isPlaintext(text: string): boolean {
  const indents = new Set<number>();
  const seen = { alive: false, dead: false, hashRow: false };
  for (const line of textLines(text)) {
    const row = line.text.trim();
    seen.hashRow ||= isHashRow(row);
    if (row === "" || COMMENT.test(row)) continue;
    if (NOT_A_CELL.test(row)) return false;
    indents.add(line.text.search(/\S/));
    seen.alive ||= /[^.]/.test(row);
    seen.dead ||= row.includes(".");
  }
  // Without dots, the spaces before a row may be its dead cells.
  const flush = indents.size === 1 && (indents.has(0) || seen.dead);
  // Without an O or a *, a line such as ##.. is a row of cells and not a comment.
  return flush && (seen.alive || !seen.hashRow);
}

export function readPlaintext(text: string): Pattern {
  const cells = new PatternCells();
  const box = { top: 0, left: 0, rows: 0, cols: 0 };
  const seen = { dot: false, star: false, letter: false };
  let row = 0;
  forEachTextLine(text, (line) => {
    if (COMMENT.test(line)) return;
    if (line !== "") {
      addPlaintextRow(cells, line, row, 0);
      box.rows = row + 1;
      box.cols = Math.max(box.cols, line.length);
      seen.dot ||= line.includes(".");
      seen.star ||= line.includes("*");
      seen.letter ||= /o/i.test(line);
    }
    // A blank line is a dead row, but before the first row it only sets the comments apart.
    if (box.rows > 0) row++;
  });
  const bothAlive = "O and * are both read as alive. If one of them means dead, write it as a dot.";
  return { cells, box, warnings: seen.star && seen.letter && !seen.dot ? [bothAlive] : [] };
}

export function addPlaintextRow(
  cells: PatternCells,
  text: string,
  row: number,
  left: number,
): void {
  const stray = NOT_A_CELL.exec(text);
  if (stray) {
    throw new InputError(`${quoted(stray[0])} is not a cell. Use . for dead and O or * for alive.`);
  }
  for (const run of text.matchAll(/[Oo*]+/g)) cells.addRun(row, left + run.index, run[0].length);
}
