// The verdict on a table in words, and the table drawn over ours.
import type { TopLevelSpec } from "vega-lite";
import { AXIS, axesAt } from "../axes/axes.js";
import type { Point } from "../axes/axes.js";
import { computed, withFigure } from "../charts/differences.js";
import { levelsOf } from "../charts/levels.js";
import { sweepChart } from "../charts/sweep-chart.js";
import { counted, spanOfCounts } from "../input/input-error.js";
import { meansLike } from "../stats/agreement.js";
import { intervalAmong } from "../stats/resample.js";
import { sumOf } from "../stats/tally.js";
import { plain } from "../stats/wording.js";
import type { Mistake } from "./mistakes.js";
import { listOfMistakes } from "./verdict.js";
import type { Given } from "./verdict.js";

/** One point of the table, beside what our own trials left there. */
interface Compared {
  readonly point: Point;
  readonly mean: number;
  readonly trials: number;
  readonly ours: readonly number[];
  /** How far the two lie apart. */
  readonly score: number;
}

interface Judgement {
  readonly agrees: boolean;
  /** The points again, from the one that is furthest from ours. */
  readonly furthest: readonly Compared[];
  readonly fitting: readonly Mistake[];
}

const TWO_BOARDS = "two boards: lifesweep check BEFORE AFTER";

const meanOf = (values: readonly number[]): number => sumOf(values) / values.length;

export function sayVerdict(
  compared: readonly Compared[],
  { agrees, furthest, fitting }: Judgement,
  given: Given,
): string {
  const points = compared.map(({ point }) => point);
  const [levels, axes] = [levelsOf(points), axesAt(points[0])];
  const varied = axes.filter(({ name }) => levels[name].length > 1);
  const fixed = axes.filter((axis) => !varied.includes(axis)).map((axis) => axis.phrase(points[0]));
  const trials = compared.map((each) => each.trials);
  const reading = `Your table is read as ${counted(points.length, "point")}, with ${spanOfCounts(trials, "trial")} at each: ${fixed.join(", ")}.`;
  if (agrees) {
    const doubt = `But the table is too small to tell for sure. It would also fit a program in which:${listOfMistakes(fitting)}\nRun more trials or more chances, or check ${TWO_BOARDS}`;
    const sure = `The commonest mistakes would have shown. Small ones, such as a step too many, show better in ${TWO_BOARDS}`;
    return `${reading}\n\nIt agrees with ours, to within what luck allows. ${fitting.length > 0 ? doubt : sure}`;
  }
  const worst = furthest.slice(0, 3).filter(({ score }) => score !== 0);
  const lines = worst.map(({ point, mean, ours }) => {
    const where = (varied.length > 0 ? varied : [AXIS.chance]).map((axis) => axis.phrase(point));
    return `\n  - ${where.join(", ")}: yours is ${plain(mean)}, and our average ${plain(meanOf(ours))}`;
  });
  const [first] = fitting;
  const rest = fitting.filter(({ name }) => name !== first.name);
  const cause = first
    ? `One mistake would explain it: ${first.says}.${rest.length > 0 ? ` It would also come out so if:${listOfMistakes(rest)}` : ""}`
    : `None of the usual mistakes explains it. Make sure that the table is read rightly${given.generations === undefined ? ", and give --generations if not" : ""}.`;
  return `${reading}\n\nIt does not agree with ours: the difference is more than luck allows. It is clearest at:${lines.join("")}\n\n${cause}\nTo find the very cell that goes wrong, check ${TWO_BOARDS}`;
}

/** The band around ours is where 95 in 100 right tables lie, at the table's number of trials. */
export function chartOfBoth(compared: readonly Compared[], random: () => number): TopLevelSpec {
  const rows = compared.flatMap(({ point, mean, trials, ours }) => {
    const { value, low, high } = intervalAmong(meanOf(ours), meansLike(ours, trials, random));
    return [
      withFigure({ ...point, sweep: "lifesweep" }, { value, low: Math.max(0, low), high }),
      withFigure({ ...point, sweep: "yours" }, { value: mean, low: mean, high: mean }),
    ];
  });
  const y = {
    ...computed("Survivors", "Survivors (living cells)"),
    band: "Bands show where 95 in 100 right results lie.",
  };
  return sweepChart(rows, { y, by: "sweep", title: "Your table and ours" });
}
