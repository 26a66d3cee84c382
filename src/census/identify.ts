import { forEachRunOf, moved, populationOf, sameCells } from "../cells/bitmap.js";
import type { Bitmap } from "../cells/bitmap.js";
import { atOrigin, boxAround, fitsIn, isWithin, liesWithin, widened } from "../cells/rect.js";
import type { Rect } from "../cells/rect.js";
import { isBounded } from "../cells/surface.js";
import type { Size } from "../input/values.js";
import { CLUSTER_REACH, clustersOf } from "../objects/clusters.js";
import { follow, isShip, movedCycle, phaseAt, startingAt } from "../objects/cycle.js";
import type { Cycle } from "../objects/cycle.js";
import { isTwisted, onGrid } from "../objects/seams.js";
import type { Seams } from "../objects/seams.js";
import { ShapeMemo } from "../objects/shape-memo.js";
import { fillsEmptySpace, keepsFullSpace } from "../rules/grid-rule.js";
import type { GridRule } from "../rules/rule.js";
import type { GridSpace } from "../rules/space.js";
import { EDGE_PREFIX, ORIENTATIONS, apgcodeOf } from "./apgcode.js";
import { isHexagonal, turnsOfHexagons } from "./hexagons.js";
import { cyclesThatPart, endsInRepeats } from "./parting.js";
import { Sandbox } from "./sandbox.js";
import type { Trace } from "./sandbox.js";
import { splitIntoObjects } from "./split.js";
import { inOnePiece, surroundingsOf } from "./surroundings.js";
import type { Surroundings } from "./surroundings.js";

/** A cluster is followed on its own for so many generations. */
export const LONGEST_PERIOD = 64;
/** Longer periods are found up to this, but only once the whole grid has settled. */
export const LONGEST_SETTLED_PERIOD = 1024;
/** An object that goes round a torus is spelled from each starting place, if there are this few. */
const MOST_VIEWS = 1024;
/** A sandbox costs as much to build as so many uses save, and a sweep of rules may need each only a few times. */
const USES_THAT_REPAY = 50;

/** An object. Its phases are measured from the top left corner of the cluster that it is in. */
export interface Named {
  readonly code: string;
  readonly cycle: Cycle;
}

/** What a shape does on the open plane, measured from its top left corner. */
interface Behavior {
  /** Its objects, if it is periodic. */
  readonly objects?: readonly Named[];
  readonly period?: number;
  /** If it is not: the objects that it turns into. They may need cells that it lacks. */
  readonly becomes?: readonly Named[];
  /** The box around all the generations that were followed, and the largest of them. */
  readonly envelope: Rect;
  readonly largest: Size;
}

/** Whether the populations leave open that a cluster comes back, or that it parts into objects. */
function mayBeObjects({ populations }: Trace): boolean {
  const start = populations.slice(0, 3);
  const isBackAt = (age: number): boolean =>
    start.every((count, next) => count === (populations.at(age + next) ?? count));
  return (
    populations.some((count, age) => age > 0 && count === start[0] && isBackAt(age)) ||
    endsInRepeats(populations)
  );
}

/** Tells what objects a cluster is made of, in one space. Small shapes are worked out only once. */
export class Identifier {
  readonly grid: Rect;
  /** The empty space with its own edges, or the plane. */
  readonly home: Surroundings;
  readonly rule: GridRule;
  private readonly plane: Surroundings;
  private readonly sandboxes: { cluster?: Sandbox; world?: Sandbox } = {};
  private sandboxUses = 0;
  private readonly behaviors = new ShapeMemo<Behavior>();
  private readonly codes = new ShapeMemo<string>();
  private readonly atEdges = new ShapeMemo<readonly Named[] | undefined>();

  constructor(readonly space: GridSpace) {
    this.rule = space.rule;
    this.grid = atOrigin(space);
    this.plane = surroundingsOf({ ...space, boundary: "plane" });
    this.home = surroundingsOf(space);
  }

  /** The objects of a cluster, or undefined if it is not periodic on its own. */
  objectsOf(cluster: Bitmap, longest: number = LONGEST_PERIOD): readonly Named[] | undefined {
    const behavior = this.behaviorOf(cluster, longest);
    if (this.isClearOfEdges(cluster, behavior.envelope)) return behavior.objects;
    const nearEdge = (): readonly Named[] | undefined => {
      if (this.hasRoom(cluster, behavior)) return behavior.objects;
      // Under B0 an edge stirs up the whole grid, so no single cluster can be tried against it.
      return fillsEmptySpace(this.rule) ? undefined : this.objectsAtEdge(cluster, longest);
    };
    if (longest !== LONGEST_PERIOD) return nearEdge();
    const [down, across] = this.slides;
    const place = (down ? 0 : cluster.top) * 4 * this.grid.cols + (across ? 0 : cluster.left);
    return this.atEdges.get(cluster, nearEdge, place);
  }

