import { isLine, pointOf } from "../axes/axes.js";
import type { Point } from "../axes/axes.js";
import type { Rect } from "../cells/rect.js";
import { isBounded } from "../cells/surface.js";
import { GifWriter } from "../display/gif.js";
import { drawWorld, fittingScale } from "../display/picture.js";
import { encodePng } from "../display/png.js";
import { slownessOf } from "../players/choose.js";
import { World } from "../players/world.js";
import { reachOfRule } from "../rules/neighbors.js";
import { LIFE, formatRule } from "../rules/rule.js";
import { isRandom } from "../rules/updates.js";
import { highestBy } from "../stats/curve.js";
import { spaceOf, trialWorld } from "../trials/recipe.js";
import type { Spec } from "../trials/spec.js";
import type { FinishedSweep } from "./evidence.js";
import { through } from "./selection.js";

/** A larger grid is shown by this many cells a side from its middle. */
const WINDOW = 120;
const MOST_FRAMES = 150;
const FRAME_DELAY = 100;
const STILL_PIXELS = 720;
const ANIMATION_PIXELS = 250;
/** A trial is followed to its end for a picture only if that takes at most this many cell updates. */
const MOST_UPDATES = 3e10;

/** The active part of a soup of Life on the plane seldom grows by more than this many cells across. */
const LIFE_SPREAD = 500;
const PLANE_MARGIN = 15;

export interface Still {
  readonly generation: number;
  readonly frame: Rect;
  readonly png: Uint8Array;
  /** The live cells in the picture. */
  readonly alive: number;
}

export interface TrialPictures {
  /** Generations 0 and 1, and a later one if the sweep went further. */
  readonly stills: readonly Still[];
  /** A GIF of generations 0 to `animated`. */
  readonly animation: Uint8Array;
  readonly animated: number;
}

export interface PicturedTrial {
  readonly point: Point;
  readonly number: number;
  /** Whether the point's generations are those at which the trial settles. */
  readonly settles: boolean;
}

/**
 * The longest-lived soup, if the sweep knows it and its ash can be reached. Otherwise the first trial
 * at the focus, on the grid nearest to a handy 50 cells a side.
 */
export function trialToPicture({ rows, focus, manifest }: FinishedSweep): PicturedTrial {
  if (manifest.longestLived) {
    const { trial, settledAt } = manifest.longestLived;
    const point = pointOf({ ...manifest.longestLived, generations: settledAt });
    if (settledAt > 1 && canReachEnd(point)) return { point, number: trial, settles: true };
  }
  // The focus is undisturbed if it can be, but a sweep with random updates was run to see them.
  const disturbed = through(rows, focus, "synchrony", "noise").filter(isRandom);
  const shown = isRandom(focus) ? focus : (disturbed.at(disturbed.length >> 1) ?? focus);
  const sizes = through(rows, shown, "size");
  const point = highestBy(sizes, (row) => -Math.abs(Math.log(Math.max(row.rows, row.cols) / 50)));
  return { point, number: 1, settles: false };
}

function canReachEnd(point: Point): boolean {
  const space = spaceOf(point);
  const reach = reachOfRule(space.rule).cols;
  const cost = (isLine(point) ? reach : 1) * slownessOf(space);
  // On the plane a soup may spread, under some rules by a cell a generation on every side.
  const growth = isBounded(point) ? 0 : isLife(point) ? LIFE_SPREAD : 2 * reach * point.generations;
  return (point.rows + growth) * (point.cols + growth) * cost * point.generations <= MOST_UPDATES;
}

const isLife = ({ rule }: Point): boolean => rule === formatRule(LIFE);

export function pictureTrial(
  point: Point,
  spec: Pick<Spec, "seed" | "patterns">,
  trial: number,
): TrialPictures {
  const affordable = MOST_UPDATES / (point.rows * point.cols * slownessOf(spaceOf(point)));
  const animated = Math.max(1, Math.min(MOST_FRAMES, point.generations, Math.floor(affordable)));
  const goesOn = point.generations > animated && canReachEnd(point);
  const world = trialWorld(point, spec, trial);
  const still = (frame: Rect): Still => {
    let alive = 0;
    world.cells.forEachLive(() => alive++, frame);
    const png = encodePng(drawWorld(world, frame, fittingScale(frame, STILL_PIXELS)));
    return { generation: world.generation, frame, png, alive };
  };

  const frame = frameOf(world, PLANE_MARGIN);
  const stills: Still[] = [];
  const gif = new GifWriter(FRAME_DELAY);
  for (let generation = 0; generation <= animated; generation++) {
    if (generation > 0) world.advance(1);
    if (generation <= 1) stills.push(still(frame));
    gif.add(drawWorld(world, frame, fittingScale(frame, ANIMATION_PIXELS)));
  }
  if (goesOn) world.advance(point.generations - animated);
  if (world.generation > 1) stills.push(still(goesOn ? frameOf(world, WINDOW) : frame));
  return { stills, animation: gif.finish(), animated };
}

/** The middle of the grid. On the plane there is room around the soup to grow into. */
function frameOf({ space }: World, room: number): Rect {
  const margins = isBounded(space) ? 0 : 2 * room;
  const [rows, cols] = [space.rows, space.cols].map((side) => Math.min(side + margins, WINDOW));
  return { top: (space.rows - rows) >> 1, left: (space.cols - cols) >> 1, rows, cols };
}
