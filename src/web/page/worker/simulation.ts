import { UNTIL_SETTLED } from "../../../axes/entries.js";
import { widened } from "../../../cells/rect.js";
import type { Rect } from "../../../cells/rect.js";
import { TreeCells } from "../../../cells/tree-cells.js";
import { InputError } from "../../../input/input-error.js";
import type { Settling } from "../../../players/player.js";
import type { Place } from "../landscape/camera.js";
import type { Problems, Setup } from "../setup.js";
import { buildWorld } from "./build-world.js";
import type { Sample } from "./curve.js";
import { fileOf } from "./files.js";
import type { FileKind } from "./files.js";
import { FoundObjects } from "./objects.js";
import type { Census } from "./objects.js";
import { Painter, visibleCells } from "./painter.js";
import type { Viewport } from "./painter.js";
import { drawingText } from "./pattern-text.js";
import { Playback } from "./playback.js";
import { sceneOf } from "./scene.js";
import { Stroke } from "./stroke.js";

export interface Frame extends Sample {
  readonly picture: ImageBitmap;
  readonly curve: readonly Sample[];
  readonly peak: Sample;
  readonly peakIsExact: boolean;
  /** How many of each entry are in view, if this generation's census has been taken. */
  readonly inView: readonly number[] | undefined;
}

export interface Loaded {
  readonly setup: Setup;
  readonly problems?: Problems;
  readonly warnings?: readonly string[];
}

/** What was found by looking ahead from one generation as far as another. */
export interface LookedAhead {
  readonly from: number;
  readonly until: number;
  readonly settling: Settling | undefined;
  readonly isGivenUp: boolean;
}

/** Earlier runs are kept, for Undo, up to either of these. The page computes older ones again. */
const MOST_KEPT = { runs: 8, cells: 2 ** 28 };

/** A tree may hold too many cells to look through, so only these are searched. */
const around = ({ row, col }: Place): Rect =>
  widened({ top: Math.floor(row), left: Math.floor(col), rows: 1, cols: 1 }, 2 ** 12);

/** The Landscape's state, kept in the worker. The page calls these methods through an EngineLink. */
export class Simulation {
  /** By the names that the page gave them. The present one is last. */
  readonly #runs = new Map<string, Playback>();
  #present: { run: Playback; setup: Setup } | undefined;
  #stroke: Stroke | undefined;
  #found: FoundObjects | undefined;
  readonly #painter = new Painter();

  /**
   * Returns to the run of this name as it was left. If none is kept, starts one at generation 0.
   * A set-up with problems changes nothing.
   */
  load(name: string, setup: Setup): Loaded {
    const kept = this.#runs.get(name);
    if (kept) return this.#enter(name, kept, setup);
    const built = buildWorld(setup);
    if ("problems" in built) return { setup, problems: built.problems };
    return this.#enter(name, new Playback(sceneOf(built.world)), built.setup, built.warnings);
  }

  /** Takes as many of `most` generations as fit in a slice of time, and gives the one reached. */
  advance(most: number): number {
    this.#run.advance(most);
    return this.#run.scene.world.generation;
  }

  skipTo(generation: number): void {
    this.#run.skipTo(generation);
  }

  frame(viewport: Viewport): Frame | undefined {
    if (!this.#present) return undefined;
    const { curve, peakIsExact } = this.#run;
    const { scene } = this.#stroke ?? this.#run;
    const { generation, population } = scene.world;
    const picture = this.#painter.paint(scene, viewport).canvas.transferToImageBitmap();
    const inView = this.#foundNow?.countWithin(visibleCells(viewport));
    const { samples, peak } = curve;
    return { picture, generation, population, curve: samples, peak, peakIsExact, inView };
  }

  extent(): Rect {
    return this.#run.scene.extent;
  }

  /** The middle of the present generation's live cell that is nearest to a place, if it has any. */
  nearestLive(to: Place): Place | undefined {
    const { world, presentRow } = this.#run.scene;
    let [nearest, least]: [Place | undefined, number] = [undefined, Infinity];
    world.cells.forEachLive(
      (row, col) => {
        const distance = (presentRow + row + 0.5 - to.row) ** 2 + (col + 0.5 - to.col) ** 2;
        if (distance >= least) return;
        [nearest, least] = [{ row: presentRow + row + 0.5, col: col + 0.5 }, distance];
      },
      world.cells instanceof TreeCells ? around(to) : undefined,
    );
    return nearest;
  }

  census(): Census {
    return this.#findObjects().census;
  }

  /** Where one of the objects with this code lies. Rising turns go round all of them. */
  placeOf(object: string, turn: number): Rect | undefined {
    const places = this.#findObjects().places.get(object);
    return places?.[turn % places.length];
  }

  outlook(generations: number = UNTIL_SETTLED): LookedAhead {
    const { world } = this.#run.scene;
    const from = world.generation;
    const { settling, isGivenUp, steps } = world.lookAhead(generations);
    return { from, until: from + steps, settling, isGivenUp };
  }

  drawTo(to: Place): void {
    (this.#stroke ??= Stroke.from(to, this.#run.scene))?.extendTo(to);
  }

  dropStroke(): void {
    this.#stroke = undefined;
  }

  /** Starts a run from the cells as they now stand, if any were drawn. */
  endStroke(name: string): Loaded | undefined {
    const world = this.#stroke?.scene.world;
    this.dropStroke();
    return world && this.load(name, { ...this.#present!.setup, cells: drawingText(world) });
  }

  save(kind: FileKind, viewport: Viewport): File {
    return fileOf(this.#run.scene, kind, viewport);
  }

  #enter(name: string, run: Playback, setup: Setup, warnings?: readonly string[]): Loaded {
    const runs = this.#runs;
    runs.delete(name);
    const cellsIn = ({ scene: { world } }: Playback): number =>
      Math.max(world.space.rows * world.space.cols, world.population);
    let cells = 0;
    for (const [age, [other, kept]] of [...runs].reverse().entries()) {
      if (age >= MOST_KEPT.runs || (cells += cellsIn(kept)) > MOST_KEPT.cells) runs.delete(other);
    }
    runs.set(name, run);
    this.#present = { run, setup };
    this.#found = undefined;
    this.dropStroke();
    return { setup, warnings };
  }

  #findObjects(): FoundObjects {
    return (this.#found = this.#foundNow ?? new FoundObjects(this.#run.scene.world));
  }

  get #foundNow(): FoundObjects | undefined {
    const isNow = this.#found?.census.generation === this.#run.scene.world.generation;
    return isNow ? this.#found : undefined;
  }

  get #run(): Playback {
    if (this.#present) return this.#present.run;
    throw new InputError("There are no cells yet. Correct the set-up first.");
  }
}
