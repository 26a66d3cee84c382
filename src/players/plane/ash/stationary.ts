import type { Bitmap } from "../../../cells/bitmap.js";
import { lowBits } from "../../../cells/bits.js";
import { boxAround, liesWithin, modulo, overlapOf, widened } from "../../../cells/rect.js";
import type { Rect } from "../../../cells/rect.js";
import type { SparseCells } from "../../../cells/sparse-cells.js";
import { SIDE, boxOfTile, wordOfRow } from "../../../cells/tiles.js";
import type { PlaneReader } from "../../board.js";
import type { TileBoard } from "../tiles/tile-board.js";
import { standing } from "./paths.js";
import type { Path } from "./paths.js";

/** This is longer than the period of any stationary ash that is looked for quickly. */
const CHECK_SPREAD_EVERY = 256;

/** Every cell that is alive in some phase: where its tiles lie, and the box around them all. */
export interface Envelope {
  readonly cells: Int32Array;
  readonly tiles: readonly Path[];
  readonly whole: Path | undefined;
}

/**
 * What is left of the plane without its ships, if that repeats in place. It is one pattern, of any
 * size and period, and it is kept on a board that is stepped to whichever phase is asked for.
 */
export class StationaryAsh {
  private knownEnvelope: Envelope | undefined;

  private constructor(
    private readonly board: TileBoard,
    /** The phase that the board holds, if it has been loaded. */
    private phase: number | undefined,
    /** One for each generation of the least period. */
    private readonly populations: readonly number[],
    /** The first two phases, once they have been read. Most ash has no others. */
    private readonly kept: SparseCells[],
  ) {}

  /**
   * Steps some cells until they are back as they were, for `longest` generations at most, and only
   * while they stay in the box around themselves and `visited`.
   */
  static of(
    cells: SparseCells,
    board: TileBoard,
    longest: number,
    visited?: Rect,
  ): StationaryAsh | undefined {
    board.load(0, cells);
    const populations = [board.population()];
    for (let period = 1; period <= longest; period++) {
      board.step(1);
      const population = board.population();
      if (population === populations[0] && board.holds(cells))
        return new StationaryAsh(board, 0, populations, [cells]);
      // They have turned into something else, which repeats without coming back.
      if (period > 2 && board.sameAsAgo(1, 2)) break;
      if (period % CHECK_SPREAD_EVERY === 0 && hasSpread(board, cells, visited)) break;
      populations.push(population);
    }
    return undefined;
  }

  /** The cells of another board, which is known to be asleep. They need no stepping. */
  static ofSleeping(sleeping: PlaneReader, board: TileBoard): StationaryAsh {
    const [now, other] = [sleeping.read(), sleeping.readOneAgo()];
    const isStill = now.keys.length === other.keys.length && now.holds(other);
    const phases = isStill ? [now] : [now, other];
    const populations = phases.map(({ population }) => population);
    return new StationaryAsh(board, undefined, populations, phases);
  }

  get period(): number {
    return this.populations.length;
  }

  populationAt(generation: number): number {
    return this.populations[modulo(generation, this.period)];
  }

  /** The board, stepped to the phase of any generation. */
  private at(generation: number): TileBoard {
    if (this.phase === undefined) this.board.load(0, this.kept[0]);
    this.board.step(modulo(generation - (this.phase ?? 0), this.period));
    this.phase = modulo(generation, this.period);
    return this.board;
  }

  /** The cells at any generation. They are not the caller's to change. */
  cellsAt(generation: number): SparseCells {
    const phase = modulo(generation, this.period);
    return phase < 2 ? (this.kept[phase] ??= this.at(phase).read()) : this.at(phase).read();
  }

  /** Whether each tile of some cells is the same here at a generation. */
  holdsAt(generation: number, cells: SparseCells): boolean {
    const kept = this.kept.at(modulo(generation, this.period));
    return kept ? kept.holds(cells) : this.at(generation).holds(cells);
  }

  cellsWithin(area: Rect, generation: number): Bitmap {
    return this.at(generation).cellsWithin(area);
  }

  get envelope(): Envelope {
    if (this.knownEnvelope) return this.knownEnvelope;
    const all = this.cellsAt(0).clone();
    for (let phase = 1; phase < this.period; phase++) all.add(this.cellsAt(phase));
    const tiles = all.keys.map((key) => standing(boxOfTile(key)));
    const whole = tiles.length > 0 ? standing(boxAround(tiles)) : undefined;
    return (this.knownEnvelope = { cells: all.words, tiles, whole });
  }
}

function hasSpread(board: TileBoard, start: SparseCells, visited: Rect | undefined): boolean {
  const [active, home] = [board.activeBox(), start.keys.map(boxOfTile).concat(visited ?? [])];
  // A tile is awake as soon as there is change in the next, and that may hold just a spark.
  return active !== undefined && !liesWithin(active, widened(boxAround(home), 2 * SIDE));
}

/** Whether one tile of the envelope has a live cell within an area. */
export function hasCellWithin({ cells, tiles }: Envelope, tile: number, area: Rect): boolean {
  const { top, left, rows, cols } = overlapOf(tiles[tile], area);
  const wanted = cols === 0 ? 0 : lowBits(cols) << left;
  for (let row = top; row < top + rows; row++) {
    if ((cells[tile * SIDE + wordOfRow(row)] & wanted) !== 0) return true;
  }
  return false;
}
