// The symbols that people write in plain grids, and which of a pair means alive.
import { InputError, quoted } from "../input/input-error.js";
import { errorAt } from "./text-lines.js";
import type { TextLine } from "./text-lines.js";

/** This and the next are written to go between the brackets of a regular expression. */
export const SEPARATORS = "\\s,;|";
export const DEAD_SYMBOLS = "._~·∙□▫◻☐░○◯⬜⚪–—\\-";

const DEAD = new RegExp(`^[${DEAD_SYMBOLS}]$`, "u");
const ALIVE = /^[1#*@+XxOo█▓■▪◼●•⬛⚫]$/u;

export const CELL_WORDS: ReadonlyMap<string, string> = new Map([
  ["true", "1"],
  ["false", "0"],
  ["alive", "1"],
  ["dead", "0"],
]);

/** Pairs in which neither symbol says by its looks that it is dead. The live one is first. */
const LETTER_PAIRS = ["TF", "AD", "LD", "YN", "OB"];

export const meansAlive = (symbol: string): boolean => ALIVE.test(symbol);

/** The symbol that a spelling such as `True`, `1.` or `0.00e+00` stands for. Others are kept. */
export function symbolOf(spelling: string): string {
  if (spelling.length <= 1) return spelling;
  const number = /^([01])(?:\.0*)?(?:e[+-]?0+)?$/i.exec(spelling);
  return number?.[1] ?? CELL_WORDS.get(spelling.toLowerCase()) ?? spelling;
}

/** The one or two symbols of a grid, each with the row where it first appears. */
export type Symbols = ReadonlyMap<string, TextLine>;

/** The symbol for a live cell, unless every cell is dead. */
export function liveSymbol(symbols: Symbols): string | undefined {
  const all = [...symbols.keys()];
  const notDead = all.filter((symbol) => !DEAD.test(symbol));
  // 0 is dead, except beside a symbol such as a dot, where it stands for an O.
  if (all.length === 2 && notDead.length === 1) return notDead[0];
  if (all.length === 2 && all.includes("0")) return all.find((symbol) => symbol !== "0");
  const [first, second] = all;
  if (second === undefined) {
    if (meansAlive(first)) return first;
    if (first === "0" || notDead.length === 0) return undefined;
    throw errorAt(
      symbols.get(first)!,
      `every cell is ${quoted(first)}, which could mean alive or dead. ${WRITE_DIGITS}`,
    );
  }
  const isPair = (a: string, b: string): boolean => LETTER_PAIRS.includes((a + b).toUpperCase());
  if (isPair(first, second)) return first;
  if (isPair(second, first)) return second;
  throw errorAt(
    symbols.get(second)!,
    `${quoted(first)} could be alive and ${quoted(second)} dead, or ${quoted(second)} alive and ` +
      `${quoted(first)} dead. ${WRITE_DIGITS}`,
  );
}

export const WRITE_DIGITS = "Write 1 for alive and 0 for dead.";

/** A grid of one symbol may be all dead, but of two, one must be the live one. */
export function checkGiven(symbols: Symbols, alive: string): string {
  if (symbols.size < 2 || symbols.has(alive)) return alive;
  throw new InputError(
    `its cells are ${[...symbols.keys()].map(quoted).join(" and ")}, so ${quoted(alive)} cannot be the live one.`,
  );
}
