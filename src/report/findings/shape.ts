// The shape of a measure along the chance, or along any other axis of numbers.
import { AXIS } from "../../axes/axes.js";
import type { AxisName } from "../../axes/axes.js";
import { isCertain } from "../../measures/mean.js";
import { figureOf } from "../../measures/measure.js";
import type { Quantity } from "../../measures/quantity.js";
import { highest } from "../../stats/curve.js";
import { average } from "../../stats/estimate.js";
import { contenders, topLevel, topPoints } from "../../stats/plateau.js";
import { shapeOf } from "../../stats/shape.js";
import type { Shape } from "../../stats/shape.js";
import { capitalised, listed, lowered, rounded, sentences } from "../../stats/wording.js";
import type { SummaryRow } from "../../store/rows.js";
import type { Evidence } from "../evidence.js";
import { at, atAll, nounOf, valueAt } from "../places.js";
import { rowsOf, samplesOf, shown } from "../samples.js";
import type { Sample } from "../samples.js";
import { slicesOf } from "../selection.js";
import { course, sayCurve, sayLevel, span } from "./course.js";
import { passingsOf } from "./crossings.js";
import { chartOf, partNote, said, statementsAbout } from "./finding.js";
import type { Finding, Said } from "./finding.js";

const METHOD =
  "A curve rises or falls where two means differ by Welch's t test, with Bonferroni's allowance for " +
  "all pairs, and by more than 5% of the curve's height. It has a plateau where the means stay " +
  "within 10% of its top for most of its width at half height, with no steady trend.  The same test rules values out " +
  "as the highest. The highest of " +
  "many means is likely to be a little lucky.";

/** Up to this many generations values each get their curves. With more, the last stands for all. */
const FEW_GENERATIONS = 3;

export function shapeFinding(sweep: Evidence, axis: AxisName, quantity: Quantity): Finding {
  const { measure, statistic } = quantity;
  const { rows, levels, focus } = sweep;
  // At generation 0 there is only the soup, whose curve is known beforehand.
  const evolved =
    levels.generations[0] === "0" && focus.generations > 0
      ? rows.filter((row) => row.generations > 0)
      : rows;
  const hasFew = levels.generations.length <= FEW_GENERATIONS && !measure.censored;
  const limits = { chance: 1, generations: hasFew ? FEW_GENERATIONS : 1 };
  const most = measure.flag ? 6 : 12;
  const curves = slicesOf(evolved, focus, { along: [axis], most, limits });
  // Where a mean has gaps, a measure's share of trials with a value shows more.
  const hasGaps = curves.flat().some((row) => figureOf(row, statistic.column) === null);
  const y =
    (hasGaps && measure.censored && measure.statistics.find(({ isShare }) => isShare)) || statistic;
  return {
    heading: `${statistic.label} by ${AXIS[axis].entry.title.toLowerCase()}`,
    method: METHOD,
    measure,
    axis,
    ...statementsAbout(sweep, curves, [axis], (curve) => {
      const samples = samplesOf(curve, axis, quantity);
      return sayCurve(curve, samples, axis, quantity, () =>
        sayShape(curve, samples, axis, quantity, sweep.isBrief),
      );
    }),
    figures: [...chartOf(sweep, curves, { x: axis, y }), ...partNote(sweep, curves)],
  };
}

function sayShape(
  curve: readonly SummaryRow[],
  all: readonly Sample[],
  axis: AxisName,
  quantity: Quantity,
  isBrief?: boolean,
): Said {
  const { label } = quantity.statistic;
  const { samples, shape } = withoutEmptyGrid(all, axis);
  const { kind, turns } = shape;
  const subject = samples === all ? label : `Apart from the empty grid, ${lowered(label)}`;
  const top = highest(samples);
  const rivals = contenders(samples);
  const lead = `${quantity.measure.censored ? "Soups lived longest" : "The mean was highest"} ${at(axis, top.row)}`;
  const ranking =
    rivals.length === 1
      ? `${lead}, by a clear margin.`
      : `${lead}, but the true highest may be any of those ${atAll(axis, rowsOf(rivals), curve)}.`;
  const halves = !isBrief && quantity.perCell && sayHalves(samples, axis);
  const fully = course(turns, axis, quantity);
  const briefly = course(turns, axis);

  switch (kind) {
    case "level":
      return said(`${subject} ${sayLevel(samples, axis)}`);
    case "plateau": {
      const headline = `${subject} ${sayPlateau(shape, samples, axis)}`;
      // A noisy mean beside the plateau may be among the highest without being part of it.
      const onTop = topPoints(samples).filter((sample) => shape.plateau.includes(sample));
      const middle = onTop.length > 1 ? onTop : shape.plateau;
      const mean = shown(average(middle.map((sample) => sample.mean)), quantity);
      const level = `${capitalised(atAll(axis, rowsOf(middle), curve))} they averaged ${mean}.`;
      return { headline, text: sentences(`${headline}.`, level, ranking, halves) };
    }
    case "peak": {
      // With few trials, a broad top cannot be told from a sharp one.
      const headline =
        rivals.length === 1
          ? `${subject} peaked ${at(axis, top.row)}, at ${rounded(top.mean)}`
          : `${subject} rose and fell again, with the top ${atAll(axis, rowsOf(rivals), curve)}`;
      return { headline, text: sentences(`${subject} ${fully}.`, ranking, halves) };
    }
    case "U":
      return {
        headline: `${subject} traced a U: the means ${briefly}`,
        text: `${subject} traced a U: the means ${fully}.`,
      };
    case "rising":
    case "falling":
    case "uneven":
      return {
        headline: `${subject} ${briefly}`,
        text: sentences(`${subject} ${fully}.`, ranking),
      };
  }
}

/** An empty grid stays empty under most rules, and would give a U or a slope a false first leg. */
function withoutEmptyGrid(
  samples: readonly Sample[],
  axis: AxisName,
): { samples: readonly Sample[]; shape: Shape<Sample> } {
  const shape = shapeOf(samples);
  const [{ row }, ...rest] = samples;
  const startsEmpty = axis === "chance" && row.chance === 0 && isCertain(row);
  const leapsUp = shape.kind === "uneven" || (shape.kind === "peak" && shape.turns[1] === rest[0]);
  if (!startsEmpty || !leapsUp || rest.length < 3) return { samples, shape };
  const without = shapeOf(rest);
  const isSimpler = without.turns.length < shape.turns.length;
  return isSimpler ? { samples: rest, shape: without } : { samples, shape };
}

function sayPlateau(
  { plateau }: Shape<Sample>,
  samples: readonly Sample[],
  axis: AxisName,
): string {
  const [first, last] = [plateau[0], plateau.at(-1)!];
  const form =
    first === samples[0]
      ? "began on a plateau and then fell"
      : last === samples.at(-1)
        ? "rose to a plateau"
        : "formed a plateau rather than a peak";
  const extent = `from ${nounOf(axis, false)} ${valueAt(axis, first.row)} to ${valueAt(axis, last.row)}`;
  return `${form}: ${extent} the means lay ${span(plateau)}`;
}

function sayHalves(samples: readonly Sample[], axis: AxisName): string | false {
  const sides = passingsOf(samples, axis, topLevel(samples).value / 2).map(({ where }) => where);
  return sides.length > 0 && `The curve crossed half its top level ${listed(sides)}.`;
}
