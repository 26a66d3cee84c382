// Helpers for words: 32-bit integers that hold a cell in each bit.

/** The set bits of a word, summed in pairs, then nibbles, then bytes. */
export function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

export function countBitsIn(words: ArrayLike<number>): number {
  let total = 0;
  for (let at = 0; at < words.length; at++) total += countBits(words[at]);
  return total;
}

/** The position of the lowest set bit of a word that is not zero. */
export const lowestBit = (word: number): number => 31 - Math.clz32(word & -word);

/** A word whose lowest `count` bits are set, for a count from 1 to 32. */
export const lowBits = (count: number): number => -1 >>> (32 - count);