  /** There are two, as clusters are followed while the future of their world is being read. */
  sandboxFor(use: "cluster" | "world"): Sandbox | undefined {
    if (fillsEmptySpace(this.rule) || this.sandboxUses++ < USES_THAT_REPAY) return undefined;
    return (this.sandboxes[use] ??= new Sandbox(this.rule, LONGEST_PERIOD));
  }

  private get slides(): Seams["slides"] {
    return this.home.seams?.slides ?? [false, false];
  }

  /** The objects that a cluster which is not periodic turns into, run back to the present. */
  objectsToCome(cluster: Bitmap): readonly Named[] | undefined {
    const { becomes } = this.behaviorOf(cluster, LONGEST_PERIOD);
    const box = becomes && boxAround(becomes.map(({ cycle }) => cycle.phases[0]));
    return box && this.hasRoom(cluster, { envelope: box, largest: box }) ? becomes : undefined;
  }

  /** Follows a cluster in its own space, edges and all. */
  objectsAtEdge(cluster: Bitmap, longest: number): readonly Named[] | undefined {
    const { grid, home } = this;
    // On a torus it is put in the middle, so that it has room to move without being cut in two.
    const top = this.slides[0] ? (grid.rows - cluster.rows) >> 1 : cluster.top;
    const left = this.slides[1] ? (grid.cols - cluster.cols) >> 1 : cluster.left;
    const start = onGrid(moved(cluster, top - cluster.top, left - cluster.left), home.seams);
    let { cycle } = follow(start, home.step, longest);
    // What seems to move on may be turned back by an edge, or go in a small circle around a twisted one.
    const fliesOn = (ship: Cycle): boolean =>
      (!isTwisted(home.seams) || this.codeOnPlane(ship) !== undefined) && this.movesOn(ship);
    if (cycle && isShip(cycle) && !fliesOn(cycle))
      ({ cycle } = follow(start, home.step, longest, 1, sameCells));
    if (!cycle) return undefined;
    const objects = fillsEmptySpace(this.rule) ? [cycle] : splitIntoObjects(cycle, home);
    return objects.map((object) => ({
      code: this.codeOnPlane(object) ?? this.codeAtEdge(object),
      cycle: movedCycle(object, -top, -left),
    }));
  }

  private behaviorOf(cluster: Bitmap, longest: number): Behavior {
    return longest === LONGEST_PERIOD
      ? this.behaviors.get(cluster, this.watchBriefly)
      : this.watch(cluster, longest);
  }

  private readonly watchBriefly = (cluster: Bitmap): Behavior => {
    const trace = this.sandboxFor("cluster")?.play(cluster, (visit) =>
      forEachRunOf(cluster, visit),
    );
    if (!trace || mayBeObjects(trace)) return this.watch(cluster, LONGEST_PERIOD);
    return { envelope: trace.envelope, largest: trace.largest };
  };

  private watch(cluster: Bitmap, longest: number): Behavior {
    const { plane, rule } = this;
    const start = moved(cluster, -cluster.top, -cluster.left);
    // Under B0 with S8, the empty plane comes alive and stays so. Nothing returns to what it was.
    const returns = !(fillsEmptySpace(rule) && keepsFullSpace(rule));
    const { history, cycle } = follow(start, plane.step, returns ? longest : 0, plane.stride);
    const seen = cycle ? [...history, phaseAt(cycle, history.length)] : history;
    const objectsIn = (cycles: readonly Cycle[]): Named[] =>
      cycles
        .flatMap((each) => splitIntoObjects(each, plane))
        .map((object) => ({
          code: this.codes.get(object.phases[0], () => this.codeInOpen(object)),
          cycle: object,
        }));
    const later = cycle ? undefined : cyclesThatPart(history, plane);
    return {
      objects: cycle && objectsIn([cycle]),
      period: cycle?.phases.length,
      becomes: later && objectsIn(later),
      envelope: boxAround(seen.filter(({ rows }) => rows > 0)),
      largest: {
        rows: Math.max(...seen.map(({ rows }) => rows)),
        cols: Math.max(...seen.map(({ cols }) => cols)),
      },
    };
  }

  private isClearOfEdges({ top, left }: Rect, envelope: Rect): boolean {
    if (!isBounded(this.space)) return true;
    const placed = { ...envelope, top: top + envelope.top, left: left + envelope.left };
    return liesWithin(widened(placed, 1), this.grid);
  }

