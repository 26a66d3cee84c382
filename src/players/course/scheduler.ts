import { countBits, lowBits, lowestBit } from "../../cells/bits.js";
import type { Board, Handover, LaneSet } from "../board.js";
import type { Goal, NextTrial } from "../player.js";
import { findSettling } from "./find-settling.js";
import { ANCHORS, PlayingTrial, TWO_AGO } from "./playing-trial.js";
import type { Course } from "./playing-trial.js";
import { skipCycles } from "./skip-cycles.js";
import { TimingWheel } from "./timing-wheel.js";

/** How many generations pass between looks for trials that are quiet enough to hand over. */
const HANDOVER_EVERY = 32;
/**
 * Noticing a repeat a few generations late is cheaper than comparing at every one. A trial that has
 * a board to itself can be later still: no other trial waits for its lane, and once it repeats it
 * costs next to nothing to step.
 */
const COMPARE_EVERY = { usually: 8, alone: 32 };

/**
 * Plays trials on a board until `next` has no more. Each lane counts its own generations, so a lane
 * whose trial ends takes the next at once. With a handover, quiet trials end on another board.
 */
export function scheduleTrials(
  board: Board,
  goal: Goal,
  next: NextTrial,
  handover?: Handover,
): void {
  new Scheduler(board, goal, next, handover, 0).playFrom(lowBits(board.lanes));
}

interface Occupant {
  readonly trial: PlayingTrial;
  readonly course: Course;
}

const noMore = (): undefined => undefined;

/** Steps all of a board's lanes together, and resumes each trial's course when its wait is over. */
class Scheduler {
  private readonly clock: TimingWheel;

  private readonly occupants: (Occupant | undefined)[];
  /** For each slot, and for TWO_AGO, the lanes that watch it. */
  private readonly watchers = new Int32Array(TWO_AGO + 1);
  /** For each lane, a bit for each thing that it watches. */
  private readonly watchedBy: Int32Array;
  /** A bit for each thing that any lane watches. */
  private watched = 0;

  constructor(
    private readonly board: Board,
    private readonly goal: Goal,
    private readonly next: NextTrial,
    private readonly handover: Handover | undefined,
    now: number,
  ) {
    const compareEvery = COMPARE_EVERY[board.lanes === 1 && !goal.settle ? "alone" : "usually"];
    this.clock = new TimingWheel(board.lanes, now, compareEvery);

    this.occupants = Array<undefined>(board.lanes).fill(undefined);
    this.watchedBy = new Int32Array(board.lanes);
  }

  /** Resumes some lanes, and goes on until every lane is empty. */
  playFrom(dueNow: LaneSet): void {
    for (let due = dueNow; ; due = this.stepUntilDue()) {
      for (; due !== 0; due &= due - 1) this.resume(lowestBit(due));
      if (this.clock.waiting === 0) return;
    }
  }

  /** Returns the lanes whose wait has ended: by running out, by a match, or by a handover. */
  private stepUntilDue(): LaneSet {
    const { board, clock, handover } = this;
    const { settle, onSteps } = this.goal;
    const { compareEvery } = clock;
    for (;;) {
      // Settling needs the exact generation of a match, so there only anchors are compared late.
      board.step(clock.advance(settle ? 1 : compareEvery));
      if (clock.isAtMultipleOf(HANDOVER_EVERY))
        onSteps?.(HANDOVER_EVERY * countBits(clock.waiting));
      const withAnchors = clock.isAtMultipleOf(compareEvery);
      let ended = withAnchors || settle ? this.compare(withAnchors ? 0 : ANCHORS) : 0;
      if (handover && clock.isAtMultipleOf(HANDOVER_EVERY)) {
        // Only a trial that is still looking for its repeat watches TWO_AGO. Others are nearly
        // done.
        ended |= this.handOver(handover, this.watchers[TWO_AGO] & ~ended);
      }
      ended |= clock.due();
      if (ended !== 0) return ended;
    }
  }

  /**
   * Compares lanes with what they watch, from TWO_AGO down to `lowestSlot`. Each trial that matches
   * is told its first match, and those lanes are returned.
   */
  private compare(lowestSlot: number): LaneSet {
    let matched = 0;
    for (let rest = this.watched & (~0 << lowestSlot); rest !== 0;) {
      const against = 31 - Math.clz32(rest);
      rest ^= 1 << against;
      const lanes = this.watchers[against] & ~matched;
      if (lanes === 0) continue;
      const same =
        against === TWO_AGO
          ? this.board.sameAsAgo(lanes, 2)
          : this.board.sameAsSaved(lanes, against);
      matched |= same;
      for (let found = same; found !== 0; found &= found - 1) {
        this.occupants[lowestBit(found)]!.trial.matched = against;
      }
    }
    return matched;
  }

  /** Plays the quiet ones among some lanes to their end on the other board, and returns them. */
  private handOver(handover: Handover, lanes: LaneSet): LaneSet {
    const { clock } = this;
    let moved = 0;
    const quiet = lanes && handover.quiet(lanes, countBits(clock.waiting));
    for (let rest = quiet; rest !== 0; rest &= rest - 1) {
      const lane = lowestBit(rest);
      const occupant = this.occupants[lane]!;
      const { trial } = occupant;
      if (!trial.worthMoving) continue;
      const board = handover.move(lane, trial.slotsToMove());
      // The course is in the middle of a wait, and a scheduler of its own takes that wait over.
      const other = new Scheduler(board, this.goal, noMore, undefined, clock.now);
      trial.moveTo(board, other.clock);
      other.occupants[0] = occupant;
      other.clock.book(0, clock.waitOf(lane));
      other.watch(0, trial.watching);
      other.playFrom(other.clock.due());
      this.occupants[lane] = undefined;
      moved |= 1 << lane;
    }
    return moved;
  }

  /** Resumes a lane's course, and starts new trials there, until one of them has to wait. */
  private resume(lane: number): void {
    this.clock.cancel(lane);
    for (;;) {
      const occupant = (this.occupants[lane] ??= this.begin(lane));
      if (!occupant) return this.watch(lane, 0);
      const { done, value } = occupant.course.next();
      occupant.trial.matched = undefined;
      if (!done) {
        this.clock.book(lane, value);
        return this.watch(lane, occupant.trial.watching);
      }
      occupant.trial.owner.ended?.();
      this.occupants[lane] = undefined;
    }
  }

  private begin(lane: number): Occupant | undefined {
    const owner = this.next();
    if (!owner) return undefined;
    this.board.load(lane, owner.start(), owner.rule);
    const mayMove = this.handover !== undefined;
    const trial = new PlayingTrial(owner, this.goal, this.board, lane, this.clock, mayMove);
    return { trial, course: (this.goal.settle ? findSettling : skipCycles)(trial) };
  }

  private watch(lane: number, watching: number): void {
    const { watchers } = this;
    for (let changes = watching ^ this.watchedBy[lane]; changes !== 0; changes &= changes - 1) {
      const against = lowestBit(changes);
      watchers[against] ^= 1 << lane;
      this.watched =
        (this.watched & ~(1 << against)) | (Number(watchers[against] !== 0) << against);
    }
    this.watchedBy[lane] = watching;
  }
}
