import type { BitGrid } from "../../../cells/bit-grid.js";
import type { Position } from "../../../cells/rect.js";
import { haloOf } from "../../../cells/surface.js";
import type { Kernels } from "../../../kernels/kernels.js";
import type { GridSpace } from "../../../rules/space.js";
import { MARK_COLS, MARK_WORD_BYTES, MARK_WORD_COLS, ROWS_IN_LAYER, placeOf } from "./layout.js";
import { topOf } from "./layout.js";
import { RibbonBoard } from "./ribbon-board.js";

/**
 * Ribbons with joined edges. The kernel steps them as if the edges were dead, and the halo is filled
 * here before each generation. A change may come in anywhere along an edge, so no edge ever sleeps.
 */
export class JoinedRibbons extends RibbonBoard {
  /** Four numbers for each bit of the halo: the place and mask of its source, and then its own. */
  private readonly joins: Int32Array;

  constructor(space: GridSpace, kernels: Kernels) {
    super(space, kernels);
    const { layout } = this;
    const { layers, rows } = layout;
    const bitsOfRow = Array.from({ length: rows + 2 }, (): [place: number, mask: number][] => []);
    // Above the first ribbon and below the last lie two bits of the layer of dead cells.
    bitsOfRow[0].push([placeOf(layout, 0, -1), 0x80]);
    bitsOfRow[rows + 1].push([placeOf(layout, 0, -1), 1]);
    for (let ribbon = 0; ribbon < layout.ribbons; ribbon++) {
      for (let row = 0; row < layers * ROWS_IN_LAYER; row++) {
        const [place, bit] = [placeOf(layout, ribbon, row % layers), Math.floor(row / layers)];
        bitsOfRow[1 + topOf(layout, ribbon) + row].push([place, 1 << bit]);
      }
    }
    const bitsOf = ([row, col]: Position): number[][] =>
      bitsOfRow[1 + row].map(([place, mask]) => [place + col, mask]);
    this.joins = Int32Array.from(
      haloOf(space).flatMap(({ place, source }) =>
        bitsOf(place).flatMap((target) => [...bitsOf(source)[0], ...target]),
      ),
    );
  }

  override load(lane: number, grid: BitGrid): void {
    super.load(lane, grid);
    this.fillHalo();
  }

  override step(generations: number): void {
    for (let left = generations; left > 0; left--) {
      this.markEdges();
      super.step(1);
      this.fillHalo();
    }
  }

  private fillHalo(): void {
    const { bytes, joins, now } = this;
    for (let at = 0; at < joins.length; at += 4) {
      const mask = joins[at + 3];
      // All ones if the source is alive. A test would be mispredicted.
      const alive = -(bytes[now + joins[at]] & joins[at + 1]) >> 31;
      bytes[now + joins[at + 2]] = (bytes[now + joins[at + 2]] & ~mask) | (alive & mask);
    }
  }

  private markEdges(): void {
    const { ribbons, layerBytes, cols, marksAt, flagsAt } = this.layout;
    const markWord = (ribbon: number, col: number, marks: number): void => {
      const word = (ribbon * layerBytes) / MARK_WORD_COLS + Math.floor(col / MARK_WORD_COLS);
      this.words[(marksAt + word * MARK_WORD_BYTES) / 4] |= marks;
      this.bytes[flagsAt + word] = 1;
    };
    for (let col = 0; col < cols; col += MARK_WORD_COLS) {
      markWord(0, col, ~0);
      markWord(ribbons - 1, col, ~0);
    }
    for (let ribbon = 0; ribbon < ribbons; ribbon++) {
      markWord(ribbon, 0, 1);
      markWord(ribbon, cols - 1, 1 << (((cols - 1) % MARK_WORD_COLS) / MARK_COLS));
    }
  }
}
