import { countBits, lowBits } from "../../cells/bits.js";
import { routines } from "../../kernels/code.js";
import type { Routine } from "../../kernels/code.js";
import { allocate } from "../../kernels/kernels.js";
import type { Kernels } from "../../kernels/kernels.js";
import type { GridRule } from "../../rules/grid-rule.js";
import type { LineRule } from "../../rules/line-rule.js";
import { formatRule } from "../../rules/rule.js";
import type { Space } from "../../rules/space.js";
import { QUEUE_BYTES, coinKernel } from "./coin-kernel.js";
import type { CoinKernel } from "./coin-kernel.js";
import { COINS_END, Coins } from "./coins.js";
import { RECORD_BYTES, SIDES, STACK_FIELDS, StackShape } from "./layout.js";
import type { StackConstants, StackRecord } from "./layout.js";
import { stackStep } from "./stack-kernel.js";
import type { StackKernel } from "./stack-kernel.js";

/**
 * Some stacks, and the kernels that step them. Memory holds the coins, then what the constants
 * name, and last two buffers, which hold the present and the next generation by turns.
 */
export class Stacks {
  readonly words: Int32Array;
  readonly coins: Coins;
  /** For each word of a stack from its top, how far it is from `startOf`. */
  readonly indexes: Int32Array;
  /** How many stacks are in use. */
  count = 0;
  private readonly constants: StackConstants;
  private readonly kernel: StackKernel & CoinKernel;
  private now: number;
  private next: number;

  /** Makes room for so many stacks of `height` words. */
  constructor(
    space: Space,
    readonly capacity: number,
    height: number,
    kernels: Kernels,
  ) {
    const [rule, { cols }] = [space.rule as GridRule | LineRule, space];
    const { vectorBytes } = kernels.processor;
    const { bytes, stride, wordStep, vectorStep, indexes } = new StackShape(
      rule,
      height,
      vectorBytes,
    );
    this.indexes = indexes.subarray(0, height);
    const queueAt = COINS_END + vectorBytes;
    const masksAt = queueAt + QUEUE_BYTES;
    const recordsAt = masksAt + bytes;
    const [lastWord, wordBelow] = [4 * indexes[height - 1], 4 * indexes[height]];
    const addresses = { firstRowsAt: COINS_END, queueAt, masksAt, recordsAt };
    this.constants = { ...addresses, bytes, stride, vectorStep, lastWord, wordBelow };
    // A buffer begins with the dead stack and its upper halo.
    const bufferBytes = (capacity + 1) * stride + vectorBytes;
    const recordBytes = Math.ceil((capacity * RECORD_BYTES) / vectorBytes) * vectorBytes;
    this.now = recordsAt + recordBytes + vectorBytes + stride;
    this.next = this.now + bufferBytes;

    const memory = allocate(this.next + bufferBytes);
    const words = (this.words = new Int32Array(memory.buffer));
    for (let word = 0; word < vectorBytes / 4; word++)
      words[COINS_END / 4 + word] = word * wordStep;
    for (const index of this.indexes) words[masksAt / 4 + index] = ~0;
    if (rule.kind === "line") words[(masksAt + lastWord) / 4] = lowBits(cols - 32 * (height - 1));
    this.coins = new Coins(space, memory, kernels);
    const start = <Kernel>(key: string, write: () => Routine[]): Kernel =>
      kernels.start(key, write, memory, this.constants, vectorBytes);
    const step = stackStep(rule, vectorBytes);
    this.kernel = {
      ...start<StackKernel>(`stacks ${formatRule(rule)}`, () => routines({ step })),
      ...start<CoinKernel>("coins", () => coinKernel(vectorBytes)),
    };
  }

  /** Here the neighbours are given by their numbers. */
  describe(stack: number, record: StackRecord): void {
    const { recordsAt, stride } = this.constants;
    STACK_FIELDS.forEach((name, field) => {
      const value = field < SIDES.length ? record[name] * stride : record[name];
      this.words[(recordsAt + stack * RECORD_BYTES) / 4 + field] = value;
    });
  }

  /** The index in `words` of a stack's first word in the present generation. */
  startOf(stack: number): number {
    return (this.now + stack * this.constants.stride) >> 2;
  }

  /** Steps from a generation, without any rare noise. Says whether the rule asked for a change. */
  step(generation: number): boolean {
    const { now, next, count, coins } = this;
    const isActive = this.stepAhead();
    for (const coin of count > 0 ? coins.tossed : []) {
      coins.drawKeys(coin, generation);
      this.kernel.toss(now, next, count, coin.at);
    }
    this.now = next;
    this.next = now;
    return isActive;
  }

  population(): number {
    return this.countCells((word) => this.words[word]);
  }

  activity(): number {
    this.stepAhead();
    const ahead = (this.next - this.now) / 4;
    return this.countCells((word) => this.words[word] ^ this.words[word + ahead]);
  }

  private stepAhead(): boolean {
    const { now, next, count } = this;
    return count > 0 && this.kernel.step(now, next, count) !== 0;
  }

  private countCells(cellsAt: (word: number) => number): number {
    let total = 0;
    for (let stack = 0; stack < this.count; stack++) {
      const start = this.startOf(stack);
      for (const index of this.indexes) total += countBits(cellsAt(start + index));
    }
    return total;
  }
}
