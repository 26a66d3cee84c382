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
import { Cells } from "../../cells/cells.js";
import { EMPTY, LEAF_LEVEL, NODES_A_CALL, NODE_WORDS, Nodes } from "../../cells/nodes.js";
import { PlaneTooLarge } from "../../cells/tiles.js";
import { TreeCells } from "../../cells/tree-cells.js";
import { InputError, formatCount } from "../../input/input-error.js";
import { LIMITS } from "../../input/limits.js";
import type { GridRule } from "../../rules/grid-rule.js";
import { pairTablesOnPlane } from "../../rules/pair-table.js";
import { stepLeaves } from "./leaf-step.js";

/**
 * How far a node of level n is advanced. WHOLE is 2^(n - 2) generations, PART is the leap modulo that, and NONE
 * is 0. The first two are also the words of a node that hold those results: as a node's number plus 1, or 0 if unknown.
 */
const [WHOLE, PART, NONE] = [4, 5, 6];

const FIRST_STRIDE = 16;

/** There is no room for more nodes. */
class Full extends Error {}

/** One pattern on the plane, and all that has been learned about its parts. */
export class HashLife {
  /** Generations since the cells were loaded. */
  elapsed = 0;

  /** Hears now and then how many nodes there are. If it throws, the cells stay as the last leap left them. */
  onGrowth: (nodes: number) => void = () => {};

  private nodes!: Nodes;
  private root = EMPTY;
  private level = 0;
  /** The longest leap, which is a power of two. */
  private stride = FIRST_STRIDE;

  /** A rule whose background flashes has two, and the first is for the present generation. */
  private readonly tables: Uint8Array[];
  private hasLiveBackground = false;
  /** The length of the latest leap, and the nodes that have noted their part of it. */
  private leapt = 0;
  private withPart: number[] = [];
  /** For each level, how far its part of the leap advances the nine squares, and then the four. */
  private readonly halves = new Uint8Array(2 * 64);

  constructor(
    rule: GridRule,
    private readonly mostNodes: number = LIMITS.treeNodes,
  ) {
    this.tables = pairTablesOnPlane(rule);
    this.forget();
  }

  load(cells: Cells): void {
    try {
      const { nodes, root, level } = TreeCells.from(cells, 0, 0, this.nodes);
      this.root = nodes === this.nodes ? root : this.nodes.copy(nodes, root);
      [this.level, this.elapsed, this.stride] = [level, 0, FIRST_STRIDE];
      if (cells.hasLiveBackground !== this.hasLiveBackground) this.flash();
    } catch (error) {
      throw error instanceof Full ? this.tooIrregular() : error;
    }
  }

  cells(): TreeCells {
    const nodes = new Nodes();
    const cells = new TreeCells(nodes, nodes.copy(this.nodes, this.root), this.level);
    cells.hasLiveBackground = this.hasLiveBackground;
    return cells;
  }

  get roughPopulation(): number {
    return new TreeCells(this.nodes, this.root, this.level).roughPopulation;
  }

  /** Takes one leap towards so many elapsed generations, and returns its length. Leaps double for as long as they are cheap. */
  leapTowards(goal: number): number {
    for (let hasForgotten = false; ; hasForgotten = true) {
      // Leaps that end on multiples of their length meet the same squares again.
      const length = Math.min(goal - this.elapsed, this.stride - (this.elapsed % this.stride));
      const before = this.nodes.count;
      try {
        this.leap(length);
        const isCheap = this.nodes.count - before < this.mostNodes / 8;
        if (isCheap && this.elapsed % (2 * this.stride) === 0) this.stride *= 2;
        return length;
      } catch (error) {
        if (!(error instanceof Full)) throw error;
        if (hasForgotten && length === 1) throw this.tooIrregular();
        if (hasForgotten || before < this.mostNodes / 2)
          this.stride = Math.max(1, 2 ** Math.ceil(Math.log2(length) - 1));
        this.forget();
      }
    }
  }

  advanceTo(goal: number): void {
    while (this.elapsed < goal) this.leapTowards(goal);
  }

  /** Drops every node that is no part of the present cells. */
  private forget(): void {
    const nodes = new Nodes();
    this.root = nodes.copy(this.nodes, this.root);
    [this.nodes, this.withPart] = [nodes, []];
    nodes.onGrowth = () => {
      this.onGrowth(nodes.count);
      // One more call, and the table would grow past the limit.
      if (nodes.count >= this.mostNodes - NODES_A_CALL) throw new Full();
    };
  }

