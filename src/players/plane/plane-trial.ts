import { widened } from "../../cells/rect.js";
import { SAMPLE_EVERY } from "../growth.js";
import { lastOf } from "../player.js";
import type { Goal, Trial } from "../player.js";
import type { Ash } from "./ash/ash.js";
import type { AshFinder } from "./ash/find-ash.js";
import { LiftingBoard } from "./ash/lifting-board.js";
import type { PlaneBoard } from "./plane-board.js";

// On the plane, ships keep the cells from ever repeating. So a trial is stepped until it can be
// proved to be ash, and is then replayed over a short stretch to find when that began. Equal
// populations only ever decide when a proof is worth trying. docs/internals/engine.md tells the whole story.

/** The population is sampled this often. Nearly every period of Life's ash divides it. */
const STRIDE = SAMPLE_EVERY;
/** Other periods, and unusual ships, are looked for here, and again whenever this has doubled. */
const FIRST_THOROUGH_AT = 32 * STRIDE;
/** That takes long, so it is done only if this many samples in a row have all been seen before. */
const LEAST_FAMILIAR = 8;
/** How many generations past the last are sampled one by one, to rule out every period. */
const FINAL_SAMPLES = 3 * STRIDE;
/** Ships that are still among the stationary ash at the end get this long, in turn, to come clear. */
const FINAL_WAITS = [0, 4 * STRIDE, 32 * STRIDE];

/** Saving takes longer as a soup grows, so checkpoints lie at least this share of its age apart. */
const CHECKPOINT_SPACING = 1 / 16;

/** A slot of the board, and the generation that it holds. */
interface Checkpoint {
  readonly slot: number;
  readonly generation: number;
}

const START: Checkpoint = { slot: 0, generation: 0 };

/** Two populations in a row, as one small integer. Unequal samples prove unequal cells. */
const sampleOf = (before: number, now: number): number => ((before << 15) ^ now) & 0x3fffffff;

export class PlaneTrial {
  private readonly board: LiftingBoard;
  private readonly last: number;
  private isInterrupted = false;
  private measured = 0;
  /** At the latest sample. */
  private population = 0;
  /** For settling: the sample at each multiple of STRIDE. Generation 0 has none. */
  private readonly samples: number[] = [NaN];
  /** For settling: the last two checkpoints. One is saved only when the sample has changed. */
  private older = START;
  private newer = START;

  constructor(
    board: PlaneBoard,
    private readonly finder: AshFinder,
    private readonly goal: Goal,
    private readonly trial: Trial,
  ) {
    board.load(0, trial.start());
    this.board = new LiftingBoard(board, finder.ships);
    this.last = lastOf(goal);
  }

  private get generation(): number {
    return this.board.generation;
  }

  play(): void {
    const { board, goal, trial } = this;
    if (goal.settle) board.save(START.slot);
    let ash = this.stepUntilAsh();
    if (this.isInterrupted) return;
    if (goal.settle) ash ??= this.lookPastTheEnd();
    if (!ash) return;
    const foundAt = this.generation;
    const settledAt = goal.settle ? this.replay(ash, foundAt) : Infinity;
    for (; this.measured < goal.generations.length; this.measured++) {
      trial.measure(ash.viewAt(goal.generations[this.measured] - foundAt), this.measured);
    }
    if (settledAt + ash.period <= this.last) trial.settled?.({ settledAt, period: ash.period });
  }

  /** Returns nothing if the last generation comes first, or the trial is interrupted. */
  private stepUntilAsh(): Ash | undefined {
    const { board, finder, goal } = this;
    const seen = new Set<number>();
    let [sample, steadyFor, familiarFor, thoroughAt] = [NaN, 0, 0, FIRST_THOROUGH_AT];
    while (goal.settle || this.generation + STRIDE < this.last) {
      board.liftEscapes();
      const before = sample;
      sample = this.sampleAt(this.generation + STRIDE);
      steadyFor = sample === before ? steadyFor + 1 : 0;
      familiarFor = seen.has(sample) ? familiarFor + 1 : 0;
      seen.add(sample);
      if (goal.settle) this.record(sample, steadyFor === 0);
      goal.onSteps?.(STRIDE);
      if (
        this.generation < this.last &&
        this.trial.interrupt?.(board, this.generation, this.population)
      ) {
        this.isInterrupted = true;
        return undefined;
      }

      // After a failure, such as a glider on its way to a block, each wait is twice as long.
      if (board.isAsleep || (steadyFor > 0 && (steadyFor & (steadyFor - 1)) === 0)) {
        const ash = finder.quickly(board, STRIDE);
        if (ash) return ash;
      }
      if (this.generation >= thoroughAt && familiarFor >= LEAST_FAMILIAR) {
        const ash = this.searchThoroughly(this.generation / 2);
        if (ash) return ash;
        thoroughAt = 2 * this.generation;
      }
      if (this.generation >= this.last) return undefined;
    }
    this.stepTo(this.last);
    return undefined;
  }

