import type { Cells } from "../../cells/cells.js";
import { CHACHA_ROUNDS, INPUT_BYTES, OUTPUT_BYTES, chacha, setKey } from "../../kernels/chacha.js";
import { routines } from "../../kernels/code.js";
import type { Kernels } from "../../kernels/kernels.js";
import type { Space } from "../../rules/space.js";
import type { TrialKey } from "../../rules/updates.js";
import type { BoardReader } from "../board.js";
import { COIN, COIN_BYTES, MOST_DIGITS, mixWord } from "./coin-kernel.js";
import { RARE_NOISE_BELOW, RareFlips } from "./rare-flips.js";

export interface Coin {
  /** The address of its record. Before the records lies the input of ChaCha. */
  readonly at: number;
  /** Sets its streams apart from the other coin's, and from the soup's. */
  readonly number: 1 | 2;
}

export const SYNCHRONY: Coin = { at: INPUT_BYTES, number: 1 };
const NOISE: Coin = { at: INPUT_BYTES + COIN_BYTES, number: 2 };
export const COINS_END: number = INPUT_BYTES + 2 * COIN_BYTES;

/** Keeps the coins at the start of a kernel's memory up to date, generation by generation. */
export class Coins {
  /** The coins that the kernel has to toss in each step, in order. */
  readonly tossed: Coin[] = [];
  trial: TrialKey = { seed: 0, chance: 0, trial: 0 };
  private readonly words: Int32Array;
  private readonly chacha: (output: number) => void;
  private readonly key = new Int32Array(8);
  private readonly rareFlips: RareFlips | undefined;

  constructor(
    private readonly space: Space,
    memory: WebAssembly.Memory,
    kernels: Kernels,
  ) {
    const { synchrony = 1, noise = 0 } = space;
    this.words = new Int32Array(memory.buffer);
    this.chacha = kernels.start<{ chacha: (output: number) => void }>(
      "keys",
      () => routines({ chacha: chacha(CHACHA_ROUNDS) }),
      memory,
    ).chacha;
    if (synchrony < 1) this.add(SYNCHRONY, synchrony);
    if (noise >= RARE_NOISE_BELOW) this.add(NOISE, noise);
    else if (noise > 0) {
      const stream = new Uint32Array(memory.buffer, NOISE.at, OUTPUT_BYTES / 4);
      this.rareFlips = new RareFlips(noise, stream, () => this.chacha(NOISE.at));
    }
  }

  useTrial(key: TrialKey): void {
    const { seed, chance, trial } = (this.trial = key);
    const [low, high] = new Int32Array(Float64Array.of(chance).buffer);
    this.key.set([seed, this.space.rows, this.space.cols, low, high, trial]);
  }

  /** Readies a coin for the step that starts from a generation. */
  drawKeys(coin: Coin, generation: number): void {
    this.openStream(coin, generation);
    this.chacha(coin.at);
  }

  /** Visits the cells that rare noise flips in that step, by their numbers in reading order. */
  forEachRareFlip(generation: number, visit: (cell: number) => void): void {
    if (!this.rareFlips) return;
    this.openStream(NOISE, generation);
    this.rareFlips.forEach(this.space.rows * this.space.cols, visit);
  }

  /** What a coin says for each cell in the step from a generation. This is the slow way to toss it. */
  tosser(coin: Coin, generation: number): (row: number, col: number) => boolean {
    const { rule, synchrony = 1, noise = 0 } = this.space;
    const chance = coin === SYNCHRONY ? synchrony : noise;
    this.drawKeys(coin, generation);
    const keys = this.words.slice(coin.at / 4, (coin.at + OUTPUT_BYTES) / 4);
    return (row, col) => {
      const [down, run] = rule.kind === "line" ? [col >> 5, 0] : [row, col >> 5];
      const place = Math.imul(down, keys[0] | 1) + mixWord(run ^ keys[1]);
      for (let digit = 1, rest = chance; digit <= MOST_DIGITS && chance < 1; digit++) {
        if ((mixWord(place ^ keys[digit + 1]) >>> col) & 1) return rest >= 0.5;
        rest = (rest * 2) % 1;
      }
      return chance === 1;
    };
  }

  /** Visits the cells that any noise flips, likewise. */
  forEachFlip(generation: number, visit: (cell: number) => void): void {
    if (!this.tossed.includes(NOISE)) return this.forEachRareFlip(generation, visit);
    const [{ rows, cols }, flips] = [this.space, this.tosser(NOISE, generation)];
    for (let cell = 0; cell < rows * cols; cell++) {
      if (flips(Math.floor(cell / cols), cell % cols)) visit(cell);
    }
  }

  private openStream(coin: Coin, generation: number): void {
    this.key[6] = generation;
    this.key[7] = 2 * Math.floor(generation / 2 ** 32) + coin.number;
    setKey(this.words, this.key);
  }

  private add(coin: Coin, chance: number): void {
    const record = this.words.subarray(coin.at / 4);
    const digits: boolean[] = [];
    for (let rest = chance % 1; rest > 0 && digits.length < MOST_DIGITS; rest = (rest * 2) % 1) {
      digits.push(rest >= 0.5);
    }
    // The rule has been followed already, so synchrony flips a cell back where its outcome is no.
    const outcomes = [coin === SYNCHRONY, ...digits, chance === 1];
    outcomes.slice(1).forEach((outcome, digit) => {
      record[COIN.flips / 4 + digit] = outcome === outcomes[digit] ? 0 : ~0;
    });
    record[COIN.digitBytes / 4] = 4 * digits.length;
    record[COIN.forAll / 4] = coin === NOISE ? ~0 : 0;
    this.tossed.push(coin);
  }
}

/** It is no `Board`, because cells that repeat need not go on as they did: nothing is compared. */
export interface RandomBoard extends BoardReader {
  readonly coins: Coins;
  load(lane: number, cells: Cells): void;
  /** Steps once from a generation. Says whether the rule alone would have changed any cell. */
  stepWithCoins(generation: number): boolean;
}
