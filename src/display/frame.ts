import { atOrigin, union, widened } from "../cells/rect.js";
import type { Rect } from "../cells/rect.js";
import { isBounded } from "../cells/surface.js";
import { InputError, formatCount } from "../input/input-error.js";
import type { Schedule } from "../life/simulation.js";
import type { World } from "../players/world.js";

const PLANE_MARGIN = 1;
const MOST_FRAMES = 100_001;

/**
 * One rectangle that holds every `every`-th of the next `generations`: a bounded grid itself, or all
 * that a rehearsal on the plane reaches. `check` sees it grow, and can end the rehearsal by throwing.
 */
export function frameFor(
  world: World,
  generations: number,
  every: number,
  check: (frame: Rect) => void = () => {},
): Rect {
  if (isBounded(world.space)) {
    check(atOrigin(world.space));
    return atOrigin(world.space);
  }
  let reach = world.cells.bounds() ?? atOrigin(world.space);
  check(withMargin(reach));
  let rehearsal: World | undefined;
  for (let done = every; done <= generations; done += every) {
    rehearsal ??= world.clone();
    rehearsal.advance(every);
    reach = union(reach, rehearsal.cells.bounds());
    check(withMargin(reach));
  }
  return withMargin(reach);
}

const withMargin = (box: Rect): Rect => widened(box, PLANE_MARGIN);

/** The number of frames in a run: its start, and every `every`-th generation after. */
export function countFrames({ steps, every }: Schedule): number {
  const frames = Math.floor(steps / every) + 1;
  if (frames <= MOST_FRAMES) return frames;
  throw new InputError(
    `${formatCount(frames)} frames are over the limit of ${formatCount(MOST_FRAMES)}. ` +
      "Run fewer generations, or keep only every n-th.",
  );
}
