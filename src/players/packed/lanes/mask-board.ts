import type { BitGrid } from "../../../cells/bit-grid.js";
import { MASKS, masksOf } from "../../../kernels/circuits/mask-circuit.js";
import type { Kernels } from "../../../kernels/kernels.js";
import type { CountRule } from "../../../rules/grid-rule.js";
import { LIFE } from "../../../rules/rule.js";
import type { GridRule } from "../../../rules/rule.js";
import type { Space } from "../../../rules/space.js";
import { LaneBoard } from "./lane-board.js";

/**
 * Lanes that each have a B/S rule of their own. A step costs more than with a rule's own kernel, but
 * one kernel serves for all rules, and a rule with few trials leaves no lane empty.
 */
export class MaskBoard extends LaneBoard {
  /** Trials of one rule come one after another. */
  private latest: { rule: GridRule; masks: readonly number[] } | undefined;

  constructor(space: Space, kernels: Kernels) {
    super(space, kernels, { hasMasks: true });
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
