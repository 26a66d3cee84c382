// What share of many rules die out, freeze, repeat or stay busy.
import { isBounded } from "../../cells/surface.js";
import { hasManyRules } from "../../charts/many-rules.js";
import { counted, formatCount } from "../../input/input-error.js";
import { activity } from "../../measures/activity.js";
import { hasGivenUp } from "../../measures/given-up.js";
import { staysEmpty } from "../../measures/mean.js";
import { figureOf } from "../../measures/measure.js";
import { settling } from "../../measures/settling.js";
import { survivors } from "../../measures/survivors.js";
import { isRandom } from "../../rules/updates.js";
import { capitalised, listed, percent, plain, sentences } from "../../stats/wording.js";
import type { SummaryRow } from "../../store/rows.js";
import { paragraph, table } from "../document.js";
import type { FinishedSweep } from "../evidence.js";
import { yardstickInWords } from "../places.js";
import { through } from "../selection.js";
import { statementsAbout } from "./finding.js";
import type { Finding } from "./finding.js";

const METHOD =
  "Each rule counts under the first outcome that fits it. These are counts of the swept rules, and " +
  "have no intervals: other soups, or more trials, would move some rules to another outcome.";

interface Fate {
  /** Follows "the rule". */
  readonly did: string;
  readonly meaning?: string;
  readonly fits: (row: SummaryRow) => boolean;
}

const activityOf = (row: SummaryRow): number | null => figureOf(row, "mean_activity");

/** As many as the sweep's measures can tell apart. The last one takes all the rest. */
function fatesFor(example: SummaryRow): Fate[] {
  const [hasActivity, hasSettling] = ["mean_activity" in example, "settled_fraction" in example];
  // Under asynchrony the only way to settle is to freeze. Otherwise it takes activity to tell.
  const [tellsFrozen, tellsCycles] = isRandom(example)
    ? [hasActivity || hasSettling, false]
    : [hasActivity, hasSettling];
  const fates: (Fate | false)[] = [
    !isBounded(example) && { did: "kept growing until given up", fits: hasGivenUp },
    {
      did: "died out",
      meaning: "A rule died out if every trial did.",
      fits: (row) => row.extinct_fraction === 1 && staysEmpty(row),
    },
    tellsFrozen && {
      did: "froze",
      meaning: "It froze if some cells lived, but no grid was changing any more.",
      fits: (row) =>
        (activityOf(row) === 0 || (isRandom(row) && row.settled_fraction === 1)) && !row.noise,
    },
    tellsCycles && {
      did: hasActivity ? "fell into a cycle" : "settled",
      meaning: hasActivity
        ? "It fell into a cycle if some grids were changing, but all had repeated themselves."
        : "It settled if some cells lived, and every grid was still or had repeated itself.",
      fits: (row) => row.settled_fraction === 1,
    },
    hasSettling && {
      did: "stayed busy",
      meaning: "It stayed busy if no trial had settled when the run ended.",
      fits: (row) => row.settled_fraction === 0,
    },
    {
      did: hasSettling
        ? "settled in only some trials"
        : `${hasActivity ? "kept changing" : "lived on"} in at least one trial`,
      fits: () => true,
    },
  ];
  return fates.filter((fate) => fate !== false);
}

export function fatesFinding(sweep: FinishedSweep): Finding {
  const { rows, focus } = sweep;
  const slice = through(rows, focus, "rule");
  const fates = fatesFor(focus);
  const fateOf = (row: SummaryRow): Fate => fates.find(({ fits }) => fits(row))!;
  const groups = fates.map((fate) => ({
    fate,
    rules: slice.filter((row) => fateOf(row) === fate),
  }));
  type Group = (typeof groups)[number];
  const share = ({ rules }: Group): string => percent(rules.length / slice.length);
  const density = ({ rules }: Group): string =>
    rules.length === 0 || rules.some(hasGivenUp)
      ? "–"
      : plain(rules.reduce((sum, row) => sum + row.mean_density, 0) / rules.length);
  const shares = groups
    .filter(({ rules }) => rules.length > 0)
    .map((group) => `${share(group)} ${group.fate.did}`);
  const headline = `Of ${counted(slice.length, "rule")}, ${listed(shares)}`;
  const text = `${headline}. ${yardstickInWords(focus)} ${fateOf(focus).did}.`;
  const lacking = [activity, settling].filter(
    ({ mean }) => !isRandom(focus) && !(mean.mean in focus),
  );
  const note = sentences(
    ...fates.map(({ meaning }) => meaning),
    lacking.length > 0 &&
      `To tell frozen, repeating and busy rules apart, sweep with ${listed(lacking.map(({ flag }) => flag!))}.`,
  );
  const slices = hasManyRules(slice) ? [slice] : [];
  return {
    heading: "What became of the rules",
    method: METHOD,
    measure: survivors,
    axis: "rule",
    ...statementsAbout(sweep, slices, ["rule"], () => ({ headline, text })),
    figures: [
      table(groups, [
        ["Outcome", ({ fate }) => capitalised(fate.did)],
        ["Rules", ({ rules }) => formatCount(rules.length)],
        ["Share", share],
        ["Average density", density],
      ]),
      paragraph(note, "aside"),
    ],
  };
}
