import { BitGrid } from "../../../cells/bit-grid.js";
import { changeCount } from "../../../kernels/circuits/gates.js";
import { add, constant, load, multiply, routines } from "../../../kernels/code.js";
import type { Writer } from "../../../kernels/code.js";
import type { Kernels } from "../../../kernels/kernels.js";
import type { GenerationsRule } from "../../../rules/generations-rule.js";
import type { Space } from "../../../rules/space.js";
import type { LaneSet } from "../../board.js";
import { LaneBoard } from "./lane-board.js";
import { WIDTH_BYTES } from "./layout.js";

/**
 * Lanes under a Generations rule. The live cells are stepped by the two-state rule's own kernel. A second
 * kernel then ages the dying cells, which lie in further planes as they do in `Cells.dying`.
 */
export class GenerationsBoard extends LaneBoard {
  /** From a buffer of live cells to each of its planes of dying ones. */
  private readonly planes: readonly number[];
  private readonly dead: BitGrid;

  constructor(space: Space, { base, states }: GenerationsRule, kernels: Kernels) {
    const digits = (states - 2).toString(2).length;
    super({ ...space, rule: base }, kernels, { planes: 1 + digits });
    const { kernel: stepLive, planeBytes, layout } = this;
    const { vectorBytes } = this.shape;
    this.planes = Array.from({ length: digits }, (_, digit) => (1 + digit) * planeBytes);
    this.dead = new BitGrid(space.rows, space.cols);
    const { age } = kernels.start<{ age: (from: number, to: number) => void }>(
      `ageing ${states}`,
      () => routines({ age: ageing(states, digits, vectorBytes) }),
      this.memory,
      { ...layout, planeBytes },
      vectorBytes,
    );
    this.kernel = (from, to) => {
      stepLive(from, to);
      age(from, to);
    };
  }

  override load(lane: number, grid: BitGrid): void {
    super.load(lane, grid);
    this.planes.forEach((plane, digit) =>
      this.pack((grid.dying.at(digit) ?? this.dead) as BitGrid, this.now + plane, lane),
    );
  }

  override read(lane: number): BitGrid {
    const cells = super.read(lane);
    cells.dying = this.planes.map((plane) => this.readBuffer(this.now + plane, lane).clone());
    return cells;
  }

  /** Every dying cell changes. */
  override activity(lane: number): number {
    return super.activity(lane) + this.read(lane).countDying();
  }

  protected override copy(lane: number, from: number, to: number): void {
    for (const plane of [0, ...this.planes]) super.copy(lane, from + plane, to + plane);
  }

  protected override sameAs(lanes: LaneSet, buffer: number): LaneSet {
    return this.planes.reduce(
      (alike, plane) => alike && this.tools.same(this.now + plane, buffer + plane, alike),
      super.sameAs(lanes, buffer),
    );
  }
}

/** Writes `age(from, to)`. It takes back the births on dying cells, and makes those one older. */
function ageing(states: number, digits: number, vectorBytes: number): Writer {
  return (code, from, to) => {
    const planesOf = (buffer: string): string[] =>
      Array.from({ length: digits }, (_, digit) =>
        code.keepInt(add(buffer, multiply(1 + digit, constant("planeBytes")))),
      );
    const [sources, targets] = [planesOf(from), planesOf(to)];
    code.count(0, WIDTH_BYTES, vectorBytes, (at) => {
      const [wasAlive, lives, ...age] = [from, to, ...sources].map((buffer) =>
        code.keep(load(add(buffer, at))),
      );
      const isDying = code.keep(age.reduce(code.or));
      // No age is above the last, so no other has all of its digits.
      const isLast = code.keep(
        age.filter((_, digit) => ((states - 2) >> digit) & 1).reduce(code.and),
      );
      const older = changeCount(code, age, 1, code.or(isDying, code.andNot(wasAlive, lives)));
      code.store(add(to, at), code.andNot(lives, isDying));
      older.forEach((wire, digit) =>
        code.store(add(targets[digit], at), code.andNot(wire, isLast)),
      );
    });
  };
}
