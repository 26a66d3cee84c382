import type { Rect } from "../cells/rect.js";
import { isBounded } from "../cells/surface.js";
import { InputError } from "../input/input-error.js";
import { worldOf } from "../life/landscape.js";
import type { Display } from "../life/simulation.js";
import { toConsole } from "../life/writer.js";
import type { Writer } from "../life/writer.js";
import { checkTextSize, textRows } from "../patterns/write.js";
import type { World } from "../players/world.js";
import { MOST_RANGE_COUNTED, canShowCounts, neighborPositions } from "../rules/neighbors.js";
import { statesOf } from "../rules/rule.js";
import { countFrames, frameFor } from "./frame.js";

export interface TextOptions {
  /** Puts each cell's count of live neighbours beside the cells. */
  readonly neighbors?: boolean;
  /** The default is the console. */
  readonly write?: Writer;
}

export const caption = ({ generation, population, space, cells }: World): string =>
  `Generation ${generation}, population ${population}` +
  (statesOf(space.rule) > 2 ? `, dying ${cells.countDying()}` : "");

/** Each generation as a caption, rows of `O` for alive and `.` for dead, and an empty line. */
export function textDisplay({ neighbors = false, write = toConsole }: TextOptions = {}): Display {
  let frame: Rect;
  return {
    open(landscape, schedule) {
      const world = worldOf(landscape);
      if (neighbors && !canShowCounts(world.space.rule))
        throw new InputError(`neighbours are counted up to range ${MOST_RANGE_COUNTED}.`);
      // The plane is rehearsed to find its frame, so its text cannot be an endless stream.
      if (!isBounded(world.space)) countFrames(schedule);
      frame = frameFor(world, schedule.steps, schedule.every, checkTextSize);
    },
    async show(landscape) {
      const world = worldOf(landscape);
      await write(caption(world));
      for (const [row, cells] of textRows(world, frame).entries()) {
        await write(neighbors ? withCounts(cells, world, frame.top + row, frame.left) : cells);
      }
      await write("");
    },
  };
}

function withCounts(cells: string, world: World, row: number, left: number): string {
  const counts = Array.from(
    cells,
    (_, col) =>
      neighborPositions(world.space, row, left + col).filter(([y, x]) => world.cells.get(y, x))
        .length,
  );
  return `${cells.split("").join(" ")}   ${counts.join(" ")}`;
}
