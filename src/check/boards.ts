// Holds each board of someone's program to the one before it.
import { BitGrid } from "../cells/bit-grid.js";
import type { Cells } from "../cells/cells.js";
import { atOrigin, fitsIn, union } from "../cells/rect.js";
import type { Position } from "../cells/rect.js";
import { isBounded, labelOfBoundary, surfaceOf } from "../cells/surface.js";
import type { Boundary } from "../cells/surface.js";
import { InputError, counted, formatCount } from "../input/input-error.js";
import type { Size } from "../input/values.js";
import { isCountRule } from "../rules/grid-rule.js";
import type { CountRule } from "../rules/grid-rule.js";
import { withName } from "../rules/names.js";
import { MOST_RANGE_COUNTED, canShowCounts, neighborOffsets } from "../rules/neighbors.js";
import { LIFE, formatRule, statesOf } from "../rules/rule.js";
import { checkSpace } from "../rules/space.js";
import { sentences } from "../stats/wording.js";
import { sayMistakes, sayWrongCell } from "./describe-boards.js";
import { mistakesIn } from "./mistakes.js";
import { isPossible, runProgram } from "./program.js";
import type { Program } from "./program.js";
import type { Board } from "./read-boards.js";
import { listOfMistakes, verdictOf } from "./verdict.js";
import type { Given, Verdict, WrongCell } from "./verdict.js";

/** Past these, a check is refused, or leaves out the mistakes that must be played a cell at a time. */
const MOST = { cells: 2 ** 24, slowUpdates: 2e7, examples: 3 };

interface Step {
  readonly before: Cells;
  readonly after: Cells;
  readonly generations: number;
}

export function checkBoards(boards: readonly Board[], given: Given): Verdict {
  const [{ pattern: first }] = boards;
  const boundary = given.boundary ?? first.boundary ?? (first.rule ? "plane" : "dead");
  const cells = layOut(boards, given.size, boundary);
  const steps = cells.slice(1).map((after, at): Step => {
    const [from, to] = [boards[at].generation, boards[at + 1].generation];
    const generations = given.generations ?? (to! > from! ? to! - from! : 1);
    return { before: cells[at], after, generations };
  });
  const right: Program = {
    rule: given.rule ?? first.rule ?? LIFE,
    boundary,
    generations: steps[0].generations,
  };
  const size = sizeOf(cells[0]);
  checkSpace({ ...right, ...size });
  if (statesOf(right.rule) > 2 || !canShowCounts(right.rule)) {
    throw new InputError(
      `boards are checked under rules with two states and a range of up to ${MOST_RANGE_COUNTED}, and not under ${formatRule(right.rule)}. Check a table of survivors instead.`,
    );
  }
  const wrongAt = steps.findIndex((step) => !follows(right, right, step));

  const allSteps = steps.reduce((sum, { generations }) => sum + generations, 0);
  // The step that is wrong rules most mistakes out at once.
  const inOrder = wrongAt < 0 ? steps : [steps[wrongAt], ...steps];
  const fits = (program: Program): boolean =>
    // Boards on the plane have no size, so there is nowhere to put a program's edges.
    isBounded(program) === isBounded(right) &&
    isPossible(program, size) &&
    (!program.quirks || allSteps * size.rows * size.cols <= MOST.slowUpdates) &&
    inOrder.every((step) => follows(program, right, step));
  const mistakes = mistakesIn(right, ruleShownBy(steps, right)).filter(
    ({ make }) => make(right).inverts !== "start",
  );
  const under = `${withName(formatRule(right.rule))}, with ${labelOfBoundary(boundary)}`;
  if (wrongAt < 0) {
    const unseen = mistakes.filter(
      ({ inTable, make }) => inTable === "expected" && fits(make(right)),
    );
    const text = sentences(
      `Right. Every cell is as it should be after ${counted(allSteps, "step")} of ${under}.`,
      unseen.length > 0 &&
        `But these boards are too plain to show it if:${listOfMistakes(unseen)}\nTry a random board of 10x10 or more.`,
    );
    return { ...verdictOf(true, unseen), wrongCells: 0, examples: [], text };
  }

  const fitting = mistakes.filter(({ make }) => fits(make(right)));
  const { count, examples, pictures } = describeWrong(steps[wrongAt], wrongAt + 1, right);
  const where = steps.length > 1 ? ` in board ${wrongAt + 2} of ${boards.length}` : "";
  const opening =
    count === undefined
      ? `Wrong. The board has another shape${where} than the one before it.`
      : `Wrong. Under ${under}, ${counted(count, "cell")} ${count === 1 ? "differs" : "differ"}${where}. Rows and columns count from 0, and O is alive.`;
  const text = [
    opening,
    ...pictures,
    sayMistakes(fitting, mistakes, (a, b) => fits(a.make(b.make(right))), given),
  ].join("\n\n");
  return { ...verdictOf(false, fitting), wrongCells: count ?? 0, examples, text };
}

