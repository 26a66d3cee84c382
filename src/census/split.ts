import { commonTo, moved, populationOf, sameCells, sameShape, spread } from "../cells/bitmap.js";
import { unionOf, without } from "../cells/bitmap.js";
import type { Bitmap } from "../cells/bitmap.js";
import { countBits } from "../cells/bits.js";
import { overlaps } from "../cells/rect.js";
import { isShip, startingAt } from "../objects/cycle.js";
import type { Cycle } from "../objects/cycle.js";
import { onGrid } from "../objects/seams.js";
import type { Surroundings } from "./surroundings.js";

/** Every way to group so many islands is tried. With more, there would be too many. */
const MOST_ISLANDS_TO_REGROUP = 10;

/**
 * Splits a periodic cluster into objects, by Catagolue's rule. An island is a set of cells that
 * touch, where the cells of all an oscillator's phases count together. Islands are never cut, and
 * they stay together only if they would not behave the same apart.
 */
export function splitIntoObjects(whole: Cycle, surroundings: Surroundings): Cycle[] {
  // Islands may be grouped in more than one way, so the split is always made in the same phase.
  const canTurn = !(isShip(whole) && surroundings.seams);
  const first = canTurn ? standardPhase(whole, surroundings.stride) : 0;
  return splitAtStart(startingAt(whole, first), surroundings).map((each) =>
    startingAt(each, -first),
  );
}

/** A phase that depends on the cycle's shapes alone, and not on which of them comes first. */
function standardPhase({ phases }: Cycle, stride: number): number {
  const spellings = phases.map(({ cols, words }) => `${cols} ${words.join()}`);
  let first = 0;
  for (let age = 0; age < phases.length; age += stride) {
    if (spellings[age] < spellings[first]) first = age;
  }
  return first;
}

function splitAtStart(whole: Cycle, surroundings: Surroundings): Cycle[] {
  const envelope = isShip(whole) ? whole.phases[0] : unionOf(whole.phases);
  const islands = surroundings.islandsOf(envelope);
  if (islands.length <= 1) return [whole];
  const alone = (group: readonly Bitmap[]): Attempt =>
    tryAlone(commonTo(unionOf(group), whole.phases[0]), whole, surroundings);

  const groups = isShip(whole) ? [islands] : joinDependent(islands, alone, surroundings);
  const objects = groups.flatMap((group) => regroup(group, alone));
  // Ships can each hold alone and yet make a spark between them.
  const addsUp = whole.phases.every(
    (phase, age) =>
      populationOf(phase) ===
      objects.reduce((sum, { phases }) => sum + populationOf(phases[age % phases.length]), 0),
  );
  return addsUp ? objects : [whole];
}

/** Some of a cluster's cells on their own: their cycle, or else the first cells that go astray. */
interface Attempt {
  readonly cycle?: Cycle;
  readonly strays?: Bitmap;
}

function tryAlone(start: Bitmap, whole: Cycle, { step, stride }: Surroundings): Attempt {
  const period = whole.phases.length;
  const history = [start];
  for (let age = 1; age <= period; age++) {
    const truth = whole.phases[age] ?? moved(whole.phases[0], whole.down, whole.across);
    history.push(step(history[age - 1], age - 1));
    const strays = without(history[age], truth);
    if (strays.rows > 0) return { strays };
  }
  if (start.rows === 0 || !sameCells(history[period], moved(start, whole.down, whole.across))) {
    return {};
  }
  const own = history.findIndex(
    (bitmap, age) => age > 0 && age % stride === 0 && sameShape(bitmap, start),
  );
  const [down, across] = [history[own].top - start.top, history[own].left - start.left];
  return { cycle: { phases: history.slice(0, own), down, across } };
}

/**
 * An island that would give birth to a cell on its own is held back by the others around that cell,
 * so it is joined with them. This goes on until each group holds alone.
 */
function joinDependent(
  islands: readonly Bitmap[],
  alone: (group: readonly Bitmap[]) => Attempt,
  surroundings: Surroundings,
): Bitmap[][] {
  const groups = new Set(islands.map((island) => [island]));
  // A group that is added during the loop is visited too.
  for (const group of groups) {
    const { strays } = alone(group);
    if (!strays) continue;
    const around = onGrid(spread(strays), surroundings.seams);
    const isAround = (island: Bitmap): boolean =>
      overlaps(island, around) && commonTo(island, around).rows > 0;
    const joined = [...groups].filter((other) => other === group || other.some(isAround));
    if (joined.length === 1) return [[...islands]];
    for (const other of joined) groups.delete(other);
    groups.add(joined.flat());
  }
  return [...groups];
}

/**
 * Joining can take in more islands than were needed, so the smallest sets that hold alone are
 * looked for among them. A set of islands is a number with a bit for each.
 */
function regroup(
  islands: readonly Bitmap[],
  alone: (group: readonly Bitmap[]) => Attempt,
): Cycle[] {
  const together = alone(islands).cycle;
  if (!together) return [];
  if (islands.length === 1 || islands.length > MOST_ISLANDS_TO_REGROUP) return [together];

  const all = 2 ** islands.length - 1;
  const sets = Array.from({ length: all }, (_, index) => index + 1);
  const holding = sets
    .sort((a, b) => countBits(a) - countBits(b))
    .flatMap((set) => {
      const { cycle } = alone(islands.filter((_, island) => (set >> island) & 1));
      return cycle ? [{ set, cycle }] : [];
    });
  const cover = (left: number): Cycle[] | undefined => {
    if (left === 0) return [];
    for (const { set, cycle } of holding) {
      const rest = (set & ~left) === 0 && (set & left & -left) !== 0 && cover(left ^ set);
      if (rest) return [cycle, ...rest];
    }
    return undefined;
  };
  return cover(all) ?? [together];
}
