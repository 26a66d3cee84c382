import type { Point } from "../axes/axes.js";
import type { Measure, Summariser } from "../measures/measure.js";
import { compactRow } from "./rows.js";
import type { SummaryRow } from "./rows.js";
import type { TrialValues } from "./trial-store.js";

/**
 * Gathers the trials of one point into its row of the summary. A trial without survivors was given
 * up, and its values are unknown.
 */
export class PointSummary {
  private trials = 0;
  private givenUp = 0;
  private readonly summarisers: readonly Summariser[];

  constructor(
    private readonly point: Point,
    /** The first is survivors. */
    private readonly measures: readonly Measure[],
  ) {
    this.summarisers = measures.map((measure) => measure.summariser(point));
  }

  /** One trial, with a value for each measure. NaN is no value. */
  add(values: readonly number[]): void {
    this.trials++;
    if (Number.isNaN(values[0])) this.givenUp++;
    else this.summarisers.forEach((each, index) => each.add(values[index]));
  }

  addAll({ count, columns }: TrialValues): void {
    this.trials += count;
    const alive = columns.get(this.measures[0].summarised)!;
    for (let trial = 0; trial < count; trial++) this.givenUp += Number(Number.isNaN(alive[trial]));
    this.summarisers.forEach((summariser, index) => {
      const values = columns.get(this.measures[index].summarised)!;
      for (let trial = 0; trial < count; trial++) {
        if (!Number.isNaN(alive[trial])) summariser.add(values[trial]);
      }
    });
  }

  row(): SummaryRow {
    const cells = this.summarisers.map((summariser) => summariser.cells(this.givenUp));
    return compactRow(this.point, { trials: this.trials }, ...cells) as SummaryRow;
  }
}
