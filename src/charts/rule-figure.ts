// What the ranking of rules and their map have in common.
import { AXIS } from "../axes/axes.js";
import { InputError, anyOf, counted } from "../input/input-error.js";
import type { Row, Statistic } from "../measures/measure.js";
import type { Figure } from "./figure.js";
import { levelsOf } from "./levels.js";
import { countRules, sliceOfRules } from "./many-rules.js";
import { statisticToDraw, trialsBehind, usualColor } from "./statistics.js";
import type { ChartOptions } from "./sweep-chart.js";

export interface RuleFigure extends Pick<Figure, "layout" | "trials" | "notes"> {
  /** One for each rule. */
  readonly rows: readonly Row[];
  readonly statistic: Statistic;
}

export function ruleFigure(all: readonly Row[], { y }: ChartOptions): RuleFigure {
  if (all.length === 0) throw new InputError("there are no results to draw.");
  if (!("rule" in all[0])) throw new InputError("these results have no column rule.");
  const { rows, held } = sliceOfRules(all);
  const elsewhere = countRules(all) - rows.length;
  const flags = held.map((axis) => `--${AXIS[axis].option}`);
  // The subtitle names only what is the same for all, and two rows show that the rule is not.
  const levels = levelsOf(rows.slice(0, 2));
  const statistic = statisticToDraw(y ?? usualColor(rows), rows);
  return {
    rows,
    statistic,
    layout: { levels, split: [], panels: [] },
    trials: trialsBehind(statistic, rows),
    notes: [
      held.length > 0 && `For the sweep's other points, use chart ${anyOf(flags)}.`,
      elsewhere > 0 && `Left out: ${counted(elsewhere, "rule")} without this point.`,
    ],
  };
}
