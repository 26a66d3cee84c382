import { changeCount } from "../../../kernels/circuits/gates.js";
import { applyRule } from "../../../kernels/circuits/rule-circuits.js";
import type { LineRule } from "../../../rules/rule.js";
import { NONE, add, and, constant, define, load } from "../../../kernels/code.js";
import { multiply, subtract } from "../../../kernels/code.js";
import type { Bits, Code, Routine } from "../../../kernels/code.js";
import type { LaneShape } from "./layout.js";

const WIDTH_BYTES = multiply(constant("width"), constant("stride"));

/**
 * Writes `step(from, to)` for one-dimensional Life. A running count of live cells slides along the
 * packed columns. It adds the column that enters the neighbourhood and subtracts the one that
 * leaves, so a wide neighbourhood costs little more than a narrow one.
 */
export function lineKernel(rule: LineRule, shape: LaneShape): Routine {
  const { vectorBytes } = shape;
  const [left, right] = [rule.left * vectorBytes, rule.right * vectorBytes];
  return define("step", ["from", "to"], (code, from, to) => {
    fillHalos(code, shape, from, left, right);
    const digitCount = rule.actions.length.toString(2).length;
    const variables = Array.from({ length: digitCount }, () => code.variable(NONE));
    const total = variables.map(({ value }) => value);
    const tally = (by: 1 | -1, cells: Bits): void =>
      changeCount(code, total, by, cells).forEach((digit, index) => variables[index].set(digit));
    if (left + right > 0) {
      code.count(subtract(from, left), add(from, right), vectorBytes, (at) => tally(1, load(at)));
    }
    code.count(0, WIDTH_BYTES, vectorBytes, (column) => {
      const at = code.keepInt(add(from, column));
      tally(1, load(at, right));
      const next = applyRule(code, rule, total, code.keep(load(at)));
      code.store(add(to, column), and(next, shape.realCells(column)));
      tally(-1, load(subtract(at, left)));
    });
  });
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
