import type { Size } from "../../input/values.js";
import type { BitGrid } from "../bit-grid.js";
import type { GridRule } from "../rule.js";
import { LINES, TILE_ROWS } from "../tiles/layout.js";
import { keyAt } from "../tiles/places.js";
import type { Snapshot } from "../tiles/plane-tiles.js";
import { instantiate } from "../wasm/module.js";
import { ROUND } from "../windows/rounds.js";
import { WINDOW_COLS } from "../windows/window.js";
import { ENTRY_BYTES, placeOf, roundUp } from "./layout.js";
import { RibbonBoard } from "./ribbon-board.js";
import { ribbonTools } from "./ribbon-tools.js";
import type { RibbonTools } from "./ribbon-tools.js";

/** Dead cells on every side of a soup. A glider takes over 1100 generations to cross them. */
const MARGIN = 320;
const MARGIN_RIBBONS = MARGIN / TILE_ROWS;
const LINE_WORDS = WINDOW_COLS / 4;

/**
 * A soup in the middle of a wide dead frame, which is as good as the plane until something reaches
 * the edge. Its ribbons are exactly as high as tiles, so its cells can be copied into those.
 */
export class FramedRibbons extends RibbonBoard {
  private readonly soupTools: RibbonTools;

  constructor(rule: GridRule, soup: Size) {
    const rows = roundUp(soup.rows, TILE_ROWS) + 2 * MARGIN;
    const cols = roundUp(soup.cols, WINDOW_COLS) + 2 * MARGIN;
    super(rule, { rule, boundary: "dead", rows, cols }, LINES);
    const constants = { ...this.layout, cols: soup.cols };
    this.soupTools = instantiate<RibbonTools>("ribbon tools", ribbonTools, this.memory, constants);
  }

  /** The soup must be of the size given, and at least a window wide. */
  override load(_lane: number, soup: BitGrid): void {
    const { layout } = this;
    this.bytes.fill(0, layout.marksAt, layout.buffersAt + 2 * layout.bufferBytes);
    // What follows these words is never written, so the rows below the soup come out dead.
    this.plain.set(soup.words);
    const end = layout.ribbons - MARGIN_RIBBONS;
    const corner = placeOf(layout, MARGIN_RIBBONS) + MARGIN;
    this.soupTools.pack(this.now + corner - layout.origin, end - MARGIN_RIBBONS);
    for (let ribbon = MARGIN_RIBBONS - 1; ribbon <= end; ribbon++) {
      const marks = layout.marksAt + (placeOf(layout, ribbon) + MARGIN) / 8;
      this.bytes.fill(0xff, marks, marks + Math.ceil(soup.cols / 8) + 1);
    }
    this.startRound(ROUND);
  }

  /** For how many generations no change can reach the outermost cells. */
  generationsFromEdge(): number {
    const { origin, lineBytes, ribbons, cols } = this.layout;
    let distance = Infinity;
    for (let entry = 0; entry < this.listEnd; entry += ENTRY_BYTES) {
      const place = this.words[entry / 4] - origin;
      const [ribbon, col] = [Math.floor(place / (LINES * lineBytes)), place % lineBytes];
      const down = Math.min(ribbon, ribbons - 1 - ribbon) * TILE_ROWS;
      distance = Math.min(distance, down, col, cols - WINDOW_COLS - col);
    }
    return distance - 1;
  }

  snapshotOneAgo(): Snapshot {
    return this.snapshot(this.oneAgo);
  }

  snapshotSaved(slot: number): Snapshot {
    return this.snapshot(this.slotAt(slot));
  }

  private snapshot(buffer: number): Snapshot {
    const { layout, words } = this;
    const [keys, cells]: number[][] = [[], []];
    for (let ribbon = 0; ribbon < layout.ribbons; ribbon++) {
      for (let col = 0; col < layout.cols; col += WINDOW_COLS) {
        let [next, any] = [keys.length * LINES * LINE_WORDS, 0];
        for (let line = 0; line < LINES; line++) {
          const first = (buffer + placeOf(layout, ribbon, line) + col) >> 2;
          for (let word = first; word < first + LINE_WORDS; word++)
            any |= cells[next++] = words[word];
        }
        if (any !== 0) keys.push(keyAt(ribbon - MARGIN_RIBBONS, (col - MARGIN) / WINDOW_COLS));
      }
    }
    return { keys, cells: Int32Array.from(cells) };
  }
}
