import { BitGrid } from "../cells/bit-grid.js";
import type { Cells } from "../cells/cells.js";
import { SparseCells } from "../cells/sparse-cells.js";
import { checkSurface, isBounded } from "../cells/surface.js";
import type { Grid } from "../cells/surface.js";
import { OptionError, inOption } from "../input/input-error.js";
import { checkSize } from "../input/values.js";
import type { Size } from "../input/values.js";
import { fillsEmptySpace } from "./grid-rule.js";
import type { GridRule } from "./grid-rule.js";
import { formatRule } from "./rule.js";
import type { Rule } from "./rule.js";
import { checkNoise } from "./updates.js";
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
  const { rule, boundary, rows, cols } = space;
  inOption("size", () => checkSize(space));
  inOption("boundary", () => checkSurface(space));
  inOption("noise", () => checkNoise(space));
  const refuse = (reason: string): never => {
    throw new OptionError("rule", `${formatRule(rule).slice(0, 72)} ${reason}`);
  };
  switch (rule.kind) {
    case "grid":
      if (!isBounded(space) && fillsEmptySpace(rule)) {
        refuse("has B0, which would fill the whole plane at once. Use boundary dead or torus.");
      }
      return;
    case "line":
      if (boundary !== "dead") {
        refuse(
          `runs on a line cut off at its ends, not with boundary ${boundary}. Use boundary dead.`,
        );
      } else if (rows !== 1) {
        refuse(`runs on a single row, not on ${rows}x${cols}. Give one number as the size.`);
      } else if (rule.actions.length > cols) {
        refuse(`needs a line of at least ${rule.actions.length} cells, not ${cols}.`);
      }
  }
}
