import { LaneView, SLOTS } from "../board.js";
import type { Board } from "../board.js";
import { lastOf } from "../player.js";
import type { Goal, Trial } from "../player.js";

export interface Clock {
  /** How many generations the board has stepped, for all its trials together. */
  readonly now: number;
  /** Lanes are compared with their anchors only when `now` is a multiple of this power of two. */
  readonly compareEvery: number;
}

/**
 * What a trial does, written as if it had the board to itself. It yields how many generations it
 * wants stepped, and is resumed after that many, or sooner if its cells match something it watches.
 */
export type Course<Result = void> = Generator<number, Result, void>;

/** A trial can watch any slot, and under this number the cells of two generations ago. */
export const TWO_AGO: number = SLOTS;
/** The slots below this number hold anchors: earlier generations that a trial may come back to. */
export const ANCHORS = 2;
const UNUSED = -1;
const NO_SLOTS_USED: readonly number[] = Array.from({ length: SLOTS }, () => UNUSED);

/**
 * Moving to another board costs as much as some tens of generations, so it needs time to pay off.
 */
const LEAST_LEFT_TO_MOVE = 100;

/** The cells equal those of `distance` generations ago, which is some multiple of their period. */
export interface Repeat {
  /** The slot that they matched, or TWO_AGO. */
  readonly against: number;
  readonly distance: number;
}

/** A trial in its lane. Its course and the scheduler talk to each other through this. */
export class PlayingTrial extends LaneView {
  /** A bit for each slot, or for TWO_AGO, that the scheduler is to compare the lane with. */
  watching = 0;
  /** Which of those the lane matched, if that is why the course was resumed. */
  matched: number | undefined;
  /** The generation that each slot holds, or UNUSED. */
  readonly savedAt: number[] = NO_SLOTS_USED.slice();
  readonly lastGeneration: number;
  /** What the clock showed at generation 0. Skipping generations moves this back. */
  private startedAt: number;
  private measured = 0;

  constructor(
    readonly owner: Trial,
    private readonly goal: Goal,
    protected override board: Board,
    lane: number,
    private clock: Clock,
    /** Whether there is another board that the trial will move to once it is quiet. */
    readonly mayMove: boolean,
  ) {
    super(board, lane);
    this.lastGeneration = lastOf(goal);
    this.startedAt = clock.now;
  }

  /** The generation that the lane holds. Setting it changes no cell. */
  get generation(): number {
    return this.clock.now - this.startedAt;
  }

  set generation(generation: number) {
    this.startedAt = this.clock.now - generation;
  }

  get compareEvery(): number {
    return this.clock.compareEvery;
  }

  get hasMoreToMeasure(): boolean {
    return this.measured < this.goal.generations.length;
  }

  /** The next generation to measure, or Infinity after the last. */
  get measureAt(): number {
    return this.hasMoreToMeasure ? this.goal.generations[this.measured] : Infinity;
  }

  measure(): void {
    this.owner.measure(this, this.measured);
    this.measured++;
  }

  /** Returns the slot's bit, for `watching`. */
  save(slot: number): number {
    this.board.save(this.lane, slot);
    this.savedAt[slot] = this.generation;
    return 1 << slot;
  }

  /** Goes back to the generation that a slot holds. */
  restore(slot: number): void {
    this.board.restore(this.lane, slot);
    this.generation = this.savedAt[slot];
  }

  sameAsSaved(slot: number): boolean {
    return this.board.sameAsSaved(1 << this.lane, slot) !== 0;
  }

  sameAsOneAgo(): boolean {
    return this.board.sameAsAgo(1 << this.lane, 1) !== 0;
  }

  /** The repeat that ended the last wait, if one did. */
  repeatFound(): Repeat | undefined {
    const { matched: against, generation } = this;
    if (against === undefined) return undefined;
    if (against !== TWO_AGO) return { against, distance: generation - this.savedAt[against] };
    // Before generation 2, the cells of two generations ago belong to the lane's previous trial.
    return generation >= 2 ? { against, distance: 2 } : undefined;
  }

  /**
   * The first generation, from the given one on, at which anchors are compared. An anchor that is
   * saved at such a generation is matched after a multiple of `compareEvery`, whatever the period.
   */
  firstComparedFrom(generation: number): number {
    const { startedAt, compareEvery } = this;
    return Math.ceil((startedAt + generation) / compareEvery) * compareEvery - startedAt;
  }

  /** A move takes the last two generations along, so the trial must have had two. */
  get worthMoving(): boolean {
    return this.generation >= 2 && this.lastGeneration - this.generation >= LEAST_LEFT_TO_MOVE;
  }

  /** Only settling needs its slots. Otherwise the trial just waits for its next anchor. */
  slotsToMove(): number[] {
    return this.goal.settle ? this.savedAt.flatMap((at, slot) => (at === UNUSED ? [] : slot)) : [];
  }

  /** Goes on in lane 0 of another board, whose clock shows the same time. */
  moveTo(board: Board, clock: Clock): void {
    this.board = board;
    this.lane = 0;
    this.clock = clock;
    if (!this.goal.settle) this.watching = 1 << TWO_AGO;
  }
}
