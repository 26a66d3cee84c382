// What a sweep prints in place of a list, when it has many rules.
import { AXIS, axesAt } from "../axes/axes.js";
import { countRules, flashingNote, rankedBy, sliceOfRules } from "../charts/many-rules.js";
import { counted, formatCount } from "../input/input-error.js";
import { gapIn, hasGivenUp, saidUnknown } from "../measures/given-up.js";
import type { Measure } from "../measures/measure.js";
import type { SummaryRow } from "../store/rows.js";
import { aligned, figuresOf, headingsOf } from "./summary-table.js";

const SHOWN = { first: 5, last: 2 };

/** Both ends of the ranking, and Life wherever it stands. */
export function rankRules(summary: readonly SummaryRow[], measure: Measure): string[] {
  const { rows } = sliceOfRules(summary);
  const [statistic] = measure.statistics;
  const ranked = rankedBy(rows, statistic);
  const gaps = rows.length - ranked.length;
  const elsewhere = countRules(summary) - rows.length;
  const place = axesAt(rows[0])
    .filter((axis) => axis !== AXIS.rule)
    .map((axis) => axis.phrase(rows[0]))
    .join(", ");
  const unknown = `${saidUnknown(statistic)} for ${counted(gaps, "rule")}, where ${gapIn(rows, statistic)}`;
  if (ranked.length === 0) return [`${unknown} (${place}).`];

  const lines: string[][] = [["rank", "rule", ...headingsOf(measure)]];
  ranked.forEach(({ row, rank }, index) => {
    const atEnd = index < SHOWN.first || index >= ranked.length - SHOWN.last;
    if (atEnd || row.rule === AXIS.rule.entry.fallback) {
      lines.push([
        formatCount(rank),
        AXIS.rule.phrase(row).replace("rule ", ""),
        ...figuresOf(row, measure),
      ]);
    } else if (lines.at(-1)![0] !== "...") lines.push(["..."]);
  });
  const ties = [...new Set([1, ranked.at(-1)!.rank])].flatMap((rank) => {
    const count = ranked.filter((each) => each.rank === rank).length;
    return count > 1 ? `${counted(count, "rule")} share rank ${formatCount(rank)}.` : [];
  });
  const flashing = measure.perCell && flashingNote([ranked[0].row, ranked.at(-1)!.row]);
  const mayBeHighest = measure.censored || rows.some(hasGivenUp);
  return [
    `${counted(ranked.length, "rule")} ranked by ${measure.noun} (${place}):`,
    ...aligned(lines),
    ...(ties.length > 0 ? [ties.join(" ")] : []),
    ...(elsewhere > 0 ? [`Left out: ${counted(elsewhere, "rule")} without this point.`] : []),
    ...(flashing ? [flashing] : []),
    ...(gaps > 0 ? [`${unknown}${mayBeHighest ? ". Those may well be the highest" : ""}.`] : []),
  ];
}
