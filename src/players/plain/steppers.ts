// One step of a slab under each family of rules. This is all that the plain player needs of a family.
import type { Kernels } from "../../kernels/kernels.js";
import { stateAfter } from "../../rules/generations-rule.js";
import { tableOf } from "../../rules/grid-rule.js";
import type { GridRule } from "../../rules/grid-rule.js";
import { isElementary } from "../../rules/line-rule.js";
import type { LineRule } from "../../rules/line-rule.js";
import { nextState } from "../../rules/rule.js";
import type { Rule } from "../../rules/rule.js";
import { Slabs } from "./slabs.js";
import type { Stepper } from "./slabs.js";
import { rangeStepper } from "./range-stepper.js";

export function stepperFor(rule: Rule, slabs: Slabs, kernels: Kernels): Stepper {
  switch (rule.kind) {
    case "grid":
      return blockStepper(rule, 2, slabs);
    case "generations":
      return blockStepper(rule.base, rule.states, slabs);
    case "line":
      return lineStepper(rule, slabs);
    case "range":
      return rangeStepper(rule, slabs, kernels);
  }
}

/** In an arrangement, the cells of the east column. */
const EAST = 0b100_100_100;

/** Slides the 3x3 block along each row, and looks its arrangement up. */
function blockStepper(rule: GridRule, states: number, slabs: Slabs): Stepper {
  const { pitch, size } = slabs;
  const lives = tableOf(rule);
  const after = Uint8Array.from({ length: 2 * states }, (_, at) =>
    stateAfter(at >> 1, at % 2 === 1, states),
  );
  const isAlive = Uint8Array.from({ length: states }, (_, state) => Number(state === 1));
  return (from, to) => {
    const column = (at: number): number =>
      (isAlive[from[at - pitch]] << 2) |
      (isAlive[from[at]] << 5) |
      (isAlive[from[at + pitch]] << 8);
    for (let row = 0; row < size.rows; row++) {
      const first = slabs.indexOf(row, 0);
      let arrangement = (column(first - 1) >> 1) | column(first);
      for (let at = first; at < first + size.cols; at++) {
        arrangement = ((arrangement >> 1) & ~EAST) | column(at + 1);
        to[at] = after[2 * from[at] + lives[arrangement]];
      }
    }
  };
}

function lineStepper(rule: LineRule, slabs: Slabs): Stepper {
  return (from, to) =>
    slabs.forEachPlace((at) => {
      if (isElementary(rule)) {
        to[at] = (rule.number >> (4 * from[at - 1] + 2 * from[at] + from[at + 1])) & 1;
        return;
      }
      let total = 0;
      for (let other = at - rule.left; other <= at + rule.right; other++) total += from[other];
      to[at] = Number(nextState(rule, from[at] === 1, total - from[at]));
    });
}
