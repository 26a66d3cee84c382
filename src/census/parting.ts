import { CLUSTER_REACH, clustersOf } from "../objects/clusters.js";
import { follow, phaseAt, startingAt } from "../objects/cycle.js";
import type { Cycle } from "../objects/cycle.js";
import { populationOf, sameCells, unionOf, without } from "../cells/bitmap.js";
import type { Bitmap } from "../cells/bitmap.js";
import type { Surroundings } from "./surroundings.js";

/**
 * A cluster that never comes back to its shape may still be made of objects: a glider that is just
 * passing a block, or a ship whose sparks lie too far off to be in its cluster. Its history then
 * ends in periodic clusters. Run backwards, those give all its cells, and perhaps some more.
 */
export function cyclesThatPart(
  history: readonly Bitmap[],
  { step, stride }: Surroundings,
): Cycle[] | undefined {
  const last = history.length - 1 - ((history.length - 1) % stride);
  if (!endsInRepeats(history.map(populationOf))) return undefined;
  const cycleOf = (bitmap: Bitmap): Cycle | undefined => follow(bitmap, step, last, stride).cycle;
  const whole = cycleOf(history[last]);
  const ends = whole ? [whole] : clustersOf(history[last], CLUSTER_REACH).map(cycleOf);
  if (!ends.every((cycle) => cycle !== undefined)) return undefined;

  const cycles = ends.map((cycle) => startingAt(cycle, -last));
  const cellsAt = (age: number): Bitmap[] => cycles.map((cycle) => phaseAt(cycle, age));
  const start = unionOf(cellsAt(0));
  const population = cellsAt(0).reduce((sum, bitmap) => sum + populationOf(bitmap), 0);
  if (without(history[0], start).rows > 0 || population > populationOf(start)) return undefined;
  for (let age = 0; age < last; age++) {
    if (!sameCells(step(unionOf(cellsAt(age)), age), unionOf(cellsAt(age + 1)))) return undefined;
  }
  return cycles;
}

/** A cheap first test: whether the last quarter of some populations repeats earlier ones. */
export function endsInRepeats(populations: readonly number[]): boolean {
  const from = Math.floor(0.75 * populations.length);
  const end = populations.slice(from);
  for (let period = 1; period <= populations.length / 2; period++) {
    if (end.every((count, at) => count > 0 && count === populations[from + at - period]))
      return true;
  }
  return false;
}
