// Puts every live cell in exactly one object. docs/measures.md describes the method.
import { BitGrid } from "../cells/bit-grid.js";
import { readBitmap } from "../cells/bitmap.js";
import type { Bitmap } from "../cells/bitmap.js";
import type { Cells } from "../cells/cells.js";
import { SparseCells } from "../cells/sparse-cells.js";
import { isBounded } from "../cells/surface.js";
import { TreeCells } from "../cells/tree-cells.js";
import { InputError } from "../input/input-error.js";
import { CLUSTER_REACH, takeClusters } from "../objects/clusters.js";
import { isTwisted, seamsOf } from "../objects/seams.js";
import { World } from "../players/world.js";
import { flashes, withSteadyBackground } from "../rules/background.js";
import { fillsEmptySpace } from "../rules/grid-rule.js";
import { isMapRule } from "../rules/map-rule.js";
import { formatRule } from "../rules/rule.js";
import type { Rule } from "../rules/rule.js";
import { hasGridRule } from "../rules/space.js";
import type { GridSpace, Space } from "../rules/space.js";
import { EDGE_PREFIX, UNSETTLED, kindOf, oversizedCode } from "./apgcode.js";
import { Forecast } from "./forecast.js";
import type { Group } from "./found.js";
import { showFuture } from "./future.js";
import { isHexagonal } from "./hexagons.js";
import { Identifier, LONGEST_PERIOD, LONGEST_SETTLED_PERIOD } from "./identify.js";
import { commonName, commonestFirst } from "./names.js";
import { regroup } from "./regroup.js";
import { ScatteredObjects } from "./scattered.js";

/** A grid with more clusters than this that are not periodic is too wild to search any further. */
const MOST_STRAYS = 100_000;
/** A grid is followed as a whole only if it has this few cells. */
const MOST_CELLS_TAKEN_WHOLE = 2 ** 16;

/** The size that the plane is given here, whatever the trial began with. Cells that fit are forecast fastest. */
const YOUNG_SOUP = { rows: 96, cols: 96 };

/** Is told of each object, whose cells may be measured `from` a corner. One that is too large to keep has none. */
export type ObjectVisitor = (code: string, cells?: Bitmap, from?: Group) => void;

/** How many there are of each object, by apgcode. The counts depend on the cells alone. */
export function censusOf(
  space: Space,
  cells: Cells,
  forecast?: Forecast,
): ReadonlyMap<string, number> {
  const counts = new Map<string, number>();
  forEachObject(space, cells, (code) => counts.set(code, (counts.get(code) ?? 0) + 1), forecast);
  return counts;
}

export interface CensusEntry {
  /** The apgcode. */
  readonly object: string;
  /** Empty for an object without a common name. */
  readonly name: string;
  readonly count: number;
}

/** Counts as a list, commonest first and then in the order of the codes. */
export function censusList({ rule }: Space, counts: ReadonlyMap<string, number>): CensusEntry[] {
  return [...counts]
    .map(([object, count]) => ({ object, name: commonName(object, formatRule(rule)) ?? "", count }))
    .sort(commonestFirst);
}

/**
 * Usually each cluster is periodic on its own, and one pass is enough. A cluster that is not is a
 * "stray". It is either unsettled, or one part of an object that is scattered in this phase.
 */
export function forEachObject(
  space: Space,
  given: Cells,
  visit: ObjectVisitor,
  forecast: Forecast = new Forecast(),
): void {
  const cells = given instanceof TreeCells ? SparseCells.from(given) : given;
  const identifier = identifierFor(space);
  if (cells.hasLiveBackground && flashes(space.rule)) {
    // Objects are named by their phases in a dead background.
    const next = new World(identifier.space, cells);
    next.advance(1);
    return forEachObject(space, next.cells, visit);
  }
  let clusters = survey(cells, identifier);
  let period: number | undefined;

  if (clusters.strays.length + clusters.tooLarge.length > 0) {
    // First the objects of short periods, which can be found while the rest is still busy.
    const strays = clusters.strays.length <= MOST_STRAYS ? clusters.strays : [];
    const worldNow = (): World => new World(identifier.space, cells.clone());
    let scattered = new ScatteredObjects(cells.clone(), strays, identifier);
    scattered.findByParting();
    const isLeft = (): boolean => !scattered.isDone || clusters.tooLarge.length > 0;
    if (isLeft()) {
      const isAlone = clusters.groups.length === 0 && strays.length === 1;
      const mayRepeat = showFuture(cells, identifier, forecast, (cellsThen, steps) => {
        if (!scattered.isDone && !isAlone) scattered.findByReturn(cellsThen(), steps);
      });
      // Then those that show only because the whole world repeats.
      if (isLeft() && mayRepeat()) period = periodOf(worldNow());
    }
    if (period !== undefined) {
      if (isBounded(space) && fillsEmptySpace(identifier.rule))
        return asOneObject(cells, period, identifier, visit);
      const later = worldNow();
      later.advance(period);
      // What was taken above may be only part of an object, which a stray needs. So this starts afresh.
      scattered = new ScatteredObjects(cells.clone(), strays, identifier);
      scattered.findByReturn(later.cells, period, true);
      scattered.findByParting();
      scattered.findByNearness(period);
    }
    if (scattered.found.length > 0) clusters = survey(scattered.rest, identifier, scattered.found);
    // An object that was taken may have left part of a stray behind.
    if (!isLeft() && clusters.strays.length > 0 && isBounded(space))
      period ??= periodOf(worldNow());
  }

  // On a narrow grid, rings of cells can need each other in ways that only the whole grid shows.
  const whole = period && clusters.strays.length > 0 && asWholeGrid(cells, period, identifier);
  if (whole) clusters = { groups: [whole], strays: [], tooLarge: [] };

  const longest = Math.max(LONGEST_PERIOD, period ?? 0);
  for (const group of regroup(clusters.groups, identifier, longest)) {
    for (const object of group.objects) visit(object.code, object.cycle.phases[0], group);
  }
  for (const stray of clusters.strays) visit(UNSETTLED, stray);
  for (const population of clusters.tooLarge) {
    visit(period ? oversizedCode(kindOf(period, population, false)) : UNSETTLED);
  }
}

