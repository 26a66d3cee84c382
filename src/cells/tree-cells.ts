import { InputError, formatCount } from "../input/input-error.js";
import { LIMITS } from "../input/limits.js";
import { countBits, lowestBit } from "./bits.js";
import { Cells } from "./cells.js";
import type { RunVisitor } from "./cells.js";
import { EMPTY, LEAF_LEVEL, Nodes } from "./nodes.js";
import { liesWithin, overlaps } from "./rect.js";
import type { Rect } from "./rect.js";
import { SparseCells } from "./sparse-cells.js";
import { SIDE, PlaneTooLarge, boxOfTile, isWithinReach, wordOfRow } from "./tiles.js";

/** The level of a node that is as large as a tile. No tree is smaller than four of those. */
const TILE_LEVEL = 5;
const LEAST_LEVEL = TILE_LEVEL + 1;

/** Among so few tiles, whatever is asked of cells next is quicker without a tree. */
const MOST_TILES_UNPACKED = 4096;

/** As in Golly's macrocell files, a tree's lower half begins at this row, and its right half at column 0. */
const MIDDLE_ROW = 1;

/**
 * The cells of the plane as a quadtree around the origin. A regular pattern takes little memory in this
 * form, however many cells it has, so what can be found out without listing them is quick.
 */
export class TreeCells extends Cells {
  constructor(
    readonly nodes: Nodes = new Nodes(),
    public root: number = EMPTY,
    public level: number = LEAST_LEVEL,
  ) {
    super();
    this.frameTo(LEAST_LEVEL);
    while (this.level > LEAST_LEVEL && nodes.framed(nodes.middle(this.root)) === this.root)
      [this.root, this.level] = [nodes.middle(this.root), this.level - 1];
    if (this.level > LIMITS.treeLevel) throw tooWide();
  }

  /** The same cells as a tree, moved so far. That may be the very object that was given. */
  static from(
    cells: Cells,
    down: number = 0,
    across: number = 0,
    nodes: Nodes = new Nodes(),
  ): TreeCells {
    if (cells instanceof TreeCells && down === 0 && across === 0) return cells;
    const { keys, words } = SparseCells.moved(cells, down - MIDDLE_ROW, across);
    const tiles = keys.map((key, tile) => Object.assign(boxOfTile(key), { tile }));
    const build = (some: typeof tiles, top: number, left: number, level: number): number => {
      if (some.length === 0) return EMPTY;
      if (level === TILE_LEVEL) return nodeOfTile(nodes, words, some[0].tile * SIDE);
      const half = 2 ** (level - 1);
      const parts: (typeof tiles)[] = [[], [], [], []];
      for (const each of some)
        parts[2 * Number(each.top >= top + half) + Number(each.left >= left + half)].push(each);
      const [a, b, c, d] = parts.map((part, which) =>
        build(part, top + half * (which >> 1), left + half * (which & 1), level - 1),
      );
      return nodes.join(a, b, c, d);
    };
    const reach = tiles.reduce(
      (most, { top, left }) => Math.max(most, -top, -left, top + SIDE, left + SIDE),
      SIDE,
    );
    const level = Math.ceil(Math.log2(reach)) + 1;
    const corner = -(2 ** (level - 1));
    return new TreeCells(nodes, build(tiles, corner, corner, level), level);
  }

  /** Past 2^53 this is only near the truth. */
  get roughPopulation(): number {
    return this.total(
      LEAF_LEVEL,
      (leaf) => countBits(this.nodes.quarter(leaf, 0)) + countBits(this.nodes.quarter(leaf, 1)),
    );
  }

  get population(): number {
    return exactly(this.roughPopulation);
  }

  /** About as many as `SparseCells` would need. */
  get tiles(): number {
    return this.total(TILE_LEVEL, () => 1);
  }

  get(row: number, col: number): boolean {
    let isAlive = false;
    this.forEachLive(() => (isAlive = true), { top: row, left: col, rows: 1, cols: 1 });
    return isAlive;
  }

