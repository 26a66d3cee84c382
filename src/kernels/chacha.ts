import { NONE, add, op, or, shuffleWords, xor } from "./code.js";
import type { Bits, Code, Writer } from "./code.js";

/** "expand 32-byte k" */
const CONSTANTS = [0x61707865, 0x3320646e, 0x79622d32, 0x6b206574];
export const BLOCK_WORDS = 16;
const COUNTER = 12;
/** Four blocks are computed side by side, one in each word of a vector. */
const BLOCKS = 4;

/** Of the streams that soups and coins are defined by. */
export const CHACHA_ROUNDS = 8;
export const INPUT_BYTES: number = BLOCK_WORDS * 4;
export const OUTPUT_BYTES: number = BLOCKS * BLOCK_WORDS * 4;

/** The first block's input: the constants, a key of eight words, and a zero counter and nonce. */
export function setKey(input: Int32Array, key: ArrayLike<number>): void {
  for (let word = 0; word < 4; word++) input[word] = CONSTANTS[word];
  for (let word = 0; word < key.length; word++) input[4 + word] = key[word];
  input[COUNTER] = 0;
}

/**
 * `chacha(output)` writes the next four blocks of Bernstein's ChaCha stream, for the input at
 * address 0, and moves its counter on.
 */
export function chacha(rounds: number): Writer {
  return (code, output) => {
    const words = nextBlocks(code, rounds, BLOCKS);
    for (let word = 0; word < BLOCK_WORDS; word += 4) {
      transpose(code, words.slice(word, word + 4)).forEach((four, block) =>
        code.store(output, four, 4 * (block * BLOCK_WORDS + word)),
      );
    }
  };
}

/** The same for as many blocks as a vector has words. Vector k of the result has word k of each block. */
export function nextBlocks(code: Code, rounds: number, blocks: number): Bits[] {
  const input = Array.from({ length: BLOCK_WORDS }, (_, word) => op("v128.load32_splat", word * 4));
  let steps = NONE;
  for (let block = 1; block < blocks; block++)
    steps = op(`i32x4.replace_lane ${block}`, steps, block);
  input[COUNTER] = code.keep(op("i32x4.add", input[COUNTER], steps));
  const words = mixRounds(code, input, rounds).map((mixed, word) =>
    code.keep(op("i32x4.add", mixed, input[word])),
  );
  code.emit("i32.store", COUNTER * 4, add(op("i32.load", COUNTER * 4), blocks));
  return words;
}

function mixRounds(code: Code, input: readonly Bits[], rounds: number): Bits[] {
  const state = input.map((word) => code.variable(word));
  const mix = (sum: number, addend: number, rotated: number, bits: number): void => {
    state[sum].set(op("i32x4.add", state[sum].value, state[addend].value));
    state[rotated].set(rotateLeft(code.keep(xor(state[rotated].value, state[sum].value)), bits));
  };
  code.count(0, rounds, 2, () => {
    // The 4x4 words are mixed down their columns, then along their diagonals.
    for (const slant of [0, 1]) {
      for (let a = 0; a < 4; a++) {
        const [b, c, d] = [1, 2, 3].map((row) => 4 * row + ((a + row * slant) % 4));
        mix(a, b, d, 16);
        mix(c, d, b, 12);
        mix(a, b, d, 8);
        mix(c, d, b, 7);
      }
    }
  });
  return state.map(({ value }) => value);
}

const rotateLeft = (words: Bits, bits: number): Bits =>
  or(op("i32x4.shl", words, bits), op("i32x4.shr_u", words, 32 - bits));

/** Interleaving four vectors of four words twice over swaps their rows and columns. */
function transpose(code: Code, vectors: readonly Bits[]): Bits[] {
  const interleave = ([a, b, c, d]: readonly Bits[]): Bits[] =>
    [
      [a, c],
      [b, d],
    ].flatMap(([left, right]) =>
      [0, 2].map((word) =>
        code.keep(shuffleWords(left, right, [word, word + 4, word + 1, word + 5])),
      ),
    );
  return interleave(interleave(vectors));
}
