import { DIRECTIONS, SIDE, VECTORS, wordOfRow } from "../../../cells/tiles.js";
import { countTriple, rowPair } from "../../../kernels/circuits/rule-circuits.js";
import type { Triple } from "../../../kernels/circuits/rule-circuits.js";
import { NONE, VECTOR_BYTES, add, constant, least, load, multiply } from "../../../kernels/code.js";
import { op, or, routines, shuffleWords, subtract, xor } from "../../../kernels/code.js";
import type { Bits, Code, Int, Routine } from "../../../kernels/code.js";
import type { GridRule } from "../../../rules/rule.js";
import { AWAKE, DEAD_TILE, FIELD, NO_TILE, PAGE_TILES, TILE_WORDS } from "./layout.js";

export interface TileKernel {
  /** Steps the cells at offset `from` of a tile's record into its other phase. */
  stepTile(record: number, from: number): void;
  /**
   * Steps the tiles marked in the bytes at `awake`, clears those, and marks at `woken` the tiles
   * that the next step needs. Returns whether any cell differs from two generations before.
   *
   * It leaves the frontier at address 0: a length, then for each tile that changed next to
   * DEAD_TILE, its number times 256 plus a bit for each such direction.
   */
  step(phase: number, awake: number, woken: number, tiles: number): number;
  /** The live cells in a phase of the first so many records. Those not in use are empty. */
  population(phase: number, tiles: number): number;
}

const LIST_AT = 4;

const field = (record: string, word: number): string => op(`i32.load offset=${word * 4}`, record);

export const tileKernel = (rule: GridRule): Routine[] =>
  routines({
    stepTile: (code, record, from) => stepTile(code, rule, record, from),
    step,
    population,
  });

/**
 * Each page has a word for each phase: its population plus one, or 0 if it has been awake since it
 * was counted. So a long trail of sleeping tiles is not counted again and again.
 */
const countsOf = (firstTile: string): string =>
  add(constant("countsAt"), op("i32.div_u", firstTile, PAGE_TILES / 8));

function population(code: Code, phase: string, tiles: string): string {
  const total = code.variable(0, "i32");
  const cellsOf = (tile: string): string =>
    add(add(constant("tilesAt"), multiply(phase, SIDE * 4)), multiply(tile, TILE_WORDS * 4));
  code.count(0, tiles, PAGE_TILES, (first) => {
    const known = code.keepInt(add(countsOf(first), multiply(phase, 4)));
    code.when(op("i32.eqz", op("i32.load", known)), () => {
      const count = code.variable("(i64.const 1)", "i64");
      const end = cellsOf(least(tiles, add(first, PAGE_TILES)));
      code.count(cellsOf(first), end, TILE_WORDS * 4, (cells) => {
        for (let offset = 0; offset < SIDE * 4; offset += 8) {
          const live = op("i64.popcnt", op(`i64.load offset=${offset}`, cells));
          count.set(op("i64.add", count.value, live));
        }
      });
      code.emit("i32.store", known, op("i32.wrap_i64", count.value));
    });
    total.set(add(total.value, subtract(op("i32.load", known), 1)));
  });
  return total.value;
}

/**
 * Steps a tile. The new cells overwrite those of two generations ago, and the record notes which
 * differ.
 */
function stepTile(code: Code, rule: GridRule, record: string, from: string): void {
  const target = code.keepInt(add(record, op("i32.xor", from, SIDE * 4)));
  const triple = rowReader(code, record, from);
  const noteRow = (word: number, part: number, change: Bits): void =>
    code.emit(`v128.store32_lane offset=${word * 4} ${part}`, record, change);
  const changes = code.variable(NONE);
  const write = (vector: number, next: Bits): void => {
    const cells = code.keep(next);
    const change = code.keep(xor(cells, load(target, vector * VECTOR_BYTES)));
    code.store(target, cells, vector * VECTOR_BYTES);
    changes.set(vector === 0 ? change : or(changes.value, change));
    if (vector === 0) noteRow(FIELD.topChanges, 0, change);
    if (vector === VECTORS - 1) noteRow(FIELD.bottomChanges, 3, change);
  };

  let [above, upper] = [triple(-1), triple(0)];
  for (let vector = 0; vector < VECTORS; vector += 2) {
    const lower = triple(vector + 1);
    const pair = rowPair(code, rule, upper, lower);
    write(vector, pair.nextUpper(above));
    const below = triple(vector + 2);
    write(vector + 1, pair.nextLower(below));
    // Stored after every pair. Otherwise V8 puts off all the comparing until the end, and runs out
    // of registers to hold the rows meanwhile.
    code.store(record, changes.value, FIELD.changes * 4);
    [above, upper] = [lower, below];
  }
}

/**
 * Gives the triples of one of a tile's vectors. Vector -1 stands for the rows above those of vector
 * 0, and vector 8 for the rows below those of vector 7.
 */
