// Findings follow what the sweep varies and measures: each axis that varies gets its comparison, for
// each measure. An axis's entry decides which comparison that is, so a new one needs nothing here.
import { AXIS } from "../../axes/axes.js";
import type { AxisName } from "../../axes/axes.js";
import { CHART_ORDER, isOrdered } from "../../charts/levels.js";
import { MOST_LISTED_RULES } from "../../charts/many-rules.js";
import { activity } from "../../measures/activity.js";
import { isTakenAtEach } from "../../measures/measure.js";
import type { Measure } from "../../measures/measure.js";
import { measuresOf } from "../../measures/measures.js";
import { meanOf } from "../../measures/quantity.js";
import type { Quantity } from "../../measures/quantity.js";
import { settling } from "../../measures/settling.js";
import { survivors } from "../../measures/survivors.js";
import { hasSpread } from "../evidence.js";
import type { Evidence, FinishedSweep } from "../evidence.js";
import { MOST_CONTRASTED, contrastFinding } from "./contrast.js";
import { extinctionFinding, searchFinding } from "./crossings.js";
import { endlessGrowthFinding } from "./endless-growth.js";
import { fatesFinding } from "./fates.js";
import type { Finding } from "./finding.js";
import { disturbsRule, givingOutFinding, howToFindIt } from "./giving-out.js";
import { levelFinding } from "./level.js";
import { meanFieldFinding } from "./mean-field.js";
import { rankingFinding } from "./ranking.js";
import { settlingFinding } from "./settling.js";
import { shapeFinding } from "./shape.js";
import { sizeFinding } from "./size.js";
import { timeFinding } from "./time.js";

/** Those that have something to say, the weightiest first. */
export function findingsOf(sweep: FinishedSweep): Finding[] {
  const axes = axesByWeight(sweep);
  const measures = measuresOf(sweep.manifest.spec);
  const findings = measures.flatMap((measure) => {
    const quantity = meanOf(measure);
    const compared = (hasSpread(sweep.focus, measure) ? axes : []).filter(
      (axis) => AXIS[axis].entry.shapes !== "time" || changesInTime(measure),
    );
    const isSingle = compared.length === 0 && !measure.censored;
    return [
      ...(isSingle ? [levelFinding(sweep, quantity)] : []),
      ...compared.flatMap((axis, index) => [
        comparison(sweep, axis, quantity),
        ...(measure === survivors && index === 0 ? extinctionFinding(sweep, axes) : []),
      ]),
      ...(measure === survivors ? [fatesFinding(sweep)] : []),
      ...(measure === settling ? [settlingFinding(sweep)] : []),
    ];
  });
  const unmeasured = !measures.includes(activity) && axes.find(disturbsRule);
  const hints = unmeasured ? [howToFindIt(sweep, unmeasured)] : [];
  const asides = sweep.isBrief ? [] : [...hints, meanFieldFinding(sweep)];
  return [endlessGrowthFinding(sweep), ...searchFinding(sweep), ...findings, ...asides].filter(
    ({ statements }) => statements.length > 0,
  );
}

function comparison(sweep: Evidence, axis: AxisName, quantity: Quantity): Finding {
  if (!isOrdered(axis)) {
    const isFew = sweep.levels[axis].length <= MOST_CONTRASTED;
    return (isFew ? contrastFinding : rankingFinding)(sweep, axis, quantity);
  }
  if (quantity.measure === activity && disturbsRule(axis)) return givingOutFinding(sweep, axis);
  const { shapes } = AXIS[axis].entry;
  if (shapes === "grid") return sizeFinding(sweep, quantity);
  return shapes === "time" ? timeFinding(sweep, quantity) : shapeFinding(sweep, axis, quantity);
}

/** A settling time is found once for a trial, and is the same at every generations value. */
const changesInTime = ({ trialColumns, summarised }: Measure): boolean =>
  trialColumns.some((column) => column.name === summarised && isTakenAtEach(column));

/**
 * A sweep is mainly about its rules if it has many, and otherwise about the ordered axis with the most
 * values. Then come the contrasts.
 */
function axesByWeight({ varied, levels }: FinishedSweep): AxisName[] {
  const [main, ...others] = CHART_ORDER.filter(
    (axis) => varied.includes(axis) && isOrdered(axis),
  ).sort((a, b) => levels[b].length - levels[a].length);
  const axes = [...(main ? [main] : []), ...varied.filter((axis) => !isOrdered(axis)), ...others];
  return levels.rule.length > MOST_LISTED_RULES ? [...new Set(["rule" as const, ...axes])] : axes;
}
