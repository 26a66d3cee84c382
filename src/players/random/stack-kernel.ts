import { changeCount, fromTruthTable } from "../../kernels/circuits/gates.js";
import { applyRule, countTriple, rowPair } from "../../kernels/circuits/rule-circuits.js";
import type { Triple } from "../../kernels/circuits/rule-circuits.js";
import { isElementary, tableOfElementary } from "../../rules/line-rule.js";
import type { LineRule } from "../../rules/line-rule.js";
import type { GridRule } from "../../rules/rule.js";
import { NONE, add, and, constant, load, multiply, op, or, subtract } from "../../kernels/code.js";
import { xor } from "../../kernels/code.js";
import type { Bits, Code, Int, Writer } from "../../kernels/code.js";
import { tripleVariable } from "../../kernels/triple-variable.js";
import { forEachStack, realCells, splat } from "./layout.js";
import type { Stack } from "./layout.js";

export interface StackKernel {
  /** Computes what the rule alone makes of so many stacks. Returns 0 if it changes nothing. */
  step(from: number, to: number, stacks: number): number;
}

export function stackStep(rule: GridRule | LineRule, vectorBytes: number): Writer {
  return (code, from, to, stacks) => {
    if (rule.kind !== "line") {
      forEachStack(code, stacks, (stack) => fillHalos(code, from, stack, vectorBytes));
    }
    const anyChanges = code.variable(NONE);
    forEachStack(code, stacks, (stack) => {
      const [source, target] = [from, to].map((buffer) => code.keepInt(add(buffer, stack.offset)));
      const real = realCells(code, stack);
      const put: Put = (at, cells, next) => {
        const changes = code.keep(and(xor(next, cells), real(at)));
        anyChanges.set(or(anyChanges.value, changes));
        code.store(add(target, at), xor(cells, changes));
      };
      if (rule.kind !== "line") return stepGrid(code, rule, from, stack, put, vectorBytes);
      code.count(0, constant("bytes"), vectorBytes, (at) => {
        const words = code.keepInt(add(source, at));
        put(at, code.keep(load(words)), nextOnLine(code, rule, words));
      });
    });
    return op("v128.any_true", anyChanges.value);
  };
}

/** Takes the next generation of the vector at an offset in its stack. */
type Put = (at: string, cells: Bits, next: Bits) => void;

/**
 * Above the first vector lie the rows of the last, moved along by a word, and the other way round.
 * One word of each halo comes from another stack.
 */
function fillHalos(
  code: Code,
  buffer: string,
  { offset, field }: Stack,
  vectorBytes: number,
): void {
  const stack = code.keepInt(add(buffer, offset));
  const [upperHalo, lowerHalo] = [subtract(stack, vectorBytes), add(stack, constant("bytes"))];
  const above = code.keepInt(
    op("i32.load", add(add(buffer, field("north")), constant("lastWord"))),
  );
  const below = code.keepInt(op("i32.load", add(buffer, field("south"))));
  code.store(upperHalo, load(subtract(lowerHalo, vectorBytes + 4)));
  code.emit("i32.store", upperHalo, above);
  // The word below may be one that is copied into the lower halo, or one that the copy overwrites.
  code.emit("i32.store", add(stack, constant("wordBelow")), below);
  code.store(lowerHalo, load(stack, 4));
  code.emit("i32.store", add(stack, constant("wordBelow")), below);
}

/** Walks down a stack, keeping the triples of the last two vectors in registers. */
function stepGrid(
  code: Code,
  rule: GridRule,
  buffer: string,
  { offset, field }: Stack,
  put: Put,
  vectorBytes: number,
): void {
  const [west, own, east] = [field("west"), offset, field("east")].map((stack) =>
    code.keepInt(add(buffer, subtract(stack, vectorBytes))),
  );
  const westLastBit = field("westLastBit");
  const lastCell = splat(code, op("i32.shl", 1, field("lastBit")));
  // Vector 0 is the upper halo.
  const tripleAt = (at: Int, vector: number): Triple<Bits> => {
    const wordsOf = (stack: string): Bits => load(add(stack, at), vector * vectorBytes);
    const cells = code.keep(wordsOf(own));
    const fromWest = op("i32x4.shr_u", wordsOf(west), westLastBit);
    // Multiplying moves the east stack's first cell up, and the rest are dropped or are no cells.
    const fromEast = op("i32x4.mul", wordsOf(east), lastCell);
    return countTriple(
      code,
      code.keep(or(op("i32x4.add", cells, cells), fromWest)),
      cells,
      code.keep(or(op("i32x4.shr_u", cells, 1), fromEast)),
    );
  };
  const [above, upper] = [0, 1].map((vector) => tripleVariable(code, rule, tripleAt(0, vector)));
  code.count(0, constant("bytes"), 2 * vectorBytes, (at) => {
    const lower = tripleAt(at, 2);
    const pair = rowPair(code, rule, upper.value, lower);
    put(at, upper.value.cell, pair.nextUpper(above.value));
    const below = tripleAt(at, 3);
    put(add(at, vectorBytes), lower.cell, pair.nextLower(below));
    above.set(lower);
    upper.set(below);
  });
}

/** Takes a copy of the line for each cell of the neighbourhood, shifted by its distance. */
function nextOnLine(code: Code, rule: LineRule, words: string): Bits {
  const shifted = (distance: Int): Bits => {
    const at = code.keepInt(add(words, multiply(op("i32.shr_s", distance, 5), 4)));
    // Shifts count modulo 32, so a shift of 32 - distance is done in two.
    const high = op("i32x4.shl", op("i32x4.shl", load(at, 4), 1), subtract(31, distance));
    return code.keep(or(op("i32x4.shr_u", load(at), distance), high));
  };
  if (isElementary(rule))
    return fromTruthTable(code, [1, 0, -1].map(shifted), tableOfElementary(rule));

  const digitCount = rule.actions.length.toString(2).length;
  const variables = Array.from({ length: digitCount }, () => code.variable(NONE));
  const total = variables.map(({ value }) => value);
  code.count(0, rule.actions.length, 1, (neighbor) => {
    const cells = shifted(code.keepInt(subtract(neighbor, rule.left)));
    changeCount(code, total, 1, cells).forEach((digit, index) => variables[index].set(digit));
  });
  return applyRule(code, rule, total, code.keep(load(words)));
}
