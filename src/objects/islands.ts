// Islands are live cells that touch at a side or a corner. They are found in one pass down the rows, by
// joining each stretch of live cells to those above it (Hoshen and Kopelman, 1976).
import { BitGrid } from "../cells/bit-grid.js";
import { lowestBit } from "../cells/bits.js";
import type { Cells, RunVisitor } from "../cells/cells.js";
import type { Position } from "../cells/rect.js";
import { haloOf, isBounded } from "../cells/surface.js";
import type { Grid } from "../cells/surface.js";
import { InputError, formatCount } from "../input/input-error.js";
import { neighborOffsets } from "../rules/neighbors.js";
import { LIFE } from "../rules/rule.js";

/** Unbroken stretches of live cells in reading order, each from a column to just before another. */
interface Stretches {
  readonly rows: number[];
  readonly froms: number[];
  readonly tos: number[];
}

const MOST_CELLS = 100_000_000;

/** The number of cells in each island. */
export function islandSizes(cells: Cells, grid: Grid): number[] {
  if (cells.population > MOST_CELLS)
    throw new InputError(`clusters are found among ${formatCount(MOST_CELLS)} live cells at most.`);
  const { rows, froms, tos } = stretchesOf(cells);
  const parents = rows.map((_, at) => at);
  const sizes = rows.map((_, at) => tos[at] - froms[at]);
  const rootOf = (start: number): number => {
    let at = start;
    while (parents[at] !== at) at = parents[at] = parents[parents[at]];
    return at;
  };
  const join = (a: number, b: number): void => {
    const [rootA, rootB] = [rootOf(a), rootOf(b)];
    if (rootA === rootB) return;
    parents[rootB] = rootA;
    sizes[rootA] += sizes[rootB];
  };

  for (let at = 0, above = 0; at < rows.length; at++) {
    const row = rows[at] - 1;
    while (rows[above] < row || (rows[above] === row && tos[above] < froms[at])) above++;
    for (let other = above; rows[other] === row && froms[other] <= tos[at]; other++)
      join(other, at);
  }

  const stretchAt = ([row, col]: Position): number => {
    let [low, high] = [0, rows.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (rows[middle] < row || (rows[middle] === row && tos[middle] <= col)) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  for (const { place, source } of isBounded(grid) && grid.boundary !== "dead" ? haloOf(grid) : []) {
    if (!cells.get(...source)) continue;
    for (const [down, across] of neighborOffsets(LIFE)) {
      const cell: Position = [place[0] + down, place[1] + across];
      if (cells.get(...cell)) join(stretchAt(source), stretchAt(cell));
    }
  }
  return sizes.filter((_, at) => parents[at] === at);
}

function stretchesOf(cells: Cells): Stretches {
  const found: Stretches = { rows: [], froms: [], tos: [] };
  const { rows, froms, tos } = found;
  const add: RunVisitor = (row, left, run) => {
    for (let rest = run; rest !== 0; rest &= rest - 1) {
      const [col, last] = [left + lowestBit(rest), rows.length - 1];
      if (last >= 0 && rows[last] === row && tos[last] === col) tos[last]++;
      else {
        rows.push(row);
        froms.push(col);
        tos.push(col + 1);
      }
    }
  };
  if (cells instanceof BitGrid) cells.forEachRun(add);
  else {
    const runs: Parameters<RunVisitor>[] = [];
    cells.forEachRun((...run) => runs.push(run));
    for (const run of runs.sort((a, b) => a[0] - b[0] || a[1] - b[1])) add(...run);
  }
  return found;
}
