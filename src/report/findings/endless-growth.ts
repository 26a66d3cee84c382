// The soups that were given up, which is why some points have no survivors to tell of.
import { counted, formatCount } from "../../input/input-error.js";
import { HOW_TO_FOLLOW, hasGivenUp } from "../../measures/given-up.js";
import { survivors } from "../../measures/survivors.js";
import { sentences } from "../../stats/wording.js";
import type { SummaryRow } from "../../store/rows.js";
import { runCommand } from "../../sweep/command-line.js";
import { commands, paragraph } from "../document.js";
import type { FinishedSweep } from "../evidence.js";
import type { Finding } from "./finding.js";

const METHOD =
  "A soup on the plane is given up once it is large and old, and has grown through each of its last " +
  "three doublings in age. That it would grow for ever is not proved.";

const CONSEQUENCE =
  "What became of a soup that was given up is unknown. So its point has no average, and no median " +
  "or share that it could overturn.";

export function endlessGrowthFinding(sweep: FinishedSweep): Finding {
  const { rows, focus, manifest } = sweep;
  const final = rows.filter(({ generations }) => generations === focus.generations);
  const points = final.filter(hasGivenUp);
  const { count, first } = trialsGivenUp(sweep, points);
  const all = final.reduce((sum, { trials }) => sum + trials, 0);
  const soups =
    all === 1
      ? "The one soup"
      : count > 0
        ? `${formatCount(count)} of ${counted(all, "soup")}`
        : "At least one soup";
  const where =
    final.length > 1
      ? ` at ${formatCount(points.length)} of the ${formatCount(final.length)} points`
      : "";
  const headline =
    `${soups} kept growing and ${count > 1 ? "were" : "was"} given up before generation ` +
    `${formatCount(focus.generations)}, so the average survivors are unknown${where}.`;
  const statements = points.length > 0 ? [{ subject: "", text: headline }] : [];
  return {
    heading: "Endless growth",
    method: METHOD,
    measure: survivors,
    statements,
    atFocus: statements,
    headline,
    isFirst: true,
    figures: [
      paragraph(sentences(CONSEQUENCE, HOW_TO_FOLLOW)),
      ...(first === undefined
        ? []
        : [
            paragraph("This replays one, as far as it was followed:"),
            commands(`${runCommand(points[0], manifest.spec, first)} --settle`),
          ]),
    ],
  };
}

/** How many there are, and the first at the first point. Only the trials file tells. */
function trialsGivenUp(
  { trials }: FinishedSweep,
  points: readonly SummaryRow[],
): { count: number; first: number | undefined } {
  let [count, first]: [number, number | undefined] = [0, undefined];
  for (const point of points) {
    for (const [trial, alive] of trials?.trialsAt(point, ["trial", survivors.summarised]) ?? []) {
      if (Number.isNaN(alive)) [count, first] = [count + 1, first ?? trial];
    }
  }
  return { count, first };
}
