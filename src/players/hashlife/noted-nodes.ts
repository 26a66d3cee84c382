import { Nodes } from "../../cells/nodes.js";
import { WASM_KERNELS, allocate, growTo } from "../../kernels/kernels.js";
import { LIMITS } from "../../input/limits.js";
import { rulesByTurns } from "../../rules/background.js";
import type { GridRule } from "../../rules/grid-rule.js";
import { formatRule } from "../../rules/rule.js";
import { PART, hashLifeKernel } from "./kernel.js";
import { HEADER, HEADER_WORDS, NODES_A_CALL, NODE_WORDS } from "./table.js";

interface Kernel {
  join(a: number, b: number, c: number, d: number): number;
  rehash(): void;
  resultOf(node: number, level: number, far: number): number;
}

const SLOTS_A_NODE = 2;

/** Where the hash table begins, if there is room for so many nodes besides EMPTY. */
const slotsAt = (room: number): number => 4 * (HEADER_WORDS + (1 + room) * NODE_WORDS);

const bytesFor = (room: number): number => slotsAt(room) + 4 * SLOTS_A_NODE * room;

/** Nodes in the memory of HashLife's kernel, which can find what becomes of them under a rule. */
export class NotedNodes extends Nodes {
  /** Hears now and then how many nodes were added. It may throw, to stop whatever is adding them. */
  onGrowth: (added: number) => void = () => {};

  protected override readonly stride: number = NODE_WORDS;
  private readonly memory = allocate(0, bytesFor(LIMITS.treeNodes));
  private readonly kernel: Kernel;
  private header!: Int32Array;
  private room = 0;
  private leapt = 0;

  constructor(rule: GridRule, hasLiveBackground: boolean) {
    super();
    this.kernel = WASM_KERNELS.start(
      `hashlife ${formatRule(rule)}`,
      () => hashLifeKernel(rulesByTurns(rule)),
      this.memory,
      { firstTurn: Number(hasLiveBackground), grown: () => this.grown() },
    );
    this.makeRoom(NODES_A_CALL);
    this.header[HEADER.count] = 1;
  }

  override get count(): number {
    return this.header[HEADER.count];
  }

  override join(a: number, b: number, c: number, d: number): number {
    return this.kernel.join(a, b, c, d);
  }

  /** The middle half of a node of level n, fewer than 2^(n - 2) generations later. */
  resultOf(node: number, level: number, generations: number): number {
    if (generations !== this.leapt) {
      this.header.set([generations, generations / 2 ** 32], HEADER.leap);
      this.header[HEADER.leapNumber]++;
      this.leapt = generations;
    }
    return this.kernel.resultOf(node, level, PART);
  }

  private grown(): void {
    const added = this.count - 1;
    if (added === this.room) {
      // New nodes will lie where the hash table was, and must start without notes.
      this.words.fill(0, this.count * NODE_WORDS);
      this.makeRoom(2 * added);
      this.kernel.rehash();
    }
    this.onGrowth(added);
  }

  private makeRoom(room: number): void {
    growTo(this.memory, bytesFor(room));
    this.room = room;
    this.header = new Int32Array(this.memory.buffer, 0, HEADER_WORDS);
    this.words = new Int32Array(this.memory.buffer, 4 * HEADER_WORDS);
    this.header[HEADER.slotsAt] = slotsAt(room);
    this.header[HEADER.slotMask] = SLOTS_A_NODE * room - 1;
  }
}
