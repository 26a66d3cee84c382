// A column of a CSV file that is none of the measures' own, such as one that the user added.
import type { Measure, Statistic } from "./measure.js";
import { ownMeasure } from "./measures.js";

export interface AnyColumn {
  /** As the readers know it. */
  readonly name: string;
  /** As the file spells it. */
  readonly heading: string;
}

/** Rows and charts hold the values under this name, so that a heading is never read as code. No measure can have it. */
const KEY = "_0_column";

/** XML cannot hold control codes. */
const shown = (heading: string): string =>
  heading.replace(/[\s\p{Cc}\p{Cs}\ufffe\uffff]+/gu, " ").slice(0, 120);

/** For a summary, whose cells are drawn as they stand. */
export const columnOfSummary = ({ heading }: AnyColumn): Statistic => ({
  name: KEY,
  column: KEY,
  label: shown(heading),
  axisTitle: shown(heading),
});

/** For a trials file, whose cells are averaged like those of any measure. */
export function columnOfTrials({ name, heading }: AnyColumn): Measure {
  const measure = ownMeasure(KEY);
  const [label, average] = [shown(heading), `Average ${shown(heading)}`];
  const ofTrial = { label, axisTitle: label };
  return {
    ...measure,
    trialColumns: [{ name, heading, mayBeEmpty: true }],
    summarised: name,
    statistics: [{ ...measure.statistics[0], label: average, axisTitle: average, ofTrial }],
  };
}

export const isAnyColumn = ({ name }: Measure): boolean => name === KEY;
