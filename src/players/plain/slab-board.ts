import { Cells } from "../../cells/cells.js";
import { isWithin } from "../../cells/rect.js";
import { surfaceOf } from "../../cells/surface.js";
import { allocate } from "../../kernels/kernels.js";
import type { Kernels } from "../../kernels/kernels.js";
import { emptyCells } from "../../rules/space.js";
import type { Space } from "../../rules/space.js";
import { SLOTS } from "../board.js";
import type { Board, LaneSet } from "../board.js";
import { COINS_END, Coins, SYNCHRONY } from "../random/coins.js";
import type { RandomBoard } from "../random/coins.js";
import { Slabs, sameStates } from "./slabs.js";
import type { States, Stepper } from "./slabs.js";
import { stepperFor } from "./steppers.js";

/** Some places of the margin, and the first of the cells that they show. */
interface Copy {
  readonly start: number;
  end: number;
  readonly source: number;
}

/** The source of places that are always dead. */
const DEAD = -1;

/** Up to so many cells, a loop is quicker than a call. */
const LONGEST_LOOP = 16;

/** A bounded grid as one slab. Its margin always shows what the surface puts beyond the edges. */
export class SlabBoard implements Board, RandomBoard {
  readonly lanes: number = 1;
  readonly coins: Coins;

  private readonly slabs: Slabs;
  private readonly stepper: Stepper;
  /** The present generation, the two before it, and room for the next. */
  private readonly history: States[];
  private readonly slots: readonly States[];
  /** The margin, in pieces that show cells which lie side by side too. */
  private readonly copies: Copy[] = [];

  constructor(
    private readonly space: Space,
    kernels: Kernels,
  ) {
    const slabs = (this.slabs = new Slabs(space.rule, space, SLOTS + 4));
    [this.slots, this.history] = [slabs.all.slice(0, SLOTS), slabs.all.slice(SLOTS)];
    this.stepper = stepperFor(space.rule, slabs, kernels);
    this.coins = new Coins(space, allocate(COINS_END), kernels);

    const [{ margin, pitch }, surface] = [slabs, surfaceOf(space)];
    for (let at = 0; at < this.now.length; at++) {
      const [row, col] = [Math.floor(at / pitch) - margin.rows, (at % pitch) - margin.cols];
      if (isWithin(space, row, col)) continue;
      const shown = surface.locate(row, col);
      const [source, last] = [shown ? slabs.indexOf(...shown) : DEAD, this.copies.at(-1)];
      const goesOn =
        last?.end === at &&
        source === (last.source === DEAD ? DEAD : last.source + at - last.start);
      if (goesOn) last.end++;
      else this.copies.push({ start: at, end: at + 1, source });
    }
  }

  private get now(): States {
    return this.history[0];
  }

  load(_lane: number, cells: Cells): void {
    const { now, slabs } = this;
    now.fill(0);
    cells.forEachCell((row, col, state) => (now[slabs.indexOf(row, col)] = state));
    this.fillMargin(now);
  }

  read(): Cells {
    const [{ now }, cells] = [this, emptyCells(this.space)];
    this.slabs.forEachPlace((at, row, col) => now[at] && cells.setState(row, col, now[at]));
    return cells;
  }

  population(): number {
    const { now } = this;
    return this.count((at) => now[at] === 1);
  }

  activity(): number {
    const [now, next] = [this.now, this.next()];
    return this.count((at) => now[at] !== next[at]);
  }

  step(generations: number): void {
    for (let left = generations; left > 0; left--) this.moveOnTo(this.next());
  }

  stepWithCoins(generation: number): boolean {
    const { now, coins, slabs, space } = this;
    const [next, follows] = [this.next(), coins.tosser(SYNCHRONY, generation)];
    let isActive = false;
    slabs.forEachPlace((at, row, col) => {
      if (next[at] === now[at]) return;
      isActive = true;
      if (!follows(row, col)) next[at] = now[at];
    });
    coins.forEachFlip(generation, (cell) => {
      const at = slabs.indexOf(Math.floor(cell / space.cols), cell % space.cols);
      next[at] = Number(next[at] !== 1);
    });
    this.moveOnTo(next);
    return isActive;
  }

  save(_lane: number, slot: number): void {
    this.slots[slot].set(this.now);
  }

  restore(_lane: number, slot: number): void {
    this.now.set(this.slots[slot]);
  }

  sameAsSaved(lanes: LaneSet, slot: number): LaneSet {
    return sameStates(this.now, this.slots[slot]) ? lanes : 0;
  }

  sameAsAgo(lanes: LaneSet, generations: 1 | 2): LaneSet {
    return sameStates(this.now, this.history[generations]) ? lanes : 0;
  }

  /** What the rule makes of the present generation. */
  private next(): States {
    const next = this.history[3];
    this.stepper(this.now, next);
    return next;
  }

  private moveOnTo(next: States): void {
    this.fillMargin(next);
    this.history.unshift(this.history.pop()!);
  }

  private fillMargin(states: States): void {
    for (const { start, end, source } of this.copies) {
      if (source === DEAD) states.fill(0, start, end);
      else if (end - start > LONGEST_LOOP) states.copyWithin(start, source, source + end - start);
      else for (let at = start, from = source; at < end; at++) states[at] = states[from++];
    }
  }

  private count(passes: (index: number) => boolean): number {
    let count = 0;
    this.slabs.forEachPlace((at) => passes(at) && count++);
    return count;
  }
}
