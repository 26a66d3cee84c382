import type { BitGrid } from "../../../cells/bit-grid.js";
import { MASKS, masksOf, rowPairByMasks } from "../../../kernels/circuits/mask-circuit.js";
import { constant, load } from "../../../kernels/code.js";
import type { Kernels } from "../../../kernels/kernels.js";
import type { CountRule } from "../../../rules/grid-rule.js";
import { LIFE } from "../../../rules/rule.js";
import type { GridRule } from "../../../rules/rule.js";
import type { Space } from "../../../rules/space.js";
import { LaneBoard } from "./lane-board.js";
import type { MaskedCircuit } from "./lane-memory.js";

const ANY_RULE: MaskedCircuit = {
  name: "any rule",
  masks: MASKS,
  prepare(code, { vectorBytes }) {
    // Loaded within the loop, V8 would copy them all to its stack again for every row.
    const masks = Array.from({ length: MASKS }, (_, index) =>
      code.keep(load(constant("masksAt"), index * vectorBytes)),
    );
    return (upper, lower) => rowPairByMasks(code, masks, upper, lower);
  },
};

/**
 * Lanes that each have a B/S rule of their own. A step costs more than with a rule's own kernel, but
 * one kernel serves for all rules, and a rule with few trials leaves no lane empty.
 */
export class MaskBoard extends LaneBoard {
  /** Trials of one rule come one after another. */
  private latest: { rule: GridRule; masks: readonly number[] } | undefined;

  constructor(space: Space, kernels: Kernels) {
    super(space, kernels, { circuit: ANY_RULE });
  }

  override load(lane: number, grid: BitGrid, rule: CountRule = LIFE): void {
    super.load(lane, grid);
    if (this.latest?.rule !== rule) this.latest = { rule, masks: masksOf(rule) };

    const { vectorBytes, laneBytes } = this.shape;
    const first = this.laneIn(this.masksAt, lane);
    for (let index = 0; index < MASKS; index++) {
      const at = first + index * vectorBytes;
      this.bytes[at] = this.bytes[at + laneBytes - 1] = 0xff * this.latest.masks[index];
    }
  }
}
