import { InputError, formatCount, quoted } from "./input-error.js";
import { LIMITS } from "./limits.js";

/** A value as typed on a command line or in a form, or as passed by a program. */
export type Typed = string | number;

export interface Size {
  readonly rows: number;
  readonly cols: number;
}

/** Chances are decimals of at most this many places, so that a label names its value exactly. */
const CHANCE_PLACES = 12;
export const CHANCE_UNITS: number = 10 ** CHANCE_PLACES;

const DECIMAL = /^\+?(\d+(?:\.\d*)?|\.\d+)(?:e([+-]?\d{1,3}))?$/i;

export function parseWhole(value: Typed, min: number, max: number): number {
  // Programs call this for each cell and step, and reading text would take most of their time.
  if (typeof value === "number" && Number.isInteger(value) && value >= min && value <= max)
    return value + 0;
  // Programming languages and YAML write ten thousand as 10_000.
  const text = String(value)
    .trim()
    .replace(/(?<=\d)_(?=\d{3}(?!\d))/g, "");
  const number = DECIMAL.test(text.replace(/^-/, "")) ? Number(text) : NaN;
  // Many countries write a thousand as 1.000.
  if (/^[1-9]\d{0,2}([.,]\d{3})+$/.test(text) && typeof value === "string") {
    throw new InputError(`${quoted(value)} is ambiguous. Write a whole number without separators.`);
  }
  if (Number.isInteger(number) && number >= min && number <= max) return number + 0;
  throw new InputError(
    `${quoted(value)} is not allowed. Give a whole number from ${formatCount(min)} to ${formatCount(max)}.`,
  );
}

export const parseSeed = (value: Typed): number => parseWhole(value, 0, LIMITS.seed);

export const parseGenerations = (value: Typed): number => parseWhole(value, 0, LIMITS.generations);

export const randomSeed = (): number => crypto.getRandomValues(new Uint32Array(1))[0];

/** Reads `0.35`, `.35`, `0,35` or `35%`. */
export function parseChance(value: Typed): number {
  const text = String(value).trim();
  const percent = text.endsWith("%");
  const match = DECIMAL.exec((percent ? text.slice(0, -1).trim() : text).replace(",", "."));
  const chance = match ? Number(`${match[1]}e${Number(match[2] ?? 0) - (percent ? 2 : 0)}`) : NaN;
  if (!(chance <= 1)) {
    throw new InputError(`${quoted(value)} is not allowed. Give 0 to 1, such as 0.35 or 35%.`);
  }
  const rounded = Math.round(chance * CHANCE_UNITS) / CHANCE_UNITS;
  // Arithmetic such as 0.1 + 0.2 leaves noise far below this; anything more was meant.
  if (Math.abs(rounded - chance) > chance * 1e-14) {
    throw new InputError(`${quoted(value)} is too fine. Use at most ${CHANCE_PLACES} decimals.`);
  }
  return rounded;
}

export function formatChance(chance: number): string {
  return chance.toFixed(CHANCE_PLACES).replace(/\.?0+$/, "");
}

/** Reads `100`, which is square, or `40x60`, which is 40 rows by 60 columns. */
export function parseSize(value: Typed): Size {
  const sides = String(value).split(/[x×]/i);
  if (sides.length > 2 || !sides.every((side) => /\d/.test(side))) {
    throw new InputError(
      `${quoted(value)} is not a size. Write 100, or 40x60 for rows by columns.`,
    );
  }
  const [rows, cols = rows] = sides.map((side) => parseWhole(side, 1, LIMITS.side));
  return { rows, cols };
}

/** Refuses a grid that the engine cannot hold. A line's size is checked as a single row. */
export function checkSize({ rows, cols }: Size): void {
  for (const side of [rows, cols]) parseWhole(side, 1, LIMITS.side);
  if (rows * cols > LIMITS.cells) {
    throw new InputError(
      `a ${rows}x${cols} grid is over the limit of ${formatCount(LIMITS.cells)} cells (32768x32768).`,
    );
  }
}

export function formatSize({ rows, cols }: Size): string {
  return rows === cols ? String(rows) : `${rows}x${cols}`;
}
