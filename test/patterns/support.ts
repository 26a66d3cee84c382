import { recipeOf } from "../../src/trials/recipe.js";
import { readPattern } from "../../src/patterns/read.js";

export const load = (text, options = {}) => recipeOf(options, readPattern(text)).make(0);

/** The live cells as sorted [row, col] pairs. */
export function liveCells(world) {
  const cells: number[][] = [];
  (world.cells ?? world).forEachLive((row, col) => cells.push([row + 0, col + 0]));
  return cells.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
}

/** The live cells counted from the corner of their own rectangle. */
export function shape(world) {
  const bounds = (world.cells ?? world).bounds();
  return liveCells(world).map(([row, col]) => [row - bounds.top, col - bounds.left]);
}
