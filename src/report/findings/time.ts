// How a measure changes with the generations, and when soups of different chances become alike.
import type { Quantity } from "../../measures/quantity.js";
import { difference, interval95, isClearlyPositive, scaled } from "../../stats/estimate.js";
import { signOf } from "../../stats/paired.js";
import { turnsOf } from "../../stats/shape.js";
import { capitalised, listed, lowered, percent, sentences } from "../../stats/wording.js";
import { withInterval } from "../../stats/wording.js";
import { differenceBetween } from "../../store/compare.js";
import type { SummaryRow } from "../../store/rows.js";
import type { Evidence } from "../evidence.js";
import { at, atAll, between, valueAt } from "../places.js";
import { isTested, rowsOf, samplesOf, shown } from "../samples.js";
import type { Sample } from "../samples.js";
import { groupedBy, randomSoups, slicesOf, through } from "../selection.js";
import { course, sayCurve, sayLevel } from "./course.js";
import { pairingNote } from "./difference.js";
import { chartOf, partNote, said, statementsAbout } from "./finding.js";
import type { Finding, Said } from "./finding.js";

const METHOD =
  "A rise or fall is a difference of over 5% that passes Welch's test, allowing for all pairs of " +
  "generations. Two chances have met once their means stay within 20% of each other, and a gap that " +
  "is left at the end is tested allowing for the number of chances. The change over the second half of the run is a difference " +
  "between the same trials at two times.";

/** Two chances have met once their means stay within this part of the focus's. */
const NEAR = 0.2;
const AXIS = "generations";
const MOST_CHANCES = 6;

export function timeFinding(sweep: Evidence, ofMeasure: Quantity): Finding {
  const { measure } = ofMeasure;
  const quantity = ofMeasure.perCell ?? ofMeasure;
  const { statistic } = quantity;
  const { rows, focus } = sweep;
  const soups = randomSoups(rows);
  // Under a rule that fills an empty grid, its trials are alike at some generations and not at others.
  const chances = new Set(soups.map(({ chance }) => chance));
  const random = rows.filter(({ chance }) => chances.has(chance));
  const limits = { size: sweep.varied.includes("chance") ? 1 : MOST_CHANCES };
  const curves = slicesOf(random, focus, { along: [AXIS], most: MOST_CHANCES, limits });
  const told = statementsAbout(sweep, curves, [AXIS], (curve) => {
    const samples = samplesOf(curve, AXIS, quantity);
    return sayCurve(curve, samples, AXIS, quantity, () => sayCourse(sweep, samples, quantity));
  });
  const ofFocus = through(random, focus, "chance", AXIS);
  const meeting = statementsAbout(sweep, [ofFocus], ["chance", AXIS], (slice) =>
    sayMeeting(slice, focus, quantity),
  );
  const values = curves.flat().flatMap((row) => quantity.at(row)?.value ?? []);
  const least = values.reduce((a, b) => Math.min(a, b), Infinity);
  const logY = least > 0 && values.some((value) => value > 10 * least);
  return {
    heading: `${statistic.label} over time`,
    method: sentences(METHOD, pairingNote(sweep)),
    measure,
    axis: AXIS,
    statements: [...told.statements, ...meeting.statements],
    atFocus: [...told.atFocus, ...meeting.atFocus],
    headline: told.headline,
    aside: meeting.headline,
    figures: [
      ...chartOf(sweep, curves, { x: AXIS, y: statistic, logY }),
      ...partNote(sweep, curves),
    ],
  };
}

function sayCourse(sweep: Evidence, samples: readonly Sample[], quantity: Quantity): Said {
  const { label } = quantity.statistic;
  const turns = fromEndToEnd(turnsOf(samples), samples);
  if (turns.length === 0) return said(`${label} ${sayLevel(samples, AXIS)}`);
  const last = samples.at(-1)!;
  // One late step would show no change in any curve, so levelling is judged over the second half of the run.
  const before = samples.findLast(({ x }) => x <= last.x / 2) ?? samples[0];
  return {
    headline: `${label} ${course(turns, AXIS)}`,
    text: sentences(
      `${label} ${course(turns, AXIS, quantity)}.`,
      turns.at(-1) !== last && `It ended at ${shown(last.mean, quantity)} ${at(AXIS, last.row)}.`,
      samples.length > 2 && sayHalving(samples),
      samples.length > 2 && sayLateChange(sweep, before, last, quantity),
    ),
  };
}

