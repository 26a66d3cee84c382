import type { Edges } from "../../../cells/surface.js";
import { changeCount } from "../../../kernels/circuits/gates.js";
import { applyRule } from "../../../kernels/circuits/rule-circuits.js";
import { NONE, add, and, constant, load, op, subtract } from "../../../kernels/code.js";
import type { Bits, Code, Writer } from "../../../kernels/code.js";
import { isElementary } from "../../../rules/line-rule.js";
import type { ActionRule, LineRule } from "../../../rules/line-rule.js";
import { joinEdges } from "./joins.js";
import { WIDTH_BYTES } from "./layout.js";
import type { LaneShape } from "./layout.js";

/** Writes `step(from, to)` for a line or a ring. */
export function lineStep(rule: LineRule, edges: Edges, shape: LaneShape): Writer {
  const { vectorBytes } = shape;
  const [left, right] = [rule.left * vectorBytes, rule.right * vectorBytes];
  const isRing = edges === "torus" && left + right > 0;
  return (code, from, to) => {
    fillHalos(code, shape, from, left, right);
    if (isRing) joinEdges(code, shape, from);
    const nextAt = isElementary(rule) ? byNumber(code, shape) : byCounting(code, rule, shape, from);
    code.count(0, WIDTH_BYTES, vectorBytes, (column) => {
      const next = nextAt(code.keepInt(add(from, column)));
      code.store(add(to, column), and(next, shape.realCells(column)));
    });
    // Some of the joined places lie in the last strip, which must be dead past the line's end.
    if (isRing) joinEdges(code, shape, from);
  };
}

/** Gives the next generation of the packed column at an address. It is called for each in turn. */
type NextAt = (at: string) => Bits;

/** The three cells choose among the eight bits of the constant `number`, so one kernel serves every rule. */
function byNumber(code: Code, { vectorBytes }: LaneShape): NextAt {
  const bits = Array.from({ length: 8 }, (_, bit) => {
    const isSet = op("i32.and", op("i32.shr_u", constant("number"), bit), 1);
    return code.keep(op("i32x4.splat", subtract(0, isSet)));
  });
  return (at) => {
    let choices = bits;
    for (const address of [add(at, vectorBytes), at, subtract(at, vectorBytes)]) {
      const [cells, pairs] = [code.keep(load(address)), choices];
      choices = Array.from({ length: pairs.length / 2 }, (_, pair) =>
        code.choose(cells, pairs[2 * pair + 1], pairs[2 * pair]),
      );
    }
    return choices[0];
  };
}

/**
 * A running count of live cells slides along the packed columns. It adds the column that enters the
 * neighbourhood and subtracts the one that leaves, so a wide neighbourhood costs little more than a narrow one.
 */
function byCounting(
  code: Code,
  rule: ActionRule,
  { vectorBytes }: LaneShape,
  from: string,
): NextAt {
  const [left, right] = [rule.left * vectorBytes, rule.right * vectorBytes];
  const digitCount = rule.actions.length.toString(2).length;
  const variables = Array.from({ length: digitCount }, () => code.variable(NONE));
  const total = variables.map(({ value }) => value);
  const tally = (by: 1 | -1, cells: Bits): void =>
    changeCount(code, total, by, cells).forEach((digit, index) => variables[index].set(digit));

  if (left + right > 0) {
    code.count(subtract(from, left), add(from, right), vectorBytes, (at) => tally(1, load(at)));
  }
  return (at) => {
    tally(1, load(at, right));
    const next = code.keep(applyRule(code, rule, total, code.keep(load(at))));
    tally(-1, load(subtract(at, left)));
    return next;
  };
}

/**
 * Beyond the end of a strip lies the start of the next. So each column of a halo is the packed
 * column one width away, moved by a bit. The bit that is shifted in is 0, which makes the line's
 * ends dead.
 */
function fillHalos(
  code: Code,
  shape: LaneShape,
  origin: string,
  left: number,
  right: number,
): void {
  const { vectorBytes } = shape;
  if (left > 0) {
    code.count(vectorBytes, left + 1, vectorBytes, (distance) => {
      const halo = code.keepInt(subtract(origin, distance));
      code.store(halo, shape.each("shl", load(add(halo, WIDTH_BYTES)), 1));
    });
  }
  if (right > 0) {
    code.count(origin, add(origin, right), vectorBytes, (source) => {
      code.store(add(source, WIDTH_BYTES), shape.each("shr_u", load(source), 1));
    });
  }
}