  /**
   * Decides whether a trial had settled by its last generation, though that had not been proved yet.
   * Suppose that it had, with a period of 100. Its population 30 generations past the end is then the
   * same as 70 before the end. So the next generations are sampled one by one, and each period is
   * tried against the samples that were taken on the way. A short one has few of those, which may fit by
   * chance, so it must also fit the new samples. Usually no period fits, and the answer is no.
   */
  private lookPastTheEnd(): Ash | undefined {
    const end = this.generation;
    const coming = Array.from({ length: FINAL_SAMPLES }, () => this.sampleAt(this.generation + 1));
    const isPossible = (period: number): boolean => {
      const firstStride = Math.floor((end - period) / STRIDE) + 1;
      const taken = this.samples.slice(firstStride, firstStride + FINAL_SAMPLES / STRIDE);
      return (
        taken.every(
          (sample, index) => sample === coming[(firstStride + index) * STRIDE + period - end - 1],
        ) && coming.slice(period).every((sample, index) => sample === coming[index])
      );
    };
    let longest = this.last;
    while (longest > 0 && !isPossible(longest)) longest--;

    for (const wait of longest > 0 ? FINAL_WAITS : []) {
      this.stepTo(this.generation + wait);
      const ash = this.searchThoroughly(longest);
      if (ash) return ash;
    }
    return undefined;
  }

  /**
   * Ash that has been through its whole period lies where cells have been seen to change, or within
   * a stride of that. So the search gives up on anything that spreads further.
   */
  private searchThoroughly(longest: number): Ash | undefined {
    const { visited } = this.board;
    return this.finder.thoroughly(this.board.cells(), longest, visited && widened(visited, STRIDE));
  }

  /** The first generation from which the cells are the ash for good. */
  private replay(ash: Ash, foundAt: number): number {
    const { board, samples } = this;
    // Where a sample is not the ash's, the trial had not settled, or had only just done so.
    const sampleOfAsh = (age: number): number =>
      sampleOf(ash.populationAt(age - 1), ash.populationAt(age));
    const from =
      STRIDE * samples.findLastIndex((sample, at) => sample !== sampleOfAsh(at * STRIDE - foundAt));
    const { isAsleep, lifted } = board;
    const { slot } = [this.newer, this.older].find((each) => each.generation <= from) ?? START;
    board.restore(slot);
    // If the ships were all lifted by then, what is left to find is when the rest fell asleep.
    for (let generation = from; isAsleep && board.lifted === lifted; generation++) {
      board.stepTo(generation + 2);
      if (board.isAsleep) return generation;
    }
    if (board.generation > from) board.restore(slot);
    for (let generation = from; generation < foundAt; generation++) {
      board.stepTo(generation);
      // The cells can be right for a moment, and then throw a spark as a ship goes by.
      const age = generation - foundAt;
      if (ash.isOn(board, age) && !ash.collisions.happenIn({ first: age, last: -1 }))
        return generation;
    }
    return foundAt;
  }

  private record(sample: number, hasChanged: boolean): void {
    this.samples.push(sample);
    const isDue = this.generation >= (1 + CHECKPOINT_SPACING) * this.newer.generation;
    if (!hasChanged || !isDue) return;
    this.older = this.newer;
    this.newer = { slot: this.older.slot === 1 ? 2 : 1, generation: this.generation };
    this.board.save(this.newer.slot);
  }

  /** Steps on to a generation, and samples it. */
  private sampleAt(generation: number): number {
    this.stepTo(generation - 1);
    const before = this.board.population();
    this.stepTo(generation);
    this.population = this.board.population();
    return sampleOf(before, this.population);
  }

  /** Steps on to a generation, and measures on the way. */
  private stepTo(target: number): void {
    const { generations } = this.goal;
    for (;;) {
      const measureAt = this.measured < generations.length ? generations[this.measured] : Infinity;
      const stop = Math.min(target, measureAt);
      this.board.stepTo(stop);
      if (stop !== measureAt) return;
      this.trial.measure(this.board, this.measured++);
    }
  }
}
