import { clipped, populationOf, sameCells, unionOf } from "../../../cells/bitmap.js";
import type { Bitmap } from "../../../cells/bitmap.js";
import { overlaps, widened } from "../../../cells/rect.js";
import type { Rect } from "../../../cells/rect.js";
import { CLUSTER_REACH } from "../../../objects/clusters.js";
import { leastCommonMultiple, phaseAt } from "../../../objects/cycle.js";
import type { Cycle } from "../../../objects/cycle.js";
import type { Step } from "../../../objects/step.js";
import { FROM_NOW_ON, isEmpty, pathOf, sweptBy, whileOverlapping } from "./paths.js";
import type { Path, Span } from "./paths.js";
import { hasCellWithin } from "./stationary.js";
import type { StationaryAsh } from "./stationary.js";

/**
 * Is given each generation at which a ship is near enough to something for either to be affected.
 */
type ApproachTest = (ship: Cycle, generation: number) => boolean;

/** A ship's way across a tile is first looked at in stretches of this many generations. */
const AT_ONCE = 16;

/**
 * Whether ships that fly straight on ever meet each other, or the stationary ash. Geometry leaves only a
 * few generations at which they are near. At each of those, the rule itself is asked.
 */
export class Collisions {
  /** The least common multiple of the ships' periods. */
  readonly period: number;
  private readonly paths: readonly Path[];

  constructor(
    private readonly ships: readonly Cycle[],
    private readonly stationary: StationaryAsh,
    private readonly step: Step,
  ) {
    this.paths = ships.map(pathOf);
    this.period = ships.reduce((all, { phases }) => leastCommonMultiple(all, phases.length), 1);
  }

  /**
   * Whether, in a span, some generation is followed by anything but each part moving on by itself.
   */
  happenIn(span: Span): boolean {
    return this.someApproach(span, (ship, generation) => this.isDisturbed(ship, generation));
  }

  /** From this generation on, no ship is near anything but those that fly along with it. */
  get clearAt(): number {
    let last = 0;
    this.someApproach(FROM_NOW_ON, (_, generation) => {
      last = Math.max(last, generation);
      return false;
    });
    return last + 1;
  }

  private someApproach(span: Span, passes: ApproachTest): boolean {
    return this.ships.some(
      (_, index) =>
        this.approachesStationary(index, span, passes) || this.approachesShips(index, span, passes),
    );
  }

  private approachesStationary(index: number, span: Span, passes: ApproachTest): boolean {
    const [ship, path] = [this.ships[index], this.paths[index]];
    const { envelope } = this.stationary;
    if (!envelope.whole || isEmpty(whileOverlapping(path, envelope.whole, span))) return false;
    return envelope.tiles.some((box, tile) => {
      const { first, last } = whileOverlapping(path, box, span);
      for (let from = first; from <= last; from += AT_ONCE) {
        const to = Math.min(last, from + AT_ONCE - 1);
        if (!hasCellWithin(envelope, tile, sweptBy(path, from, to))) continue;
        for (let generation = from; generation <= to; generation++) {
          const isNear = hasCellWithin(envelope, tile, reachOf(ship, generation));
          if (isNear && passes(ship, generation)) return true;
        }
      }
      return false;
    });
  }

  /** Looks only at the ships before this one, so that each pair comes once. */
  private approachesShips(index: number, span: Span, passes: ApproachTest): boolean {
    const [ship, path] = [this.ships[index], this.paths[index]];
    for (let other = 0; other < index; other++) {
      const { down, across } = this.paths[other];
      const { first, last } = whileOverlapping(path, this.paths[other], span);
      // Ships with the same speed keep their distance, so one period of all ships shows all they
      // do.
      const isAlongside = down === path.down && across === path.across;
      const end = isAlongside ? Math.min(last, first + this.period - 1) : last;
      for (let generation = first; generation <= end; generation++) {
        const isNear = overlaps(phaseAt(this.ships[other], generation), reachOf(ship, generation));
        if (isNear && passes(ship, generation)) return true;
      }
    }
    return false;
  }

  /** Steps everything around a ship together, and compares that with each moving on by itself. */
  private isDisturbed(ship: Cycle, generation: number): boolean {
    const box = phaseAt(ship, generation);
    const [causes, effects] = [widened(box, 2), widened(box, 1)];
    const together = clipped(this.step(unionOf(this.partsWithin(causes, generation)), 0), effects);
    const apart = this.partsWithin(effects, generation + 1);
    const population = apart.reduce((sum, part) => sum + populationOf(part), 0);
    return population !== populationOf(together) || !sameCells(together, unionOf(apart));
  }

  private partsWithin(area: Rect, generation: number): Bitmap[] {
    return [
      this.stationary.cellsWithin(area, generation),
      ...this.ships
        .map((ship) => phaseAt(ship, generation))
        .filter((cells) => overlaps(cells, area))
        .map((cells) => clipped(cells, area)),
    ];
  }
}

const reachOf = (ship: Cycle, generation: number): Rect =>
  widened(phaseAt(ship, generation), CLUSTER_REACH);
