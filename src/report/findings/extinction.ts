// At which chances the trials die out.
import { hasGivenUp } from "../../measures/given-up.js";
import { isCertain, staysEmpty } from "../../measures/mean.js";
import { survivors } from "../../measures/survivors.js";
import { highestBy } from "../../stats/curve.js";
import { extinction } from "../../stats/extinction.js";
import type { SummaryRow } from "../../store/rows.js";
import { at, atAll } from "../places.js";
import type { FinishedSweep } from "../read-sweep.js";
import { slicesOf } from "../selection.js";
import { percent, sentences } from "../wording.js";
import { chartOf, partNote, statementsAbout } from "./finding.js";
import type { Finding, Said } from "./finding.js";

const METHOD =
  "A rise or fall is given between the nearest swept chances at which Wilson's interval for the " +
  "share of trials that die out lies wholly under, and wholly over, one half.";

/** Rarer extinction than this is left to the table. */
const NOTABLE = 0.1;

const EXTINCT = survivors.statistics.find(({ name }) => name === "extinct")!;

export function extinctionFinding(sweep: FinishedSweep): Finding {
  const { rows, focus } = sweep;
  // That an empty grid stays empty is no finding, and a curve without any survivors has had its say.
  const examined = slicesOf(rows, focus, {
    along: ["chance"],
    most: 6,
    limits: { generations: 1 },
  });
  const curves = examined.filter(
    (curve) =>
      curve.length > 1 &&
      curve.every((row) => staysEmpty(row) && !hasGivenUp(row)) &&
      curve.some((row) => row.extinct_fraction >= NOTABLE && !isCertain(row)) &&
      curve.some((row) => row.extinct_fraction < 1),
  );
  return {
    heading: "Extinction",
    method: METHOD,
    measure: survivors,
    ...statementsAbout(sweep, curves, ["chance"], sayExtinction),
    figures: [
      ...(focus.trials > 1 ? chartOf(sweep, curves, { x: "chance", y: EXTINCT }) : []),
      ...partNote(sweep, examined),
    ],
  };
}

function sayExtinction(curve: readonly SummaryRow[]): Said {
  const where = (test: (share: number) => boolean): string | false => {
    const rows = curve.filter((row) => test(row.extinct_fraction));
    return rows.length > 0 && atAll("chance", rows, curve);
  };
  const [none, all, most] = [
    where((share) => share === 0),
    where((share) => share === 1),
    where((share) => share > 1 / 2),
  ];
  const facts = [none && `No trial died out ${none}.`, all && `Every trial died out ${all}.`];
  const { lower, upper } = extinction(curve);
  const takeovers = [lower, upper].flatMap((side) => {
    if (!side || isCertain(side.below)) return [];
    const [from, to] = [side.above, side.below].sort((a, b) => a.chance - b.chance);
    const share = (row: SummaryRow): string =>
      `${percent(row.extinct_fraction)} ${at("chance", row)}`;
    return `${side === lower ? "fell" : "rose"} from ${share(from)} to ${share(to)}`;
  });
  const worst = highestBy(curve, (row) => (isCertain(row) ? -1 : row.extinct_fraction));
  const change =
    takeovers.length > 0
      ? `The share that died out ${takeovers.join(", and ")}.`
      : worst.extinct_fraction < 1 &&
        `Among random soups, the share that died out was highest ${at("chance", worst)}: ${percent(worst.extinct_fraction)}.`;
  const headline =
    most && worst.extinct_fraction > 1 / 2 && curve[0].trials > 1
      ? `Most trials died out ${most}`
      : undefined;
  return { headline, text: sentences(...facts, change) };
}
