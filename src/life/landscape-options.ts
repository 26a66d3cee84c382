// Checks the arguments from which a Landscape is made, and turns them into its recipe.
import { AXIS } from "../axes/axes.js";
import type { AxisName } from "../axes/axes.js";
import { atOrigin } from "../cells/rect.js";
import type { Boundary } from "../cells/surface.js";
import { looksLikeApgcode } from "../census/apgcode.js";
import { InputError, prefixErrors, quoted } from "../input/input-error.js";
import { LIMITS } from "../input/limits.js";
import { formatChance, parseChance, parseWhole } from "../input/values.js";
import type { Typed } from "../input/values.js";
import { findBuiltIn, suggestBuiltIn } from "../patterns/built-in.js";
import { PatternCells } from "../patterns/pattern.js";
import type { Pattern } from "../patterns/pattern.js";
import { readPattern } from "../patterns/read.js";
import type { Symmetry } from "../starts/symmetry.js";
import { recipeOf } from "../trials/recipe.js";
import type { Recipe, RunOption } from "../trials/recipe.js";
import { checkArgument, checkOptions, hasMethod } from "./arguments.js";

export function recipeOfSize(
  rows: number,
  cols: number,
  chance: number | undefined,
  options: LandscapeOptions = {},
): Recipe {
  checkOptions(options);
  const size = Object.entries({ rows, cols })
    .map(([name, side]) => prefixErrors(name, () => parseWhole(side, 1, LIMITS.side)))
    .join("x");
  const pattern = options.pattern === undefined ? undefined : patternNamed(options.pattern);
  return recipeFor({ ...options, size, chance }, pattern);
}

export function recipeOfRows(
  grid: readonly (readonly boolean[])[],
  options: LandscapeOptions = {},
): Recipe {
  checkArgument("the grid", grid, "an array of rows, each of booleans", Array.isArray(grid));
  if (!Array.isArray(grid[0]) || grid[0].length === 0) {
    throw new InputError("the grid has no cells. Give an array of rows, each of booleans.");
  }
  checkOptions(options);
  const [box, cells] = [atOrigin({ rows: grid.length, cols: grid[0].length }), new PatternCells()];
  for (const [row, states] of grid.entries()) {
    if (states?.length !== box.cols) {
      throw new InputError(
        `the grid is ragged: row ${row} has ${states?.length ?? 0} cells, but row 0 has ${box.cols}.`,
      );
    }
    checkArgument(`row ${row}`, states, "an array of booleans", hasMethod(states, "forEach"));
    states.forEach((alive, col) => alive && cells.set(row, col, true));
  }
  return recipeFor(options, { cells, box, boundary: "dead", warnings: [] });
}

export function recipeOfPattern(nameOrText: string, options: PatternOptions): Recipe {
  const pattern = patternNamed(nameOrText);
  checkOptions(options);
  return recipeFor(options, pattern);
}

function recipeFor(options: Partial<Record<RunOption, Typed>>, pattern?: Pattern): Recipe {
  for (const name of ["rule", "boundary"] as const) {
    checkArgument(name, options[name], "a string", typeof (options[name] ?? "") === "string");
  }
  // A program's chance, such as 1 / 3, may have more decimals than a typed one is allowed.
  const rounded = Object.entries(options).map(([name, value]) => {
    const isChance = name in AXIS && AXIS[name as AxisName].entry.parse === parseChance;
    const isFraction = isChance && typeof value === "number" && value > 0 && value < 1;
    return [name, isFraction ? formatChance(value) : (value ?? undefined)];
  });
  return recipeOf(Object.fromEntries(rounded), pattern);
}

function patternNamed(nameOrText: string): Pattern {
  const wanted = "a built-in pattern's name, or the text of a pattern file, as a string";
  checkArgument("the pattern", nameOrText, wanted, typeof nameOrText === "string");
  try {
    return readPattern(findBuiltIn(nameOrText)?.rle ?? nameOrText);
  } catch (error) {
    const looksLikeName =
      /^[a-z][\w ./-]{2,60}$/i.test(nameOrText) && !looksLikeApgcode(nameOrText);
    if (!(error instanceof InputError) || !looksLikeName) throw error;
    const hint = suggestBuiltIn(nameOrText) ?? `As a pattern, ${error.message}`;
    throw new InputError(`${quoted(nameOrText)} is not a built-in pattern. ${hint}`);
  }
}

export interface PatternOptions extends Omit<LandscapeOptions, "pattern"> {
  /** Centres the pattern on a grid: `50`, or `"40x60"` for rows by columns. */
  readonly size?: number | string;
  /** With a size, the chance of a soup under the pattern. */
  readonly chance?: number;
}

export interface LandscapeOptions {
  /** Fixes the random draws. Without it, one is chosen; see `getSeed()`. */
  readonly seed?: number;
  /** Which of the seed's draws comes first, as in a sweep's rows. The default is 1. */
  readonly trial?: number;
  /** Such as `"B36/S23"` or `"highlife"`. The default is Conway's rule. */
  readonly rule?: string;
  /** The default is `"dead"`: cells outside the grid are always dead. */
  readonly boundary?: Boundary;
  /** The chance that a cell follows the rule in a generation, and does not just stay. Default: 1. */
  readonly synchrony?: number;
  /** The chance that a cell flips after that. Default: 0. */
  readonly noise?: number;
  /** Of the soup. The default is `"none"`. */
  readonly symmetry?: Symmetry;
  /** The size of the soup, if it fills only the middle of the grid: `16`, or `"8x32"`. */
  readonly patch?: number | string;
  /** What `fromPattern` takes, to lay over the middle of the grid. */
  readonly pattern?: string;
}
