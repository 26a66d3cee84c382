import { BitGrid } from "../cells/bit-grid.js";
import type { Cells } from "../cells/cells.js";
import { SparseCells } from "../cells/sparse-cells.js";
import { isBounded } from "../cells/surface.js";
import type { Kernels } from "../kernels/kernels.js";
import type { CountRule } from "../rules/grid-rule.js";
import { isRandom } from "../rules/updates.js";
import { drawSoup } from "../starts/soup.js";
import { playTrials } from "./choose.js";
import type { Job, Trial } from "./player.js";
import { mixWord } from "./random/coin-kernel.js";

/** Neither rule dies out or fills the grid, and they differ at every count. */
const MIXED_RULES: readonly CountRule[] = [
  { kind: "grid", birth: [0, 3, 5, 6], survival: [1, 2, 4, 8] },
  { kind: "grid", birth: [1, 2, 4, 7, 8], survival: [0, 3, 5, 6, 7] },
];
/** A busy soup, and one that is soon quiet enough to be handed over or to settle. */
const CHANCES = [0.35, 0.04];
/** A trial is handed over only if it has a hundred generations to go. */
const GENERATIONS = [0, 11, 140];
/** Any large odd number will do. */
const SCRAMBLE = 0x2c1b3c6d;
/** Any soup on the plane may move to tiles, whose kernel is the same for every size. */
const SOUP_IN_TILES = { rows: 40, cols: 40 };

/**
 * Plays a few short trials with every kernel that a job could start, and returns all that was seen.
 * That is the same whatever the kernels are, so it shows whether new ones can be trusted.
 */
export function selfTest(
  job: Pick<Job, "space" | "expected" | "mixesRules">,
  kernels: Kernels,
): unknown[] {
  // One kernel serves every synchrony and noise, so it is tried with both.
  const coins = isRandom(job.space) && { synchrony: 0.7, noise: isBounded(job.space) ? 0.1 : 0 };
  const space = { ...job.space, ...coins };
  const starts = CHANCES.map(
    (chance) => (): Cells => drawSoup({ ...space, chance, seed: 1, trial: 1 }, kernels),
  );
  if (!isBounded(space)) {
    starts.push(() =>
      SparseCells.from(
        drawSoup({ ...SOUP_IN_TILES, chance: CHANCES[0], seed: 1, trial: 1 }, kernels),
      ),
    );
  }
  const seen = starts.map((): unknown[] => []);
  const trials = starts.map((start, index): Trial => ({
    key: { seed: 1, chance: 0, trial: index },
    rule: MIXED_RULES[index],
    start,
    measure: (view) =>
      seen[index].push(view.population(), view.activity(), checksumOf(view.cells())),
    settled: (settling) => seen[index].push(settling),
  }));
  playTrials({ ...job, space, kernels, generations: GENERATIONS, settle: !coins }, () =>
    trials.shift(),
  );
  return seen;
}

function checksumOf(cells: Cells): number {
  // Run by run, a large grid would take so long that a short sweep never got its kernels.
  if (cells instanceof BitGrid)
    return cells.words.reduce((sum, word) => Math.imul(sum ^ (sum >>> 15) ^ word, SCRAMBLE), 0);
  // Layouts list the plane's cells in different orders, so this is a sum.
  let sum = 0;
  cells.forEachRun(
    (row, left, run) => (sum = (sum + mixWord(run ^ mixWord(row ^ mixWord(left)))) | 0),
  );
  return sum;
}