  private tooIrregular(): InputError {
    return new PlaneTooLarge(
      `the cells are too irregular for HashLife's memory limit of ${formatCount(this.mostNodes)} nodes. Run fewer generations.`,
    );
  }

  private leap(generations: number): void {
    const { nodes } = this;
    this.prepare(generations);
    // The cells lie in the middle quarter of a square so large that they cannot leave its middle half.
    let [root, level] = [nodes.framed(nodes.framed(this.root)), this.level + 2];
    for (; 2 ** (level - 3) < generations; level++) root = nodes.framed(root);
    const tree = new TreeCells(nodes, this.resultOf(root, level, PART), level - 1);
    [this.root, this.level] = [tree.root, tree.level];
    this.elapsed += generations;
    if (generations % 2 === 1) this.flash();
  }

  /** Turns the background over, if the rule does that. The results that were noted held for the other one. */
  private flash(): void {
    if (this.tables.length === 1) return;
    this.hasLiveBackground = !this.hasLiveBackground;
    this.tables.reverse();
    this.forget();
  }

  /** A whole step at level n is 2^(n - 2) generations, so the part there is the leap's lower n - 2 bits. */
  private prepare(generations: number): void {
    if (generations === this.leapt) return;
    for (const node of this.withPart.splice(0)) this.nodes.words[node * NODE_WORDS + PART] = 0;
    this.leapt = generations;
    for (let level = LEAF_LEVEL + 2, half = 4; level < 64; level++, half *= 2) {
      this.halves[2 * level] = generations % (2 * half) >= half ? WHOLE : NONE;
      this.halves[2 * level + 1] = generations % half > 0 ? PART : NONE;
    }
  }

  private resultOf(node: number, level: number, far: number): number {
    const { nodes } = this;
    if (node === EMPTY) return EMPTY;
    if (far === NONE)
      return level > LEAF_LEVEL + 1 ? nodes.middle(node) : stepLeaves(nodes, node, 0, this.tables);
    const noted = nodes.words[node * NODE_WORDS + far];
    if (noted > 0) return noted - 1;
    const result =
      level > LEAF_LEVEL + 1
        ? this.fromQuarters(node, level, far)
        : stepLeaves(nodes, node, far === WHOLE ? 4 : this.leapt % 4, this.tables);
    nodes.words[node * NODE_WORDS + far] = result + 1;
    if (far === PART) this.withPart.push(node);
    return result;
  }

  /** The letters are those of the picture at the top. */
  private fromQuarters(node: number, level: number, far: number): number {
    const { nodes } = this;
    const { words } = nodes;
    const first = far === WHOLE ? WHOLE : this.halves[2 * level];
    const second = far === WHOLE ? WHOLE : this.halves[2 * level + 1];
    const at = node * NODE_WORDS;
    const nw = words[at] * NODE_WORDS,
      ne = words[at + 1] * NODE_WORDS,
      sw = words[at + 2] * NODE_WORDS,
      se = words[at + 3] * NODE_WORDS;
    const below = level - 1;

    const A = this.resultOf(words[at], below, first);
    const B = this.resultOf(
      nodes.join(words[nw + 1], words[ne], words[nw + 3], words[ne + 2]),
      below,
      first,
    );
    const C = this.resultOf(words[at + 1], below, first);
    const D = this.resultOf(
      nodes.join(words[nw + 2], words[nw + 3], words[sw], words[sw + 1]),
      below,
      first,
    );
    const E = this.resultOf(
      nodes.join(words[nw + 3], words[ne + 2], words[sw + 1], words[se]),
      below,
      first,
    );
    const F = this.resultOf(
      nodes.join(words[ne + 2], words[ne + 3], words[se], words[se + 1]),
      below,
      first,
    );
    const G = this.resultOf(words[at + 2], below, first);
    const H = this.resultOf(
      nodes.join(words[sw + 1], words[se], words[sw + 3], words[se + 2]),
      below,
      first,
    );
    const I = this.resultOf(words[at + 3], below, first);
    return nodes.join(
      this.resultOf(nodes.join(A, B, D, E), below, second),
      this.resultOf(nodes.join(B, C, E, F), below, second),
      this.resultOf(nodes.join(D, E, G, H), below, second),
      this.resultOf(nodes.join(E, F, H, I), below, second),
    );
  }
}
