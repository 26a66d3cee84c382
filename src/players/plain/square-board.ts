import { Cells } from "../../cells/cells.js";
import type { Position, Rect } from "../../cells/rect.js";
import { SparseCells } from "../../cells/sparse-cells.js";
import { DIRECTIONS, SIDE, checkTileCount, keyAt } from "../../cells/tiles.js";
import { allocate } from "../../kernels/kernels.js";
import type { Kernels } from "../../kernels/kernels.js";
import { rulesByTurns } from "../../rules/background.js";
import { reachOfRule } from "../../rules/neighbors.js";
import type { Space } from "../../rules/space.js";
import type { Board, LaneSet } from "../board.js";
import { COINS_END, SYNCHRONY, Coins } from "../random/coins.js";
import type { RandomBoard } from "../random/coins.js";
import { Slabs, sameStates } from "./slabs.js";
import type { States, Stepper } from "./slabs.js";
import { stepperFor } from "./steppers.js";

/** Part of the plane. It never changes once it is in a generation. */
interface Square {
  /** How many squares down and across from the origin it is. */
  readonly place: Position;
  readonly states: Uint8Array;
}

interface Generation {
  /** Those that are not all dead, by `keyAt` their places. */
  readonly squares: ReadonlyMap<number, Square>;
  /** Steps since the cells were loaded. */
  readonly age: number;
  readonly hasLiveBackground: boolean;
}

/** With its slots and its past, the board holds up to eight generations, at a byte for each cell. */
const MOST_TILES = 2 ** 16;

/** The plane, as squares that are each stepped in a slab, with the edges of their neighbours around them. */
export class SquareBoard implements Board, RandomBoard {
  readonly lanes: number = 1;
  readonly coins: Coins;
  /** Hears of each step. */
  onStep: (age: number) => void = () => {};

  private readonly side: number;
  private readonly slabs: Slabs;
  /** From a dead background, and if the rule flashes, from a live one. */
  private readonly steppers: readonly Stepper[];
  /** The present generation, and the two before it. */
  private history: Generation[] = [];
  private readonly slots: Generation[] = [];

  constructor(space: Space, kernels: Kernels) {
    const { rule } = space;
    const side = (this.side = Math.max(SIDE, 2 * reachOfRule(rule).cols));
    this.slabs = new Slabs(rule, { rows: side, cols: side }, 2);
    const rules = rulesByTurns(rule);
    this.steppers = rules.map((each) => stepperFor(each, this.slabs, kernels));
    this.coins = new Coins(space, allocate(COINS_END), kernels);
  }

  private get now(): Generation {
    return this.history[0];
  }

  load(_lane: number, cells: Cells): void {
    const { side } = this;
    const squares = new Map<number, Square>();
    cells.forEachCell((row, col, state) => {
      const [y, x] = [Math.floor(row / side), Math.floor(col / side)];
      const square =
        squares.get(keyAt(y, x)) ?? this.add(squares, [y, x], new Uint8Array(side * side));
      square.states[(row - y * side) * side + col - x * side] = state;
    });
    const hasLiveBackground = cells.hasLiveBackground && this.steppers.length > 1;
    this.history = [{ squares, age: 0, hasLiveBackground }];
  }

  read(): Cells {
    const [{ side, now }, cells] = [this, new SparseCells()];
    for (const { place, states } of now.squares.values()) {
      const [y, x] = place;
      states.forEach(
        (state, at) =>
          state && cells.setState(y * side + Math.floor(at / side), x * side + (at % side), state),
      );
    }
    cells.hasLiveBackground = now.hasLiveBackground;
    return cells;
  }

  population(): number {
    let count = 0;
    for (const { states } of this.now.squares.values())
      for (const state of states) if (state === 1) count++;
    return count;
  }

  activity(): number {
    let count = 0;
    this.next(() => ++count > 0);
    return count;
  }

  step(generations: number): void {
    for (let left = generations; left > 0; left--) {
      this.history = [this.next(), ...this.history.slice(0, 2)];
      this.onStep(this.now.age);
    }
  }