interface Clusters {
  /** Those that are periodic on their own. */
  readonly groups: Group[];
  readonly strays: Bitmap[];
  /** Their populations. */
  readonly tooLarge: number[];
}

function survey(cells: Cells, identifier: Identifier, groups: Group[] = []): Clusters {
  const clusters: Clusters = { groups, strays: [], tooLarge: [] };
  takeClusters(cells instanceof SparseCells ? cells.clone() : SparseCells.from(cells), {
    reach: CLUSTER_REACH,
    seams: identifier.home.seams,
    found(cluster) {
      const objects = identifier.objectsOf(cluster);
      if (objects) groups.push({ top: cluster.top, left: cluster.left, objects });
      else clusters.strays.push(cluster);
    },
    foundTooLarge: (population) => clusters.tooLarge.push(population),
  });
  return clusters;
}

/** The period of a world that has settled already. */
function periodOf(world: World): number | undefined {
  const { settling } = world.lookAhead(LONGEST_SETTLED_PERIOD);
  return settling?.settledAt === 0 ? settling.period : undefined;
}

/** The objects of a small grid that repeats, found by following all its cells together. */
function asWholeGrid(cells: Cells, period: number, identifier: Identifier): Group | undefined {
  if (!(cells instanceof BitGrid) || cells.rows * cells.cols > MOST_CELLS_TAKEN_WHOLE)
    return undefined;
  const all = readBitmap(identifier.grid, (row, col) => cells.getRun(row, col, 32));
  const objects = identifier.objectsAtEdge(all, period);
  return objects && { top: all.top, left: all.left, objects };
}

/** Under B0, empty space is not at rest, so a grid that is not all objects is taken whole. */
function asOneObject(
  cells: Cells,
  period: number,
  identifier: Identifier,
  visit: ObjectVisitor,
): void {
  const group = asWholeGrid(cells, period, identifier);
  const whole = group?.objects[0];
  if (whole) return visit(whole.code, whole.cycle.phases[0], group);
  visit(EDGE_PREFIX + oversizedCode(kindOf(period, cells.population, false)));
}

/** A sweep takes many trials of one space in a row, so the last identifier is kept, memos and all. */
let latest: { space: Space; key: string; identifier: Identifier } | undefined;

function identifierFor(space: Space): Identifier {
  if (latest?.space === space) return latest.identifier;
  checkCensus(space);
  // Objects are judged by the rule alone, without any random updates.
  const { rule, boundary } = withSteadyBackground(space);
  const { rows, cols } = isBounded(space) ? space : YOUNG_SOUP;
  const key = [formatRule(rule), boundary, rows, cols].join();
  const identifier =
    latest?.key === key ? latest.identifier : new Identifier({ rule, boundary, rows, cols });
  latest = { space, key, identifier };
  return identifier;
}

const NO_CENSUS: Readonly<Record<Rule["kind"], string>> = {
  grid: "is a MAP rule, under which an object that is turned is another",
  line: "runs on a line",
  generations: "has more than two states",
  range: "is a Larger than Life rule",
};

/** Refuses a space whose objects cannot be counted, before any work is done on it. */
export function checkCensus(space: Space): asserts space is GridSpace {
  const rule = formatRule(space.rule).slice(0, 60);
  if (!hasGridRule(space) || isMapRule(space.rule)) {
    throw new InputError(
      `a census needs a grid rule whose objects have apgcodes, and ${rule} ${NO_CENSUS[space.rule.kind]}.`,
    );
  }
  if (!isHexagonal(space.rule) || !isTwisted(seamsOf(space))) return;
  throw new InputError(
    `hexagons do not fit across the edges of boundary ${space.boundary}, so under ${rule} it has no objects to count.`,
  );
}
