import { isBounded } from "../../cells/surface.js";
import { CHART_ORDER } from "../../charts/levels.js";
import { counted, formatCount } from "../../input/input-error.js";
import { hasGivenUp } from "../../measures/given-up.js";
import { sentences } from "../../stats/wording.js";
import { runCommand } from "../../sweep/command-line.js";
import { commands, heading, paragraph } from "../document.js";
import type { Passage, Picture } from "../document.js";
import { describePoint } from "../places.js";
import { withoutTime } from "../selection.js";
import { pictureTrial, trialToPicture } from "../trial-pictures.js";
import type { Still } from "../trial-pictures.js";
import type { Report } from "../read-sweep.js";

export function trial({ sweep }: Report): Passage[] {
  const { spec } = sweep.manifest;
  const { point, number, settles } = trialToPicture(sweep);
  const { stills, animation, animated } = pictureTrial(point, spec, number);
  const isPart = ({ frame }: Still): boolean => frame.rows < point.rows || frame.cols < point.cols;
  const pictures = stills.map((still): Picture => {
    const { generation, png, alive } = still;
    const ash = settles && generation === point.generations ? ", the ash" : "";
    const inView = isPart(still) || !isBounded(point) ? " in view" : "";
    const caption = `Generation ${formatCount(generation)}${ash}: ${counted(alive, "living cell")}${inView}`;
    return { name: `generation-${generation}.png`, bytes: png, caption };
  });
  pictures.push({
    name: "animation.gif",
    bytes: animation,
    caption: `Generations 0 to ${animated}`,
  });
  const axes = withoutTime(CHART_ORDER).filter((axis) => sweep.levels[axis].length > 0);
  const [{ frame }, last] = [stills[0], stills.at(-1)!];
  const text = sentences(
    `${settles ? "The longest-lived soup that settled is" : "This is"} trial ${formatCount(number)} with ${describePoint(point, axes)}.`,
    isPart(stills[0]) && `The pictures show the middle ${frame.rows} × ${frame.cols} cells.`,
    last.frame.cols > frame.cols &&
      `The last picture takes in ${last.frame.rows} × ${last.frame.cols} cells.`,
    "To run it again:",
  );
  return [
    heading(2, "One trial"),
    paragraph(text),
    commands(runCommand(point, spec, number) + (hasGivenUp(point) ? " --settle" : "")),
    { kind: "pictures", pictures, strips: frame.cols > 4 * frame.rows },
  ];
}
