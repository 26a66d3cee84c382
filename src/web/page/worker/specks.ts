import type { Rect } from "../../../cells/rect.js";

/** In CSS pixels: the side of a tile, and of the dot that is drawn for a lone one. */
const TILE = 8;
const DOT = 3;
/** A stream of gliders lights a line of tiles, which counts as lone too. */
const MOST_LIT_AROUND = 2;

/** Far zoomed out, a glider is less than a pixel. This gives a dot to cells that stand alone. */
export class Specks {
  private readonly cellsATile: number;
  private readonly across: number;
  /** One live cell of each tile that has any, counted from the first in view. */
  private readonly lit = new Map<number, readonly [row: number, col: number]>();
  /** The tile of the cell before, which the next one usually shares. */
  private lastTile = -1;

  constructor(
    { cols }: Rect,
    private readonly scale: number,
  ) {
    this.cellsATile = TILE / scale;
    // The spare column keeps the end of one row of tiles from touching the start of the next.
    this.across = Math.ceil(cols / this.cellsATile) + 1;
  }

  add(row: number, col: number): void {
    const tile = ((row / this.cellsATile) | 0) * this.across + ((col / this.cellsATile) | 0);
    if (tile !== this.lastTile && !this.lit.has(tile)) this.lit.set(tile, [row, col]);
    this.lastTile = tile;
  }

  /** A unit of the context is a cell. */
  paint(context: OffscreenCanvasRenderingContext2D): void {
    const { lit, across } = this;
    const around = [-across, 0, across].flatMap((step) => [step - 1, step, step + 1]);
    const side = DOT / this.scale;
    for (const [tile, [row, col]] of lit) {
      const others = around.filter((step) => lit.has(tile + step)).length - 1;
      if (others <= MOST_LIT_AROUND) context.fillRect(col - side / 2, row - side / 2, side, side);
    }
  }
}
