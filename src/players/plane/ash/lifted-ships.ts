import { populationOf } from "../../../cells/bitmap.js";
import type { Bitmap } from "../../../cells/bitmap.js";
import { modulo } from "../../../cells/rect.js";
import type { Rect } from "../../../cells/rect.js";
import { phaseAt, startingAt } from "../../../objects/cycle.js";
import type { Cycle } from "../../../objects/cycle.js";
import { pathOf } from "./paths.js";
import { SIDES, farEdge, nearEdge, towards } from "./sides.js";
import type { Side } from "./sides.js";

const speedTowards = (side: Side, { down, across, phases }: Cycle): number =>
  towards(side, down, across) / phases.length;

/**
 * A line that moves outwards behind the ships of one side. Nothing on its near side can affect
 * them. It is `at` so many cells from the origin at generation 0.
 */
interface Fence {
  readonly at: number;
  readonly speed: number;
}

/**
 * Ships that are kept off the board, and can never meet each other. Their generation 0 is the
 * trial's. A set of them never changes, so a slot can keep one.
 */
export class LiftedShips {
  static readonly NONE: LiftedShips = new LiftedShips(
    [],
    SIDES.map(() => undefined),
    [],
  );

  private constructor(
    readonly ships: readonly Cycle[],
    /** For each side, the fence behind its nearest ships, which are also its slowest. */
    private readonly fences: readonly (Fence | undefined)[],
    /** For each period, the cells that the ships of that period have in each phase. */
    private readonly populations: readonly (readonly number[])[],
  ) {}

  /**
   * With more ships, which are at their generation 0 now. They must be behind all fences, and never
   * meet each other. Returns nothing if one is not leaving by that side, or could overtake a fence.
   */
  with(ships: readonly Cycle[], side: Side, generation: number): LiftedShips | undefined {
    let [nearest, speed] = [Infinity, Infinity];
    for (const ship of ships) {
      const overtakes = (fence: Fence | undefined, its: Side): boolean =>
        fence !== undefined && speedTowards(its, ship) > fence.speed;
      if (speedTowards(side, ship) <= 0 || this.fences.some(overtakes)) return undefined;
      speed = Math.min(speed, speedTowards(side, ship));
      nearest = Math.min(nearest, nearEdge(side, pathOf(ship)));
    }
    const fences = this.fences.slice();
    // A cell is left for rounding.
    fences[side] = { at: nearest - 1 - speed * generation, speed };
    const [all, populations] = [this.ships.slice(), this.populations.map((each) => each.slice())];
    for (const ship of ships) {
      const added = startingAt(ship, 0 - generation);
      const counts = added.phases.map(populationOf);
      const known = populations.find(({ length }) => length === counts.length);
      if (known) counts.forEach((count, age) => (known[age] += count));
      else populations.push(counts);
      all.push(added);
    }
    return new LiftedShips(all, fences, populations);
  }

  /** For how many generations a change that spreads from a box cannot pass a fence. */
  roomAround(box: Rect | undefined, generation: number): number {
    let room = Infinity;
    for (let side = 0; box && side < SIDES.length; side++) {
      const fence = this.fences[side];
      if (!fence) continue;
      room = Math.min(room, fence.at + fence.speed * generation - farEdge(side, box));
    }
    return Math.floor(room);
  }

  populationAt(generation: number): number {
    let total = 0;
    for (const each of this.populations) total += each[modulo(generation, each.length)];
    return total;
  }

  cellsAt(generation: number): Bitmap[] {
    return this.ships.map((ship) => phaseAt(ship, generation));
  }
}
