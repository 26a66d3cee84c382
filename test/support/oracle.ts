// Life cell by cell, sharing no logic with the engine. Every fast path is compared with this.
import { livesBySpelling } from "./spelling-oracle.js";

const knownFates = new WeakMap();

/**
 * Whether the middle cell lives on, for each of the 512 neighbourhoods. The bits of a neighbourhood's
 * number are its columns from left to right, each from the top down.
 */
function fatesOf(rule) {
  if (knownFates.has(rule)) return knownFates.get(rule);
  const fates = Array.from({ length: 512 }, (_, bits) => {
    const at = (down, across) => (bits >> (4 - 3 * across - down)) & 1;
    if (rule.spelling) return livesBySpelling(rule.spelling, at);
    let count = -at(0, 0);
    for (let down = -1; down <= 1; down++) {
      for (let across = -1; across <= 1; across++) count += at(down, across);
    }
    return (at(0, 0) ? rule.survival : rule.birth).includes(count);
  });
  knownFates.set(rule, fates);
  return fates;
}

/** The next generation of rows of booleans, for a parsed rule on "dead" edges or a "torus". */
export function naiveStep(grid, rule, boundary) {
  if (rule.kind === "line") return [stepLine(grid[0], rule, boundary)];
  const [rows, cols] = [grid.length, grid[0].length];
  const [fates, cells, pitch] = [fatesOf(rule), withBorder(grid, boundary), cols + 2];
  const column = (top) => 4 * cells[top] + 2 * cells[top + pitch] + cells[top + 2 * pitch];
  const next = [];
  // Plain loops, since the tests send some hundred million cells through here.
  for (let row = 0; row < rows; row++) {
    const nextRow = Array(cols);
    for (let col = 0; col < cols; col++) {
      const corner = row * pitch + col;
      nextRow[col] = fates[64 * column(corner) + 8 * column(corner + 1) + column(corner + 2)];
    }
    next.push(nextRow);
  }
  return next;
}

/** All the rows as ones and zeros, with one more cell on every side. */
function withBorder(grid, boundary) {
  const [rows, cols] = [grid.length, grid[0].length];
  const cells = new Uint8Array((rows + 2) * (cols + 2));
  for (let row = -1; row <= rows; row++) {
    const start = (row + 1) * (cols + 2) + 1;
    const isInside = row >= 0 && row < rows;
    for (let col = 0; isInside && col < cols; col++) cells[start + col] = grid[row][col] ? 1 : 0;
    for (let col = -1; col <= cols; col += isInside ? cols + 1 : 1) {
      const [y, x] = BEYOND[boundary]?.(row, col, rows, cols) ?? [];
      cells[start + col] = grid[y]?.[x] ? 1 : 0;
    }
  }
  return cells;
}

const isOut = (place, side) => place < 0 || place >= side;
const round = (place, side) => (place + side) % side;

/** The cell that lies just outside an edge, from the pictures in Golly's help on bounded grids. */
const BEYOND = {
  torus: (row, col, rows, cols) => [round(row, rows), round(col, cols)],
  cylinder: (row, col, _, cols) => [row, round(col, cols)],
  klein: (row, col, rows, cols) => [
    round(row, rows),
    round(isOut(row, rows) ? cols - 1 - col : col, cols),
  ],
  cross: (row, col, rows, cols) => [
    round(isOut(col, cols) ? rows - 1 - row : row, rows),
    round(isOut(row, rows) ? cols - 1 - col : col, cols),
  ],
  sphere(row, col, side) {
    const within = (place) => Math.min(side - 1, Math.max(0, place));
    const isCorner = isOut(row, side) && isOut(col, side);
    return isCorner ? [within(row), within(col)] : [within(col), within(row)];
  },
};

function stepLine(cells, { left, right, actions }, boundary) {
  const { length } = cells;
  return cells.map((alive, col) => {
    let count = alive ? -1 : 0;
    for (let other = col - left; other <= col + right; other++) {
      if (other >= 0 && other < length) count += cells[other] ? 1 : 0;
      else if (boundary === "torus") count += cells.at(other % length) ? 1 : 0;
    }
    return [false, true, alive, !alive][actions[count]];
  });
}

/** Generations 0 to `generations`. The plane is a grid with a margin that nothing can cross. */
export function naiveHistory(grid, rule, boundary, generations) {
  const history = [boundary === "plane" ? withMargin(grid, generations) : grid];
  while (history.length <= generations) history.push(naiveStep(history.at(-1), rule, boundary));
  return history;
}

export function withMargin(grid, margin) {
  const dead = (length) => Array(length).fill(false);
  const deadRows = () => Array.from({ length: margin }, () => dead(grid[0].length + 2 * margin));
  const middle = grid.map((cells) => [...dead(margin), ...cells, ...dead(margin)]);
  return [...deadRows(), ...middle, ...deadRows()];
}

export function naiveSettling(history) {
  const firstSeen = new Map();
  for (const [generation, grid] of history.entries()) {
    const picture = toPicture(grid);
    const settledAt = firstSeen.get(picture);
    if (settledAt !== undefined) return { settledAt, period: generation - settledAt };
    firstSeen.set(picture, generation);
  }
  return undefined;
}

export function countLive(grid) {
  let count = 0;
  for (const cells of grid) for (const alive of cells) if (alive) count++;
  return count;
}

export const countChanges = (before, after) =>
  countLive(before.map((cells, row) => cells.map((alive, col) => alive !== after[row][col])));

/** The live cells of a world as text, in reading order, wherever on the plane they are. */
export function liveCells(world) {
  const cells: number[][] = [];
  (world.cells ?? world).forEachLive((row, col) => cells.push([row, col]));
  cells.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return cells.map((cell) => `${cell[0]},${cell[1]}`).join(" ");
}

/** The same for rows of booleans, of which the first `margin` rows and columns are negative. */
export function naiveLiveCells(grid, margin = 0) {
  const live = [];
  grid.forEach((cells, row) =>
    cells.forEach((alive, col) => alive && live.push(`${row - margin},${col - margin}`)),
  );
  return live.join(" ");
}

const [LIVE, DEAD] = Buffer.from("O.");

export function toPicture(grid) {
  const letters = Buffer.alloc(
    grid.reduce((sum, cells) => sum + cells.length + 1, 0),
    "\n",
  );
  let at = 0;
  for (const cells of grid) {
    for (const alive of cells) letters[at++] = alive ? LIVE : DEAD;
    at++;
  }
  return letters.toString("latin1", 0, at - 1);
}

/** Rows of `O` and `.`, apart by any white space. */
export const fromPicture = (picture) =>
  picture
    .trim()
    .split(/\s+/)
    .map((row) => Array.from(row, (cell) => cell === "O"));

/** The rows of a world, or of anything with `get(row, col)`. */
export function toRows(source, { rows, cols, top = 0, left = 0 } = source) {
  const cells = source.cells ?? source;
  const grid = [];
  for (let row = 0; row < rows; row++) {
    grid.push([]);
    for (let col = 0; col < cols; col++) grid[row].push(cells.get(top + row, left + col));
  }
  return grid;
}
