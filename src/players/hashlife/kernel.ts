// Bill Gosper's HashLife ("Exploiting regularities in large cellular spaces", 1984).
//
// Nothing moves faster than a cell a generation. So a square of 32 cells a side decides the square of
// 16 in its middle for the next 8 generations. That square is its result, and is found like this:
//
//   a b c d
//   e f g h     A B C     W X
//   i j k l     D E F     Y Z
//   m n o p     G H I
//
// Each letter is 8 cells wide. The nine squares abef, bcfg, ... klop have the results A to I, which are 4
// generations on. The four squares ABDE, BCEF, DEGH and EFHI have the results W to Z, after 4 more. Each
// doubling of the side works in the same way, and goes twice as far. Equal squares are one node, whose
// result is noted, so a pattern that repeats itself in space or time costs only what is new in it.
//
// It is a kernel because most runs are over in milliseconds, before V8 would have compiled JavaScript.
import { EMPTY, LEAF, LEAF_LEVEL } from "../../cells/nodes.js";
import { add, long, lowLongBits, op, routines, subtract } from "../../kernels/code.js";
import type { Code, Int, Routine } from "../../kernels/code.js";
import type { GridRule } from "../../rules/grid-rule.js";
import { middleOfLeaves } from "./leaf-step.js";
import { HEADER, NOTE, findOrAdd, header, join, rehash, setWord, word } from "./table.js";

/** How far a node of level n is advanced: by 2^(n - 2) generations, by the leap modulo that, or not at all. */
export const [WHOLE, PART, NONE]: readonly number[] = [0, 1, 2];

export const hashLifeKernel = (rules: readonly GridRule[]): Routine[] =>
  routines({
    join: findOrAdd,
    rehash,
    resultOf: notedResult,
    fromQuarters,
    fromLeaves(code, node, far) {
      const part = op("i32.and", header(HEADER.leap), 3);
      const generations = ifEqual(far, WHOLE, 4, ifEqual(far, PART, part, 0));
      const [upper, lower] = middleOfLeaves(code, rules, node, generations);
      code.when(op("i32.eqz", op("i32.or", upper, lower)), () => code.emit("return", EMPTY));
      return join(upper, lower, LEAF, LEAF);
    },
  });

const ifEqual = (a: Int, b: Int, then: Int, otherwise: Int): string =>
  op("select", then, otherwise, op("i32.eq", a, b));

/** Works a result out only if the node has no note of it. */
function notedResult(code: Code, node: string, level: string, far: string): string {
  code.when(op("i32.eq", node, EMPTY), () => code.emit("return", EMPTY));
  const [isWhole, isPart] = [WHOLE, PART].map((each) => op("i32.eq", far, each));
  const noted = code.variable(0, "i32");
  code.when(isWhole, () => noted.set(word(node, NOTE.whole)));
  const isSameLeap = op("i32.eq", word(node, NOTE.leapNumber), header(HEADER.leapNumber));
  code.when(op("i32.and", isPart, isSameLeap), () => noted.set(word(node, NOTE.part)));
  code.when(noted.value, () => code.emit("return", subtract(noted.value, 1)));

  const result = code.variable(EMPTY, "i32");
  code.when(op("i32.eq", level, LEAF_LEVEL + 1), () =>
    result.set(op("call $fromLeaves", node, far)),
  );
  code.when(op("i32.ne", level, LEAF_LEVEL + 1), () =>
    result.set(op("call $fromQuarters", node, level, far)),
  );
  code.when(isWhole, () => setWord(code, node, NOTE.whole, add(result.value, 1)));
  code.when(isPart, () => {
    setWord(code, node, NOTE.part, add(result.value, 1));
    setWord(code, node, NOTE.leapNumber, header(HEADER.leapNumber));
  });
  return result.value;
}

/** The letters are those of the picture at the top. */
function fromQuarters(code: Code, node: string, level: string, far: string): string {
  const quartersOf = (square: string): string[] =>
    [0, 1, 2, 3].map((which) => code.keepInt(word(square, which)));
  const [nw, ne, sw, se] = quartersOf(node);
  const [[, b, e, f], [c, , g, h], [i, j, , n], [k, l, o]] = [nw, ne, sw, se].map(quartersOf);
  code.when(op("i32.eq", far, NONE), () => code.emit("return", join(f, g, j, k)));

  const [first, second] = halvesOf(code, level, far);
  const below = code.keepInt(subtract(level, 1));
  const resultOf = (square: string, half: string): string =>
    code.keepInt(op("call $resultOf", square, below, half));
  const [A, B, C, D, E, F, G, H, I] = [
    [nw, join(b, c, f, g), ne],
    [join(e, f, i, j), join(f, g, j, k), join(g, h, k, l)],
    [sw, join(j, k, n, o), se],
  ].flatMap((row) => row.map((square) => resultOf(square, first)));
  const [W, X, Y, Z] = [
    [join(A, B, D, E), join(B, C, E, F)],
    [join(D, E, G, H), join(E, F, H, I)],
  ].flatMap((row) => row.map((square) => resultOf(square, second)));
  return join(W, X, Y, Z);
}

/**
 * How far the nine squares are advanced, and then the four. A part at level n is the leap's lower
 * n - 2 bits. The highest of them is a whole step of the level below, and the rest are its part.
 */
function halvesOf(code: Code, level: string, far: string): string[] {
  const [leap, highest] = [op("i64.load", 4 * HEADER.leap), subtract(level, 3)];
  const hasBits = (bits: string): string => op("i64.ne", op("i64.and", leap, bits), long(0));
  return [
    op("select", WHOLE, NONE, hasBits(op("i64.shl", long(1), long(highest)))),
    op("select", PART, NONE, hasBits(lowLongBits(highest))),
  ].map((half) => code.keepInt(ifEqual(far, WHOLE, WHOLE, half)));
}
