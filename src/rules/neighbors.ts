import type { Position } from "../cells/rect.js";
import { surfaceOf } from "../cells/surface.js";
import type { Size } from "../input/values.js";
import { neighborhoodOf } from "./grid-rule.js";
import { NEIGHBORHOODS, offsetsOf } from "./neighborhoods.js";
import { rowsOfRange } from "./range-rule.js";
import type { Rule } from "./rule.js";
import type { Space } from "./space.js";

// Which cells a rule looks at.

const AROUND = new Map(NEIGHBORHOODS.map((each) => [each, offsetsOf(each)]));

/** Past this range, listing each cell's neighbours to show their count would take too long. */
export const MOST_RANGE_COUNTED = 10;

export const canShowCounts = (rule: Rule): boolean =>
  rule.kind !== "range" || rule.range <= MOST_RANGE_COUNTED;

/** How many rows and columns away a cell's furthest neighbours lie. */
export function reachOfRule(rule: Rule): Size {
  if (rule.kind === "line") return { rows: 0, cols: Math.max(rule.left, rule.right) };
  const reach = rule.kind === "range" ? rule.range : 1;
  return { rows: reach, cols: reach };
}

const alongRow = (down: number, left: number, right: number): Position[] =>
  Array.from({ length: left + right + 1 }, (_, at): Position => [down, at - left]).filter(
    ([, across]) => down !== 0 || across !== 0,
  );

/** How far down and across each of a cell's neighbours lies. The cell itself is left out. */
export function neighborOffsets(rule: Rule): readonly Position[] {
  switch (rule.kind) {
    case "grid":
      return AROUND.get(neighborhoodOf(rule))!;
    case "line":
      return alongRow(0, rule.left, rule.right);
    case "generations":
      return neighborOffsets(rule.base);
    case "range":
      return rowsOfRange(rule).flatMap((across, row) => alongRow(row - rule.range, across, across));
  }
}

/** The cells that a cell counts. On a small torus, some come round twice. */
export function neighborPositions(space: Space, row: number, col: number): Position[] {
  const surface = surfaceOf(space);
  return neighborOffsets(space.rule)
    .map(([down, across]) => surface.locate(row + down, col + across))
    .filter((cell) => cell !== undefined);
}
