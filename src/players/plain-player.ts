// Plays any space, one cell at a time. A new rule or surface works everywhere once it is declared,
// because this player takes it until a faster one does.
import type { Cells } from "../cells/cells.js";
import { atOrigin, widened } from "../cells/rect.js";
import type { Position } from "../cells/rect.js";
import { isBounded, surfaceOf } from "../cells/surface.js";
import { allocate } from "../kernels/kernels.js";
import type { Kernels } from "../kernels/kernels.js";
import { followRule, neighborOffsets } from "../rules/neighbors.js";
import { emptyCells } from "../rules/space.js";
import type { Space } from "../rules/space.js";
import { isRandom } from "../rules/updates.js";
import type { Board, LaneSet } from "./board.js";
import { scheduleTrials } from "./course/scheduler.js";
import type { Player } from "./player.js";
import { COINS_END, Coins, SYNCHRONY } from "./random/coins.js";
import type { RandomBoard } from "./random/coins.js";
import { playWithCoins } from "./random/random-player.js";

export const plainPlayer: Player = {
  accepts: () => true,

  play(job, next) {
    const board = new PlainBoard(job.space, job.kernels);
    if (isRandom(job.space)) playWithCoins(board, job, next);
    else scheduleTrials(board, job, next);
  },
};

export class PlainBoard implements Board, RandomBoard {
  readonly lanes: number = 1;
  readonly coins: Coins;
  /** The present generation, and the two before it. None of them is ever changed. */
  private history: Cells[] = [];
  private readonly slots: Cells[] = [];

  constructor(
    private readonly space: Space,
    kernels: Kernels,
  ) {
    this.coins = new Coins(space, allocate(COINS_END), kernels);
  }

  load(_lane: number, cells: Cells): void {
    this.history = [cells.clone()];
  }

  read(): Cells {
    return this.history[0].clone();
  }

  population(): number {
    return this.history[0].population;
  }

  activity(): number {
    return differences(this.history[0], this.next()).length;
  }

  step(generations: number): void {
    for (let left = generations; left > 0; left--) {
      this.history = [this.next(), ...this.history.slice(0, 2)];
    }
  }

  stepWithCoins(generation: number): boolean {
    const { coins, space } = this;
    const [before, after] = [this.history[0], this.next()];
    const changes = differences(before, after);
    const flip = (row: number, col: number): void => after.set(row, col, !after.get(row, col));
    const follows = coins.tosser(SYNCHRONY, generation);
    for (const [row, col] of changes) if (!follows(row, col)) flip(row, col);
    coins.forEachFlip(generation, (cell) => flip(Math.floor(cell / space.cols), cell % space.cols));
    this.history = [after];
    return changes.length > 0;
  }

  save(_lane: number, slot: number): void {
    this.slots[slot] = this.history[0];
  }

  restore(_lane: number, slot: number): void {
    this.history = [this.slots[slot]];
  }

  sameAsSaved(lanes: LaneSet, slot: number): LaneSet {
    return this.equals(this.slots[slot]) ? lanes : 0;
  }

  sameAsAgo(lanes: LaneSet, generations: 1 | 2): LaneSet {
    return this.equals(this.history.at(generations)) ? lanes : 0;
  }

  private equals(other: Cells | undefined): boolean {
    const [now] = this.history;
    return other?.population === now.population && differences(now, other).length === 0;
  }

  /** What the rule makes of the present generation. */
  private next(): Cells {
    const { space } = this;
    const [now, next, surface] = [this.history[0], emptyCells(space), surfaceOf(space)];
    const reach = Math.max(0, ...neighborOffsets(space.rule).flat().map(Math.abs));
    const area = isBounded(space)
      ? atOrigin(space)
      : widened(now.bounds() ?? atOrigin(space), reach);
    for (let row = area.top; row < area.top + area.rows; row++) {
      for (let col = area.left; col < area.left + area.cols; col++) {
        const at = (down: number, across: number): number => {
          const cell = surface.locate(row + down, col + across);
          return cell && now.get(cell[0], cell[1]) ? 1 : 0;
        };
        if (followRule(space.rule, at)) next.set(row, col, true);
      }
    }
    return next;
  }
}

/** The cells that are alive in one of two generations, but not in both. */
function differences(a: Cells, b: Cells): Position[] {
  const found: Position[] = [];
  a.forEachLive((row, col) => b.get(row, col) || found.push([row, col]));
  b.forEachLive((row, col) => a.get(row, col) || found.push([row, col]));
  return found;
}
