// Boundaries and rules, or any other values without an order, held against each other two at a time.
import { AXIS } from "../../axes/axes.js";
import type { AxisName } from "../../axes/axes.js";
import { computed, withFigure } from "../../charts/differences.js";
import type { Row } from "../../measures/measure.js";
import type { Quantity } from "../../measures/quantity.js";
import { pairsAmong } from "../../stats/estimate.js";
import { sentences } from "../../stats/wording.js";
import type { SummaryRow } from "../../store/rows.js";
import type { Evidence } from "../evidence.js";
import { valueAt } from "../places.js";
import { agreeAlong, groupedBy, slicesOf, topChances } from "../selection.js";
import { sayContrast } from "./contrast-words.js";
import { sayFewValues } from "./course.js";
import { axisToFollow, gapsBetween, pairingNote } from "./difference.js";
import type { Gap } from "./difference.js";
import { chartOf, partNote, statementsAbout } from "./finding.js";
import type { Finding } from "./finding.js";

const METHOD =
  "Each difference has Student's interval, widened by Bonferroni's rule so that all those of one " +
  "comparison hold together. A difference is clear where its interval excludes 0. An average " +
  "difference is over the chances at the top of one curve of survivors, and has its own " +
  "95% interval.";

/** With more values than this, not every pair gets a sentence. */
export const MOST_CONTRASTED = 3;

export function contrastFinding(sweep: Evidence, axis: AxisName, quantity: Quantity): Finding {
  const { measure, statistic } = quantity;
  const along = axisToFollow(sweep);
  const most = sweep.levels[axis].length > 2 ? 3 : 4;
  const slices = slicesOf(sweep.rows, sweep.focus, {
    along: [axis, along],
    most,
    limits: { generations: 1 },
  });
  const lines: Row[][] = [];
  const said = statementsAbout(sweep, slices, [axis, along], (slice) => {
    const curves = groupedBy(slice, axis);
    const isUsual = ([row]: SummaryRow[]): number => Number(agreeAlong([axis], row, sweep.focus));
    curves.sort((a, b) => isUsual(b) - isUsual(a));
    const top = along === "chance" ? topChances(curves[0]).map(({ chance }) => chance) : [];
    return curves.slice(0, curves.length > MOST_CONTRASTED ? 1 : undefined).flatMap((base, index) =>
      curves.slice(index + 1).flatMap((curve) => {
        const gaps = gapsBetween(sweep, [curve, base], quantity, pairsAmong(curves.length));
        if (isUsual(base)) lines.push(lineOf(curve, gaps));
        if (gaps.length === 0) return [];
        const [name, baseName] = [curve, base].map(([row]) => valueAt(axis, row));
        const contrast = { name, baseName, along, curve, gaps, top, quantity };
        const { headline, text } = sayContrast(contrast);
        // Where means are missing, the short form would pass a part off as the whole.
        const inOpening = index === 0 && gaps.length === curve.length ? headline : undefined;
        const few = sayFewValues([...curve, ...base], undefined, quantity);
        return [{ headline: inOpening, text: sentences(text, few) }];
      }),
    );
  });
  const base = valueAt(axis, sweep.focus);
  const y = computed(`Difference from ${base}`, `Difference in average ${measure.noun}`);
  const note = "They are widened to hold at all the points together.";
  const chart = sweep.varied.includes(along)
    ? chartOf(sweep, lines, { x: along, y, ...(sweep.focus.trials > 1 && { note }) })
    : chartOf(sweep, slices, { x: axis, y: statistic });
  return {
    heading: `${statistic.label} by ${AXIS[axis].entry.title.toLowerCase()}`,
    method: sentences(METHOD, pairingNote(sweep)),
    measure,
    axis,
    ...said,
    figures: [...chart, ...partNote(sweep, slices)],
  };
}

/** A point without a difference stays in, so that the line breaks there. */
function lineOf(curve: readonly SummaryRow[], gaps: readonly Gap[]): Row[] {
  const byRow = new Map(gaps.map((gap) => [gap.row, gap]));
  return curve.map((row) => (byRow.has(row) ? withFigure(row, byRow.get(row)!) : row));
}
