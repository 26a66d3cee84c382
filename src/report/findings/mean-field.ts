// The simplest theory of the rule, held against the simulation.
import { axesAt } from "../../axes/axes.js";
import { isBounded } from "../../cells/surface.js";
import { evenlyChosen } from "../../charts/levels.js";
import { DENSITY } from "../../measures/quantity.js";
import { survivors } from "../../measures/survivors.js";
import type { GridRule } from "../../rules/grid-rule.js";
import type { LineRule } from "../../rules/line-rule.js";
import { halvesOf } from "../../rules/rule-sets.js";
import { parseRule } from "../../rules/rule.js";
import { interval95 } from "../../stats/estimate.js";
import { MeanField } from "../../stats/mean-field.js";
import { capitalised, plain, sentences } from "../../stats/wording.js";
import type { SummaryRow } from "../../store/rows.js";
import { paragraph } from "../document.js";
import type { FinishedSweep } from "../evidence.js";
import { at, atAll } from "../places.js";
import { rowsOf, samplesOf, shown } from "../samples.js";
import type { Sample } from "../samples.js";
import { randomSoups, slicesOf } from "../selection.js";
import { partNote, statementsAbout } from "./finding.js";
import type { Finding, Said } from "./finding.js";
import { disturbsRule } from "./giving-out.js";

const MEANING =
  "The mean field applies the rule as if the cells were shuffled before each generation and the " +
  "grid had no edge. It is exact for the first generation on a torus, and is not expected to hold later.";

const METHOD =
  "Each simulated density is tested against the prediction, allowing for the number of chances, and for survivors too rare to show in these trials.";

/** A prediction can take thousands of steps, so a finer sweep is compared at this many chances. */
const MOST_PREDICTIONS = 101;

/** The theory is of two states, few neighbours and a fixed area, and of the newer axes knows only synchrony and noise. */
const isCovered = (row: SummaryRow): boolean =>
  row.generations > 0 &&
  row.trials > 1 &&
  isBounded(row) &&
  (halvesOf(row.rule) !== undefined || ["grid", "line"].includes(parseRule(row.rule).kind)) &&
  axesAt(row).every(
    (axis) =>
      !axis.entry.onlyIfSwept || disturbsRule(axis.name) || axis.isLeftOut([axis.valueAt(row)]),
  );

export function meanFieldFinding(sweep: FinishedSweep): Finding {
  const { focus, levels } = sweep;
  const rows = sweep.rows.filter(isCovered);
  const limits = { generations: levels.generations.length > 2 ? 1 : 2 };
  const curves =
    rows.length > 0 ? slicesOf(rows, focus, { along: ["chance"], most: 4, limits }) : [];
  const said = statementsAbout(sweep, curves, ["chance"], (curve) =>
    sayPrediction(curve, focus.chance),
  );
  return {
    heading: "The mean-field prediction",
    method: METHOD,
    measure: survivors,
    ...said,
    figures: [paragraph(MEANING, "aside"), ...partNote(sweep, curves)],
  };
}

/** Every curve gives its example at the same chance, so that they can be compared. */
function sayPrediction(whole: readonly SummaryRow[], chance: number): Said | undefined {
  const spread = new Set(evenlyChosen(randomSoups(whole), MOST_PREDICTIONS));
  const curve = whole.filter((row) => spread.has(row) || row.chance === chance);
  const [{ rule, rows, cols, generations }] = curve;

  const densities = samplesOf(curve, "chance", DENSITY);
  const field = new MeanField(parseRule(rule) as GridRule | LineRule, curve[0]);
  const found = densities.flatMap((sample) => {
    const predicted = field.densityAfter(sample.x, generations);
    return predicted === undefined ? [] : { ...sample, predicted };
  });
  const example = found.find(({ x }) => x === chance);
  // The mean field must come to rest at half of the chances or more.
  if (!example || found.length < densities.length / 2) return undefined;
  // Under half a cell, the digits of a prediction mean nothing.
  const predicted = example.predicted * rows * cols < 0.5 ? 0 : example.predicted;
  const wrong = rowsOf(found.filter((each) => rulesOut(each, each.predicted, found.length)));
  const verdict =
    found.length === 1
      ? wrong.length > 0
        ? "The two clearly differ."
        : "The trials do not rule the prediction out."
      : wrong.length > 0
        ? `They rule the prediction out ${atAll("chance", wrong, curve)}.`
        : `At none of the ${found.length} chances compared do they rule the prediction out.`;
  const where = at("chance", example.row);
  return {
    text: sentences(
      `${capitalised(where)} the mean field predicts a density of ${plain(predicted)}, and the trials gave ${shown(example.mean, DENSITY)}.`,
      verdict,
    ),
  };
}

function rulesOut({ row, mean }: Sample, predicted: number, comparisons: number): boolean {
  const { low, high } = interval95(mean, comparisons);
  // Where survivors are rare the trials may all be 0, and Student's interval has no width. A
  // Poisson count of mean 3 is 0 one time in 20; each tenfold of comparisons adds log(10).
  const unseen = (3 + Math.log(comparisons)) / (row.trials * row.rows * row.cols);
  return predicted < low - unseen || predicted > high + unseen;
}