  set(row: number, col: number, alive: boolean, length: number = 1): void {
    const { nodes } = this;
    const changed = (node: number, level: number, y: number, x: number): number => {
      if (level === LEAF_LEVEL) {
        return nodes.leafOfRows((at) =>
          at === y
            ? (nodes.rowOfLeaf(node, at) & ~(1 << x)) | (Number(alive) << x)
            : nodes.rowOfLeaf(node, at),
        );
      }
      const [half, quarters] = [2 ** (level - 1), nodes.quarters(node)];
      const which = 2 * Number(y >= half) + Number(x >= half);
      quarters[which] = changed(quarters[which], level - 1, y % half, x % half);
      return nodes.join(quarters[0], quarters[1], quarters[2], quarters[3]);
    };
    const cells = { top: row, left: col, rows: 1, cols: length };
    while (!liesWithin(cells, this.square)) {
      if (this.level === LIMITS.treeLevel) throw tooWide();
      this.frameTo(this.level + 1);
    }
    const { top, left } = this.square;
    for (let at = col; at < col + length; at++)
      this.root = changed(this.root, this.level, row - top, at - left);
  }

  /** Throws once it has met as many tiles as the plane can hold, or at once if it would. */
  forEachRun(visit: RunVisitor, near: Rect = this.square, grain: number = 1): void {
    const { nodes } = this;
    // A small window cannot hold too many, and `get` comes here for a single cell.
    const isLarge = grain === 1 && near.rows * near.cols > LIMITS.planeTiles;
    const isTooMany =
      isLarge && liesWithin(this.bounds() ?? near, near) && this.tiles > LIMITS.planeTiles;
    let tiles = isTooMany ? Infinity : 0;
    const walk = (node: number, top: number, left: number, side: number): void => {
      if (node === EMPTY || !overlaps({ top, left, rows: side, cols: side }, near)) return;
      if (side <= grain) return visit(Math.max(top, near.top), Math.max(left, near.left), 1);
      if (side === SIDE && ++tiles > LIMITS.planeTiles) throw tooManyToList();
      if (nodes.isLeaf(node)) {
        for (let row = 0; row < side; row++)
          if (nodes.rowOfLeaf(node, row) !== 0) visit(top + row, left, nodes.rowOfLeaf(node, row));
        return;
      }
      const half = side / 2;
      for (let which = 0; which < 4; which++)
        walk(
          nodes.quarter(node, which),
          top + half * (which >> 1),
          left + half * (which & 1),
          half,
        );
    };
    const { top, left, rows } = this.square;
    walk(this.root, top, left, rows);
  }

  override bounds(): Rect | undefined {
    if (this.root === EMPTY) return undefined;
    const { top, left, rows: side } = this.square;
    const [above, below] = [this.marginAt([0, 1]), this.marginAt([2, 3])];
    const [before, after] = [this.marginAt([0, 2]), this.marginAt([1, 3])];
    return {
      top: top + above,
      left: left + before,
      rows: side - above - below,
      cols: side - before - after,
    };
  }

  clone(): TreeCells {
    return this.completing(new TreeCells(this.nodes, this.root, this.level), (plane) =>
      plane.clone(),
    );
  }

  /** A copy, in tiles if the cells are few and near. */
  inBestForm(): Cells {
    if (this.tiles > MOST_TILES_UNPACKED) return this.clone();
    const box = this.bounds();
    return !box || isWithinReach(box) ? SparseCells.from(this) : this.clone();
  }

  protected blank(): TreeCells {
    return new TreeCells();
  }

  protected override liveDifferencesFrom(other: Cells): number {
    const [ours, theirs] = [this.clone(), TreeCells.from(other).clone()];
    for (const each of [ours, theirs]) each.frameTo(Math.max(ours.level, theirs.level));
    const known = new Map<number, number>();
    const between = (a: number, b: number, level: number): number => {
      if (a === EMPTY && b === EMPTY) return 0;
      const pair = a * theirs.nodes.count + b;
      let count = known.get(pair);
      if (count !== undefined) return count;
      count = 0;
      for (let which = 0; which < (level === LEAF_LEVEL ? 2 : 4); which++) {
        const [x, y] = [ours.nodes.quarter(a, which), theirs.nodes.quarter(b, which)];
        count += level === LEAF_LEVEL ? countBits(x ^ y) : between(x, y, level - 1);
      }
      if (known.size === LIMITS.treeNodes) throw tooManyToList();
      known.set(pair, count);
      return count;
    };
    return exactly(between(ours.root, theirs.root, ours.level));
  }

