import { BOARD_AXES, groupAlong } from "../axes/axes.js";
import type { Series } from "../axes/axes.js";
import { isBounded } from "../cells/surface.js";
import { lastOf } from "../players/player.js";
import { isRuleSet } from "../rules/rule-sets.js";
import { isRandom } from "../rules/updates.js";
import type { Shard } from "../store/disk/paths.js";
import { allTrials } from "../trials/spec.js";
import type { Spec, TrialRange } from "../trials/spec.js";
import { curvesOf } from "./find.js";

/**
 * What a trial weighs when shares are cut. Shards that were run by different releases must fit
 * together, so this never changes. The guess that schedules batches, in plan.ts, is free to.
 */
function weightOf(series: Series, spec: Spec): number {
  const { generations, measures = [] } = spec;
  const steps = isRandom(series) ? 10 * lastOf(spec) : Math.min(lastOf(spec), 5000);
  const cells = isBounded(series)
    ? series.rows * series.cols
    : 2 * (series.rows + 100) * (series.cols + 100);
  const calls = generations.length * measures.filter((each) => each.module).length;
  return cells * (steps + 100 + 4 * generations.length) + 1e5 + calls * (2e6 + 300 * cells);
}

const heaviestFirst = (a: TrialRange, b: TrialRange, spec: Spec): number =>
  weightOf(b.series, spec) - weightOf(a.series, spec);

/** With so many series for each shard, their costs even out although they are dealt out uncut. */
const LEAST_UNCUT_SERIES = 64;

/** The trials of one shard. `all` spares a caller with many shards from listing them for each. */
export function shareOf(
  spec: Spec,
  shard: Shard,
  all: readonly TrialRange[] = allTrials(spec),
): TrialRange[] {
  // A search needs all the points of a curve.
  if (spec.find)
    return curvesOf(all, spec, ({ series }) => series)
      .filter((_, at) => at % shard.count === shard.index - 1)
      .flat();
  // Shards of plain lists keep their shares, so that those of an earlier release still merge.
  const isUncut = spec.rules.some(isRuleSet) && all.length >= LEAST_UNCUT_SERIES * shard.count;
  return (isUncut ? uncutShare : cutShare)(spec, shard, all);
}

/**
 * Cutting every series would leave a merge with a block for each shard and rule. Each round of
 * dealing begins with another shard, or one of them might get all the series of the same chance.
 */
function uncutShare(spec: Spec, { index, count }: Shard, all: readonly TrialRange[]): TrialRange[] {
  return all
    .toSorted((a, b) => heaviestFirst(a, b, spec))
    .filter((_, place) => (place + Math.floor(place / count)) % count === index - 1);
}

/**
 * Each series is cut evenly, so that shards cost the same even where the
 * guess at a cost is wrong, and trials left over go to the shards with the least to do. A precision
 * is judged on a whole series, so there a series is dealt out uncut.
 */
function cutShare(
  spec: Spec,
  { index, count: shards }: Shard,
  all: readonly TrialRange[],
): TrialRange[] {
  const unit = spec.precision === undefined ? 1 : spec.trials;
  const [even, leftOver] = [Math.floor(spec.trials / unit / shards), (spec.trials / unit) % shards];
  const loads = Array.from({ length: shards }, (_, shard) => ({ shard: shard + 1, cost: 0 }));
  const share: TrialRange[] = [];
  const boards = groupAlong(BOARD_AXES, all, ({ series }) => series);
  for (const group of boards.sort(([a], [b]) => heaviestFirst(a, b, spec))) {
    loads.sort((a, b) => a.cost - b.cost || a.shard - b.shard);
    const ownPlace = loads.findIndex(({ shard }) => shard === index);
    group.forEach(({ series }, position) => {
      const turn = (ownPlace + shards - ((position * leftOver) % shards)) % shards;
      const before = turn * even + Math.min(turn, leftOver);
      const units = even + Number(turn < leftOver);
      if (units > 0) share.push({ series, first: 1 + before * unit, count: units * unit });
    });
    const dealt = (group.length * leftOver) % shards;
    for (const load of loads.slice(0, dealt)) load.cost += weightOf(group[0].series, spec);
  }
  return share;
}
