import { boxAround, overlaps, widened } from "../../../cells/rect.js";
import type { Rect } from "../../../cells/rect.js";
import { CLUSTER_REACH } from "../../../objects/clusters.js";
import type { Cycle } from "../../../objects/cycle.js";
import type { PlaneReader } from "../../board.js";
import type { LiftedShips } from "./lifted-ships.js";
import { FROM_NOW_ON, isEmpty, pathOf, whileOverlapping } from "./paths.js";
import type { ShipFinder } from "./ships.js";
import { farEdge, nearEdge } from "./sides.js";
import type { Side } from "./sides.js";

/** More than this beyond a gap is hardly ever just ships, and would be slow to follow. */
const MOST = { tiles: 32, depth: 96, side: 16 };

/** Where ships are looked for. */
export interface EscapeSearch {
  readonly board: PlaneReader;
  readonly finder: ShipFinder;
  readonly generation: number;
  /** So many empty rows or columns must lie between a ship and all that stays. */
  readonly gap: number;
}

export interface Escapes {
  /** The ships that were lifted before, and then those that have escaped since. */
  readonly lifted: LiftedShips;
  /** The boxes of all other cells. */
  readonly rest: readonly Rect[];
}

/** Finds the ships that are flying out by some sides, beyond all the rest of a board's `tileBoxes`. */
export function findEscapes(
  search: EscapeSearch,
  sides: readonly Side[],
  before: Escapes,
): Escapes {
  let { lifted, rest } = before;
  for (const side of sides) {
    while (rest.length > 0) {
      const edge = edgeOfLastGap(rest, side, search.gap);
      const beyond = rest.filter((box) => farEdge(side, box) > edge);
      const ships = beyond.length > 0 && beyond.length <= MOST.tiles && shipsIn(beyond, search);
      const more = ships && lifted.with(ships, side, search.generation);
      if (!more) break;
      lifted = more;
      rest = rest.filter((box) => farEdge(side, box) <= edge);
    }
  }
  return { lifted, rest };
}

/** Where the outermost gap among some boxes ends. If that is too far in, it is where they all do. */
function edgeOfLastGap(boxes: readonly Rect[], side: Side, gap: number): number {
  const outermost = farEdge(side, boxAround(boxes));
  let edge = outermost;
  for (let before = edge + 1; edge < before;) {
    before = edge;
    for (let at = 0; at < boxes.length; at++) {
      if (farEdge(side, boxes[at]) + gap > edge) edge = Math.min(edge, nearEdge(side, boxes[at]));
    }
    if (outermost - edge > MOST.depth) return outermost;
  }
  return edge;
}

/** The cells of some boxes as ships, if that is all they are and no two ever come near each other. */
function shipsIn(boxes: readonly Rect[], { board, finder }: EscapeSearch): Cycle[] | undefined {
  const areas = joined(boxes);
  if (areas.some(({ rows, cols }) => Math.max(rows, cols) > MOST.side)) return undefined;
  const ships: Cycle[] = [];
  for (const area of areas) {
    const ship = finder.asPlainShip(board.cellsWithin(area));
    if (!ship || ships.some((other) => comeNear(ship, other))) return undefined;
    ships.push(ship);
  }
  return ships;
}

const comeNear = (a: Cycle, b: Cycle): boolean =>
  !isEmpty(whileOverlapping(pathOf(a), pathOf(b), FROM_NOW_ON));

/** Puts together the boxes that could hold parts of one cluster, which the edges of tiles have cut. */
function joined(boxes: readonly Rect[]): Rect[] {
  const areas: Rect[] = [];
  for (let box of boxes) {
    for (let at = areas.length - 1; at >= 0; at--) {
      if (!overlaps(widened(box, CLUSTER_REACH), areas[at])) continue;
      box = boxAround([box, ...areas.splice(at, 1)]);
      at = areas.length;
    }
    areas.push(box);
  }
  return areas;
}
