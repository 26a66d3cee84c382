// Extending a sweep begins with turning its finished files back into the blocks of a journal.
import { joined, seriesKey, seriesOf } from "../axes/axes.js";
import type { Point, Series } from "../axes/axes.js";
import { survivors } from "../measures/survivors.js";
import { GROWTH_RULE } from "../players/growth.js";
import { lastOf } from "../players/player.js";
import { sameMeasurements } from "../store/differences.js";
import { openSorted } from "../store/disk/open-table.js";
import { findIn } from "../store/read/census.js";
import type { SortedTable } from "../store/read/sorted-table.js";
import type { TableName } from "../store/tables.js";
import type { TrialStore } from "../store/trial-store.js";
import { breathe } from "../store/write-tables.js";
import { BlockColumns } from "../trials/block.js";
import type { Block } from "../trials/block.js";
import type { Spec, TrialRange } from "../trials/spec.js";
import { Counts } from "../trials/sums.js";
import type { Claim } from "./claim.js";

/** Copies into the store the finished trials that a share has use for. */
export async function takeOver(
  { stored, found }: Claim,
  share: readonly TrialRange[],
  store: TrialStore,
  signal?: AbortSignal,
): Promise<void> {
  if (!stored?.intact.includes("trials") || !sameMeasurements(stored.manifest.spec, store.spec))
    return;
  const { spec, growthRule } = stored.manifest;
  const open = (table: TableName): SortedTable => openSorted(found.paths[table], spec);
  const [trials, census] = [open("trials"), stored.intact.includes("census") && open("census")];
  const columns = BlockColumns.of(spec);
  const last = columns.placeOf(survivors.summarised, Infinity);

  // A search has added series of its own.
  const added = spec.find
    ? trials.points().filter(({ generations }) => generations === lastOf(spec))
    : [];
  const listed = new Set(added.length > 0 ? seriesOf(store.spec).map(seriesKey) : []);
  const extra = added
    .filter((point) => !listed.has(seriesKey(point)))
    .map(({ generations: _last, ...series }) => ({ series, first: 1, count: 0 }));
  for (const { series, first, count: wanted } of [...share, ...extra]) {
    const end = first + (store.spec.maxTrials ?? wanted);
    let [count, hasAll] = [0, true];
    for (const block of blocksOf(trials, series, spec)) {
      count += block.count;
      const alive = block.values.subarray(last * block.count, (last + 1) * block.count);
      // What an earlier rule gave up is played again.
      const isSound = growthRule === GROWTH_RULE || !alive.some(Number.isNaN);
      hasAll &&= isSound;
      const isWanted = block.first < end && first < block.first + block.count;
      found.checkUntouched(found.paths.trials);
      if (isSound && isWanted && store.missingValues(block).length > 0) store.append(block);
      await breathe(signal);
    }
    // A block can be used in part, but a census only whole.
    const whole = { series, first: 1, count };
    const fits = hasAll && count > 0 && first === 1 && count < end;
    if (census && fits && store.missingSums(whole).length > 0) {
      const texts = spec.generations.map((generations) =>
        countsAt(census, joined(series, { generations })),
      );
      found.checkUntouched(found.paths.census);
      store.append({ ...whole, texts });
    }
  }
}

/** A trial has a row under each generations value, so those are read side by side. */
function* blocksOf(table: SortedTable, series: Series, spec: Spec): Generator<Block> {
  const columns = BlockColumns.of(spec);
  const names = columns.widths.map(([name]) => name);
  const points = spec.generations.map((generations) =>
    table.trialsAt(joined(series, { generations }), names),
  );
  for (let first = 1; ; first += columns.mostTrials) {
    const rows = points.map((trials) => take(trials, columns.mostTrials));
    const count = rows[0].length;
    if (count === 0) return;
    const values = new Float64Array(count * columns.count);
    // What a trial has only once is written over by each of its rows. The last one knows the most.
    rows.forEach((trials, index) =>
      names.forEach((name, cell) => {
        const start = count * columns.placeOf(name, index);
        trials.forEach((row, trial) => (values[start + trial] = row[cell]));
      }),
    );
    yield { series, first, count, values };
  }
}

function take<T>(items: Iterator<T>, most: number): T[] {
  const taken: T[] = [];
  for (let next; taken.length < most && !(next = items.next()).done;) taken.push(next.value);
  return taken;
}

function countsAt(census: SortedTable, point: Point): string {
  const counts = new Counts();
  for (const { object, count, first_trial } of census.rowsAt(point, findIn))
    counts.add(object, count, first_trial);
  return counts.toText();
}