  private get square(): Rect {
    const side = 2 ** this.level;
    return { top: MIDDLE_ROW - side / 2, left: -side / 2, rows: side, cols: side };
  }

  private frameTo(level: number): void {
    for (; this.level < level; this.level++) this.root = this.nodes.framed(this.root);
  }

  /** Adds up a number for each square of a level that is not empty. */
  private total(lowest: number, numberOf: (node: number) => number): number {
    const totals = new Float64Array(this.root + 1);
    const totalOf = (node: number, level: number): number => {
      if (node === EMPTY || totals[node] > 0) return totals[node];
      if (level === lowest) return (totals[node] = numberOf(node));
      for (let which = 0; which < 4; which++)
        totals[node] += totalOf(this.nodes.quarter(node, which), level - 1);
      return totals[node];
    };
    return totalOf(this.root, this.level);
  }

  /** The dead rows or columns along the side at which these two quarters lie. */
  private marginAt(outer: readonly number[]): number {
    const { nodes } = this;
    let [nearest, margin] = [[this.root], 0];
    const within = (half: readonly number[]): number[] =>
      [
        ...new Set(nearest.flatMap((node) => half.map((which) => nodes.quarter(node, which)))),
      ].filter((node) => node !== EMPTY);
    for (let level = this.level; level > LEAF_LEVEL; level--) {
      const found = within(outer);
      if (found.length === 0) margin += 2 ** (level - 1);
      nearest = found.length > 0 ? found : within(outer.map((which) => 3 - which));
    }
    const [isRow, isFirst] = [outer[1] - outer[0] === 1, outer[0] === 0];
    let lines = 0;
    for (const leaf of nearest) {
      for (let row = 0; row < 8; row++)
        lines |= isRow
          ? Number(nodes.rowOfLeaf(leaf, row) !== 0) << row
          : nodes.rowOfLeaf(leaf, row);
    }
    return margin + (isFirst ? lowestBit(lines) : Math.clz32(lines) - 24);
  }
}

function nodeOfTile(nodes: Nodes, words: Int32Array, at: number): number {
  // The 16 leaves in reading order, as two words each. Byte b of a tile's row belongs to leaf b.
  const halves = new Int32Array(32);
  for (let row = 0; row < SIDE; row++) {
    let half = 8 * (row >> 3) + ((row >> 2) & 1);
    for (let rest = words[at + wordOfRow(row)]; rest !== 0; rest >>>= 8, half += 2)
      halves[half] |= (rest & 0xff) << (8 * row);
  }
  const leaf = (which: number): number => nodes.leaf(halves[2 * which], halves[2 * which + 1]);
  const [a, b, c, d] = [0, 2, 8, 10].map((first) =>
    nodes.join(leaf(first), leaf(first + 1), leaf(first + 4), leaf(first + 5)),
  );
  return nodes.join(a, b, c, d);
}

function exactly(count: number): number {
  if (Number.isSafeInteger(count)) return count;
  throw new PlaneTooLarge(
    `there are about ${count.toPrecision(3)} cells, and counts are exact only up to ` +
      `${formatCount(Number.MAX_SAFE_INTEGER)}. Run fewer generations.`,
  );
}

const tooWide = (): InputError =>
  new PlaneTooLarge(
    `a cell would lie over 2^${LIMITS.treeLevel - 1} cells from the origin, where positions are not exact.`,
  );

const tooManyToList = (): InputError =>
  new PlaneTooLarge(
    `the cells fill over ${formatCount(LIMITS.planeTiles)} tiles of ${SIDE}x${SIDE}, which is too many to list. ` +
      "They can only be advanced, counted and saved as a macrocell file (.mc).",
  );
