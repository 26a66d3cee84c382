// Many rules, in order of a measure. Life, if it was swept, is always shown and is the yardstick.
import { AXIS } from "../../axes/axes.js";
import type { AxisName } from "../../axes/axes.js";
import { flashingNote, hasManyRules, rankedBy } from "../../charts/many-rules.js";
import { sweepChart } from "../../charts/sweep-chart.js";
import { formatCount } from "../../input/input-error.js";
import { gapIn, hasGivenUp, saidUnknown } from "../../measures/given-up.js";
import type { Quantity } from "../../measures/quantity.js";
import { RULE_NAMES } from "../../rules/names.js";
import { signOf } from "../../stats/paired.js";
import { contenders } from "../../stats/plateau.js";
import { capitalised, listed, lowered, ordinal, sentences } from "../../stats/wording.js";
import { withInterval } from "../../stats/wording.js";
import type { SummaryRow } from "../../store/rows.js";
import { chart, paragraph, table } from "../document.js";
import type { Passage, TableColumn } from "../document.js";
import type { Evidence } from "../evidence.js";
import { nounOf, ranges, valueAt, yardstickInWords } from "../places.js";
import { isTested, rowsOf, samplesOf, shown } from "../samples.js";
import type { Sample } from "../samples.js";
import { through } from "../selection.js";
import { sayFewValues, span } from "./course.js";
import { axisToFollow, gapsBetween, pairingNote } from "./difference.js";
import { said, statementsAbout } from "./finding.js";
import type { Finding, Said } from "./finding.js";

const METHOD =
  "The ranking is by the means at one point, and neighbours in it may not clearly differ. The " +
  "differences have Student's intervals, widened by Bonferroni's rule so that all of them, at " +
  "every point, hold together.";

const SHOWN = { first: 15, last: 4 };

interface Ranked extends Sample {
  /** Equal means share a rank. */
  readonly rank: number;
}

export function rankingFinding(sweep: Evidence, axis: AxisName, quantity: Quantity): Finding {
  const { rows, focus } = sweep;
  const { measure, statistic } = quantity;
  const slice = through(rows, focus, axis);
  const samples = new Map(samplesOf(slice, axis, quantity).map((sample) => [sample.row, sample]));
  const ranked = rankedBy([...samples.keys()], statistic).map(({ row, rank }) => ({
    ...samples.get(row)!,
    rank,
  }));
  // Such unknown means are the highest, so a ranking of the known ones would read backwards.
  const isCensored = measure.censored === true && ranked.length < slice.length;
  const isRanked = ranked.length > 1 && !isCensored;
  return {
    heading: `${capitalised(AXIS[axis].entry.plural)} ranked by ${lowered(statistic.label)}`,
    method: sentences(METHOD, pairingNote(sweep)),
    measure,
    axis,
    ...statementsAbout(sweep, isRanked || isCensored ? [slice] : [], [axis], () =>
      isCensored
        ? sayCensored(slice, ranked, axis, quantity)
        : sayRanking(ranked, slice, focus, axis, quantity),
    ),
    figures: isRanked && !sweep.isBrief ? figuresOf(sweep, slice, ranked, axis, quantity) : [],
  };
}

function sayCensored(
  slice: readonly SummaryRow[],
  known: readonly Ranked[],
  axis: AxisName,
  { statistic }: Quantity,
): Said {
  const rows = new Set(rowsOf(known));
  const unknown = slice.filter((row) => !rows.has(row)).map((row) => valueAt(axis, row));
  const text = sentences(
    `${saidUnknown(statistic)} for ${listed(unknown, 6)}, where ${gapIn(slice, statistic)}, so the ${AXIS[axis].entry.plural} cannot be ranked.`,
    known.length > 1 && `The known means lay ${span(known)}.`,
  );
  return { text };
}