function rowReader(code: Code, record: string, from: string): (vector: number) => Triple<Bits> {
  const phaseAt = code.keepInt(add(constant("tilesAt"), from));
  const cellsOf = (direction: number): string =>
    code.keepInt(add(phaseAt, multiply(field(record, FIELD.links + direction), TILE_WORDS * 4)));
  const level = [cellsOf(3), code.keepInt(add(record, from)), cellsOf(4)];

  // Vector -1 is vector 7 moved along by a word, and the freed word is the bottom row of the tile
  // above. Vector 8 is made likewise from vector 0 and the tile below.
  const cellsAt = (vector: number, across: number): Bits => {
    const moved = (source: number, order: number[], part: number, row: string): Bits => {
      const own = code.keep(load(level[across], source * VECTOR_BYTES));
      return op(`v128.load32_lane ${part}`, row, shuffleWords(own, own, order));
    };
    const rowOf = (direction: number, row: number): string =>
      add(cellsOf(direction + across), wordOfRow(row) * 4);
    if (vector < 0) return moved(VECTORS - 1, [0, 0, 1, 2], 0, rowOf(0, SIDE - 1));
    if (vector < VECTORS) return load(level[across], vector * VECTOR_BYTES);
    return moved(0, [1, 2, 3, 3], 3, rowOf(5, 0));
  };

  const [up, down] = ["i32x4.shl", "i32x4.shr_u"];
  return (vector) => {
    const own = code.keep(cellsAt(vector, 1));
    const [westTile, eastTile] = [cellsAt(vector, 0), cellsAt(vector, 2)];
    const west = or(op("i32x4.add", own, own), op(down, westTile, SIDE - 1));
    const east = or(op(down, own, 1), op(up, eastTile, SIDE - 1));
    return countTriple(code, west, own, code.keep(east));
  };
}

/**
 * Makes three passes: it lists the tiles that are awake, steps them, and wakes their neighbours.
 * A single pass measures slower, because each tile waits for the last one's outcome.
 */
function step(code: Code, phase: string, awake: string, woken: string, tiles: string): string {
  const listEnd = listAwake(code, awake, tiles);
  const eachListed = (visit: (tile: string, record: string) => void): void =>
    code.count(LIST_AT, listEnd, 4, (entry) => {
      const tile = code.keepInt(op("i32.load", entry));
      visit(tile, code.keepInt(add(constant("tilesAt"), multiply(tile, TILE_WORDS * 4))));
    });
  const from = code.keepInt(multiply(phase, SIDE * 4));
  const anyChanged = code.variable(0, "i32");
  code.emit("i32.store", 0, 0);
  code.when(op("i32.ne", listEnd, LIST_AT), () => {
    eachListed((_, record) => code.emit("call $stepTile", record, from));
    eachListed((tile, record) => {
      anyChanged.set(op("i32.or", anyChanged.value, wakeAround(code, tile, record, woken)));
    });
  });
  return anyChanged.value;
}

function listAwake(code: Code, awake: string, tiles: string): string {
  const end = code.variable(LIST_AT, "i32");
  code.emit("i32.store8", add(awake, NO_TILE), 0);
  code.count(0, tiles, PAGE_TILES, (first) => {
    const at = code.keepInt(add(awake, first));
    const [low, high] = [0, VECTOR_BYTES].map((offset) => op("i8x16.bitmask", load(at, offset)));
    const pending = code.variable(op("i32.or", low, op("i32.shl", high, VECTOR_BYTES)), "i32");
    code.when(pending.value, () => {
      for (const offset of [0, VECTOR_BYTES]) code.store(at, NONE, offset);
      code.emit("i64.store", countsOf(first), "(i64.const 0)");
      code.eachBit(pending, (tile) => {
        code.emit("i32.store", end.value, add(first, tile));
        end.set(add(end.value, 4));
      });
    });
  });
  return end.value;
}

/**
 * Wakes a tile if it changed, and the neighbours beyond each edge that did. Branches here would be
 * unpredictable, so a tile that need not wake has its number masked to NO_TILE instead.
 */
function wakeAround(code: Code, tile: string, record: string, woken: string): string {
  const both = (a: Int, b: Int): string => op("i32.and", a, b);
  // Masks for the west end of some changed cells, for any of them, and for their east end.
  const along = (word: string): string[] => {
    const cells = code.keepInt(word);
    return [
      subtract(0, both(cells, 1)),
      subtract(0, op("i32.ne", cells, 0)),
      op("i32.shr_s", cells, SIDE - 1),
    ];
  };
  const columns = [0, 1, 2, 3]
    .map((part) => field(record, FIELD.changes + part))
    .reduce((a, b) => op("i32.or", a, b));
  const [west, changed, east] = along(columns);
  const masks = [
    ...along(field(record, FIELD.topChanges)),
    west,
    east,
    ...along(field(record, FIELD.bottomChanges)),
  ];

  const mark = (number: string, mask: string): void =>
    code.emit("i32.store8", add(woken, both(number, mask)), AWAKE);
  mark(tile, changed);
  masks.forEach((mask, direction) => mark(field(record, FIELD.links + direction), mask));

  // The frontier overwrites only entries of the list that have been read.
  code.when(op(`i32.load8_u offset=${DEAD_TILE}`, woken), () => {
    const entry = masks.reduce(
      (sides, mask, direction) => op("i32.or", sides, both(mask, 1 << direction)),
      op("i32.shl", tile, DIRECTIONS.length),
    );
    const length = code.keepInt(add(op("i32.load", 0), 1));
    code.emit("i32.store", 0, length);
    code.emit("i32.store", multiply(length, 4), entry);
    code.emit(`i32.store8 offset=${DEAD_TILE}`, woken, 0);
  });
  return changed;
}
