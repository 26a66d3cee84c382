import { moved } from "../../../cells/bitmap.js";
import type { Bitmap } from "../../../cells/bitmap.js";
import type { SparseCells } from "../../../cells/sparse-cells.js";
import { CLUSTER_REACH, takeClusters } from "../../../objects/clusters.js";
import { follow, isShip, movedCycle } from "../../../objects/cycle.js";
import type { Cycle } from "../../../objects/cycle.js";
import { ShapeMemo } from "../../../objects/shape-memo.js";
import { stepOnPlane } from "../../../objects/step.js";
import type { Step } from "../../../objects/step.js";
import { formatRule } from "../../../rules/rule.js";
import type { GridRule } from "../../../rules/rule.js";

/** Nearly every ship is one cluster, with a short period. */
const LONGEST_PLAIN_PERIOD = 60;
/** The others are looked for as parts with gaps between them, within these limits. */
const LOOSE = { reach: 32, period: 1024, side: 256 };

/** Finds the cells that would fly off if they were alone. Its ships start at generation 0. */
export class ShipFinder {
  readonly step: Step;
  private readonly memo = new ShapeMemo<Cycle | undefined>();

  constructor(rule: GridRule) {
    this.step = stepOnPlane(rule);
  }

  /** With `keys`, only those that have a cell in one of those tiles. */
  plainShips(cells: SparseCells, keys?: readonly number[]): Cycle[] {
    return shipsAmong(cells, CLUSTER_REACH, keys, (cluster) => this.asPlainShip(cluster));
  }

  asPlainShip(cells: Bitmap): Cycle | undefined {
    return placed(this.memo.get(cells, this.followPlain), cells);
  }

  /** A ship that is still near something else is missed here. Ships side by side count as one. */
  looseShips(cells: SparseCells): Cycle[] {
    return shipsAmong(cells, LOOSE.reach, undefined, (cluster) =>
      Math.max(cluster.rows, cluster.cols) <= LOOSE.side
        ? placed(this.followFromOrigin(cluster, LOOSE.period), cluster)
        : undefined,
    );
  }

  private readonly followPlain = (cluster: Bitmap): Cycle | undefined =>
    this.followFromOrigin(cluster, LONGEST_PLAIN_PERIOD);

  private followFromOrigin(cluster: Bitmap, longest: number): Cycle | undefined {
    const { cycle } = follow(moved(cluster, -cluster.top, -cluster.left), this.step, longest);
    return cycle && isShip(cycle) ? cycle : undefined;
  }
}

const placed = (ship: Cycle | undefined, { top, left }: Bitmap): Cycle | undefined =>
  ship && movedCycle(ship, top, left);

let latest: { rule: string; finder: ShipFinder } | undefined;

/** The finder for the last rule is kept, with the shapes that it knows. */
export function shipFinderFor(rule: GridRule): ShipFinder {
  const text = formatRule(rule);
  if (latest?.rule !== text) latest = { rule: text, finder: new ShipFinder(rule) };
  return latest.finder;
}

function shipsAmong(
  cells: SparseCells,
  reach: number,
  keys: readonly number[] | undefined,
  shipOf: (cluster: Bitmap) => Cycle | undefined,
): Cycle[] {
  const ships: Cycle[] = [];
  const found = (cluster: Bitmap): void => {
    const ship = shipOf(cluster);
    if (ship) ships.push(ship);
  };
  takeClusters(cells.clone(), { reach, keys, found });
  return ships;
}
