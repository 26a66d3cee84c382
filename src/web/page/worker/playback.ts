import { TreeCells } from "../../../cells/tree-cells.js";
import { PopulationCurve } from "./curve.js";
import type { Scene } from "./scene.js";

/** The time that one call may spend stepping, after which the page gets a frame. */
const SLICE_MS = 12;
/** A settled grid takes any stride at once, so at full speed its count would soon overflow. */
const LONGEST_STRIDE = 1024;
/** A skip counts the cells of every generation up to either of these, and then leaps. */
const MOST_COUNTED_IN_A_SKIP = { generations: 20_000, liveCells: 2e8 };
const FIRST_LOOK_FOR_CYCLE = 256;

/**
 * A scene as it advances, and its population on the way. The peak must not depend on the speed, so
 * every generation is counted until the cells have been once round their final cycle.
 */
export class Playback {
  readonly curve: PopulationCurve;
  /** False once generations that may hold the peak have been leapt over. */
  peakIsExact = true;
  /** From this generation on, the populations only repeat. */
  private repeatsFrom = Infinity;
  private lookForCycleAt = FIRST_LOOK_FOR_CYCLE;
  /** How many generations the engine has lately managed within a slice. */
  private stride = 1;

  constructor(readonly scene: Scene) {
    this.curve = new PopulationCurve(scene.world.population);
  }

  /** Takes as many of `most` generations as fit in a slice of time. */
  advance(most: number): void {
    const { world } = this.scene;
    const [end, deadline] = [world.generation + most, performance.now() + SLICE_MS];
    do this.strideTowards(end);
    while (world.generation < end && performance.now() < deadline);
  }

  /** Goes to a generation, however long that takes, unless it has passed. */
  skipTo(end: number): void {
    const { world } = this.scene;
    const { generations, liveCells } = MOST_COUNTED_IN_A_SKIP;
    const affordable = Math.min(generations, Math.floor(liveCells / (world.population + 1)));
    const countedTo = Math.min(end, world.generation + affordable);
    while (world.generation < Math.min(countedTo, this.repeatsFrom)) this.strideTowards(countedTo);
    if (world.generation >= end) return;
    if (world.generation < this.repeatsFrom) this.peakIsExact = false;
    this.leap(end - world.generation);
  }

  private strideTowards(end: number): void {
    const { generation } = this.scene.world;
    const stride = Math.min(end - generation, this.stride, LONGEST_STRIDE);
    const start = performance.now();
    if (generation >= this.repeatsFrom) this.leap(stride);
    else this.count(stride);
    const quick = performance.now() - start < SLICE_MS;
    this.stride = quick ? Math.max(this.stride, 2 * stride) : Math.ceil(stride / 2);
    this.lookForCycle();
  }

  private count(generations: number): void {
    let { generation } = this.scene.world;
    for (const population of this.scene.advanceCounting(generations)) {
      this.curve.add(++generation, population);
    }
  }

  private leap(generations: number): void {
    const { scene } = this;
    scene.advance(generations);
    this.curve.add(scene.world.generation, scene.world.population);
  }

  /** Each look is short, and they come ever more seldom, so that the play does not stutter. */
  private lookForCycle(): void {
    const { world } = this.scene;
    if (world.generation < this.lookForCycleAt || world.space.noise) return;
    if (world.cells instanceof TreeCells) return;
    const found = world.lookAhead(FIRST_LOOK_FOR_CYCLE).settling;
    if (found) this.repeatsFrom = world.generation + found.settledAt + found.period;
    this.lookForCycleAt = found ? Infinity : 2 * world.generation;
  }
}
