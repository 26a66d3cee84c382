import { AXIS, axesAt, axesOf, axesShaping, keyAlong } from "../axes/axes.js";
import type { Axis, Point } from "../axes/axes.js";
import { isUntilSettled } from "../axes/entries.js";
import { hasManyRules } from "../charts/many-rules.js";
import { wrapped } from "../charts/text-width.js";
import { counted, formatCount } from "../input/input-error.js";
import { formatChance } from "../input/values.js";
import { HOW_TO_FOLLOW, gapIn, hasGivenUp, saidUnknown } from "../measures/given-up.js";
import { figureOf } from "../measures/measure.js";
import type { Measure } from "../measures/measure.js";
import { measuresOf } from "../measures/measures.js";
import { outlineOf } from "../report/evidence.js";
import { findingsOf } from "../report/findings/findings.js";
import { headlinesOf } from "../report/sections/opening.js";
import { capitalised, withInterval } from "../stats/wording.js";
import { labelOf, readCensus, totalsOf } from "../store/read/census.js";
import { unsettledAmong } from "../store/rows.js";
import type { SummaryRow } from "../store/rows.js";
import { TABLES, TABLE_NAMES } from "../store/tables.js";
import { shellLine } from "../sweep/command-line.js";
import { isHopeless, watchedIn } from "../sweep/precision.js";
import type { SweepOutcome } from "../sweep/result.js";
import { searchedAxis } from "../trials/spec.js";
import { notify, print, printJson } from "./output.js";
import { rankRules } from "./rule-summary.js";
import { aligned, figuresOf, headingsOf } from "./summary-table.js";

const ROWS_SHOWN = 12;
const OBJECTS_SHOWN = 5;
/** The findings of a larger sweep would keep its user waiting, and are left to the report. */
const MOST_POINTS_TOLD = 20_000;

export async function printResult(
  result: SweepOutcome,
  out: string,
  style: { json?: boolean; quiet?: boolean },
): Promise<void> {
  if (style.json) printJson(result);
  else if (!style.quiet) print(await describe(result, out));
  else if (result.shortOfPrecision?.length) shortfall(result).forEach(notify);
}

async function describe(result: SweepOutcome, out: string): Promise<string> {
  if (result.status === "shard finished") {
    const merge = shellLine([
      "lifesweep",
      "merge",
      result.name,
      ...(out === "." ? [] : ["--out", out]),
    ]);
    return `${headline(result)}\nStored in ${result.files.journal}\n\nWhen every shard has finished: ${merge}`;
  }
  const paragraphs = [
    [headline(result)],
    answer(result),
    crossings(result),
    ...measuresOf(result.spec).map((measure) =>
      hasManyRules(result.summary) ? rankRules(result.summary, measure) : peaks(result, measure),
    ),
    longestLived(result),
    givenUp(result),
    await commonestObjects(result),
    shortfall(result),
    paths(result),
  ];
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}

function headline(result: SweepOutcome): string {
  const { name, status, trials, computedTrials, seconds, summary, spec } = result;
  const points = summary.length > 0 ? ` at ${counted(summary.length, "point")}` : " in this shard";
  const held = `${counted(trials, "trial")}${points}, seed ${spec.seed}`;
  if (status === "already finished")
    return `${name} is already finished (${held}); nothing was computed.`;
  const reused =
    computedTrials < trials
      ? ` (${formatCount(computedTrials)} computed, the rest were stored)`
      : "";
  return `${name}: ${held}, in ${seconds.toFixed(2)} s${reused}`;
}

/** The sentences with which a report would open. Many rules are ranked instead. */
function answer({ name, spec, summary, longestLived }: SweepOutcome): string[] {
  if (summary.length === 1 || summary.length > MOST_POINTS_TOLD || hasManyRules(summary)) return [];

  const sweep = {
    ...outlineOf(summary),
    name,
    manifest: { spec, longestLived },
    trials: undefined,
    seed: spec.seed,
    writeUp: {},
    isBrief: true,
  };
  return headlinesOf(findingsOf(sweep).filter(({ isFirst }) => !isFirst)).flatMap((sentence) =>
    wrapped(sentence, (line) => line.length <= 100, Infinity),
  );
}

function crossings({ found, spec }: SweepOutcome): string[] {
  if (!found) return [];
  const sought = `${spec.find!.statistic} crosses ${spec.find!.level}`;
  if (found.length === 0)
    return [
      `Nowhere is it clear that ${sought}. Sweep a wider range of ${searchedAxis(spec).entry.plural}, or more --trials.`,
    ];
  const others = axesOf(spec).filter(
    (axis) =>
      axis !== searchedAxis(spec) && axis !== AXIS.generations && axis.listIn(spec).length > 1,
  );
  const lines = found.map((each) => {
    const interval = withInterval({ value: each.value, low: each.ci95_low, high: each.ci95_high });
    const where = others.map((axis) => `${axis.phrase(each as Point)}, `).join("");
    return `  ${where}${each.direction}: ${interval}${each.isPrecise ? "" : ", short of the precision"}`;
  });
  const short = found.some(({ isPrecise }) => !isPrecise) && searchedAxis(spec) !== AXIS.size;
  return [
    `The ${searchedAxis(spec).name} at which ${sought}, with its 95% interval:`,
    ...lines,
    ...(short ? [`To go on, raise --max-trials from ${spec.maxTrials}.`] : []),
  ];
}

