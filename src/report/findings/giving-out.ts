// Where activity gives out, along an axis that disturbs the rule.
import { AXIS } from "../../axes/axes.js";
import type { AxisName } from "../../axes/axes.js";
import { isOrdered } from "../../charts/levels.js";
import { activity } from "../../measures/activity.js";
import { saidUnknown } from "../../measures/given-up.js";
import { meanOf } from "../../measures/quantity.js";
import type { Quantity } from "../../measures/quantity.js";
import { interval95, scaled } from "../../stats/estimate.js";
import { listed, sentences, withInterval } from "../../stats/wording.js";
import type { SummaryRow } from "../../store/rows.js";
import { shellLine, specFlags } from "../../sweep/command-line.js";
import { commands, paragraph } from "../document.js";
import type { Evidence, FinishedSweep } from "../evidence.js";
import { at, atAll, nounOf } from "../places.js";
import { rowsOf, samplesOf } from "../samples.js";
import { slicesOf } from "../selection.js";
import { CROSSING_METHOD, passingsOf, sayPassings } from "./crossings.js";
import { chartOf, partNote, statementsAbout } from "./finding.js";
import type { Finding, Said } from "./finding.js";

/** In cells a hundred. Undisturbed, Life is at 2 after 1000 generations, and its ash just under 1. */
const [ACTIVE_OVER, QUIET_UNDER] = [3, 1];

const MEANING =
  `Here a grid is active if the rule would change over ${ACTIVE_OVER} of every 100 cells, and quiet ` +
  `if under ${QUIET_UNDER}. Near a critical point activity fades slowly, and small grids freeze by luck, ` +
  "so the place moves with the generations and the size.";

const METHOD = `${CROSSING_METHOD} On the plane, the cells are those of the soup.`;

const MEAN = meanOf(activity);

const PER_HUNDRED: Quantity = {
  ...MEAN,
  at(row) {
    const mean = MEAN.at(row);
    return mean && scaled(mean, 100 / (row.rows * row.cols));
  },
};

export const disturbsRule = (axis: AxisName): boolean =>
  AXIS[axis].entry.shapes === "dynamics" && isOrdered(axis);

export function givingOutFinding(sweep: Evidence, axis: AxisName): Finding {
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
    ...statementsAbout(sweep, curves, [axis], (curve) => sayGivingOut(curve, axis)),
    figures: [
      paragraph(MEANING, "aside"),
      ...chartOf(sweep, curves, { x: axis, y: MEAN.statistic }),
      ...partNote(sweep, curves),
    ],
  };
}

/** For a sweep that varies such an axis, but has not measured activity. */
export function howToFindIt({ name, manifest: { spec } }: FinishedSweep, axis: AxisName): Finding {
  const measures = [{ name: activity.name }, ...(spec.measures ?? [])];
  const flags = specFlags({ ...spec, measures }, `${name}-activity`, undefined);
  const text = "The sweep did not measure activity, so this is unknown. The command below does.";
  return {
    heading: headingFor(axis),
    method: METHOD,
    measure: activity,
    statements: [{ subject: "", text }],
    figures: [commands(shellLine(["lifesweep", "sweep", ...flags]))],
  };
}

const headingFor = (axis: AxisName): string =>
  `Where activity gives out, by ${AXIS[axis].entry.title.toLowerCase()}`;

function sayGivingOut(curve: readonly SummaryRow[], axis: AxisName): Said {
  const samples = samplesOf(curve, axis, PER_HUNDRED);
  // A short run leaves no grid quiet yet, but still shows where activity is fading.
  const [quiet, fading] = [QUIET_UNDER, ACTIVE_OVER].map((level) =>
    passingsOf(samples, axis, level),
  );
  if (samples.length === 0) return { text: `${saidUnknown(MEAN.statistic)}.` };
  const ends = [...new Set([samples[0], samples.at(-1)!])].map(
    ({ row, mean }) => `${withInterval(interval95(mean), 0)} ${at(axis, row)}`,
  );
  const frozen = samples.filter(({ row, mean }) => mean.value === 0 && !row.noise);
  const headline =
    quiet.length > 0
      ? `Activity ${listed(quiet.map(({ rises, where }) => `${rises ? "set in" : "gave out"} ${where}`))}`
      : fading.length > 0
        ? `Activity ${sayPassings(fading, `${ACTIVE_OVER} cells in 100`)}`
        : `Activity did not clearly give out or set in at any ${nounOf(axis, false)}`;
  return {
    headline,
    text: sentences(
      `${headline}.`,
      `Of every 100 cells, the rule would have changed ${listed(ends)}.`,
      frozen.length > 0 && `Every trial had frozen ${atAll(axis, rowsOf(frozen), curve)}.`,
    ),
  };
}
