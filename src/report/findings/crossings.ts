// Where a curve crosses a level: where half the trials die out, and whatever a search was for.
import { AXIS, numberAt } from "../../axes/axes.js";
import type { AxisName } from "../../axes/axes.js";
import { hasGivenUp } from "../../measures/given-up.js";
import { isCertain, staysEmpty } from "../../measures/mean.js";
import { measuresOf } from "../../measures/measures.js";
import { quantityNamed } from "../../measures/quantity.js";
import type { Quantity } from "../../measures/quantity.js";
import { survivors } from "../../measures/survivors.js";
import { crossingsOf } from "../../stats/crossing.js";
import type { Crossing } from "../../stats/crossing.js";
import { highest, lowest } from "../../stats/curve.js";
import { listed, lowered, percent, plain, roundingFor, sentences } from "../../stats/wording.js";
import { withInterval } from "../../stats/wording.js";
import type { SummaryRow } from "../../store/rows.js";
import { searchedAxis } from "../../trials/spec.js";
import type { Evidence, FinishedSweep } from "../evidence.js";
import { at, describePoint, nounOf } from "../places.js";
import { isTested, samplesOf } from "../samples.js";
import type { Sample } from "../samples.js";
import { agreeAlong, otherAxes, randomSoups, slicesOf } from "../selection.js";
import { chartOf, partNote } from "./finding.js";
import type { Finding } from "./finding.js";

export const CROSSING_METHOD =
  "A crossing lies on the straight line between the swept values around it, where the curve passes from " +
  "clearly one side of the level to clearly the other. Its interval comes from redrawing those means " +
  "within their own intervals, and is widened where the curve bends, as in lifesweep fit.";

/** Rarer extinction than this is left to the table. */
const NOTABLE = 0.1;
const MOST_CURVES = 6;
const EXTINCT = quantityNamed("extinct", [survivors]);

export interface Passing extends Crossing {
  /** Such as "at chance 0.81 (0.80 to 0.82)". */
  readonly where: string;
}

const nounAlong = (axis: AxisName): string => (axis === "size" ? "side" : nounOf(axis, false));

/** Single trials show no crossing. */
export function passingsOf(samples: readonly Sample[], axis: AxisName, level: number): Passing[] {
  const curve = samples
    .filter(isTested)
    .map(({ row, mean }) => ({ x: numberAt(AXIS[axis], row), mean }));

  return crossingsOf(curve, level).map((crossing) => ({
    ...crossing,
    where: `at ${nounAlong(axis)} ${withInterval(crossing, 0)}`,
  }));
}

/** Such as "rose through 50% at chance 0.81 (0.80 to 0.82)". */
export const sayPassings = (passings: readonly Passing[], level: string): string =>
  listed(
    passings.map(
      ({ rises, where }, at) =>
        `${rises ? "rose" : "fell"}${at === 0 ? ` through ${level}` : ""} ${where}`,
    ),
    4,
  );

function crossingFinding(
  sweep: Evidence,
  axis: AxisName,
  quantity: Quantity,
  level: number,
  curves: readonly (readonly SummaryRow[])[],
): Finding {
  const { measure, statistic } = quantity;
  const subject = statistic.isShare ? `The ${lowered(statistic.axisTitle)}` : statistic.label;
  const shown = statistic.isShare ? percent : plain;
  const held = otherAxes(axis).filter((each) => sweep.varied.includes(each));
  const all = curves.map((curve) => {
    const samples = samplesOf(curve, axis, quantity);
    const passings = passingsOf(samples, axis, level);
    const end = (sample: Sample): string => `${shown(sample.mean.value)} ${at(axis, sample.row)}`;
    const range =
      samples.length === 0
        ? ""
        : lowest(samples) === highest(samples)
          ? `It was ${shown(samples[0].mean.value)} throughout.`
          : `It lay between ${end(lowest(samples))} and ${end(highest(samples))}.`;
    const course =
      passings.length > 0
        ? sayPassings(passings, shown(level))
        : `did not clearly cross ${shown(level)}`;
    const apart = held.filter((each) => curves.some(([row]) => !agreeAlong([each], row, curve[0])));
    return {
      passings,
      apart: describePoint(curve[0], apart),
      subject: describePoint(curve[0], held),
      text: sentences(`${subject} ${course}.`, range),
    };
  });
  const crossing = all.filter(({ passings }) => passings.length > 0);
  const parts = crossing.map(({ passings, apart }) => {
    const places = passings.map((each) => roundingFor(each)(each.value));
    return listed(places, 3) + (apart && ` with ${apart}`);
  });
  const event =
    statistic === EXTINCT.statistic && level === 0.5
      ? "Half the trials died out"
      : `${subject} crossed ${shown(level)}`;

  return {
    heading: `Where ${lowered(subject)} crossed ${shown(level)}`,
    method: CROSSING_METHOD,
    measure,
    axis,
    statements: all.map((each) => ({ subject: each.subject, text: each.text })),
    headline: parts.length > 0 ? `${event} at ${nounAlong(axis)} ${parts.join("; ")}.` : undefined,
    figures: [...chartOf(sweep, curves, { x: axis, y: statistic }), ...partNote(sweep, curves)],
  };
}

const curvesAlong = ({ rows, focus }: Evidence, axis: AxisName): SummaryRow[][] =>
  slicesOf(rows, focus, { along: [axis], most: MOST_CURVES, limits: { generations: 1 } });

/** Along the first of the axes that is a chance of some kind. */
export function extinctionFinding(sweep: FinishedSweep, axes: readonly AxisName[]): Finding[] {
  const axis = axes.find((each) => ["share", "rate"].includes(AXIS[each].entry.scale));
  if (!axis || sweep.manifest.spec.find?.statistic === EXTINCT.statistic.name) return [];
  // That an empty grid stays empty is no finding, and a curve without any survivors has had its say.
  const curves = curvesAlong(sweep, axis).filter(
    (curve) =>
      curve.every((row) => staysEmpty(row) && !hasGivenUp(row) && row.trials > 1) &&
      curve.some((row) => row.extinct_fraction >= NOTABLE && !isCertain(row)) &&
      curve.some((row) => row.extinct_fraction < 1),
  );
  const soups = curves.map(randomSoups);
  return [{ ...crossingFinding(sweep, axis, EXTINCT, 0.5, soups), heading: "Extinction" }];
}

export function searchFinding(sweep: FinishedSweep): Finding[] {
  const { spec } = sweep.manifest;
  if (!spec.find) return [];
  const axis = searchedAxis(spec).name;
  const quantity = quantityNamed(spec.find.statistic, measuresOf(spec));
  const curves = curvesAlong(sweep, axis);
  return [{ ...crossingFinding(sweep, axis, quantity, spec.find.level, curves), isFirst: true }];
}
