// Whether a growing soup is given up depends on the release, and on what is asked of the soup. So a
// trial that is played again may end with less than is stored.
import { AXES, axesAt, joined, keyAlong } from "../axes/axes.js";
import type { Point } from "../axes/axes.js";
import { isBounded } from "../cells/surface.js";
import { InputError } from "../input/input-error.js";
import { hasGivenUp } from "../measures/given-up.js";
import { measuresOf, trialColumnsOf } from "../measures/measures.js";
import { openSorted, readSummary } from "../store/disk/open-table.js";
import type { TrialStore } from "../store/trial-store.js";
import type { TrialRange } from "../trials/spec.js";
import type { Claim } from "./claim.js";

/** Throws if the store lacks a value of a trial that the finished files have. */
export function refuseEmptiedCells(
  { stored, found: { paths } }: Claim,
  store: TrialStore,
  ranges: readonly TrialRange[],
  journalPath: string,
): void {
  const onPlane = ranges.filter(({ series }) => !isBounded(series));
  if (!stored || onPlane.length === 0) return;
  const { spec } = stored.manifest;
  const trials = stored.intact.includes("trials") && openSorted(paths.trials, spec);
  const measures = measuresOf(trials ? spec : { settle: false });
  const names = trialColumnsOf(measures).map(({ name }) => name);
  const rows = !trials && stored.intact.includes("summary") ? readSummary(paths.summary, spec) : [];
  const summary = new Map(rows.map((row) => [keyAlong(AXES, row), row]));
  function* storedAt(point: Point): Generator<number[], void> {
    if (trials) yield* trials.trialsAt(point, names);
    // Without the trials file, a mean still shows that each of its trials had survivors.
    const row = summary.get(keyAlong(AXES, point));
    for (let left = row && !hasGivenUp(row) ? row.trials : 0; left > 0; left--)
      yield names.map(() => 0);
  }

  for (const range of onPlane) {
    for (const generations of spec.generations) {
      const point = joined(range.series, { generations });
      const [before, index] = [storedAt(point), store.spec.generations.indexOf(generations)];
      for (const { first, count, columns } of store.read(range, index, measures)) {
        for (let at = 0, row; at < count && (row = before.next().value); at++) {
          const had = row.map((value) => !Number.isNaN(value));
          const lost = names.find(
            (name, cell) => had[cell] && Number.isNaN(columns.get(name)![at]),
          );
          if (!lost) continue;
          const where = axesAt(point).map((axis) => axis.phrase(point));
          throw new InputError(
            `the stored value of ${lost} would be lost for trial ${first + at} of ${where.join(", ")}. ` +
              "That soup had to be played again, and was given up because it keeps growing. Nothing was replaced.\n" +
              `To keep what is stored, delete the new trials in ${journalPath} and choose another --name. Or add --force to replace it.`,
          );
        }
      }
    }
  }
}