  /** Whether a cluster does in its own space just what it would do on the plane. */
  private hasRoom(
    cluster: Rect,
    { envelope, largest }: Pick<Behavior, "envelope" | "largest">,
  ): boolean {
    const { grid, slides } = this;
    if (this.isClearOfEdges(cluster, envelope)) return true;
    // Across a gap of two, its opposite sides have no neighbour in common.
    if (slides[0] && slides[1]) return fitsIn(widened(atOrigin(largest), 1), grid);
    const box = {
      ...envelope,
      top: cluster.top + envelope.top,
      left: cluster.left + envelope.left,
    };
    if (!this.home.seams) return liesWithin(box, grid);

    const { surface } = this.home.seams;

    // Each place of the box must be a cell, and no cell may show twice in or around it.
    const [around, seen] = [widened(box, 1), new Set<number>()];
    for (let row = around.top; row < around.top + around.rows; row++) {
      for (let col = around.left; col < around.left + around.cols; col++) {
        const cell = surface.locate(row, col);
        if (!cell && isWithin(box, row - box.top, col - box.left)) return false;
        if (cell && seen.size === seen.add(cell[0] * grid.cols + cell[1]).size) return false;
      }
    }
    return true;
  }

  /** An edge can push a shape aside once. A ship does the same in its second period. */
  private movesOn(ship: Cycle): boolean {
    return ship.phases.every((_, phase) => {
      const age = ship.phases.length + phase;
      const [now, next] = [age, age + 1].map((at) => onGrid(phaseAt(ship, at), this.home.seams));
      return sameCells(this.home.step(now, age), next);
    });
  }

  /** The code of an object that owes nothing to the edges, though it lies near one. */
  private codeOnPlane(object: Cycle): string | undefined {
    const { seams } = this.home;
    // Across a twisted edge, only cells that hang together can be put in one piece.
    const isOneCluster = (phase: Bitmap): boolean =>
      clustersOf(onGrid(phase, seams), CLUSTER_REACH, seams).length === 1;
    const { phases } = isTwisted(seams)
      ? startingAt(object, Math.max(0, object.phases.findIndex(isOneCluster)))
      : object;
    const cells = inOnePiece(phases[0], this.home);
    const { objects, period } = this.behaviorOf(cells, Math.max(LONGEST_PERIOD, phases.length));
    if (objects?.length !== 1 || phases.length % period! !== 0) return undefined;
    let bitmap = cells;
    const isSame = phases.every((phase, age) => {
      const same = sameCells(onGrid(bitmap, seams), onGrid(phase, seams));
      const isWhole = populationOf(bitmap) === populationOf(phase);
      bitmap = this.plane.step(bitmap, age);
      return same && isWhole;
    });
    return isSame ? objects[0].code : undefined;
  }

  /** Hexagons have twelve orientations. Catagolue tries them all too. */
  private codeInOpen(object: Cycle): string {
    if (!isHexagonal(this.rule)) return apgcodeOf(object);
    return apgcodeOf(object, object.phases.flatMap(turnsOfHexagons), ORIENTATIONS.hexagonal);
  }

  /** Here hexagons are not turned by sixths, which would leave the grid's edges behind. */
  private codeAtEdge(object: Cycle): string {
    const orientations = ORIENTATIONS[isHexagonal(this.rule) ? "hexagonal" : "square"];
    return EDGE_PREFIX + apgcodeOf(object, this.viewsOf(object), orientations);
  }

  /** The phases of an object and, if it goes right round a torus, each turned to every start. */
  private viewsOf({ phases }: Cycle): readonly Bitmap[] {
    const { grid, home, slides } = this;
    const pieces = phases.map((phase) => inOnePiece(phase, home));
    const downs = slides[0] && pieces.some(({ rows }) => rows + 2 > grid.rows) ? grid.rows : 1;
    const acrosses = slides[1] && pieces.some(({ cols }) => cols + 2 > grid.cols) ? grid.cols : 1;
    if (downs * acrosses === 1 || downs * acrosses * phases.length > MOST_VIEWS) return pieces;
    return pieces.flatMap((piece) =>
      Array.from({ length: downs * acrosses }, (_, turn) => {
        const [down, across] = [turn % downs, Math.floor(turn / downs)];
        const [top, left] = [slides[0] ? down : piece.top, slides[1] ? across : piece.left];
        return onGrid(moved(piece, top - piece.top, left - piece.left), home.seams);
      }),
    );
  }
}
