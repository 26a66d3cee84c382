import { BitGrid } from "../cells/bit-grid.js";
import type { Cells } from "../cells/cells.js";
import { SparseCells } from "../cells/sparse-cells.js";
import { checkSurface, isBounded } from "../cells/surface.js";
import type { Grid } from "../cells/surface.js";
import { InputError, OptionError, formatCount, inOption } from "../input/input-error.js";
import { LIMITS } from "../input/limits.js";
import { checkSize } from "../input/values.js";
import type { Size } from "../input/values.js";
import { flashes } from "./background.js";
import type { GridRule } from "./grid-rule.js";
import type { LineRule } from "./line-rule.js";
import { formatRule, hasB0, statesOf } from "./rule.js";
import type { Rule } from "./rule.js";
import { checkNoise, isRandom } from "./updates.js";
import type { Updates } from "./updates.js";

/** Where cells live, and how they change. */
export interface Space extends Grid, Updates {
  readonly rule: Rule;
}

/** A space whose rule is for two dimensions. */
export type GridSpace = Space & { readonly rule: GridRule };

export const hasGridRule = (space: Space): space is GridSpace => space.rule.kind === "grid";

export const emptyCells = (grid: Grid): Cells =>
  isBounded(grid) ? new BitGrid(grid.rows, grid.cols) : new SparseCells();

/** The grid that a size means under a rule: for a line rule, 200 is one row of 200 cells. */
export function sizeUnder(rule: Rule, size: Size): Size {
  return rule.kind === "line" && size.rows === size.cols ? { rows: 1, cols: size.cols } : size;
}

/** Refuses a rule, boundary and size that cannot go together. */
export function checkSpace(space: Space): void {
  const { rule, rows, cols } = space;
  inOption("size", () => checkSize(space));
  inOption("boundary", () => checkSurface(space));
  inOption("noise", () => checkNoise(space));
  const refuse = (reason: string): never => {
    throw new OptionError("rule", `${formatRule(rule).slice(0, 72)} ${reason}`);
  };
  if (rule.kind === "line") return checkLine(rule, space, refuse);
  if (rule.kind !== "grid" && rows * cols > LIMITS.cellsWithStates) {
    refuse(
      `runs on grids of up to ${formatCount(LIMITS.cellsWithStates)} cells, not on ${rows}x${cols}.`,
    );
  }
  if (isBounded(space) || !hasB0(rule)) return;
  // Only under a two-state rule of the 3x3 block does the background stay all alike: see background.ts.
  if (rule.kind !== "grid")
    refuse("has B0, which would fill the whole plane at once. Use boundary dead or torus.");
  if (flashes(rule) && isRandom(space)) {
    refuse("has B0, so random updates would stir up the whole plane. Use boundary dead or torus.");
  }
}

function checkLine(
  { left, right }: LineRule,
  { boundary, rows, cols }: Grid,
  refuse: (reason: string) => never,
): void {
  if (boundary !== "dead" && boundary !== "torus") {
    refuse(
      `runs on a line, not with boundary ${boundary}. Use boundary dead, or torus for a ring.`,
    );
  }
  if (rows !== 1)
    refuse(`runs on a single row, not on ${rows}x${cols}. Give one number as the size.`);
  if (left + right >= cols)
    refuse(`needs a line of at least ${left + right + 1} cells, not ${cols}.`);
}

/** Refuses cells that are in a state which the rule does not have. */
export function checkStates(cells: Cells, rule: Rule): void {
  let highest = 1;
  cells.forEachDying((_row, _col, state) => (highest = Math.max(highest, state)));
  if (highest < statesOf(rule)) return;
  throw new InputError(
    `it has cells in state ${highest}, and the states of ${formatRule(rule).slice(0, 72)} end at ${statesOf(rule) - 1}. Give the pattern's own rule.`,
  );
}
