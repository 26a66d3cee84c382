import type { CellReader, Cells } from "../cells/cells.js";
import { isBounded } from "../cells/surface.js";
import { World } from "../players/world.js";
import type { Forecast } from "./forecast.js";
import { LONGEST_PERIOD } from "./identify.js";
import type { Identifier } from "./identify.js";

const NEXT_GENERATIONS = Array.from({ length: LONGEST_PERIOD }, (_, at) => at + 1);

/**
 * Shows `look` each of the next 64 generations. It returns a quick test of whether the whole world may
 * repeat, which must be made before the identifier is given another world.
 */
export function showFuture(
  present: Cells,
  identifier: Identifier,
  forecast: Forecast,
  look: (cells: () => CellReader, steps: number) => void,
): () => boolean {
  const { space } = identifier;
  const mayRepeat = (populations: readonly number[], last: Cells): boolean => {
    // Looking a thousand generations ahead would take long on a plane that fills up this fast.
    const hasExploded = !isBounded(space) && populations[LONGEST_PERIOD] > 4 * populations[0] + 256;
    return !hasExploded && forecast.mayRepeat(space, last, populations);
  };

  const sandbox = isBounded(space) ? undefined : identifier.sandboxFor("world");
  const trace = sandbox?.play(present.bounds()!, (visit) => present.forEachRun(visit));
  if (sandbox && trace) {
    for (const steps of NEXT_GENERATIONS) look(() => sandbox.cellsAt(steps), steps);
    const { populations } = trace;
    // These came to rest. If they repeat from the start, that shows as early as it can: at generation 3.
    if (populations.length <= LONGEST_PERIOD) return () => populations.length === 4;
    return () => mayRepeat(populations, sandbox.squareAt(LONGEST_PERIOD));
  }

  const [world, populations] = [new World(space, present.clone()), [present.population]];
  world.advanceThrough(NEXT_GENERATIONS, (view, steps) => {
    populations.push(view.population());
    look(() => view.inPlace?.() ?? view.cells(), steps);
  });
  return () => mayRepeat(populations, world.cells);
}
