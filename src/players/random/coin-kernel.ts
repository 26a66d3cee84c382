// The coins of docs/formats.md, tossed for whole vectors of cells. Published results depend on
// every bit of them, so they never change.
//
// Each cell draws bits until it gets a 1. If that is its n-th bit, which has the chance 1 / 2^n, its
// outcome is the n-th binary digit of the coin's chance. Every bit decides half the cells, so few
// are drawn. A processor cannot foresee which vectors will need more, and guessing wrongly is dear.
// So vectors with undecided cells wait in a queue, which is worked off in rounds without a branch.
import { OUTPUT_BYTES } from "../../kernels/chacha.js";
import { add, and, andNot, constant, least, load, multiply, op, or } from "../../kernels/code.js";
import { routines, xor } from "../../kernels/code.js";
import type { Bits, Code, Int, Routine, Variable, Writer } from "../../kernels/code.js";
import { forEachStack, realCells, splat } from "./layout.js";

export const MOST_DIGITS = 60;
/** The first round has enough digits for most vectors of a busy grid. Wider ones hold more cells. */
const digitsInRound = (vectorBytes: number): { first: number; later: number } => ({
  first: Math.log2(vectorBytes) + 1,
  later: 2,
});
/** The queue is worked off once it is half full, so that it stays in the processor's cache. */
export const QUEUE_BYTES: number = 18 * 1024;

/** Where things are in a coin's record, in bytes. */
export const COIN = {
  /** The words of this generation's stream: for rows, for runs, and then one for each digit. */
  rowKey: 0,
  runKey: 4,
  digitKeys: 8,
  /** Four times the number of the chance's binary digits after the point. */
  digitBytes: OUTPUT_BYTES,
  /** All ones if every cell tosses the coin, and 0 if only those that the rule has changed. */
  forAll: OUTPUT_BYTES + 4,
  /**
   * A cell is flipped as if the first digit were its outcome, and flipped again whenever it goes on to
   * a digit that differs from the last. Each digit has a word here, of all ones if it flips.
   */
  flips: OUTPUT_BYTES + 8,
} as const;

export const COIN_BYTES: number = 2 * OUTPUT_BYTES;

export interface CoinKernel {
  /** Flips cells in `to`, which is what the rule made of `from`, as a coin says. */
  toss(from: number, to: number, stacks: number, coin: number): void;
}

export const coinKernel = (vectorBytes: number): Routine[] =>
  routines({ toss: toss(vectorBytes), drain: drain(vectorBytes) });

/** An entry has three vectors: the undecided cells, their runs' places, and room for their address. */
const entryBytes = (vectorBytes: number): number => 3 * vectorBytes;

function toss(vectorBytes: number): Writer {
  const bytesForHalfQueue = QUEUE_BYTES / 2 / 3;
  return (code, from, to, stacks, coin) => {
    const [queue, bytes] = [constant("queueAt"), constant("bytes")];
    const end = code.variable(queue, "i32");
    const [forAll, flips] = [COIN.forAll, COIN.flips].map((offset) => splatAt(code, coin, offset));
    const perRow = code.keepInt(op("i32.or", op(`i32.load offset=${COIN.rowKey}`, coin), 1));
    const perVector = splat(code, multiply(perRow, constant("vectorStep")));
    forEachStack(code, stacks, (stack) => {
      const real = realCells(code, stack);
      const [source, target] = [from, to].map((buffer) => code.keepInt(add(buffer, stack.offset)));
      const rows = op("i32x4.add", load(constant("firstRowsAt")), splat(code, stack.field("row")));
      const ofRun = mix(code, splat(code, stack.field("run")), splatAt(code, coin, COIN.runKey));
      const place = code.variable(
        op("i32x4.add", op("i32x4.mul", rows, splat(code, perRow)), ofRun),
      );
      code.count(0, bytes, bytesForHalfQueue, (part) => {
        code.count(part, least(bytes, add(part, bytesForHalfQueue)), vectorBytes, (at) => {
          const address = code.keepInt(add(target, at));
          const cells = code.keep(load(address));
          const tossing = code.keep(and(real(at), or(forAll, xor(cells, load(add(source, at))))));
          code.store(address, xor(cells, and(tossing, flips)));
          enqueue(code, end, tossing, place.value, address, vectorBytes);
          place.set(op("i32x4.add", place.value, perVector));
        });
        code.when(op("i32.ge_u", end.value, add(queue, QUEUE_BYTES / 2)), () => {
          code.emit("call $drain", coin, end.value);
          end.set(queue);
        });
      });
    });
    code.when(op("i32.ne", end.value, queue), () => code.emit("call $drain", coin, end.value));
  };
}

