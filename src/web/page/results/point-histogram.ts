import { histogram } from "../../../charts/histogram.js";
import { TrialSpread } from "../../../charts/trial-spread.js";
import { counted, formatCount } from "../../../input/input-error.js";
import { BUILT_IN } from "../../../measures/built-in.js";
import { statisticAmong } from "../../../measures/find-statistic.js";
import { figureOf } from "../../../measures/measure.js";
import { measuresOf } from "../../../measures/measures.js";
import { MOST_ROWS } from "../../api.js";
import { byId } from "../elements.js";
import type { ChartBox } from "./chart-box.js";
import { faultOf } from "./choice.js";
import type { Choice } from "./choice.js";
import { trialsOf } from "./trial-source.js";

/** Trials that have to be computed are taken for this long. */
const COMPUTING_MS = 4000;

/** How the single trials of a point are spread, in the measure of the chosen statistic. */
export async function showHistogram(
  choice: Choice,
  box: ChartBox,
  signal: AbortSignal,
): Promise<void> {
  const { sweep, point, statistic } = choice;
  const { measure } = statisticAmong(statistic.name, measuresOf(sweep.measured));
  const [note, fault] = [byId("point-note"), faultOf(sweep, "trials")];
  box.clear();
  if (fault && !BUILT_IN.includes(measure)) {
    throw new Error(
      `${fault}, and only your module can measure ${measure.name}. The command under the chart writes the file.`,
    );
  }
  const spread = new TrialSpread([measure], statistic.ofTrial ? statistic : measure.statistics[0]);
  const deadline = performance.now() + COMPUTING_MS;
  let trials = 0;
  note.textContent = fault ? "Computing the trials from the seed…" : "Reading the trials…";
  for await (const batch of trialsOf(choice, 1, Math.min(point.trials, MOST_ROWS), signal)) {
    for (const row of batch) spread.add(point, [figureOf(row, measure.summarised) ?? NaN]);
    trials += batch.length;
    if (performance.now() > deadline) break;
  }
  const all = counted(point.trials, "trial");
  const part = trials < point.trials ? `The first ${formatCount(trials)} of ${all}` : `All ${all}`;
  note.textContent = `${part}${fault ? ", computed from the seed" : ""}.`;
  await box.draw((room) => histogram([{ ...point, trials }], spread, { seed: sweep.seed, room }));
}
