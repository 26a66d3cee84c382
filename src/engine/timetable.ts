import { lowestBit } from "./bit-grid.js";
import type { LaneSet } from "./board.js";

const PLACES = 64;

/**
 * The generations that a board has stepped, and when each lane is due. Lanes are listed on a wheel,
 * by the remainder of that time, so a generation need not look at every lane.
 */
export class Timetable {
  waiting: LaneSet = 0;
  private readonly wheel: LaneSet[] = Array<LaneSet>(PLACES).fill(0);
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
    this.wheel[this.dueAt[lane] & (PLACES - 1)] |= 1 << lane;
    this.waiting |= 1 << lane;
  }

  cancel(lane: number): void {
    this.wheel[this.dueAt[lane] & (PLACES - 1)] &= ~(1 << lane);
    this.waiting &= ~(1 << lane);
  }

  waitOf(lane: number): number {
    return this.dueAt[lane] - this.now;
  }

  due(): LaneSet {
    let due = 0;
    for (let rest = this.wheel[this.now & (PLACES - 1)]; rest !== 0; rest &= rest - 1) {
      if (this.dueAt[lowestBit(rest)] === this.now) due |= rest & -rest;
    }
    return due;
  }

  isAtMultipleOf(powerOfTwo: number): boolean {
    return (this.now & (powerOfTwo - 1)) === 0;
  }

  /** Goes on to the next multiple, or to where a lane may be due before that. Returns how far. */
  advance(powerOfTwo: number): number {
    const from = this.now;
    do this.now++;
    while (!this.isAtMultipleOf(powerOfTwo) && this.wheel[this.now & (PLACES - 1)] === 0);
    return this.now - from;
  }
}
