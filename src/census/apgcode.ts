import { isShip } from "../objects/cycle.js";
import type { Cycle } from "../objects/cycle.js";
import { forEachCellOf, populationOf } from "../cells/bitmap.js";
import type { Bitmap } from "../cells/bitmap.js";
import { InputError, formatCount, quoted } from "../input/input-error.js";

// An apgcode is Catagolue's name for an object. docs/measures.md spells one out.

/** What a cluster that is not periodic is counted as. */
export const UNSETTLED = "unsettled";
/** Opens the code of an object that holds only against a dead edge, or only around a torus. */
export const EDGE_PREFIX = "edge_";

const STRIP_ROWS = 5;
const DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz";
/** `y0` stands for this many blank columns, and `yz` for 35 more. */
const LEAST_BLANKS_AFTER_Y = 4;
const MOST_BLANKS_AFTER_Y = LEAST_BLANKS_AFTER_Y + DIGITS.length - 1;
const FEW_BLANKS = ["", "0", "w", "x"];

/** An object whose cells take more characters than this is named by its kind alone: `ov_s5012`. */
const LONGEST_WRITTEN = 1280;
const LONGEST_READ = 100_000;

/** `s` and the population, `p` and the period, or for a ship `q` and the period. */
export function kindOf(period: number, population: number, moves: boolean): string {
  if (moves) return `q${period}`;
  return period === 1 ? `s${population}` : `p${period}`;
}

export const oversizedCode = (kind: string): string => `ov_${kind}`;

/** The bits of an orientation flip the rows, flip the columns, and swap the two. */
export const ORIENTATIONS = {
  square: [0, 1, 2, 3, 4, 5, 6, 7],
  /** Those that leave each diagonal a diagonal of the same slope. */
  hexagonal: [0, 3, 4, 7],
} as const;

/**
 * The code of a cycle. The shortest spelling of `views` wins, and then the first in ASCII order.
 */
export function apgcodeOf(
  cycle: Cycle,
  views: readonly Bitmap[] = cycle.phases,
  orientations: readonly number[] = ORIENTATIONS.square,
): string {
  const kind = kindOf(cycle.phases.length, populationOf(cycle.phases[0]), isShip(cycle));
  let best: string | undefined;
  for (const view of views) {
    if (view.rows === 0 || populationOf(view) > STRIP_ROWS * LONGEST_WRITTEN) continue;
    for (const orientation of orientations) {
      const text = spell(view, orientation);
      if (!best || text.length < best.length || (text.length === best.length && text < best)) {
        best = text;
      }
    }
  }
  return best && best.length <= LONGEST_WRITTEN ? `x${kind}_${best}` : oversizedCode(kind);
}

function spell(bitmap: Bitmap, orientation: number): string {
  const [rows, cols] = orientation & 4 ? [bitmap.cols, bitmap.rows] : [bitmap.rows, bitmap.cols];
  const strips = Array.from({ length: Math.ceil(rows / STRIP_ROWS) }, () => new Uint8Array(cols));
  forEachCellOf(bitmap, (row, col) => {
    const y = orientation & 1 ? bitmap.top + bitmap.rows - 1 - row : row - bitmap.top;
    const x = orientation & 2 ? bitmap.left + bitmap.cols - 1 - col : col - bitmap.left;
    const [down, across] = orientation & 4 ? [x, y] : [y, x];
    strips[Math.floor(down / STRIP_ROWS)][across] |= 1 << (down % STRIP_ROWS);
  });
  return strips.map(spellStrip).join("z");
}

function spellStrip(columns: Uint8Array): string {
  let [text, blanks] = ["", 0];
  for (const column of columns) {
    if (column === 0) blanks++;
    else [text, blanks] = [text + spellBlanks(blanks) + DIGITS[column], 0];
  }
  return text;
}

function spellBlanks(count: number): string {
  const rest = count % MOST_BLANKS_AFTER_Y;
  const last = FEW_BLANKS[rest] ?? `y${DIGITS[rest - LEAST_BLANKS_AFTER_Y]}`;
  return "yz".repeat(Math.floor(count / MOST_BLANKS_AFTER_Y)) + last;
}

export interface Place {
  readonly row: number;
  readonly col: number;
}

/** Whether some text is meant as an apgcode, though perhaps not a sound one. */
export const looksLikeApgcode = (text: string): boolean =>
  /^\s*(?:edge_)?(?:(?:x[spq]|yl)\d+_|ov_[spq]\d)/i.test(text);

/** The live cells that a code spells, from row 0 and column 0. An InputError says what is wrong. */
export function readApgcode(typed: string): Place[] {
  if (typed.length > LONGEST_READ) {
    throw new InputError(
      `the apgcode is over the limit of ${formatCount(LONGEST_READ)} characters.`,
    );
  }
  const parts = /^(?:edge_)?x([spq])(\d+)_(.*)$/s.exec(typed.trim().toLowerCase());
  if (!parts) {
    throw new InputError(
      `${quoted(typed)} spells no cells. Only codes that start with xs, xp or xq do, such as xq4_153.`,
    );
  }
  const [, letter, number, spelling] = parts;
  const cells = readCells(spelling);
  if (letter === "s" && cells.length !== Number(number)) {
    throw new InputError(
      `the apgcode promises ${number} live cells, but spells ${cells.length}. Is it cut short?`,
    );
  }
  if (letter !== "s" && cells.length === 0) throw new InputError("the apgcode spells no cells.");
  return cells;
}

function readCells(spelling: string): Place[] {
  const cells: Place[] = [];
  let [top, col] = [0, 0];
  for (const [symbol] of spelling.matchAll(/y[0-9a-z]|./gsu)) {
    if (symbol === "_") {
      throw new InputError("the apgcode has a second _, as for a rule with more than two states.");
    } else if (!DIGITS.includes(symbol[0])) {
      throw new InputError(`${JSON.stringify(symbol)} has no meaning in an apgcode.`);
    } else if (symbol === "y") {
      throw new InputError("a y in an apgcode needs a letter or digit after it. Is it cut short?");
    } else if (symbol === "z") [top, col] = [top + STRIP_ROWS, 0];
    else if (symbol.length === 2) col += LEAST_BLANKS_AFTER_Y + DIGITS.indexOf(symbol[1]);
    else if (FEW_BLANKS.includes(symbol)) col += FEW_BLANKS.indexOf(symbol);
    else {
      for (let down = 0; down < STRIP_ROWS; down++) {
        if ((DIGITS.indexOf(symbol) >> down) & 1) cells.push({ row: top + down, col });
      }
      col++;
    }
  }
  return cells;
}

/** The same for a code from a census, to draw it. `unsettled` and `ov_` codes have no cells. */
export function cellsOfApgcode(code: string): Place[] | undefined {
  try {
    const cells = readApgcode(code);
    return cells.length > 0 ? cells : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
