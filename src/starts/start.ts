// A trial's first generation: a soup, which may be symmetric or fill only a patch, with any pattern
// laid over it. docs/formats.md defines each of these.
import { BitGrid } from "../cells/bit-grid.js";
import { fitsIn, middleOf } from "../cells/rect.js";
import { OptionError, inOption } from "../input/input-error.js";
import type { Size } from "../input/values.js";
import type { Kernels } from "../kernels/kernels.js";
import type { Pattern } from "../patterns/pattern.js";
import { offsetToMiddle } from "../patterns/place.js";
import type { TrialKey } from "../rules/updates.js";
import { drawSoup } from "./soup.js";
import { checkSymmetry, makeSymmetric } from "./symmetry.js";
import type { Symmetry } from "./symmetry.js";

export interface Start {
  /** Draws the first generation of a trial. The next call may write over it. */
  fill(key: TrialKey, kernels?: Kernels): BitGrid;
}

/** What a start is made of. The soup's chance comes with each trial's key. */
export interface Ingredients {
  readonly symmetry?: Symmetry | undefined;
  /** The size of the soup, if it is smaller than the grid. */
  readonly patch?: Size | undefined;
  readonly pattern?: Pattern | undefined;
}

/** Throws an OptionError that names whatever does not fit the grid. */
export function startOf(grid: Size, { symmetry = "none", patch, pattern }: Ingredients): Start {
  const { rows, cols } = patch ?? grid;
  if (!fitsIn({ rows, cols }, grid)) {
    throw new OptionError(
      "patch",
      `a patch of ${rows}x${cols} does not fit on a ${grid.rows}x${grid.cols} grid.`,
    );
  }
  inOption("symmetry", () => checkSymmetry(symmetry, { rows, cols }));
  const [down, across] = pattern
    ? inOption("pattern", () => offsetToMiddle(pattern, grid))
    : [0, 0];
  const middle = middleOf(grid, { rows, cols });
  let soup: BitGrid | undefined;
  return {
    fill({ seed, chance, trial }, kernels) {
      soup = drawSoup({ seed, chance, trial, rows, cols }, kernels, soup);
      let cells = makeSymmetric(soup, symmetry);
      if (patch) cells = new BitGrid(grid.rows, grid.cols).add(cells, middle.top, middle.left);
      return pattern ? cells.add(pattern.cells, down, across) : cells;
    },
  };
}
