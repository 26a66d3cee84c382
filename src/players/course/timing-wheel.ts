import { lowestBit } from "../../cells/bits.js";
import type { LaneSet } from "../board.js";

const WHEEL_SIZE = 64;

/**
 * A board's clock, and the time at which each lane's wait ends. Waiting lanes are filed under that
 * time modulo 64 (a timing wheel), so finding those that are due need not look at every lane.
 */
export class TimingWheel {
  waiting: LaneSet = 0;
  private readonly wheel: LaneSet[] = Array<LaneSet>(WHEEL_SIZE).fill(0);
  private readonly dueAt: number[];

  constructor(
    lanes: number,
    public now: number,
    readonly compareEvery: number,
  ) {
    this.dueAt = Array<number>(lanes).fill(0);
  }

  book(lane: number, wait: number): void {
    this.dueAt[lane] = this.now + wait;
    this.wheel[this.dueAt[lane] & (WHEEL_SIZE - 1)] |= 1 << lane;
    this.waiting |= 1 << lane;
  }

  cancel(lane: number): void {
    this.wheel[this.dueAt[lane] & (WHEEL_SIZE - 1)] &= ~(1 << lane);
    this.waiting &= ~(1 << lane);
  }

  waitOf(lane: number): number {
    return this.dueAt[lane] - this.now;
  }

  due(): LaneSet {
    let due = 0;
    for (let rest = this.wheel[this.now & (WHEEL_SIZE - 1)]; rest !== 0; rest &= rest - 1) {
      if (this.dueAt[lowestBit(rest)] === this.now) due |= rest & -rest;
    }
    return due;
  }

  isAtMultipleOf(powerOfTwo: number): boolean {
    return (this.now & (powerOfTwo - 1)) === 0;
  }

  /**
   * Moves the clock on to the next multiple, or to the first time before that at which a lane may
   * be due. Returns by how many generations.
   */
  advance(powerOfTwo: number): number {
    const from = this.now;
    do this.now++;
    while (!this.isAtMultipleOf(powerOfTwo) && this.wheel[this.now & (WHEEL_SIZE - 1)] === 0);
    return this.now - from;
  }
}
