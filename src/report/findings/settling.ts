// How long soups live, what cycles they end in, and which of them lived longest.
import { UNTIL_SETTLED } from "../../axes/entries.js";
import { hasManyRules } from "../../charts/many-rules.js";
import { MAY_NEVER_FREEZE } from "../../charts/statistics.js";
import { counted, formatCount } from "../../input/input-error.js";
import { LIMITS } from "../../input/limits.js";
import { hasGivenUp } from "../../measures/given-up.js";
import { meanOf } from "../../measures/quantity.js";
import { settling } from "../../measures/settling.js";
import { isRandom } from "../../rules/updates.js";
import { highestBy } from "../../stats/curve.js";
import { listed, percent, plain, rounded, sentences } from "../../stats/wording.js";
import { trialsAmong, unsettledAmong } from "../../store/rows.js";
import type { SummaryRow } from "../../store/rows.js";
import { shellLine, specFlags } from "../../sweep/command-line.js";
import { commands, paragraph } from "../document.js";
import type { Passage } from "../document.js";
import type { FinishedSweep } from "../evidence.js";
import { atPoints } from "../places.js";
import { shown } from "../samples.js";
import { randomSoups, slicesOf, through, withoutTime } from "../selection.js";
import { said, statementsAbout } from "./finding.js";
import type { Finding, Said } from "./finding.js";
import { longestLived, longestPassages } from "./longest-lived.js";
import { distributionCharts, spreadAt } from "./single-trials.js";

const METHOD =
  "A trial has settled if it completed one turn of its final cycle within the run. One that has not " +
  "counts as later than all that have, so a mean is given only where every trial settled, and a " +
  "median where more than half did.";

const MOST = { periods: 6, curves: 6 };
const MEAN = meanOf(settling);

export function settlingFinding(sweep: FinishedSweep): Finding {
  const { focus, final, varied } = sweep;
  const point = pointToDescribe(final, focus);
  const told = statementsAbout(sweep, hasGivenUp(point) ? [] : [[point]], [], () => {
    const { headline, text } = sayTimes(sweep, point);
    return { headline, text: sentences(text, sayPeriods(sweep, point)) };
  });
  const unsettled = sayUnsettled(final.filter((row) => !hasGivenUp(row)));
  const overall = unsettled ? [{ subject: "", text: unsettled }] : [];
  const axis = varied.includes("size") ? "size" : (withoutTime(varied)[0] ?? "size");
  const curve = randomSoups(through(final, point, axis));
  const compared = slicesOf(curve, point, { along: [], most: MOST.curves }).flat();
  const longest = longestLived(sweep);
  const record =
    longest[0]?.settledAt > 0 &&
    `The longest-lived soup${unsettled ? " that settled did so" : " settled"} at generation ${formatCount(longest[0].settledAt)}.`;
  return {
    heading: "How long soups live",
    method: METHOD,
    measure: settling,
    statements: [...overall, ...told.statements],
    headline: unsettled || told.headline,
    aside: record || undefined,
    figures: [
      // Among many rules most never settle, and that command would run for days.
      ...(unsettled && !hasManyRules(final) ? howToSettle(sweep) : []),
      ...distributionCharts(sweep, settling, [point], "histogram"),
      ...distributionCharts(sweep, settling, compared, "survival"),
      ...(record ? longestPassages(sweep, longest, Boolean(unsettled)) : []),
    ],
  };
}

/** The focus, unless too few of its trials settled to show anything. */
function pointToDescribe(final: readonly SummaryRow[], focus: SummaryRow): SummaryRow {
  const isKnown = (row: SummaryRow): boolean =>
    typeof row.median_settled_at === "number" && !hasGivenUp(row);
  const sizes = through(final, focus, "size").filter(isKnown);
  return sizes.length > 0 ? highestBy(sizes, ({ rows, cols }) => rows * cols) : focus;
}

