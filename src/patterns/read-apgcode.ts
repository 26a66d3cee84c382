import { EDGE_PREFIX, readApgcode } from "../census/apgcode.js";
import { PatternCells } from "./pattern.js";
import type { Pattern } from "./pattern.js";

/** An apgcode as a pattern. It names no rule and no grid. */
export function readApgcodePattern(code: string): Pattern {
  const cells = new PatternCells();
  for (const { row, col } of readApgcode(code)) cells.addRun(row, col, 1);
  const needsEdge = code.trim().toLowerCase().startsWith(EDGE_PREFIX);
  const warning =
    "this object holds only against a dead edge or around a torus, and its code does not say " +
    "where. To see it in its place, replay the trial that the census names.";
  return { cells, warnings: needsEdge ? [warning] : [] };
}
