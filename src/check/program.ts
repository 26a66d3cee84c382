// A Life program, right or wrong, and a way to run it.
import { BitGrid, inverted } from "../cells/bit-grid.js";
import type { Cells } from "../cells/cells.js";
import type { Position } from "../cells/rect.js";
import { isBounded, surfaceOf } from "../cells/surface.js";
import type { Boundary } from "../cells/surface.js";
import { InputError } from "../input/input-error.js";
import type { Size } from "../input/values.js";
import { WASM_KERNELS } from "../kernels/kernels.js";
import { playTrials } from "../players/choose.js";
import { isCountRule } from "../rules/grid-rule.js";
import type { CountRule } from "../rules/grid-rule.js";
import { neighborOffsets } from "../rules/neighbors.js";
import { LIFE } from "../rules/rule.js";
import type { Rule } from "../rules/rule.js";
import { checkSpace } from "../rules/space.js";

export interface Program {
  readonly rule: Rule;
  readonly boundary: Boundary;
  readonly generations: number;
  /** Where it takes live cells for dead ones. */
  readonly inverts?: "start" | "end" | "both";
  /** What the engine cannot do, because no cellular automaton does it. */
  readonly quirks?: Quirks;
}

export interface Quirks {
  readonly inPlace?: true;
  readonly edges?: "frozen" | "cleared";
  readonly missed?: Position;
  /** As in Python, where index -1 is the last. */
  readonly wrapsBackwards?: true;
  readonly transposes?: true;
}

/** Quirks are played a cell at a time, with a trial in each bit of a word. */
export const TRIALS_A_WORD = 32;

/** Whether the engine, or the slow way with quirks, can run a program at that size. */
export function isPossible(program: Program, size: Size): boolean {
  const { rule, inverts, quirks } = program;
  if ((quirks || inverts) && !isBounded(program)) return false;
  if (quirks && !(rule.kind === "grid" && isCountRule(rule))) return false;
  try {
    checkSpace({ ...program, ...size });
    return true;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** Shows `see` what becomes of each start. */
export function runProgram(
  program: Program,
  size: Size,
  starts: readonly (() => Cells)[],
  see: (cells: Cells, index: number) => void,
): void {
  const { rule, boundary, generations, inverts, quirks } = program;
  const [first, last] = ["end", "start"].map(
    (other) => (cells: Cells) =>
      inverts && inverts !== other ? inverted(cells, cells as BitGrid) : cells,
  );
  if (quirks) {
    for (let done = 0; done < starts.length; done += TRIALS_A_WORD) {
      const some = starts.slice(done, done + TRIALS_A_WORD).map((start) => first(start()));
      runWithQuirks(program, size, some).forEach((cells, at) => see(last(cells), done + at));
    }
    return;
  }
  const expected = { trials: starts.length, generations };
  const job = {
    space: { rule, boundary, ...size },
    generations: [generations],
    settle: false,
    kernels: WASM_KERNELS,
    expected,
  };
  const waiting = starts.entries();
  playTrials(job, () => {
    const [index, start] = waiting.next().value ?? [];
    return (
      start && {
        key: { seed: 0, chance: 0, trial: 1 },
        start: () => first(start()),
        measure: (view) => see(last(view.cells()), index!),
      }
    );
  });
}

function runWithQuirks(program: Program, size: Size, starts: readonly Cells[]): Cells[] {
  const { inPlace, transposes } = program.quirks!;
  let { rows, cols } = size;
  // The word after the last cell stays dead, and stands for whatever is not counted.
  let [now, next] = [0, 1].map(() => new Int32Array(rows * cols + 1));
  starts.forEach((cells, bit) =>
    cells.forEachLive((row, col) => (now[row * cols + col] |= 1 << bit)),
  );
  let neighbors = neighborTable(program, size);
  for (let generation = 0; generation < program.generations; generation++) {
    const target = inPlace ? now : next;
    const hasChanged = step(program, { rows, cols }, neighbors, now, target);
    if (transposes) {
      next = Int32Array.from(target, (_, cell) =>
        cell < rows * cols ? target[(cell % rows) * cols + Math.floor(cell / rows)] : 0,
      );
      [rows, cols] = [cols, rows];
      if (rows !== cols) neighbors = neighborTable(program, { rows, cols });
    } else if (!hasChanged) break;
    if (!inPlace || transposes) [now, next] = [next, now];
  }
  return starts.map((_, bit) => {
    const cells = new BitGrid(rows, cols);
    for (let cell = 0; cell < rows * cols; cell++)
      cells.words[cell >>> 5] |= ((now[cell] >>> bit) & 1) << cell;
    return cells;
  });
}

/** For each cell in reading order, the numbers of the eight that it counts. */
function neighborTable({ boundary, quirks }: Program, { rows, cols }: Size): Int32Array {
  const { missed, wrapsBackwards } = quirks!;
  const [surface, offsets] = [surfaceOf({ rows, cols, boundary }), neighborOffsets(LIFE)];
  const wrapped = (place: number, side: number): number =>
    wrapsBackwards && place < 0 ? side - 1 : place;
  return Int32Array.from({ length: 8 * rows * cols }, (_, entry) => {
    const [cell, [down, across]] = [entry >> 3, offsets[entry & 7]];
    const found = surface.locate(
      wrapped(Math.floor(cell / cols) + down, rows),
      wrapped((cell % cols) + across, cols),
    );
    return found && (down !== missed?.[0] || across !== missed[1])
      ? found[0] * cols + found[1]
      : rows * cols;
  });
}

/** Returns whether any cell changed. */
function step(
  { rule, quirks }: Program,
  { rows, cols }: Size,
  neighbors: Int32Array,
  from: Int32Array,
  to: Int32Array,
): boolean {
  const { birth, survival } = rule as CountRule;
  const { edges } = quirks!;
  const counts = [...new Set([...birth, ...survival])];
  const [ifDead, ifAlive] = [birth, survival].map((list) =>
    Int32Array.from(counts, (count) => -Number(list.includes(count))),
  );
  let changes = 0;
  for (let row = 0, cell = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++, cell++) {
      // The four binary digits of the count, in all the trials at once.
      let ones = 0,
        twos = 0,
        fours = 0,
        eights = 0;
      for (let entry = 8 * cell; entry < 8 * cell + 8; entry++) {
        const word = from[neighbors[entry]];
        const carry = ones & word;
        eights |= fours & twos & carry;
        fours ^= twos & carry;
        twos ^= carry;
        ones ^= word;
      }
      const before = from[cell];
      let after = 0;
      for (let at = 0; at < counts.length; at++) {
        const count = counts[at];
        const differs =
          (ones ^ -(count & 1)) |
          (twos ^ -((count >> 1) & 1)) |
          (fours ^ -((count >> 2) & 1)) |
          (eights ^ -(count >> 3));
        after |= ~differs & ((before & ifAlive[at]) | (~before & ifDead[at]));
      }
      if (edges && (row === 0 || col === 0 || row === rows - 1 || col === cols - 1))
        after = edges === "frozen" ? before : 0;
      changes |= before ^ after;
      to[cell] = after;
    }
  }
  return changes !== 0;
}
