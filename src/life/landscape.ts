import { atOrigin, isGridSize, isWithin, liesWithin } from "../cells/rect.js";
import type { Rect } from "../cells/rect.js";
import { isBounded } from "../cells/surface.js";
import { censusList, censusOf } from "../census/census.js";
import type { CensusEntry } from "../census/census.js";
import { InputError, formatCount, prefixErrors } from "../input/input-error.js";
import { LIMITS } from "../input/limits.js";
import { textRows, writeMacrocell, writePlaintext, writeRle } from "../patterns/write.js";
import type { Settling } from "../players/player.js";
import type { World } from "../players/world.js";
import { neighborPositions } from "../rules/neighbors.js";
import { statesOf } from "../rules/rule.js";
import type { Recipe } from "../trials/recipe.js";
import { Cell, parseState } from "./cell.js";
import { recipeOfPattern, recipeOfRows, recipeOfSize } from "./landscape-options.js";
import type { LandscapeOptions, PatternOptions } from "./landscape-options.js";

/** Past these, the arrays of `liveCells` and `toArray` would take most of a gigabyte. */
const MOST_LISTED_CELLS = 10_000_000;
const MOST_ARRAY_CELLS = 2 ** 26;

/** The engine's side of a landscape. Displays need it; the package does not export it. */
export let worldOf: (landscape: Landscape) => World;

/** A world that already exists, for the constructor to take as it is. */
class Existing {
  constructor(
    readonly world: World,
    readonly recipe: Recipe,
  ) {}
}

const NO_START: Recipe = {
  make() {
    throw new InputError("this landscape has no start to reset to. Keep a clone() instead.");
  },
};

/**
 * Wraps a world without copying or checking it, so it is cheap enough to do for every trial of a
 * sweep. `recipe` is what `reset()` and `getSeed()` use. The package does not export this.
 */
export function landscapeOf(world: World, recipe: Recipe = NO_START): Landscape {
  return new Landscape(new Existing(world, recipe) as never);
}

/** A grid of cells on the engine. Rows run down and columns right, both from 0. */
export class Landscape {
  #world!: World;
  readonly #recipe: Recipe;
  /** How many times the recipe has been used. */
  #starts = 0;
  /** The cells handed out so far, by row and column, so that a place always gives the same one. */
  #cells: Map<number, Map<number, Cell>> | undefined;

  static {
    worldOf = (landscape) => landscape.#world;
  }

  /** All dead. */
  constructor(rows: number, cols: number, options?: LandscapeOptions);
  /** Each cell is alive with the given chance, independently of the others. */
  constructor(rows: number, cols: number, chance: number, options?: LandscapeOptions);
  /** A copy of the given rows. */
  constructor(grid: readonly (readonly boolean[])[], options?: LandscapeOptions);
  constructor(
    first: number | readonly (readonly boolean[])[] | Existing,
    second?: number | LandscapeOptions,
    third?: number | LandscapeOptions,
    fourth?: LandscapeOptions,
  ) {
    if (first instanceof Existing) {
      this.#recipe = first.recipe;
      this.#world = first.world;
      this.#starts = 1;
      return;
    }
    if (typeof first === "object") this.#recipe = recipeOfRows(first, second as LandscapeOptions);
    else if (third === undefined || typeof third === "object") {
      this.#recipe = recipeOfSize(first, second as number, undefined, third ?? fourth);
    } else this.#recipe = recipeOfSize(first, second as number, third, fourth);
    this.reset();
  }

  /**
   * A built-in pattern by name, an apgcode, or the text of a pattern file. A plain grid keeps its
   * size and has dead edges. Other patterns lie on the plane, unless the text or the options say
   * otherwise.
   */
  static fromPattern(nameOrText: string, options: PatternOptions = {}): Landscape {
    const recipe = recipeOfPattern(nameOrText, options);
    return landscapeOf(recipe.make(0), recipe);
  }

  /**
   * Back to generation 0: the given cells again, or the next draw at the same chance.
   * Under random updates, the coins are those of the next trial.
   */
  reset(): void {
    this.#world = this.#recipe.make(this.#starts++);
  }

