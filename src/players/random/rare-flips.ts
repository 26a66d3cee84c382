// Rare noise is drawn as the gaps between its flips, as docs/formats.md defines. Published results
// depend on both constants, so they never change.

/** From this chance up, tossing a coin for every cell is quicker than drawing the gaps. */
export const RARE_NOISE_BELOW = 0.005;
const LONGEST_GAP = 4096;

/** With many more parts than gaps, a search seldom takes a step, which the processor could not foresee. */
const PARTS = 16 * LONGEST_GAP;

/** A gap's length is looked up in tables, since logarithms may round differently on other machines. */
export class RareFlips {
  /** At `n`, the chance that some cell among `n` flips. */
  private readonly within = new Float64Array(LONGEST_GAP + 1);
  /** For each equal part of the range of `within`, a gap from which to start searching. */
  private readonly shortestGaps = new Uint16Array(PARTS + 1);
  private readonly toPart: number;

  /** `refill` writes the next words of a generation's stream over `stream`. */
  constructor(
    noise: number,
    private readonly stream: Uint32Array,
    private readonly refill: () => void,
  ) {
    const { within, shortestGaps } = this;
    for (let cells = 1; cells <= LONGEST_GAP; cells++) {
      within[cells] = within[cells - 1] + noise * (1 - within[cells - 1]);
    }
    this.toPart = PARTS / within[LONGEST_GAP];
    for (let gap = LONGEST_GAP; gap > 0; gap--) {
      const [from, to] = [within[gap - 1], within[gap]].map((end) => Math.floor(end * this.toPart));
      shortestGaps.fill(gap, from, to + 1);
    }
  }

  forEach(cells: number, visit: (cell: number) => void): void {
    const { within, shortestGaps, toPart, stream } = this;
    for (let passed = 0, word = 0; passed < cells; word = (word + 2) % stream.length) {
      if (word === 0) this.refill();
      const uniform = stream[word] * 2 ** -32 + (stream[word + 1] >>> 11) * 2 ** -53;
      if (uniform >= within[LONGEST_GAP]) {
        passed += LONGEST_GAP;
        continue;
      }
      let gap = shortestGaps[Math.floor(uniform * toPart)];
      while (uniform >= within[gap]) gap++;
      passed += gap;
      if (passed <= cells) visit(passed - 1);
    }
  }
}
