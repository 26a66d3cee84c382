// Holds each board of someone's program to the one before it.
import { BitGrid } from "../cells/bit-grid.js";
import type { Cells } from "../cells/cells.js";
import { atOrigin, fitsIn, isWithin, union } from "../cells/rect.js";
import type { Position } from "../cells/rect.js";
import { SparseCells } from "../cells/sparse-cells.js";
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
import { isPossible, mistakesIn } from "./mistakes.js";
import type { Mistake } from "./mistakes.js";
import { runProgram } from "./program.js";
import type { Program } from "./program.js";
import type { Board } from "./read-boards.js";
import { listOfMistakes, verdictOf } from "./verdict.js";
import type { Given, Verdict, WrongCell } from "./verdict.js";

/** Past these, a check is refused, or leaves out the mistakes that must be played a cell at a time. */
const MOST = { cells: 2 ** 24, slowUpdates: 2e7, examples: 3 };
const PICTURE_REACH = 2;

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
    return {
      before: cells[at],
      after,
      generations: given.generations ?? (to! > from! ? to! - from! : 1),
    };
  });
  const right: Program = {
    rule: given.rule ?? first.rule ?? LIFE,
    boundary,
    generations: steps[0].generations,
  };
  checkSpace({ ...right, ...sizeOf(cells[0]) });
  if (statesOf(right.rule) > 2 || !canShowCounts(right.rule)) {
    throw new InputError(
      `boards are checked under rules with two states and a range of up to ${MOST_RANGE_COUNTED}, and not under ${formatRule(right.rule)}. Check a table of survivors instead.`,
    );
  }
  const wrongAt = steps.findIndex((step) => !follows(right, right, step));

  const updates = steps.reduce(
    (sum, { before, generations }) => sum + generations * sizeOf(before).rows * sizeOf(before).cols,
    0,
  );
  // The step that is wrong rules most mistakes out at once.
  const inOrder = wrongAt < 0 ? steps : [steps[wrongAt], ...steps];
  const fits = (program: Program): boolean =>
    isPossible(program, sizeOf(cells[0])) &&
    (!program.quirks || updates <= MOST.slowUpdates) &&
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
      `Right. Every cell is as it should be after ${counted(
        steps.reduce((sum, step) => sum + step.generations, 0),
        "step",
      )} of ${under}.`,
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

function sayMistakes(
  fitting: readonly Mistake[],
  all: readonly Mistake[],
  fitTogether: (a: Mistake, b: Mistake) => boolean,
  { alive }: Given,
): string {
  const [first] = fitting;
  if (first) {
    const others = fitting.filter(({ name }) => name !== first.name);
    const flag = {
      inverted: `--alive ${alive === "0" ? 1 : 0}`,
      torus: "--boundary torus",
      rule: `--rule ${first.rule}`,
    }[first.name];
    return sentences(
      `One mistake accounts for every cell: ${first.says}.`,
      flag && `If you meant that, the program is right: check it with ${flag}.`,
      others.length > 0 && `\nThese boards would also come out so if:${listOfMistakes(others)}`,
    ).replace(" \n", "\n");
  }
  const common = all.filter(({ name }) => !["rule", "missed-neighbor"].includes(name));
  for (const [at, a] of common.entries()) {
    const b = common.slice(at + 1).find((each) => each.name !== a.name && fitTogether(a, each));
    if (b)
      return `No one of the usual mistakes accounts for every cell, but two together do:${listOfMistakes([a, b])}`;
  }
  return "None of the usual mistakes accounts for every cell. Start from the cells above.";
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
  const found = outcome(
    { ...program, generations: Math.max(0, generations + program.generations - right.generations) },
    before,
  );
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
  for (const { before, after } of steps
    .slice(0, 100)
    .filter(({ generations }) => generations === 1)) {
    const [countAt, { rows, cols }] = [neighborsOf(before, right), sizeOf(before)];
    for (let cell = 0; cell < Math.min(rows * cols, 1e5); cell++) {
      const [row, col] = [Math.floor(cell / cols), cell % cols];
      counts[Number(before.get(row, col))][after.get(row, col) ? "add" : "delete"](
        countAt(row, col),
      );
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
  const wrong = new SparseCells();
  wanted.forEachLive((row, col) => after.get(row, col) || wrong.set(row, col, true));
  after.forEachLive((row, col) => wanted.get(row, col) || wrong.set(row, col, true));
  let first: Position[] = [];
  wrong.forEachLive(
    (...cell) =>
      (first = [...first, cell].sort((a, b) => a[0] - b[0] || a[1] - b[1]).slice(0, MOST.examples)),
  );
  const examples = first.map(([row, col]) => ({
    board,
    row,
    col,
    neighbors: neighborsOf(last, right)(row, col),
    shouldBeAlive: wanted.get(row, col),
  }));
  const pictures = examples.map(({ row, col, neighbors, shouldBeAlive }) => {
    const was = last.get(row, col);
    const fate = was
      ? shouldBeAlive
        ? "it stays alive"
        : "it dies"
      : shouldBeAlive
        ? "it is born"
        : "it stays dead";
    const when = generations > 1 ? `After ${counted(generations - 1, "right step")}, row` : "Row";
    return (
      `${when} ${row}, column ${col} is ${was ? "alive" : "dead"} with ${counted(neighbors, "live neighbour")}, so ${fate}. ` +
      `Yours is ${shouldBeAlive ? "dead" : "alive"}.\n\n${pictureAround(row, col, { before: last, right: wanted, yours: after })}`
    );
  });
  return { count: wrong.population, examples, pictures };
}

/** The same few cells of several boards, side by side. */
function pictureAround(row: number, col: number, boards: Readonly<Record<string, Cells>>): string {
  const near = Array.from({ length: 2 * PICTURE_REACH + 1 }, (_, at) => at - PICTURE_REACH);
  const isShown = (cells: Cells, down: number, across: number): boolean =>
    !(cells instanceof BitGrid) || isWithin(cells, row + down, col + across);
  const lineOf = (cells: Cells, down: number): string =>
    near
      .filter((across) => isShown(cells, down, across))
      .map((across) => {
        const symbol = cells.get(row + down, col + across) ? "O" : ".";
        return down === 0 && across === 0 ? `[${symbol}]` : ` ${symbol} `;
      })
      .join("");
  const all = Object.values(boards);
  const lines = [
    Object.keys(boards).map((name) => ` ${name}`),
    ...near
      .filter((down) => isShown(all[0], down, 0))
      .map((down) => all.map((cells) => lineOf(cells, down))),
  ];
  return lines
    .map((parts) => `  ${parts.map((part) => part.padEnd(3 * near.length + 4)).join("")}`.trimEnd())
    .join("\n");
}
