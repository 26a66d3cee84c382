// A quick test of whether a world may repeat, which nearly every unsettled one fails. If the cells repeat,
// then whatever their period, one of the later samples falls on generations that are like some of the next 64.
import { BitGrid } from "../cells/bit-grid.js";
import type { Cells } from "../cells/cells.js";
import { fitsIn } from "../cells/rect.js";
import { isBounded } from "../cells/surface.js";
import { WASM_KERNELS } from "../kernels/kernels.js";
import { playTrials } from "../players/choose.js";
import type { Trial } from "../players/player.js";
import { NO_KEY } from "../players/world.js";
import type { Space } from "../rules/space.js";
import { LONGEST_PERIOD, LONGEST_SETTLED_PERIOD } from "./identify.js";

/** So many populations in a row are compared, once in every stride. */
const SAMPLE = { length: 4, stride: LONGEST_PERIOD - 4 };

const EXPECTED = { trials: 1, generations: LONGEST_SETTLED_PERIOD };

/** The populations to come in one trial. Its censuses share them, so it is seldom stepped ahead twice. */
export class Forecast {
  /** The generation of the cells that are being counted. It never goes back. */
  generation = 0;
  /** The samples in a row, the generation at which they begin, and the last census that they serve. */
  private populations: number[] = [];
  private from = 0;
  private until = -1;

  /** `censuses` are the generations at which the trial is counted, in rising order. */
  constructor(private readonly censuses: readonly number[] = []) {}

  /** `future` is 64 generations on, and `first` are the populations up to there. */
  mayRepeat(space: Space, future: Cells, first: readonly number[]): boolean {
    if (this.generation > this.until) this.sample(space, future);
    const { populations } = this;
    const passed = Math.ceil((this.generation + LONGEST_PERIOD - this.from) / SAMPLE.stride);
    for (let at = passed * SAMPLE.length; at < populations.length; at += SAMPLE.length) {
      const sample = populations.slice(at, at + SAMPLE.length);
      for (
        let from = first.indexOf(sample[0]);
        from >= 0;
        from = first.indexOf(sample[0], from + 1)
      )
        if (sample.every((count, next) => count === first[from + next])) return true;
    }
    return false;
  }

  private sample(space: Space, future: Cells): void {
    const horizon = this.generation + LONGEST_SETTLED_PERIOD;
    this.until = Math.max(this.generation, this.censuses.findLast((each) => each <= horizon) ?? 0);
    [this.from, this.populations] = [this.generation + LONGEST_PERIOD, []];
    const generations: number[] = [];
    const end = this.until + LONGEST_SETTLED_PERIOD + SAMPLE.stride - this.from;
    for (let start = 0; start < end; start += SAMPLE.stride) {
      for (let next = 0; next < SAMPLE.length; next++) generations.push(start + next);
    }
    const waiting: Trial[] = [
      {
        key: NO_KEY,
        start: () => asSoup(space, future),
        measure: (view) => this.populations.push(view.population()),
      },
    ];
    const job = { space, generations, settle: false, expected: EXPECTED, kernels: WASM_KERNELS };
    playTrials(job, () => waiting.pop());
  }
}

/** The plane plays a soup three times as fast as other cells, and a population is the same anywhere. */
function asSoup(space: Space, cells: Cells): Cells {
  const box = isBounded(space) ? undefined : cells.bounds();
  if (!box || !fitsIn(box, space)) return cells;
  return new BitGrid(space.rows, space.cols).add(cells, -box.top, -box.left);
}
