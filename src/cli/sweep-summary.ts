import { AXIS, axesAt, axesShaping, keyAlong } from "../axes/axes.js";
import type { Axis } from "../axes/axes.js";
import { isUntilSettled } from "../axes/entries.js";
import { hasManyRules } from "../charts/many-rules.js";
import { counted, formatCount } from "../input/input-error.js";
import { formatChance } from "../input/values.js";
import { HOW_TO_FOLLOW, gapIn, hasGivenUp, saidUnknown } from "../measures/given-up.js";
import { figureOf } from "../measures/measure.js";
import type { Measure } from "../measures/measure.js";
import { measuresOf } from "../measures/measures.js";
import { capitalised } from "../report/wording.js";
import { labelOf, readCensus, totalsOf } from "../store/read/census.js";
import type { SummaryRow } from "../store/rows.js";
import { TABLES, TABLE_NAMES } from "../store/tables.js";
import { shellLine } from "../sweep/command-line.js";
import { isHopeless, watchedIn } from "../sweep/precision.js";
import type { SweepResult } from "../sweep/result.js";
import { notify, print, printJson } from "./output.js";
import { rankRules } from "./rule-summary.js";
import { aligned, figuresOf, headingsOf } from "./summary-table.js";

const ROWS_SHOWN = 12;
const OBJECTS_SHOWN = 5;

export async function printResult(
  result: SweepResult,
  out: string,
  style: { json?: boolean; quiet?: boolean },
): Promise<void> {
  if (style.json) printJson(result);
  else if (!style.quiet) print(await describe(result, out));
  else shortfall(result).forEach(notify);
}

async function describe(result: SweepResult, out: string): Promise<string> {
  const paragraphs =
    result.status === "shard finished"
      ? [
          [headline(result), `Stored in ${result.files.journal}`],
          [
            `When every shard has finished: ${shellLine(["lifesweep", "merge", result.name, ...(out === "." ? [] : ["--out", out])])}`,
          ],
        ]
      : [
          [headline(result)],
          ...measuresOf(result.spec).map((measure) =>
            hasManyRules(result.summary)
              ? rankRules(result.summary, measure)
              : peaks(result, measure),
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

function headline({
  name,
  status,
  trials,
  computedTrials,
  seconds,
  summary,
  spec,
}: SweepResult): string {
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

/** Along each curve over chance, the point with the highest mean at the last generation. */
function peaks({ summary, spec }: SweepResult, measure: Measure): string[] {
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

function longestLived({ longestLived: found, spec, summary }: SweepResult): string[] {
  if (!spec.settle) return [];
  if (summary.some(hasGivenUp)) return [];
  if (!found) return ["No trial settled. Give more --generations."];
  const last = spec.generations[spec.generations.length - 1];
  const unsettled = summary
    .filter(({ generations }) => generations === last)
    .reduce((sum, row) => sum + Math.round(row.trials * (1 - (row.settled_fraction ?? 0))), 0);
  return [
    `Longest-lived${unsettled > 0 ? " of those that settled" : ""}: trial ${found.trial} settled at generation ${formatCount(found.settledAt)} with period ${formatCount(found.period)}. Replay it:`,
    `  ${found.command}`,
    ...(unsettled > 0
      ? [
          `${counted(unsettled, "trial")} had not settled by generation ${formatCount(last)}, and may live longer.`,
        ]
      : []),
  ];
}

function givenUp({ summary }: SweepResult): string[] {
  if (!summary.some(hasGivenUp)) return [];
  return [
    "What became of a soup that was given up is unknown, so every figure that it could change is left empty.",
    HOW_TO_FOLLOW,
  ];
}

async function commonestObjects({ files, spec }: SweepResult): Promise<string[]> {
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

function shortfall({ shortOfPrecision: rows, spec }: SweepResult): string[] {
  if (!rows) return [];
  const watched = watchedIn(spec);
  const of = watched.flag ? ` in ${watched.noun}` : "";
  const target = `a precision of ${formatChance(100 * (spec.precision ?? 0))}%${of}`;
  if (rows.length === 0) return [`Every point reached ${target}.`];
  const listed = (some: readonly SummaryRow[], outcome: string): string[] =>
    some.length === 0
      ? []
      : [
          `${counted(some.length, "point")} ${outcome}:`,
          ...table(some, watched),
          ...(some.length > ROWS_SHOWN ? ["  (--json lists them all)"] : []),
        ];
  const hopeless = rows.filter((row) => isHopeless(row, watched));
  const remedy =
    watched.censored && !hopeless.some(hasGivenUp) ? " without more --generations" : "";
  return [
    ...listed(
      rows.filter((row) => !isHopeless(row, watched)),
      `fell short of ${target} at --max-trials ${spec.maxTrials}`,
    ),
    ...listed(
      hopeless,
      `cannot reach ${target}${remedy}, as ${gapIn(hopeless, watched.statistics[0])}`,
    ),
  ];
}

function paths({ files }: SweepResult): string[] {
  const labelled = [
    ...TABLE_NAMES.map((name) => [TABLES[name].label, files[name]]),
    ["Manifest", files.manifest],
    ["Chart", files.chart],
    ["Vega-Lite", files.chartSpec],
  ];
  return labelled.flatMap(([label = "", path]) => (path ? `${label.padEnd(11)}${path}` : []));
}
