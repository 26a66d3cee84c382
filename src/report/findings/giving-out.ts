// Where activity gives out, along an axis that disturbs the rule.
import { AXIS } from "../../axes/axes.js";
import type { AxisName } from "../../axes/axes.js";
import { isOrdered } from "../../charts/levels.js";
import { activity } from "../../measures/activity.js";
import { interval95, scaled } from "../../stats/estimate.js";
import type { SummaryRow } from "../../store/rows.js";
import { shellLine, specFlags } from "../../sweep/command-line.js";
import { commands, paragraph } from "../document.js";
import { at, atAll, between } from "../places.js";
import type { FinishedSweep } from "../read-sweep.js";
import { isTested, meanOf, rowsOf, samplesOf } from "../samples.js";
import type { Quantity, Sample } from "../samples.js";
import { slicesOf } from "../selection.js";
import { listed, sentences, withInterval } from "../wording.js";
import { chartOf, partNote, statementsAbout } from "./finding.js";
import type { Finding, Said } from "./finding.js";

/** In cells a hundred. Undisturbed, Life is at 2 after 1000 generations, and its ash just under 1. */
const [ACTIVE_OVER, QUIET_UNDER] = [3, 1];

const MEANING =
  `Here a grid is active if the rule would change over ${ACTIVE_OVER} of every 100 cells, and quiet ` +
  `if under ${QUIET_UNDER}. Near a critical point activity fades slowly, and small grids freeze by luck, ` +
  "so the bracket moves with the generations and the size.";

const METHOD =
  `Activity gives out, or sets in, between the nearest swept values whose intervals lie wholly over ${ACTIVE_OVER} ` +
  `cells in 100, and wholly under ${QUIET_UNDER}. Nothing is interpolated. On the plane, the cells are those of the soup.`;

const MEAN = meanOf(activity);

const PER_HUNDRED: Quantity = {
  ...MEAN,
  at(row) {
    const mean = MEAN.at(row)!;
    return { ...scaled(mean, 100 / (row.rows * row.cols)), degrees: mean.degrees };
  },
};

export const disturbsRule = (axis: AxisName): boolean =>
  AXIS[axis].entry.shapes === "dynamics" && isOrdered(axis);

export function givingOutFinding(sweep: FinishedSweep, axis: AxisName): Finding {
  const { rows, focus } = sweep;
  const limits = { chance: 1, generations: 1 };
  // At synchrony 0 no cell moves, however many the rule would change.
  const moving = rows.filter(({ synchrony, noise }) => synchrony !== 0 || noise);
  const curves = slicesOf(moving, focus, { along: [axis], most: 6, limits });
  return {
    heading: headingFor(axis),
    method: METHOD,
    measure: activity,
    axis,
    ...statementsAbout(sweep, curves, [axis], (curve) => sayBracket(curve, axis)),
    figures: [
      paragraph(MEANING, "aside"),
      ...chartOf(sweep, curves, { x: axis, y: MEAN.statistic }),
      ...partNote(sweep, curves),
    ],
  };
}

/** For a sweep that varies such an axis, but has not measured activity. */
export function howToFindIt({ manifest: { spec, name } }: FinishedSweep, axis: AxisName): Finding {
  const measures = [{ name: activity.name }, ...(spec.measures ?? [])];
  const flags = specFlags({ ...spec, measures }, `${name}-activity`, undefined);
  const text = "The sweep did not measure activity, so this is unknown. The command below does.";
  return {
    heading: headingFor(axis),
    method: METHOD,
    measure: activity,
    statements: [{ subject: "", text }],
    atFocus: [],
    figures: [commands(shellLine(["lifesweep", "sweep", ...flags]))],
  };
}

const headingFor = (axis: AxisName): string =>
  `Where activity gives out, by ${AXIS[axis].entry.title.toLowerCase()}`;

function sayBracket(curve: readonly SummaryRow[], axis: AxisName): Said {
  const samples = samplesOf(curve, axis, PER_HUNDRED);
  const where = (some: readonly Sample[]): string => atAll(axis, rowsOf(some), curve);
  const active = samples.filter((sample) => rangeOf(sample).low > ACTIVE_OVER);
  const [quiet, lessActive] = [QUIET_UNDER, ACTIVE_OVER].map((level) =>
    samples.filter((sample) => rangeOf(sample).high < level),
  );
  // A short run leaves no grid quiet yet, but still shows where activity is fading.
  const calm = quiet.length > 0 ? quiet : lessActive;
  const [falls, rises] =
    quiet.length > 0
      ? ["gave out", "set in"]
      : ["fell under", "rose over"].map((verb) => `${verb} ${ACTIVE_OVER} cells in 100`);
  const clear = samples.filter((sample) => active.includes(sample) || calm.includes(sample));
  const brackets = clear
    .slice(1)
    .map((sample, index) => [clear[index], sample])
    .filter(([a, b]) => active.includes(a) !== active.includes(b));
  const changes = brackets.map(
    ([a, b]) => `${active.includes(a) ? falls : rises} ${between(axis, a.row, b.row)}`,
  );
  const headline =
    brackets.length > 0
      ? `Activity ${listed(changes)}`
      : active.length > 0
        ? `No grids were clearly quiet, and they were active ${where(active)}`
        : `No grids were clearly active${quiet.length > 0 ? `, and they were quiet ${where(quiet)}` : ""}`;
  const ends = new Set(brackets.length > 0 ? brackets.flat() : [samples[0], samples.at(-1)!]);
  const figures = [...ends].map(
    ({ row, mean }) => `${withInterval(interval95(mean), 0)} ${at(axis, row)}`,
  );
  const frozen = samples.filter(({ row, mean }) => mean.value === 0 && !row.noise);
  return {
    headline,
    text: sentences(
      `${headline}.`,
      `Of every 100 cells, the rule would have changed ${listed(figures)}.`,
      brackets.length > 0 && quiet.length === 0 && "No grids were clearly quiet.",
      frozen.length > 0 && `Every trial had frozen ${where(frozen)}.`,
    ),
  };
}

/** A single trial is taken as it is. */
const rangeOf = (sample: Sample): { low: number; high: number } =>
  isTested(sample) ? interval95(sample.mean) : { low: sample.mean.value, high: sample.mean.value };
