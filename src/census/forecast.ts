// A quick test of whether a world may repeat, which nearly every unsettled one fails. If the cells repeat,
// then whatever their period, one of the later samples falls on generations that are like some of the next 64.
import type { World } from "../players/world.js";
import { LONGEST_PERIOD, LONGEST_SETTLED_PERIOD } from "./identify.js";

/** So many populations in a row are compared, once in every stride. */
const SAMPLE = { length: 4, stride: LONGEST_PERIOD - 4 };

/** The populations to come in one trial. Its censuses share them, so it is stepped ahead only once. */
export class Forecast {
  /** The generation of the cells that are being counted. It never goes back. */
  generation = 0;
  private samples: { readonly generation: number; readonly populations: number[] }[] = [];
  /** The world at the end of the last sample. */
  private ahead!: World;

  /** `future` is 64 generations on, and `first` are the populations up to there. */
  mayRepeat(future: World, first: readonly number[]): boolean {
    this.samples = this.samples.filter(({ generation }) => generation >= future.generation);
    const last = this.samples.at(-1);
    if (!last) this.ahead = future;
    this.sampleFrom(last ? last.generation + SAMPLE.stride : future.generation);
    return this.samples.some(({ populations }) =>
      first.some((_, from) => populations.every((count, next) => count === first[from + next])),
    );
  }

  private sampleFrom(start: number): void {
    const { ahead, samples } = this;
    const steps: number[] = [];
    const end = this.generation + LONGEST_SETTLED_PERIOD + SAMPLE.stride;
    for (let generation = start; generation < end; generation += SAMPLE.stride) {
      for (let next = 0; next < SAMPLE.length; next++)
        steps.push(generation + next - ahead.generation);
    }
    if (steps.length === 0) return;
    const populations: number[] = [];
    ahead.advanceThrough(steps, (view) => populations.push(view.population()));
    for (let generation = start; generation < end; generation += SAMPLE.stride) {
      samples.push({ generation, populations: populations.splice(0, SAMPLE.length) });
    }
  }
}
