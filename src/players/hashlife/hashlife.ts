// Takes a pattern through leaps that double in length, within a limit of memory. kernel.ts makes each leap.
import { Cells } from "../../cells/cells.js";
import { EMPTY, Nodes } from "../../cells/nodes.js";
import { PlaneTooLarge } from "../../cells/tiles.js";
import { TreeCells } from "../../cells/tree-cells.js";
import { InputError, formatCount } from "../../input/input-error.js";
import { LIMITS } from "../../input/limits.js";
import { flashes } from "../../rules/background.js";
import type { GridRule } from "../../rules/grid-rule.js";
import { NotedNodes } from "./noted-nodes.js";
import { NODES_A_CALL } from "./table.js";

const FIRST_STRIDE = 16;

/** There is no room for more nodes. */
class Full extends Error {}

/** One pattern on the plane, and all that has been learned about its parts. */
export class HashLife {
  /** Generations since the cells were loaded. */
  elapsed = 0;

  /** Hears now and then how many nodes there are. If it throws, the cells stay as the last leap left them. */
  onGrowth: (nodes: number) => void = () => {};

  private nodes!: NotedNodes;
  private root = EMPTY;
  private level = 0;
  /** The longest leap, which is a power of two. */
  private stride = FIRST_STRIDE;
  private hasLiveBackground = false;

  constructor(
    private readonly rule: GridRule,
    private readonly mostNodes: number = LIMITS.treeNodes,
  ) {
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
    const nodes = new NotedNodes(this.rule, this.hasLiveBackground);
    this.root = nodes.copy(this.nodes, this.root);
    this.nodes = nodes;
    nodes.onGrowth = (added) => {
      this.onGrowth(added);
      // One more call, and the table would grow past the limit.
      if (added >= this.mostNodes - NODES_A_CALL) throw new Full();
    };
  }

  private tooIrregular(): InputError {
    return new PlaneTooLarge(
      `the cells are too irregular for HashLife's memory limit of ${formatCount(this.mostNodes)} nodes. Run fewer generations.`,
    );
  }

  private leap(generations: number): void {
    const { nodes } = this;
    // The cells lie in the middle quarter of a square so large that they cannot leave its middle half.
    let [root, level] = [nodes.framed(nodes.framed(this.root)), this.level + 2];
    for (; 2 ** (level - 3) < generations; level++) root = nodes.framed(root);
    const tree = new TreeCells(nodes, nodes.resultOf(root, level, generations), level - 1);
    [this.root, this.level] = [tree.root, tree.level];
    this.elapsed += generations;
    if (generations % 2 === 1) this.flash();
  }

  /** Turns the background over, if the rule does that. The results that were noted held for the other one. */
  private flash(): void {
    if (!flashes(this.rule)) return;
    this.hasLiveBackground = !this.hasLiveBackground;
    this.forget();
  }
}
