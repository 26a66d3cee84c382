// Points at which a trial was given up, because it grew for ever. players/growth.ts decides that.
import { figureOf } from "./measure.js";
import type { Row, Statistic } from "./measure.js";
import { survivors } from "./survivors.js";

const GIVEN_UP = "a soup kept growing and was given up";

export const HOW_TO_FOLLOW =
  "Such soups can be followed for fewer generations, or with boundary dead or torus.";

/** Nothing else leaves the survivors unknown. */
export const hasGivenUp = (row: Row): boolean =>
  survivors.mean.mean in row && figureOf(row, survivors.mean.mean) === null;

/** Such as "Average survivors are unknown". */
export const saidUnknown = (statistic: Statistic): string =>
  `${statistic.label} ${statistic.isPlural ? "are" : "is"} unknown`;

/** Why some of these rows have no value for a statistic. It follows "where" or "because". */
export function gapIn(rows: readonly Row[], statistic: Statistic): string {
  const { column, gap = "the cell is empty" } = statistic;

  const empty = rows.filter((row) => figureOf(row, column) === null);
  const reasons = new Set(empty.map((row) => (hasGivenUp(row) ? GIVEN_UP : gap)));
  return [...reasons].sort().join(" or ");
}
