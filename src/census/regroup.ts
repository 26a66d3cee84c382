// Two clusters that are apart now may touch in another phase, or give off a spark together. They are
// then one object, and must be counted as one in every phase. So clusters that come near each other
// in any phase are told apart again, together.
import { clipped, commonTo, moved, populationOf, spread, unionOf } from "../cells/bitmap.js";
import type { Bitmap } from "../cells/bitmap.js";
import { isWithin, modulo, overlaps, widened } from "../cells/rect.js";
import { SIDE, keyOfCell } from "../cells/tiles.js";
import { isShip, leastCommonMultiple, phaseAt } from "../objects/cycle.js";
import { onGrid } from "../objects/seams.js";
import type { Seams } from "../objects/seams.js";
import { cellsOf } from "./found.js";
import type { Group } from "./found.js";
import { LONGEST_PERIOD, LONGEST_SETTLED_PERIOD } from "./identify.js";
import type { Identifier, Named } from "./identify.js";
import { inOnePiece } from "./surroundings.js";

/** A ship may be part of an oscillator, and shuttle between its ends. This reaches both of those. */
const SHUTTLE_GENERATIONS = LONGEST_PERIOD / 2;

/** In cells: how far off the other parts of a disturbed object are looked for. */
const HELP_REACH = 8;

const hasShip = ({ objects }: Group): boolean => objects.some(({ cycle }) => isShip(cycle));

interface Reach {
  /** Every cell that the objects have in some phase, and the neighbours of those. */
  readonly cells: Bitmap;
  readonly isStill: boolean;
}

/** Part of a group's reach, at its place on the grid. */
interface Placed extends Reach {
  readonly group: Group;
}

/** The same shape always has the very same list of objects. */
const reaches = new WeakMap<readonly Named[], Reach>();

/** `longest` is the longest period to look for, unless the objects' own periods ask for more. */
export function regroup(groups: Group[], identifier: Identifier, longest: number): Group[] {
  if (groups.every(({ objects }) => reachOf(objects).isStill)) return groups;
  const [replaced, joined] = [new Set<Group>(), [] as Group[]];
  /** Says whether some groups are periodic together. */
  const join = (crowd: readonly Group[], least: number): boolean => {
    const apart = crowd.flatMap(({ objects }) => objects);
    const periods = apart.map(({ cycle }) => cycle.phases.length);
    const period = Math.min(LONGEST_SETTLED_PERIOD, periods.reduce(leastCommonMultiple));
    const cells = inOnePiece(cellsOfAll(crowd), identifier.home);
    const objects = identifier.objectsOf(cells, Math.max(least, period));
    if (objects && codesOf(objects) !== codesOf(apart) && !onlyCross(apart, objects)) {
      joined.push({ top: cells.top, left: cells.left, objects });
      for (const group of crowd) replaced.add(group);
    }
    return objects !== undefined;
  };
  const cellsOfAll = (crowd: readonly Group[]): Bitmap =>
    unionOf(
      crowd.flatMap((group) =>
        group.objects.map((each) => onGrid(cellsOf(group, each), identifier.home.seams)),
      ),
    );

  for (const crowd of crowdsAmong(groups, identifier.home.seams)) {
    if (crowd.some((group) => replaced.has(group)) || join(crowd, longest) || crowd.some(hasShip))
      continue;
    // Objects that disturb each other may still come back, much later and with their neighbours' help.
    const { home, grid } = identifier;
    const around = widened(inOnePiece(cellsOfAll(crowd), home), HELP_REACH);
    const isAround = (row: number, col: number): boolean =>
      home.seams?.slides.every(Boolean)
        ? modulo(row - around.top, grid.rows) < around.rows &&
          modulo(col - around.left, grid.cols) < around.cols
        : isWithin(around, row - around.top, col - around.left);
    const helpers = groups.filter(
      (group) => !replaced.has(group) && !hasShip(group) && isAround(group.top, group.left),
    );
    if (!join(crowd, LONGEST_SETTLED_PERIOD))
      join([...new Set([...crowd, ...helpers])], LONGEST_SETTLED_PERIOD);
  }
  return joined.length === 0
    ? groups
    : [...groups.filter((group) => !replaced.has(group)), ...joined];
}

/** The sets of groups whose reaches overlap. */
function crowdsAmong(groups: readonly Group[], seams: Seams | undefined): Set<Group[]> {
  const crowdOf = new Map<Group, Group[]>();
  const compare = (one: Placed, other: Placed): void => {
    // Still lifes are as far apart in every phase.
    if ((one.isStill && other.isStill) || !overlaps(one.cells, other.cells)) return;
    const first = crowdOf.get(one.group) ?? [one.group];
    const second = crowdOf.get(other.group) ?? [other.group];
    if (first === second || commonTo(one.cells, other.cells).rows === 0) return;
    const crowd = first.concat(second);
    for (const group of crowd) crowdOf.set(group, crowd);
  };

  // Each is compared only with the earlier ones in the tiles that it covers.
  const byTile = new Map<number, Placed[]>();
  const add = (placed: Placed): void => {
    const { top, left, rows, cols } = placed.cells;
    for (let row = top & -SIDE; row < top + rows; row += SIDE) {
      for (let col = left & -SIDE; col < left + cols; col += SIDE) {
        const earlier = byTile.get(keyOfCell(row, col));
        if (!earlier) byTile.set(keyOfCell(row, col), [placed]);
        else {
          for (const other of earlier) compare(other, placed);
          earlier.push(placed);
        }
      }
    }
  };
  for (const group of groups) {
    const { cells, isStill } = reachOf(group.objects);
    for (const piece of piecesOf(moved(cells, group.top, group.left), seams))
      add({ group, isStill, cells: piece });
  }
  return new Set(crowdOf.values());
}

/** The cells of a bitmap on the grid. Across a seam, one box around them all would be as large as the grid. */
function piecesOf(bitmap: Bitmap, seams: Seams | undefined): Bitmap[] {
  const cells = onGrid(bitmap, seams);
  if (cells.words.length <= bitmap.words.length + SIDE) return [cells];
  const [rows, cols] = [Math.ceil(cells.rows / 2), Math.ceil(cells.cols / 2)];
  return [cells.top, cells.top + rows].flatMap((top) =>
    [cells.left, cells.left + cols].map((left) => clipped(cells, { top, left, rows, cols })),
  );
}

function reachOf(objects: readonly Named[]): Reach {
  const known = reaches.get(objects);
  if (known) return known;
  const phases = objects.flatMap(({ cycle }) => {
    if (!isShip(cycle)) return cycle.phases;
    const span = Math.max(SHUTTLE_GENERATIONS, cycle.phases.length);
    return Array.from({ length: 2 * span }, (_, age) => phaseAt(cycle, age - span));
  });
  const reach = { cells: spread(unionOf(phases)), isStill: phases.length === objects.length };
  reaches.set(objects, reach);
  return reach;
}

/** On a small torus, the path of a ship crosses everything. That makes no object, unless they interact. */
function onlyCross(apart: readonly Named[], together: readonly Named[]): boolean {
  const populationAt = (objects: readonly Named[], age: number): number =>
    objects.reduce((sum, { cycle }) => sum + populationOf(phaseAt(cycle, age)), 0);
  return (
    apart.some(({ cycle }) => isShip(cycle)) &&
    together.every(({ cycle }) =>
      cycle.phases.every((_, age) => populationAt(apart, age) === populationAt(together, age)),
    )
  );
}

const codesOf = (objects: readonly Named[]): string =>
  objects
    .map(({ code }) => code)
    .sort()
    .join();
