// What `sweep --slurm` does: it checks the request, has the script written, and runs or prints it.
import { createRequire } from "node:module";
import { OptionError, inOption } from "../input/input-error.js";
import { manifestIfAny } from "../store/disk/manifest.js";
import { resultsFolder, sweepPaths } from "../store/disk/paths.js";
import { claimFiles, identify, prepareFolders } from "../sweep/claim.js";
import { finishedResults } from "../sweep/finish.js";
import type { SweepOptions } from "../sweep/request/options.js";
import { readRequest } from "../sweep/request/request.js";
import { isTestOnly, parseJobArray, parseSbatchOptions, slurmScript } from "../sweep/slurm.js";
import { refuseUntypedChanges } from "../sweep/untyped.js";
import type { NamedPattern } from "../trials/spec.js";
import { notify, print, printJson } from "./output.js";
import { runScript } from "./sbatch.js";
import type { Settings } from "./sweep-settings.js";

/** Submits a sweep or prints its script, unless there is nothing left to compute. */
export async function sendToSlurm(
  options: SweepOptions,
  { slurm = "", sbatch = [], printScript, quiet, json }: Settings,
  patterns?: readonly NamedPattern[],
): Promise<"sent" | "already finished"> {
  const request = await readRequest(options, { onWarning: notify }, patterns);
  request.warnings.forEach(notify);
  if (request.shard) {
    throw new OptionError("shard", "--slurm makes the shards itself. Give one or the other.");
  }
  const { name, spec } = identify(request);
  const { shards, atOnce } = inOption("slurm", () => parseJobArray(slurm));
  const sbatchOptions = inOption("sbatch", () => parseSbatchOptions([sbatch].flat()));
  if (request.randomSeed && request.name === undefined) {
    notify(`The seed is ${spec.seed}. To resume this sweep, submit it with --seed ${spec.seed}.`);
  }
  const script = slurmScript({
    request,
    name,
    spec,
    shards,
    atOnce,
    sbatchOptions,
    workers: options.workers === undefined ? undefined : request.workers,
    launcher: [process.execPath, createRequire(import.meta.url).resolve("#dist/cli/main.js")],
  });
  if (printScript) {
    if (json) printJson({ name, spec, script });
    else print(script.trimEnd());
    return "sent";
  }

  // A clash with stored results would fail every task, so report it now, not after the queue.
  if (!request.force) {
    refuseUntypedChanges(
      request,
      name,
      manifestIfAny(sweepPaths(request.out, name).manifest)?.spec,
    );
    const claim = await claimFiles({ ...request, name }, spec, []);
    if (finishedResults(claim, spec, request.presentation)) return "already finished";
  }
  if (isTestOnly(sbatchOptions)) {
    const { printed, notices } = runScript(script, shards);
    const answer = `${printed}\n${notices}`.trim();
    if (json) printJson({ name, spec, status: "tested", shards, answer });
    else if (!quiet) print(`${answer}\nNothing was submitted, because of --test-only.`);
    return "sent";
  }

  prepareFolders(request.out, name, request.chart);
  const { printed, notices } = runScript(script, shards);
  const [arrayJob, mergeJob] = printed.split("\n");
  if (notices !== "") notify(notices);
  if (json) printJson({ name, spec, status: "submitted", shards, arrayJob, mergeJob });
  else if (!quiet) {
    const throttle = atOnce === undefined ? "" : `, ${atOnce} at a time`;
    print(
      `Submitted ${name}, seed ${spec.seed}: job ${arrayJob} runs ${shards} shards${throttle}, ` +
        `then job ${mergeJob} merges them.`,
    );
    print(`Results and logs will be in ${resultsFolder(request.out)}.`);
  }
  return "sent";
}
