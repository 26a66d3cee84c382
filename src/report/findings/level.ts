// The plain result at one point, which is all there is to a sweep that varies nothing.
import { formatCount } from "../../input/input-error.js";
import { saidEmpty, staysEmpty } from "../../measures/mean.js";
import type { Quantity } from "../../measures/quantity.js";
import { percent, plain, rounded, sentences } from "../../stats/wording.js";
import type { SummaryRow } from "../../store/rows.js";
import type { Evidence } from "../evidence.js";
import { shown } from "../samples.js";
import { sayFewValues } from "./course.js";
import { said, statementsAbout } from "./finding.js";
import type { Finding, Said } from "./finding.js";
import { distributionCharts } from "./single-trials.js";

export function levelFinding(sweep: Evidence, quantity: Quantity): Finding {
  const { focus, varied } = sweep;
  const { measure, statistic } = quantity;
  return {
    heading: statistic.label,
    method: "A mean has Student's interval, lengthened for skew.",
    measure,
    ...statementsAbout(sweep, [[focus]], [], ([row]) => sayMean(row, quantity)),
    figures: varied.length > 0 ? [] : distributionCharts(sweep, measure, [focus], "histogram"),
  };
}

function sayMean(row: SummaryRow, quantity: Quantity): Said | undefined {
  const mean = quantity.at(row);
  if (!mean) return undefined;
  const { label, ofTrial } = quantity.statistic;
  const lead = `${row.trials > 1 ? label : `${ofTrial?.label ?? label} in the one trial`} came to`;
  const [briefly, fully] = [`${lead} ${rounded(mean)}`, `${lead} ${shown(mean, quantity)}`];
  if (!quantity.perCell) {
    return {
      headline: briefly,
      text: sentences(`${fully}.`, sayFewValues([row], undefined, quantity)),
    };
  }
  if (mean.value === 0) return said(saidEmpty([row]));
  const density = quantity.perCell.at(row)!;
  return {
    headline: `${row.trials > 1 ? "On average" : "In the one trial"} ${rounded(mean)} cells survived, a density of ${rounded(density)}`,
    text: sentences(
      `${fully}, a density of ${shown(density, quantity.perCell)}.`,
      row.max_survivors > row.min_survivors &&
        `Single trials left from ${formatCount(row.min_survivors)} to ${formatCount(row.max_survivors)}, with a median of ${plain(row.median_survivors)}.`,
      row.extinct_fraction > 0 &&
        staysEmpty(row) &&
        `Of the trials, ${percent(row.extinct_fraction)} died out.`,
    ),
  };
}
