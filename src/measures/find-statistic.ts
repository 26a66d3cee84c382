import { InputError, quoted } from "../input/input-error.js";
import { suggestion } from "../input/suggestion.js";
import { BUILT_IN } from "./built-in.js";
import type { Measure, Statistic } from "./measure.js";
import { lettersOf, statisticsOf } from "./measures.js";

/** By its name, or another that people reach for: its column in either file, or its label. */
export function findStatistic(
  typed: string,
  measures: readonly Measure[],
): { measure: Measure; statistic: Statistic } | undefined {
  for (const measure of measures) {
    const statistic = measure.statistics.find(({ name, column, label, ofTrial }, index) => {
      const names = [name, column, label, ofTrial?.label, index === 0 && measure.summarised];
      return names.some((each) => each && lettersOf(each) === lettersOf(typed));
    });
    if (statistic) return { measure, statistic };
  }
  return undefined;
}

/** Throws an InputError that says how to get a statistic that these measures lack. */
export function statisticAmong(
  typed: string,
  measures: readonly Measure[],
  source: string = "--y: ",
): { measure: Measure; statistic: Statistic } {
  const found = findStatistic(typed, measures);
  if (found) return found;
  const { measure } = findStatistic(typed, BUILT_IN) ?? {};
  if (measure) {
    const { flag } = measure;
    const fix = flag ? `Run the sweep with ${flag}.` : "Keep the sweep's columns.";
    throw new InputError(`these results hold no ${measure.noun}. ${fix}`);
  }
  const names = statisticsOf([...new Set([...BUILT_IN, ...measures])]).map(({ name }) => name);
  const choices = `${names.join(", ")} or a column of the file`;
  const hint = suggestion(typed, names) ?? "";
  throw new InputError(`${source}${quoted(typed)} is not one of ${choices}. ${hint}`.trim());
}
