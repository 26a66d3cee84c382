// On the plane, stepping a soup that grows for ever could take years. So unless HashLife can follow
// it, such a soup is given up. The rule goes by the trial's populations so far, and by nothing
// else: it is the same on every machine, and the same however many generations were asked for.
// docs/formats.md states it. Raise GROWTH_RULE with any change, so that stored sweeps are mended.
import { BitGrid } from "../cells/bit-grid.js";
import type { Cells } from "../cells/cells.js";
import { knowsShips } from "../rules/background.js";
import type { Rule } from "../rules/rule.js";

export const GROWTH_RULE = 3;

/** The population is sampled in each generation that is a multiple of this. */
export const SAMPLE_EVERY = 60;
/** No trial is given up before this generation, or half of it where the plane is slow to step. */
export const LEAST_AGE_GIVEN_UP = 2400;
/** Hardly a soup that settles still grows at the first age. The plain player would take minutes to get there. */
const FIRST_SCOUT_AT = { usual: 256 * SAMPLE_EVERY, plain: 4 * SAMPLE_EVERY };

/** A thin or dense start may spread for longer than it is wide, and then stop. */
const LEAST_AGE_FOR_EACH_CELL_ACROSS = 8;
/** Up to either of these, a soup costs seconds at most, and is simply followed. */
const LEAST_WORK = { cells: 250_000, cellsTimesAge: 2e10 };
/** Both are this many times less under the rules for which the plane has only the plain player. */
const PLAIN_SLOWNESS = 1000;

/** The peak population must have risen by this factor in each of so many doublings of the age. */
const SUSTAINED = { factor: 1.2, doublings: 3 };

/** Watches one trial. */
export class Growth {
  private readonly leastAge: number;
  /** For each sample in turn, the highest population so far. Generation 0 does not count. */
  private readonly peaks: number[] = [0];

  private readonly slowness: number;

  constructor(start: Cells, rule: Rule) {
    this.slowness = knowsShips(rule) ? 1 : PLAIN_SLOWNESS;
    const { rows, cols } =
      start instanceof BitGrid ? start : (start.bounds() ?? { rows: 0, cols: 0 });
    this.leastAge = Math.max(
      LEAST_AGE_GIVEN_UP / (this.slowness > 1 ? 2 : 1),
      LEAST_AGE_FOR_EACH_CELL_ACROSS * (rows + cols),
    );
  }

  /** Takes the next sample, and says whether the trial is to be given up there. */
  isEndless(generation: number, population: number): boolean {
    // A course may go back, and come through the same generations again.
    if (generation < this.peaks.length * SAMPLE_EVERY) return false;
    const peak = this.peaks.at(-1)!;
    this.peaks.push(Math.max(peak, population));
    if (population <= peak) return false;
    const work = population * this.slowness;
    if (generation < this.leastAge || work <= LEAST_WORK.cells) return false;
    if (work * generation <= LEAST_WORK.cellsTimesAge) return false;
    return this.isSustained(generation);
  }

  /**
   * Whether HashLife is worth a try, however few the cells are. That is so at each doubling of a high age,
   * if they have grown steadily, or if they are slow to step and their ships are never lifted.
   */
  isWorthScouting(generation: number): boolean {
    const isSlow = this.slowness > 1;
    const first = isSlow ? FIRST_SCOUT_AT.plain : FIRST_SCOUT_AT.usual;
    if (generation < first || !Number.isInteger(Math.log2(generation / first))) return false;
    return isSlow || this.isSustained(generation);
  }

  private isSustained(generation: number): boolean {
    for (let doubling = 0, age = generation; doubling < SUSTAINED.doublings; doubling++, age /= 2) {
      if (this.peakBy(age) < SUSTAINED.factor * this.peakBy(age / 2)) return false;
    }
    return true;
  }

  private peakBy(generation: number): number {
    return this.peaks[Math.floor(generation / SAMPLE_EVERY)] ?? 0;
  }
}