  stepWithCoins(generation: number): boolean {
    const follows = this.coins.tosser(SYNCHRONY, generation);
    let isActive = false;
    this.history = [
      this.next((row, col) => {
        isActive = true;
        return follows(row, col);
      }),
    ];
    return isActive;
  }

  save(_lane: number, slot: number): void {
    this.slots[slot] = this.now;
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

  private equals(other: Generation | undefined): boolean {
    const { squares, hasLiveBackground } = this.now;
    if (other?.squares.size !== squares.size || other.hasLiveBackground !== hasLiveBackground)
      return false;
    return [...squares].every(([key, { states }]) => {
      const twin = other.squares.get(key);
      return twin && sameStates(states, twin.states);
    });
  }

  /** What the rule makes of the present generation. `allows` is asked about each cell that would change. */
  private next(allows?: (row: number, col: number) => boolean): Generation {
    const { now, side, slabs, steppers } = this;
    const [from, to] = slabs.all;
    const squares = new Map<number, Square>();
    for (const place of this.placesToStep()) {
      this.gather(place, from);
      steppers[Number(now.hasLiveBackground)](from, to);
      const states = new Uint8Array(side * side);
      let any = 0;
      for (let row = 0; row < side; row++) {
        for (let col = 0, at = slabs.indexOf(row, 0); col < side; col++, at++) {
          const stays =
            allows && to[at] !== from[at] && !allows(place[0] * side + row, place[1] * side + col);
          any |= states[row * side + col] = stays ? from[at] : to[at];
        }
      }
      if (any !== 0) this.add(squares, place, states);
    }
    const hasLiveBackground = steppers.length > 1 && !now.hasLiveBackground;
    return { squares, age: now.age + 1, hasLiveBackground };
  }

  /** Each square, and the empty ones that have a live cell within reach. */
  private placesToStep(): Iterable<Position> {
    const { squares } = this.now;
    const places = new Map<number, Position>();
    for (const [key, { place, states }] of squares) {
      places.set(key, place);
      for (const [down, across] of DIRECTIONS) {
        const [y, x] = [place[0] + down, place[1] + across];
        if (squares.has(keyAt(y, x)) || places.has(keyAt(y, x))) continue;
        const { top, left, rows, cols } = this.partSeenFrom(down, across);
        let isNear = false;
        for (let row = top; row < top + rows; row++)
          for (let col = left; col < left + cols; col++)
            isNear ||= states[row * this.side + col] === 1;
        if (isNear) places.set(keyAt(y, x), [y, x]);
      }
    }
    return places.values();
  }

  /** Fills a slab and its margin with the cells in and around a square. */
  private gather([y, x]: Position, slab: States): void {
    const { side, slabs } = this;
    slab.fill(0);
    for (const [down, across] of [[0, 0], ...DIRECTIONS]) {
      const states = this.now.squares.get(keyAt(y + down, x + across))?.states;
      if (!states) continue;
      const { top, left, rows, cols } = this.partSeenFrom(-down, -across);
      for (let row = top; row < top + rows; row++) {
        const start = slabs.indexOf(down * side + row, across * side);
        for (let col = left; col < left + cols; col++) slab[start + col] = states[row * side + col];
      }
    }
  }

  /** The part of a square that the one so far down and across from it has within reach. */
  private partSeenFrom(down: number, across: number): Rect {
    const [{ side }, reach] = [this, this.slabs.margin.cols];
    return {
      top: down > 0 ? side - reach : 0,
      left: across > 0 ? side - reach : 0,
      rows: down === 0 ? side : reach,
      cols: across === 0 ? side : reach,
    };
  }

  private add(squares: Map<number, Square>, place: Position, states: Uint8Array): Square {
    checkTileCount(((squares.size + 1) * this.side ** 2) / SIDE ** 2, MOST_TILES);
    const square = { place, states };
    squares.set(keyAt(...place), square);
    return square;
  }
}
