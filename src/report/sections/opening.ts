// The title, and the answer: a few plain sentences and the one chart that shows them.
import { AXIS } from "../../axes/axes.js";
import { FILE_ORDER } from "../../charts/levels.js";
import { counted } from "../../input/input-error.js";
import { measuresOf } from "../../measures/measures.js";
import { SURVIVORS } from "../../measures/quantity.js";
import { capitalised, listed } from "../../stats/wording.js";
import { trialsAmong } from "../../store/rows.js";
import { heading, paragraph } from "../document.js";
import type { Passage } from "../document.js";
import type { Evidence } from "../evidence.js";
import { isAdded } from "../findings/finding.js";
import type { Finding } from "../findings/finding.js";
import { levelFinding } from "../findings/level.js";
import { describePoint } from "../places.js";
import type { Report } from "../read-sweep.js";

const SENTENCES = { fewest: 3, most: 4 };

export const editedWarning = (name: string): string =>
  `${name}.csv has been changed or saved again since the sweep wrote it. The report shows the ` +
  "file as it is now, which the sweep's command may not reproduce.";

export function opening(report: Report): Passage[] {
  const { writeUp, name, edited } = report.sweep;
  const main = openingChart(report.findings);
  return [
    heading(1, writeUp.title?.trim() || titleOf(report)),
    ...(writeUp.author ? [paragraph(writeUp.author, "byline")] : []),
    ...(edited ? [paragraph(editedWarning(name), "warning")] : []),
    heading(2, "Summary"),
    paragraph(answerOf(report).join(" "), "answer"),
    ...(main ? [main] : []),
  ];
}

/** Such as "Survivors and settling time by size and initial chance". */
function titleOf({ sweep: { manifest, varied, name } }: Report): string {
  const measures = measuresOf(manifest.spec).map(({ noun }) => noun);
  const nouns = capitalised(listed(measures, 4));
  const axes = listed(varied.map((axis) => AXIS[axis].entry.title.toLowerCase()));
  return axes ? `${nouns} by ${axes}` : `${nouns} in sweep ${name}`;
}

/** A sweep was run for whatever it measures besides survivors. */
const byWeight = (findings: readonly Finding[]): readonly Finding[] =>
  findings.toSorted(
    (a, b) =>
      Number(b.isFirst ?? 0) - Number(a.isFirst ?? 0) ||
      Number(isAdded(b) && !!b.headline) - Number(isAdded(a) && !!a.headline),
  );

/** The findings leave this one out, so that it is printed once. */
export const openingChart = (findings: readonly Finding[]): Passage | undefined =>
  byWeight(findings)
    .flatMap(({ figures }) => figures)
    .find(({ kind }) => kind === "chart");

/** The main finding of each measure that was asked for, and then those of the survivors. */
export function headlinesOf(findings: readonly Finding[]): string[] {
  const told = byWeight(findings).filter(({ headline }) => headline);
  const main = told.filter((each) => !isAdded(each) && each.axis);
  const firstOfEach = told.filter(
    (each) => isAdded(each) && each === told.find(({ measure }) => measure === each.measure),
  );
  const room = SENTENCES.most - Math.min(2, firstOfEach.length);
  const caveats = told.filter(({ isFirst }) => isFirst);
  // A measure that had to be asked for is what the sweep is about. Survivors keep the last sentence.
  const ofSurvivors =
    main.length > 0
      ? main.slice(0, room)
      : firstOfEach.length < SENTENCES.most
        ? []
        : told.filter((each) => !isAdded(each));
  const leading = [...caveats, ...firstOfEach.slice(0, SENTENCES.most - 1), ...ofSurvivors];
  const all = [
    ...leading.map(({ headline }) => headline),
    ...findings.map(({ aside }) => aside),
    ...told.map(({ headline }) => headline),
  ];
  return [...new Set(all.filter((each) => each !== undefined))].slice(0, SENTENCES.most);
}

export function answerOf({ sweep, findings }: Report<Evidence>): string[] {
  const answer = headlinesOf(findings);
  // A sweep that varies little has little to compare, so its plain result and its extent fill up.
  const hasLevel =
    sweep.focus.mean_survivors > 0 &&
    findings.some((each) => !isAdded(each) && each.axis && each.headline);
  const fillers = [
    hasLevel ? levelFinding(sweep, SURVIVORS).headline : undefined,

    sayExtent(sweep),
  ].filter((each) => each !== undefined);
  return [...answer, ...fillers].slice(0, Math.max(SENTENCES.fewest, answer.length));
}

function sayExtent({ final, focus, levels }: Evidence): string {
  const total = counted(trialsAmong(final), "trial");
  const held = FILE_ORDER.filter((axis) => levels[axis].length === 1);
  const fixed = describePoint(focus, held);
  return `This rests on ${total}${fixed && `: ${fixed}`}.`;
}
