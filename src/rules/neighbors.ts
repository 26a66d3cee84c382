// Any rule, one cell at a time. The plain player needs no more than this to run a family of rules.
import type { Position } from "../cells/rect.js";
import { surfaceOf } from "../cells/surface.js";
import { livesIn, neighborhoodOf } from "./grid-rule.js";
import { NEIGHBORHOODS, offsetsOf } from "./neighborhoods.js";
import { nextState } from "./rule.js";
import type { Rule } from "./rule.js";
import type { Space } from "./space.js";

const AROUND = new Map(NEIGHBORHOODS.map((each) => [each, offsetsOf(each)]));

/** How far down and across each of a cell's neighbours lies. */
export function neighborOffsets(rule: Rule): readonly Position[] {
  if (rule.kind === "grid") return AROUND.get(neighborhoodOf(rule))!;
  const before = Array.from({ length: rule.left }, (_, at): Position => [0, at - rule.left]);
  const after = Array.from({ length: rule.right }, (_, at): Position => [0, at + 1]);
  return [...before, ...after];
}

/** The cells that a cell counts. On a small torus, some come round twice. */
export function neighborPositions(space: Space, row: number, col: number): Position[] {
  const surface = surfaceOf(space);
  return neighborOffsets(space.rule)
    .map(([down, across]) => surface.locate(row + down, col + across))
    .filter((cell) => cell !== undefined);
}

/** Whether a cell lives on. `at` gives 1 for a live cell so far down and across from it, or else 0. */
export function followRule(rule: Rule, at: (down: number, across: number) => number): boolean {
  switch (rule.kind) {
    case "grid": {
      let arrangement = 0;
      for (let down = 1; down >= -1; down--) {
        for (let across = 1; across >= -1; across--)
          arrangement = 2 * arrangement + at(down, across);
      }
      return livesIn(rule, arrangement);
    }
    case "line": {
      let total = 0;
      for (let across = -rule.left; across <= rule.right; across++) total += at(0, across);
      return nextState(rule, at(0, 0) === 1, total - at(0, 0));
    }
  }
}
