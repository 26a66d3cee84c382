// The soups that were given up, which is why some points have no survivors to tell of.
import { counted, formatCount } from "../../input/input-error.js";
import { HOW_TO_FOLLOW, hasGivenUp } from "../../measures/given-up.js";
import { survivors } from "../../measures/survivors.js";
import { sentences } from "../../stats/wording.js";
import { trialsAmong } from "../../store/rows.js";
import { runCommand } from "../../sweep/command-line.js";
import { commands, paragraph } from "../document.js";
import type { FinishedSweep } from "../evidence.js";
import { atPoints } from "../places.js";
import type { Finding } from "./finding.js";

const METHOD =
  "A soup on the plane is given up once it is large and old, and has grown through each of its last " +
  "three doublings in age. That it would grow for ever is not proved.";

const CONSEQUENCE =
  "What became of a soup that was given up is unknown. So its point has no average, and no median " +
  "or share that it could overturn.";

export function endlessGrowthFinding(sweep: FinishedSweep): Finding {
  const { final, focus, manifest } = sweep;
  const points = final.filter(hasGivenUp);
  // Only the trials file tells which they are.
  const givenUp = points.flatMap((point) =>
    [...(sweep.trials?.trialsAt(point, ["trial", survivors.summarised]) ?? [])]
      .filter(([, alive]) => Number.isNaN(alive))
      .map(([trial]) => trial),
  );
  const [count, first] = [givenUp.length, givenUp.at(0)];
  const all = trialsAmong(final);
  const soups =
    all === 1
      ? "The one soup"
      : count > 0
        ? `${formatCount(count)} of ${counted(all, "soup")}`
        : "At least one soup";
  const where = atPoints(points.length, final.length);
  const headline =
    `${soups} kept growing and ${count > 1 ? "were" : "was"} given up before generation ` +
    `${formatCount(focus.generations)}, so the average survivors are unknown${where}.`;
  return {
    heading: "Endless growth",
    method: METHOD,
    measure: survivors,
    statements: points.length > 0 ? [{ subject: "", text: headline }] : [],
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