function sayRanking(
  ranked: readonly Ranked[],
  slice: readonly SummaryRow[],
  focus: SummaryRow,
  axis: AxisName,
  quantity: Quantity,
): Said {
  const { measure, statistic } = quantity;
  const { plural } = AXIS[axis].entry;
  const swept = slice.length;
  const [first, last] = [ranked[0], ranked.at(-1)!];
  const nameOf = ({ row }: Ranked): string => valueAt(axis, row);
  const names = (some: readonly Ranked[]): string => listed(some.map(nameOf), 4);
  const atRank = ({ rank }: Ranked): Ranked[] => ranked.filter((each) => each.rank === rank);
  const among = `Of ${formatCount(ranked.length)} ${plural}${ranked.length < swept ? " with a known mean" : ""}`;
  const name = lowered(statistic.label);
  if (last.rank === 1)
    return said(`${among}, all gave the same ${name}: ${shown(first.mean, quantity)}`);
  const usual = ranked.find(({ row }) => row === focus);
  const place =
    usual &&
    usual.rank > 1 &&
    `${axis === "rule" ? yardstickInWords(focus) : valueAt(axis, focus)} ranked ${ordinal(usual.rank)}`;
  const { most, least } = measure.ranks;
  const lead = `${among}, ${names(atRank(first))} gave the ${most}`;
  const rivals = isTested(first) ? contenders(ranked).filter(({ rank }) => rank > 1) : undefined;
  const lacksTop = slice.some(hasGivenUp);
  return {
    headline: place ? `${lead}, and ${place}` : lead,
    text: sentences(
      `${lead}, ${shown(first.mean, quantity)}, and ${names(atRank(last))} the ${least}, ${shown(last.mean, quantity)}.`,
      !rivals && "These are single trials, so the order may be luck.",
      rivals &&
        !lacksTop &&
        (rivals.length === 0
          ? "The lead was clear."
          : rivals.length > SHOWN.first || (rivals.length > 1 && rivals.includes(last))
            ? "The trials are too few to say which is truly the highest."
            : `The true highest may also be ${names(rivals)}.`),
      measure.perCell && flashingNote([first.row, last.row]),
      place && `${place}, with ${shown(usual.mean, quantity)}.`,
      ranked.length < swept &&
        `The mean is unknown for the other ${formatCount(swept - ranked.length)}, where ${gapIn(slice, statistic)}.`,
      lacksTop && "Those may well be the highest.",
      sayFewValues(rowsOf(ranked), undefined, quantity),
    ),
  };
}

function figuresOf(
  sweep: Evidence,
  slice: readonly SummaryRow[],
  ranked: readonly Ranked[],
  axis: AxisName,
  quantity: Quantity,
): Passage[] {
  const { rows, focus, varied, seed } = sweep;
  const listedOnes = ranked.filter(
    ({ row }, index) =>
      index < SHOWN.first ||
      index >= ranked.length - SHOWN.last ||
      row === focus ||
      (axis === "rule" && RULE_NAMES.has(row.rule)),
  );
  const along = axisToFollow(sweep);
  const listedValues = new Set([focus, ...rowsOf(listedOnes)].map((row) => AXIS[axis].spell(row)));
  const ofListed = rows.filter((row) => listedValues.has(AXIS[axis].spell(row)));
  const curveOf = (point: SummaryRow): SummaryRow[] =>
    through(ofListed, point, along).sort((a, b) => AXIS[along].compare(a, b));
  const base = curveOf(focus);
  const lines = listedOnes.map((sample) => {
    const curve = curveOf(sample.row);
    const gaps =
      sample.row === focus ? [] : gapsBetween(sweep, [curve, base], quantity, ranked.length - 1);
    return { ...sample, curve, gaps };
  });
  type Line = (typeof lines)[number];
  const side = (heading: string, sign: number): TableColumn<Line> => [
    `${heading} at ${nounOf(along, true)}`,
    ({ gaps, curve }) =>
      ranges(along, rowsOf(gaps.filter((gap) => signOf(gap) === sign)), curve) || "–",
  ];
  const difference: TableColumn<Line> = [
    `Difference from ${valueAt(axis, focus)}`,
    ({ gaps, row }) =>
      gaps.filter((gap) => gap.row === row).map((gap) => withInterval(gap))[0] ?? "–",
  ];
  const columns: TableColumn<Line>[] = [
    ["Rank", ({ rank }) => formatCount(rank)],
    [AXIS[axis].entry.title, ({ row }) => valueAt(axis, row)],
    [quantity.statistic.label, ({ mean }) => shown(mean, quantity)],
    ...(quantity.at(focus) ? [difference] : []),
    ...(varied.includes(along) && isTested(ranked[0])
      ? [side("Clearly higher", 1), side("Clearly lower", -1)]
      : []),
  ];
  const note = `These are ${listedOnes.length} of ${formatCount(ranked.length)}, from both ends of the ranking${axis === "rule" ? ", with the rules that have names" : ""}.`;
  const options = { seed, y: quantity.statistic };
  const figure = hasManyRules(slice)
    ? sweep.drawRules!(slice, options)
    : sweepChart(slice, { ...options, x: axis });
  return [
    chart(figure),
    table(lines, columns),
    ...(listedOnes.length < ranked.length ? [paragraph(note, "aside")] : []),
  ];
}