  /** An independent copy at the same generation. It resets as this landscape would. */
  clone(): Landscape {
    const copy = landscapeOf(this.#world.clone(), this.#recipe);
    copy.#starts = this.#starts;
    return copy;
  }

  getRows(): number {
    return this.#world.space.rows;
  }

  getCols(): number {
    return this.#world.space.cols;
  }

  getPopulation(): number {
    return this.#world.population;
  }

  /** The cells in state 2 or higher. They are not in the population. */
  getDying(): number {
    return this.#world.cells.countDying();
  }

  /** How many states the rule has, with dead and alive. */
  getStates(): number {
    return statesOf(this.#world.space.rule);
  }

  getGeneration(): number {
    return this.#world.generation;
  }

  /** The seed of a landscape that was drawn by chance, or has random updates. */
  getSeed(): number | undefined {
    return this.#recipe.seed;
  }

  /** Where the text given to `fromPattern` could mean something other than what was read. */
  getWarnings(): string[] {
    return [...(this.#recipe.warnings ?? [])];
  }

  /** The smallest rectangle around the live and dying cells, if there are any. */
  getBounds(): Rect | undefined {
    return this.#world.cells.bounds();
  }

  /** A live reference: it follows the landscape, and `setAlive` on it changes the landscape. */
  getCell(row: number, col: number): Cell {
    this.checkPosition(row, col);
    this.#cells ??= new Map();
    const cellsOfRow = this.#cells.get(row) ?? new Map<number, Cell>();
    const cell = cellsOfRow.get(col) ?? new PlacedCell(this, row, col);
    this.#cells.set(row, cellsOfRow.set(col, cell));
    return cell;
  }

  /** Never the cell itself. With dead edges there are 3 at a corner and 5 along an edge. */
  getNeighbors(row: number, col: number): Cell[] {
    this.checkPosition(row, col);
    return neighborPositions(this.#world.space, row, col)
      .filter(([y, x]) => y !== row || x !== col)
      .map(([y, x]) => this.getCell(y, x));
  }

  /** Updates all cells at once. Many generations in one call are far faster than a loop. */
  advance(generations: number = 1): void {
    prefixErrors("generations", () => this.#world.advance(generations));
  }

  /**
   * Looks ahead, leaving the landscape as it is, for a cycle that comes full circle within so many
   * generations. `settledAt` counts from the present generation. On the plane, ships may fly on
   * if they will never meet anything, and cells that keep growing are given up as unsettled.
   */
  findSettling(generations: number): Settling | undefined {
    return prefixErrors("generations", () => this.#world.lookAhead(generations).settling);
  }

  /** The objects that the cells are made of now, commonest first. */
  census(): CensusEntry[] {
    const { space, cells } = this.#world;
    return censusList(space, censusOf(space, cells));
  }

  /** The position of each live cell, row by row and from left to right. */
  liveCells(): { row: number; col: number }[] {
    const { population } = this.#world;
    if (population > MOST_LISTED_CELLS) {
      throw new InputError(
        `${formatCount(population)} live cells are over the limit of ` +
          `${formatCount(MOST_LISTED_CELLS)} for liveCells().`,
      );
    }
    const cells: { row: number; col: number }[] = [];
    this.#world.cells.forEachLive((row, col) => cells.push({ row, col }));
    return cells.sort((a, b) => a.row - b.row || a.col - b.col);
  }

  /** The cells that `toString` shows, as rows of booleans. Changing them changes nothing here. */
  toArray(): boolean[][] {
    const { top, left, rows, cols } = shownArea(this.#world);
    if (rows * cols > MOST_ARRAY_CELLS || !isGridSize({ rows, cols })) {
      throw new InputError(
        `${rows}x${cols} cells are over the limit for toArray(), which is ` +
          `${formatCount(MOST_ARRAY_CELLS)} in all and ${formatCount(LIMITS.side)} a side. ` +
          "Use liveCells() instead.",
      );
    }
    const deadRow = Array.from({ length: cols }, () => false);
    const array = Array.from({ length: rows }, () => deadRow.slice());
    this.#world.cells.forEachLive((row, col) => (array[row - top][col - left] = true));
    return array;
  }

  /**
   * Rows of "1" and "0", each ended by "\n". They cover the grid or, once a live cell on the plane
   * has left the starting grid, the rectangle of `getBounds()`.
   */
  toString(): string {
    return `${textRows(this.#world, shownArea(this.#world), "01").join("\n")}\n`;
  }

  toRle(): string {
    return writeRle(this.#world);
  }

  toMacrocell(): string {
    return writeMacrocell(this.#world);
  }

  toPlaintext(): string {
    return writePlaintext(this.#world);
  }

  private checkPosition(row: number, col: number): void {
    if (!Number.isInteger(row) || !Number.isInteger(col)) {
      throw new InputError(`row ${row}, column ${col} is not a position. Give whole numbers.`);
    }
    const { space } = this.#world;
    const { rows, cols } = space;
    if (!isBounded(space) || isWithin(space, row, col)) return;
    throw new InputError(
      `row ${row}, column ${col} is outside the landscape. Rows run from 0 to ${rows - 1} and ` +
        `columns from 0 to ${cols - 1}.`,
    );
  }
}

function shownArea(world: World): Rect {
  const grid = atOrigin(world.space);
  const live = (!isBounded(world.space) && world.cells.bounds()) || grid;
  return liesWithin(live, grid) ? grid : live;
}

/** A cell that keeps no state of its own, but reads and writes its place in the landscape. */
class PlacedCell extends Cell {
  constructor(
    private readonly landscape: Landscape,
    private readonly row: number,
    private readonly col: number,
  ) {
    super();
  }

  override getAlive(): boolean {
    return worldOf(this.landscape).cells.get(this.row, this.col);
  }

  override setAlive(alive: boolean): void {
    this.setState(Number(Boolean(alive)));
  }

  override getState(): number {
    return worldOf(this.landscape).cells.stateAt(this.row, this.col);
  }

  override setState(state: number): void {
    const { cells, space } = worldOf(this.landscape);
    cells.setState(this.row, this.col, parseState(state, statesOf(space.rule)));
  }
}