const sizeOf = (cells: Cells): Size =>
  cells instanceof BitGrid ? { rows: cells.rows, cols: cells.cols } : { rows: 1, cols: 1 };

/** A board that does not show its own size, as when blanks are trimmed, shares that of the others. */
function layOut(boards: readonly Board[], size: Size | undefined, boundary: Boundary): Cells[] {
  if (!isBounded({ boundary })) return boards.map(({ pattern }) => pattern.cells);
  const boxes = boards.map(({ pattern: { box, cells } }) =>
    union(box ?? cells.bounds() ?? atOrigin({ rows: 1, cols: 1 }), cells.bounds()),
  );
  const whole = { ...boxes.reduce((a, b) => union(a, b)), ...size };
  return boards.map(({ pattern }, at) => {
    const { top, left, rows, cols } = pattern.boundary ? boxes[at] : whole;
    const isLike = (other: Size): boolean =>
      (other.rows === rows && other.cols === cols) || (other.rows === cols && other.cols === rows);
    const model = size ?? (boards[0].pattern.boundary ? boxes[0] : whole);
    if (!isLike(model) || !fitsIn(boxes[at], { rows, cols })) {
      throw new InputError(
        `board ${at + 1} is ${boxes[at].rows}x${boxes[at].cols} (rows by columns), where ${model.rows}x${model.cols} is expected. Give whole boards of one size.`,
      );
    }
    if (rows * cols > MOST.cells)
      throw new InputError(`a board may have ${formatCount(MOST.cells)} cells at most.`);
    const grid = new BitGrid(rows, cols);
    pattern.cells.forEachLive((row, col) => grid.set(row - top, col - left, true));
    return grid;
  });
}

function outcome(program: Program, before: Cells): Cells {
  let found = before;
  runProgram(program, sizeOf(before), [() => before.clone()], (cells) => (found = cells));
  return found;
}

const haveOneShape = (a: Cells, b: Cells): boolean => sizeOf(a).rows === sizeOf(b).rows;

/** A program that takes more or fewer steps than the right one does so in every step of a series. */
function follows(program: Program, right: Program, { before, after, generations }: Step): boolean {
  const own = Math.max(0, generations + program.generations - right.generations);
  const found = outcome({ ...program, generations: own }, before);
  return haveOneShape(found, after) && found.differencesFrom(after) === 0;
}

function neighborsOf(
  cells: Cells,
  { rule, boundary }: Program,
): (row: number, col: number) => number {
  const [surface, offsets] = [surfaceOf({ ...sizeOf(cells), boundary }), neighborOffsets(rule)];
  return (row, col) =>
    offsets.filter(([down, across]) =>
      cells.get(...(surface.locate(row + down, col + across) ?? [-1, -1])),
    ).length;
}

/** The B/S rule that the cells of some single steps follow, as far as they show one. */
function ruleShownBy(steps: readonly Step[], right: Program): CountRule | undefined {
  const { rule } = right;
  if (rule.kind !== "grid" || !isCountRule(rule) || !isBounded(right)) return undefined;
  const counts = [rule.birth, rule.survival].map((list) => new Set(list));
  const single = steps.slice(0, 100).filter(({ generations }) => generations === 1);
  for (const { before, after } of single) {
    const [countAt, { rows, cols }] = [neighborsOf(before, right), sizeOf(before)];
    for (let cell = 0; cell < Math.min(rows * cols, 1e5); cell++) {
      const [row, col] = [Math.floor(cell / cols), cell % cols];
      const living = counts[Number(before.get(row, col))];
      if (after.get(row, col)) living.add(countAt(row, col));
      else living.delete(countAt(row, col));
    }
  }
  const [birth, survival] = counts.map((set) => [...set].sort((a, b) => a - b));
  return { kind: "grid", birth, survival };
}

function describeWrong(
  { before, after, generations }: Step,
  board: number,
  right: Program,
): { count?: number; examples: WrongCell[]; pictures: string[] } {
  const [last, wanted] = [Math.max(0, generations - 1), generations].map((count) =>
    outcome({ ...right, generations: count }, before),
  );
  if (!haveOneShape(wanted, after)) return { examples: [], pictures: [] };
  let first: Position[] = [];
  const noteIfWrong = (row: number, col: number): void => {
    if (wanted.get(row, col) === after.get(row, col)) return;
    first.push([row, col]);
    first = first.sort((a, b) => a[0] - b[0] || a[1] - b[1]).slice(0, MOST.examples);
  };
  wanted.forEachLive(noteIfWrong);
  after.forEachLive(noteIfWrong);
  const examples = first.map(([row, col]) => ({
    board,
    row,
    col,
    neighbors: neighborsOf(last, right)(row, col),
    shouldBeAlive: wanted.get(row, col),
  }));
  const pictures = examples.map((cell) =>
    sayWrongCell(cell, generations, { before: last, right: wanted, yours: after }),
  );
  return { count: wanted.differencesFrom(after), examples, pictures };
}
