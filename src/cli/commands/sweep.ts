import { pointsIn } from "../../axes/axes.js";
import { InputError, OptionError, formatCount } from "../../input/input-error.js";
import type { Progress } from "../../sweep/control.js";
import type { SweepOptions } from "../../sweep/request/options.js";
import { readRequest } from "../../sweep/request/request.js";
import { runSweep } from "../../sweep/sweep.js";
import type { NamedPattern } from "../../trials/spec.js";
import { flagsOf } from "../command.js";
import type { Command } from "../command.js";
import { MANY_POINTS, collectSooner } from "../heap.js";
import { notify } from "../output.js";
import { showProgress } from "../progress.js";
import { Interrupted, untilInterrupted } from "../signals.js";
import { SETTINGS, withSettings } from "../sweep-settings.js";
import type { Settings } from "../sweep-settings.js";
import { printResult } from "../sweep-summary.js";
import { warnOfUnquotedSet } from "../unquoted-set.js";

const GO_ON = "Finished trials are kept: run the same command again to go on.";

export const command: Command = {
  positional: {
    name: "experiment.yaml",
    describe: "a file with the same keys as the flags, which override it; or a manifest",
    required: false,
  },
  flags: flagsOf(SETTINGS),
  examples: [
    [
      "sweep --sizes 50,100,200 --chance-step 0.05 --trials 20",
      "How size and chance affect survivors",
    ],
    ["sweep --sizes 100 --boundaries dead,torus,plane --trials 100", "Compare boundaries"],
    ["sweep --sizes 20 --chances 0.375 --generations settled", "How long soups take to settle"],
    ['sweep --rules "B3/S*" --sizes 32 --chances 0.5', "Rank the 512 rules with Life's births"],
    ["sweep --sizes 50 --measure activity,./mine.js", "Measure more, also with code of your own"],
    [
      'sweep experiments/standard.yaml --slurm 16 --sbatch "--time=60"',
      "Run an experiment on a cluster",
    ],
  ],
  run: (args) =>
    withSettings(args, async (settings, patterns) => {
      warnOfUnquotedSet(args);
      const { slurm, sbatch, printScript, quiet: _quiet, json: _json, ...options } = settings;
      if (slurm !== undefined) {
        const { sendToSlurm } = await import("../slurm-submission.js");
        if ((await sendToSlurm(options, settings, patterns)) === "sent") return;
      } else if (sbatch !== undefined || printScript) {
        throw new OptionError(
          printScript ? "printScript" : "sbatch",
          "it goes with --slurm N. Add that.",
        );
      }
      await runHere(options, settings, patterns);
    }),
};

async function runHere(
  options: SweepOptions,
  { quiet, json }: Settings,
  patterns?: readonly NamedPattern[],
): Promise<void> {
  const request = await readRequest(options, { onWarning: notify }, patterns);
  const { randomSeed, out, spec } = request;

  if (pointsIn(spec) >= MANY_POINTS) collectSooner();

  let begun = false;
  const onProgress = (progress: Progress): void => {
    if (!begun && randomSeed) notify(`The seed is ${progress.seed}.`);
    begun = true;
    const { fraction, done, total, secondsLeft } = progress;
    showProgress(fraction, `${formatCount(done)} of ${formatCount(total)} trials`, secondsLeft);
  };

  try {
    const result = await untilInterrupted(`stopped. ${GO_ON}`, (signal) =>
      runSweep(request, { signal, onProgress, onWarning: notify }),
    );
    await printResult(result, out, { quiet, json });
  } catch (error) {
    if (!begun || error instanceof Interrupted || error instanceof InputError) throw error;
    throw new Error(`${(error as Error).message}\n${GO_ON}`, { cause: error });
  }
}
