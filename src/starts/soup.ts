import { BitGrid } from "../cells/bit-grid.js";
import { lowBits } from "../cells/bits.js";
import type { Size } from "../input/values.js";
import { setKey } from "../kernels/chacha.js";
import { WASM_KERNELS, allocate } from "../kernels/kernels.js";
import type { Kernels } from "../kernels/kernels.js";
import type { TrialKey } from "../rules/updates.js";
import { CELLS_AT, DIGITS_AT, MOST_DIGITS, firstPlace, soupKernel } from "./soup-kernel.js";
import type { SoupKernel } from "./soup-kernel.js";

/** All that a soup depends on. */
export type SoupKey = Size & TrialKey;

/** Cells are drawn into memory this many words at a time, and then copied out. */
const CHUNK_WORDS = 4096;

/** Kept from soup to soup. A thread nearly always draws all its soups with the same kernels. */
let lastDrawer: SoupDrawer | undefined;

/**
 * Draws a soup over a grid of its size, as docs/formats.md defines it. Published results depend on
 * every bit of this, so it never changes.
 */
export function drawSoup(
  key: SoupKey,
  kernels: Kernels = WASM_KERNELS,
  grid: BitGrid = new BitGrid(key.rows, key.cols),
): BitGrid {
  const [{ words }, cells] = [grid, key.rows * key.cols];
  const count = Math.ceil(cells / 32);
  // A word of live cells is -1.
  if (key.chance === 0 || key.chance === 1) words.fill(-key.chance, 0, count);
  else drawerOf(kernels).draw(key, words, count);
  // Whole words were drawn, so the last may hold cells past the end of the grid.
  words[count - 1] &= lowBits(cells - (count - 1) * 32);
  return grid;
}

function drawerOf(kernels: Kernels): SoupDrawer {
  if (lastDrawer?.kernels !== kernels) lastDrawer = new SoupDrawer(kernels);
  return lastDrawer;
}

/** Runs the soup kernel, which has a memory of its own. */
class SoupDrawer {
  private readonly memory = allocate(CELLS_AT + CHUNK_WORDS * 4);
  private readonly words = new Int32Array(this.memory.buffer);
  private readonly kernel: SoupKernel;
  private readonly chance = new Float64Array(1);
  private readonly chanceWords = new Int32Array(this.chance.buffer);
  private digits = 0;
  /**
   * The drawn cells in the kernel's memory. Making this view anew for each soup would slow tiny
   * ones.
   */
  private cells = new Int32Array(0);

  constructor(readonly kernels: Kernels) {
    const { vectorBytes } = kernels.processor;
    this.kernel = kernels.start(
      "soup",
      () => soupKernel(vectorBytes),
      this.memory,
      {},
      vectorBytes,
    );
  }

  draw({ seed, rows, cols, chance, trial }: SoupKey, target: Int32Array, words: number): void {
    if (chance !== this.chance[0]) this.setChance(chance);
    setKey(this.words, [seed, rows, cols, this.chanceWords[0], this.chanceWords[1], trial, 0, 0]);

    let place = firstPlace(this.kernels.processor.vectorBytes);
    for (let done = 0; done < words; done += CHUNK_WORDS) {
      const count = Math.min(CHUNK_WORDS, words - done);
      place = this.kernel.drawCells(count, this.digits, place);
      if (this.cells.length !== count) {
        this.cells = this.words.subarray(CELLS_AT / 4, CELLS_AT / 4 + count);
      }
      target.set(this.cells, done);
    }
  }

  /** Spells out the chance's binary digits, each as a word of all ones or all zeros. */
  private setChance(chance: number): void {
    this.chance[0] = chance;
    this.digits = 0;
    this.words.fill(0, DIGITS_AT / 4, CELLS_AT / 4);
    for (let rest = chance; rest > 0 && this.digits < MOST_DIGITS; rest = (rest * 2) % 1) {
      this.words[DIGITS_AT / 4 + this.digits++] = rest >= 0.5 ? ~0 : 0;
    }
  }
}