/** Always writes an entry, but moves on past it only if it has undecided cells. */
function enqueue(
  code: Code,
  end: Variable,
  undecided: Bits,
  place: Bits,
  address: string,
  vectorBytes: number,
): void {
  code.store(end.value, undecided);
  code.store(end.value, place, vectorBytes);
  code.emit(`i32.store offset=${2 * vectorBytes}`, end.value, address);
  end.set(add(end.value, multiply(op("v128.any_true", undecided), entryBytes(vectorBytes))));
}

/** Draws bits for the cells in the queue, round by round, until all are decided. */
function drain(vectorBytes: number): Writer {
  return (code, coin, firstEnd) => {
    const queue = constant("queueAt");
    const lastDigit = code.keepInt(add(coin, op(`i32.load offset=${COIN.digitBytes}`, coin)));
    const [end, digit] = [firstEnd, coin].map((initial) => code.variable(initial, "i32"));
    const playRound = (digits: number): string => {
      const round = Array.from({ length: digits }, (_, index) => ({
        key: splatAt(code, digit.value, COIN.digitKeys + 4 * index),
        nextFlips: splatAt(code, digit.value, COIN.flips + 4 * (index + 1)),
      }));
      const oldEnd = code.keepInt(end.value);
      end.set(queue);
      code.count(queue, oldEnd, entryBytes(vectorBytes), (entry) => {
        let undecided = code.keep(load(entry));
        const place = code.keep(load(entry, vectorBytes));
        const address = code.keepInt(op(`i32.load offset=${2 * vectorBytes}`, entry));
        let cells = load(address);
        for (const { key, nextFlips } of round) {
          undecided = code.keep(andNot(undecided, mix(code, place, key)));
          cells = xor(cells, and(undecided, nextFlips));
        }
        code.store(address, cells);
        enqueue(code, end, undecided, place, address, vectorBytes);
      });
      digit.set(add(digit.value, 4 * digits));
      return op("i32.and", op("i32.ne", end.value, queue), op("i32.lt_u", digit.value, lastDigit));
    };
    const { first, later } = digitsInRound(vectorBytes);
    code.when(playRound(first), () => code.repeat(() => playRound(later)));
  };
}

const splatAt = (code: Code, address: Int, offset: number): Bits =>
  code.keep(op(`v128.load32_splat offset=${offset}`, address));

/**
 * Scrambles a word. This is triple32 from https://github.com/skeeto/hash-prospector,
 * less its first shift. With one multiplication fewer, the cells of a run were measurably correlated.
 */
const MIX_ROUNDS = [
  { factor: 0xed5ad4bb, shift: 11 },
  { factor: 0xac4c1b51, shift: 15 },
  { factor: 0x31848bab, shift: 14 },
];

export const mixWord = (word: number): number =>
  MIX_ROUNDS.reduce((value, { factor, shift }) => {
    const product = Math.imul(value, factor);
    return product ^ (product >>> shift);
  }, word);

/** The same for each word of a vector, after a XOR with a key. */
function mix(code: Code, words: Bits, key: Bits): Bits {
  const stir = (value: Bits, { factor, shift }: (typeof MIX_ROUNDS)[number]): Bits => {
    const factors = `(v128.const i32x4 ${Array<number>(4).fill(factor).join(" ")})`;
    const product = code.keep(op("i32x4.mul", value, factors));
    return xor(product, op("i32x4.shr_u", product, shift));
  };
  return code.keep(MIX_ROUNDS.reduce(stir, xor(words, key)));
}
