import { Cells } from "../cells/cells.js";
import type { Rect } from "../cells/rect.js";
import { SparseCells } from "../cells/sparse-cells.js";
import type { Boundary } from "../cells/surface.js";
import { InputError, formatCount } from "../input/input-error.js";
import { LIMITS } from "../input/limits.js";
import type { Size } from "../input/values.js";
import type { Rule } from "../rules/rule.js";
import type { TrialKey, Updates } from "../rules/updates.js";

/** docs/simulator.md lists these. */
export const PATTERN_LIMITS = {
  bytes: 2 ** 26,
  liveCells: 50_000_000,
  gridRows: 1_000_000,
} as const;

/** What a pattern file says, before it is put on a grid. */
export interface Pattern<Held extends Cells = Cells> {
  readonly cells: Held;
  /** The rectangle that the file claims, dead margin included. Cells may lie outside it. */
  readonly box?: Rect;
  readonly rule?: Rule;
  /** Present if the file names a bounded grid or is one. `box` is then that grid. */
  readonly boundary?: Boundary;
  /** For a run that lifesweep saved under random updates: those, and where its coins had got to. */
  readonly coins?: Updates & TrialKey & Size;
  /** Where the file may mean something other than what was read, and how to make it certain. */
  readonly warnings: readonly string[];
}

/** The cells of a file, which refuse to grow past the limits. */
export class PatternCells extends SparseCells {
  /** How many live cells the file has named. It may name one twice. */
  count = 0;

  addRun(row: number, col: number, length: number, state: number = 1): void {
    this.count += length;
    if (this.count > PATTERN_LIMITS.liveCells) {
      throw new InputError(
        `the pattern is over the limit of ${formatCount(PATTERN_LIMITS.liveCells)} live cells.`,
      );
    }
    if (Math.max(Math.abs(row), Math.abs(col), col + length - 1) > LIMITS.planeReach) {
      throw new InputError(
        `a cell lies past the limit of ${formatCount(LIMITS.planeReach)} cells from the origin.`,
      );
    }
    this.setState(row, col, state, length);
  }
}

/** How RLE spells each of many states: a dot, A to X, and then pA to pX and so on, up to yO. */
export const STATE_SYMBOLS: readonly string[] = [
  ".",
  ...["", ..."pqrstuvwxy".split("")].flatMap((prefix) =>
    Array.from("ABCDEFGHIJKLMNOPQRSTUVWX", (letter) => prefix + letter),
  ),
];