/** Along each curve over chance, the point with the highest mean at the last generation. */
function peaks({ summary, spec }: SweepOutcome, measure: Measure): string[] {
  const last = spec.generations[spec.generations.length - 1];
  const final = summary.filter(({ generations }) => generations === last);
  const meanAt = (row: SummaryRow): number => figureOf(row, measure.mean.mean) ?? -Infinity;
  const others = axesAt(final[0]).filter((axis) => axis !== AXIS.chance);
  const best = new Map<string, SummaryRow>();
  for (const row of final) {
    const record = best.get(keyAlong(others, row));
    if (meanAt(row) > (record ? meanAt(record) : -Infinity)) best.set(keyAlong(others, row), row);
  }
  const [statistic] = measure.statistics;
  const { label, ofTrial } = statistic;
  const gaps = final.filter((row) => meanAt(row) === -Infinity).length;
  const note = `${saidUnknown(statistic)} at ${counted(gaps, "point")}, where ${gapIn(final, statistic)}.`;
  if (best.size === 0) return [note];
  const highest = capitalised(measure.ranks.most);
  const among = final.some(hasGivenUp) ? " among the known means" : "";
  const lead = spec.chances.length > 1 ? highest + among : (ofTrial?.label ?? label);
  const untilSettled = isUntilSettled(last, final[0]);
  const when = untilSettled
    ? `, ${AXIS.generations.phrase(final[0])}`
    : ` ${measure.censored ? "within" : "after"} ${counted(last, "generation")}`;
  return [`${lead}${when}:`, ...table([...best.values()], measure), ...(gaps > 0 ? [note] : [])];
}

function table(rows: readonly SummaryRow[], measure: Measure): string[] {
  const axes = axesShaping("dynamics", "grid", "time", "soup").filter((axis) =>
    axesAt(rows[0]).includes(axis),
  );
  const place = (row: SummaryRow, axis: Axis): string =>
    axis === AXIS.size ? `${row.rows}x${row.cols}` : axis.spell(row);
  const cells = rows
    .slice(0, ROWS_SHOWN)
    .map((row) => [...axes.map((axis) => place(row, axis)), ...figuresOf(row, measure)]);
  return [
    ...aligned([[...axes.map(({ name }) => name), ...headingsOf(measure)], ...cells]),
    ...(rows.length > ROWS_SHOWN ? [`  and ${formatCount(rows.length - ROWS_SHOWN)} more`] : []),
  ];
}

function longestLived({ longestLived: found, spec, summary }: SweepOutcome): string[] {
  if (!spec.settle || summary.some(hasGivenUp)) return [];
  if (!found) return ["No trial settled. Give more --generations."];
  const last = spec.generations[spec.generations.length - 1];
  const unsettled = unsettledAmong(summary.filter(({ generations }) => generations === last));
  const lines = [
    `Longest-lived${unsettled > 0 ? " of those that settled" : ""}: trial ${found.trial} settled at generation ${formatCount(found.settledAt)} with period ${formatCount(found.period)}. Replay it:`,
    `  ${found.command}`,
  ];
  const caveat = `${counted(unsettled, "trial")} had not settled by generation ${formatCount(last)}, and may live longer.`;
  return unsettled > 0 ? [...lines, caveat] : lines;
}

function givenUp({ summary }: SweepOutcome): string[] {
  if (!summary.some(hasGivenUp)) return [];
  return [
    "What became of a soup that was given up is unknown, so every figure that it could change is left empty.",
    HOW_TO_FOLLOW,
  ];
}

async function commonestObjects({ files, spec }: SweepOutcome): Promise<string[]> {
  if (!files.census) return [];
  const { withTable } = await import("../store/disk/open-table.js");
  const finds = withTable(files.census, readCensus);
  const totals = totalsOf(
    finds.filter(({ point }) => point.generations === spec.generations.at(-1)),
  );
  if (totals.length === 0) return ["No trial left any object."];
  const all = counted(
    totals.reduce((sum, { count }) => sum + count, 0),
    "object",
  );
  const shown = totals.slice(0, OBJECTS_SHOWN);
  const width = Math.max(...shown.map((each) => labelOf(each).length));
  return [
    `In the end, all the trials together hold ${all} of ${counted(totals.length, "kind")}:`,
    ...shown.map(
      (each) => `  ${labelOf(each).padEnd(width)}${(100 * each.share).toFixed(1).padStart(7)}%`,
    ),
  ];
}

function shortfall({ shortOfPrecision: rows, spec }: SweepOutcome): string[] {
  if (!rows) return [];
  const watched = watchedIn(spec);
  const of = watched.flag ? ` in ${watched.noun}` : "";
  const target = `a precision of ${formatChance(100 * (spec.precision ?? 0))}%${of}`;
  if (rows.length === 0) return [`Every point reached ${target}.`];
  const listed = (some: readonly SummaryRow[], outcome: string): string[] => {
    if (some.length === 0) return [];
    const more = some.length > ROWS_SHOWN ? ["  (--json lists them all)"] : [];
    return [`${counted(some.length, "point")} ${outcome}:`, ...table(some, watched), ...more];
  };
  const short = rows.filter((row) => !isHopeless(row, watched));
  const hopeless = rows.filter((row) => isHopeless(row, watched));
  const remedy =
    watched.censored && !hopeless.some(hasGivenUp) ? " without more --generations" : "";
  const cause = gapIn(hopeless, watched.statistics[0]);
  return [
    ...listed(short, `fell short of ${target} at --max-trials ${spec.maxTrials}`),
    ...listed(hopeless, `cannot reach ${target}${remedy}, as ${cause}`),
  ];
}

function paths({ files }: SweepOutcome): string[] {
  const labelled = [
    ...TABLE_NAMES.map((name) => [TABLES[name].label, files[name]]),
    ["Manifest", files.manifest],
    ["Chart", files.chart],
    ["Vega-Lite", files.chartSpec],
  ];
  return labelled.flatMap(([label = "", path]) => (path ? `${label.padEnd(11)}${path}` : []));
}
