import type { TopLevelSpec } from "vega-lite";
import { halvesOf } from "../rules/rule-sets.js";
import { InputError } from "../input/input-error.js";
import type { Row } from "../measures/measure.js";
import { CHART_LIMITS, planLayout } from "./layout.js";
import { countRules, hasManyRules } from "./many-rules.js";
import { ruleMap } from "./rule-map.js";
import { ruleRanking } from "./rule-ranking.js";
import { sweepChart } from "./sweep-chart.js";
import type { ChartOptions } from "./sweep-chart.js";

/** The chart that a sweep draws of itself: lines, or for many rules their ranking or their map. */
export function usualChart(rows: readonly Row[], options: ChartOptions = {}): TopLevelSpec {
  const asksForLines = (options.x ?? options.by) !== undefined || options.logX;
  if (asksForLines || !hasManyRules(rows) || fitsLines(rows)) return sweepChart(rows, options);
  return (needsMap(rows) ? ruleMap : ruleRanking)(rows, options);
}

const needsMap = (rows: readonly Row[]): boolean =>
  countRules(rows.filter(({ rule }) => halvesOf(rule))) > CHART_LIMITS.rankedRules;

/** Whether each rule has several points, and there is room for them all. */
function fitsLines(rows: readonly Row[]): boolean {
  const rules = countRules(rows);
  if (rules > CHART_LIMITS.panels || rules === rows.length) return false;
  try {
    planLayout(rows, "lines", {});
    return true;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}