function sayUnsettled(final: readonly SummaryRow[]): string | false {
  const all = trialsAmong(final);
  const short = final.filter((row) => row.settled_fraction! < 1);
  const left = unsettledAmong(short);
  const where = atPoints(short.length, final.length);
  return (
    left > 0 &&
    `By generation ${formatCount(final[0].generations)}, ${all === 1 ? "the one trial" : `${formatCount(left)} of ${counted(all, "trial")}`} had not ` +
      `settled, so the average settling time is unknown${where}.`
  );
}

function howToSettle({ name, manifest: { spec }, rows }: FinishedSweep): Passage[] {
  // A longer run would only give more soups up.
  if (rows.some(hasGivenUp)) return [];
  // Such a run could take days, so no command is offered.
  if (rows.some((row) => isRandom(row) && row.settled_fraction! < 1))
    return [paragraph(MAY_NEVER_FREEZE)];
  const last = spec.generations.at(-1)!;
  if (last >= LIMITS.generations) return [];
  const generations =
    last < UNTIL_SETTLED ? UNTIL_SETTLED : Math.min(10 * last, LIMITS.generations);
  const flags = specFlags({ ...spec, generations: [generations] }, `${name}-settled`, undefined);
  if (last < UNTIL_SETTLED) flags[flags.indexOf("--generations") + 1] = "settled";
  const aim = last < UNTIL_SETTLED ? "until they settle" : "for longer";
  return [
    paragraph(`This runs the same soups ${aim}, if their rule settles at all:`),
    commands(shellLine(["lifesweep", "sweep", ...flags])),
  ];
}

function sayTimes(sweep: FinishedSweep, point: SummaryRow): Said {
  const [mean, median] = [MEAN.at(point), point.median_settled_at];
  if (mean && point.trials === 1)
    return said(`The one trial settled at generation ${plain(mean.value)}`);
  const { trials, steps } = spreadAt(sweep, settling, [point]).rankingAt(point);
  const marks = [0.9, 0.99].flatMap((share) => {
    const step = steps.find(({ upTo }) => upTo >= share * trials);
    // A mark within the last few trials would be just the longest-lived under another name.
    return step && (1 - share) * trials > 4.9
      ? `${100 * share}% by ${formatCount(step.value)}`
      : [];
  });
  const { sd_settled_at: sd } = point;
  const spread =
    mean && typeof sd === "number"
      ? `, with a standard deviation of ${rounded({ ...mean, value: sd })}.`
      : ". These results hold no intervals for it: move the summary aside and sweep again to get them.";
  const half =
    typeof median === "number" &&
    `Half of the trials had settled by generation ${formatCount(Math.ceil(median))}`;
  return {
    headline:
      mean &&
      `Soups settled after ${rounded(mean)} generations on average, and half of them by generation ${formatCount(Math.ceil(median!))}`,
    text: sentences(
      mean
        ? `The average settling time was ${shown(mean, MEAN)} generations${spread}`
        : point.trials === 1
          ? "The one trial had not settled when the run ended."
          : `Of the trials, ${percent(point.settled_fraction!)} had settled when the run ended.`,
      half && `${listed([half, ...marks])}.`,
    ),
  };
}

function sayPeriods({ trials }: FinishedSweep, point: SummaryRow): string | false {
  const counts = new Map<number, number>();
  let settled = 0;
  for (const [period] of trials?.trialsAt(point, ["period"]) ?? []) {
    if (Number.isNaN(period)) continue;
    counts.set(period, (counts.get(period) ?? 0) + 1);
    settled++;
  }
  if (settled === 0) return false;
  const commonest = [...counts].sort(([a, timesA], [b, timesB]) => timesB - timesA || a - b);
  const parts = commonest
    .slice(0, MOST.periods)
    .map(
      ([period, times], index) =>
        `${percent(times / settled)} ${index === 0 ? "ended with" : "with"} period ${formatCount(period)}`,
    );
  const others = commonest.length - parts.length;
  return sentences(
    settled === 1
      ? `The one that settled ended with period ${formatCount(commonest[0][0])}.`
      : `Of the ${counted(settled, "trial")} that settled, ${listed(parts)}.`,
    others > 0 && `The rest had ${counted(others, "other period")}.`,
    counts.has(1) && "Period 1 is a still or an empty grid.",
  );
}