/** A story in time should run from its start to its end, where those are as good as the outer turns. */
function fromEndToEnd(turns: readonly Sample[], samples: readonly Sample[]): Sample[] {
  return turns.map((turn, index) => {
    const end = index === 0 ? samples[0] : index === turns.length - 1 ? samples.at(-1)! : turn;
    const neighbour = turns[index === 0 ? 1 : index - 1];
    const isNear =
      Math.abs(end.mean.value - turn.mean.value) <
      NEAR * Math.abs(neighbour.mean.value - turn.mean.value);
    return isNear ? end : turn;
  });
}

function sayHalving(samples: readonly Sample[]): string | false {
  const start = samples[0].mean.value;
  const [half, tenth] = [2, 10].map((part) =>
    samples.find(({ mean }) => mean.value < start / part),
  );
  if (!(start > 0) || !half) return false;
  const by = (name: string, { row }: Sample): string =>
    `under ${name} by generation ${valueAt(AXIS, row)}`;
  const parts = [
    ...(half === tenth ? [] : [by("half", half)]),
    ...(tenth ? [by("a tenth", tenth)] : []),
  ];
  return `From where it began, it first fell to ${listed(parts)}.`;
}

function sayLateChange(sweep: Evidence, before: Sample, last: Sample, quantity: Quantity): string {
  const change = differenceBetween(last.row, before.row, quantity, sweep.trials);
  const sign = signOf(interval95(change));
  const when = capitalised(between(AXIS, before.row, last.row));
  if (sign === 0) return `${when} it showed no clear change: ${withInterval(interval95(change))}.`;
  return `${when} it ${sign > 0 ? "rose" : "fell"} by ${withInterval(interval95(scaled(change, sign)))}.`;
}

/** When each chance comes near that of the focus for good, and which are still apart at the end. */
function sayMeeting(
  slice: readonly SummaryRow[],
  focus: SummaryRow,
  quantity: Quantity,
): Said | undefined {
  const groups = groupedBy(slice, "chance");
  const swept = groups.map(([first]) => first);
  const curves = groups
    .map((group) => samplesOf(group, AXIS, quantity))
    .filter((curve) => curve.length === groups[0].length && curve.every(isTested));
  const model = curves.find(([{ row }]) => row.chance === focus.chance);
  const others = curves.filter((curve) => curve !== model);
  // A part of a mean says nothing where the mean may be 0.
  if (!model?.every(({ mean }) => isClearlyPositive(mean)) || others.length === 0) return undefined;

  const lastApart = (curve: readonly Sample[]): number =>
    curve.findLastIndex(
      ({ mean }, index) => Math.abs(mean.value / model[index].mean.value - 1) > NEAR,
    );
  const courses = others.map((curve) => ({
    row: curve[0].row,
    meeting: lastApart(curve) + 1,
    final: curve.at(-1)!.mean,
  }));
  const where = (some: typeof courses): string => atAll("chance", rowsOf(some), swept);
  const met = courses.filter(({ meeting }) => meeting < model.length);
  const arrivals = model.flatMap(({ row }, index) => {
    const arriving = met.filter(({ meeting }) => meeting === index);
    return arriving.length > 0 ? `from generation ${valueAt(AXIS, row)} ${where(arriving)}` : [];
  });
  const end = model.at(-1)!;
  const sides = [1, -1].flatMap((sign) => {
    const apart = courses.filter(
      ({ final }) => signOf(interval95(difference(final, end.mean), others.length)) === sign,
    );
    return apart.length > 0 ? `${sign > 0 ? "higher" : "lower"} ${where(apart)}` : [];
  });
  const name = lowered(quantity.statistic.label);
  const near = `within ${percent(NEAR)} of that ${at("chance", focus)}`;
  const latest = met.reduce((most, { meeting }) => Math.max(most, meeting), 0);
  return {
    headline:
      latest > 0
        ? `The chances met by generation ${valueAt(AXIS, model[latest].row)}: from then on, ${name} ${where(met)} stayed ${near}`
        : undefined,
    text: sentences(
      met.length > 0
        ? `The chances met: ${name} stayed ${near} ${listed(arrivals)}.`
        : `The chances did not meet: ${name} did not end ${near} at any other chance.`,
      sides.length > 0
        ? `${capitalised(at(AXIS, end.row))} it was still clearly ${listed(sides)}.`
        : `${capitalised(at(AXIS, end.row))} no clear difference was left.`,
    ),
  };
}
