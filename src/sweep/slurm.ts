// The shell script that submits a sweep to Slurm. cli/sbatch.ts runs it.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { InputError, quoted } from "../input/input-error.js";
import { LIMITS } from "../input/limits.js";
import { parseWhole } from "../input/values.js";
import type { Typed } from "../input/values.js";
import { resultsFolder } from "../store/disk/paths.js";
import type { Spec } from "../trials/spec.js";
import { flagWords, shellLine, specFlags } from "./command-line.js";
import type { SweepRequest } from "./request/request.js";

export interface JobArray {
  readonly shards: number;
  /** The most tasks that may run at the same time. */
  readonly atOnce: number | undefined;
}

export interface Submission extends JobArray {
  readonly request: SweepRequest;
  readonly name: string;
  readonly spec: Spec;
  readonly sbatchOptions: readonly string[];
  /** Without this, each task uses the CPUs that Slurm gave it. */
  readonly workers: number | undefined;
  /** The words that start lifesweep, as the compute nodes must see them too. */
  readonly launcher: readonly string[];
}

/** Reads "100", or "100%10" for ten tasks at a time, as Slurm spells it. */
export function parseJobArray(typed: Typed): JobArray {
  const [, count, atOnce] = /^(.+)%(.+)$/.exec(String(typed)) ?? [];
  return {
    shards: parseWhole(count ?? typed, 1, LIMITS.shards),
    atOnce: atOnce === undefined ? undefined : parseWhole(atOnce, 1, LIMITS.shards),
  };
}

/** sbatch takes any unambiguous start of a long option's name. */
const abbreviates = (word: string, option: string, shortest: string): boolean =>
  word.startsWith(shortest) && option.startsWith(word);

/** With this option sbatch only says when the job would start. */
export const isTestOnly = (options: readonly string[]): boolean =>
  options.some((word) => abbreviates(word, "--test-only", "--te"));

/**
 * Splits text such as "-p short --time=10" into words. A value after its option keeps its spaces,
 * with or without quotes.
 */
export function parseSbatchOptions(texts: readonly string[]): string[] {
  return texts
    .flatMap((text) => text.trim().split(/\s+(?=--?[a-z])/i))
    .flatMap((option) => {
      if (!option.startsWith("-")) {
        throw new InputError(
          `${quoted(option)} is not an sbatch option. Write it as in --sbatch "--time=60".`,
        );
      }
      if (/^(-a|--ar|--wr)/.test(option)) {
        throw new InputError(
          `${quoted(option)} is set by lifesweep. Leave it out. ` +
            "To run 100 shards, 10 at a time, write --slurm 100%10.",
        );
      }
      // --quiet would only hide the job's number, which the merge job has to name.
      if (option === "-Q" || abbreviates(option, "--quiet", "--qu")) return [];
      return /^([^\s=]+)\s+(.*)$/s.exec(option)?.slice(1) ?? option;
    })
    .map((word) => word.replace(/^([^="']*=)?(["'])(.*)\2$/s, "$1$3"));
}

/** Slurm's count of the CPUs that a task was given. With --exclusive, that is more than -c asks. */
const TASK_CPUS = '"${SLURM_CPUS_ON_NODE:-${SLURM_CPUS_PER_TASK:-1}}"';

/** The status with which the script ends if sbatch succeeds but names no job. */
export const NO_JOB_NUMBER = 3;

/**
 * Sites wrap sbatch in scripts that print banners, and a line of a banner may be a bare number. So
 * sbatch's full sentence comes first, and the "job;cluster" of --parsable counts only without one.
 */
const JOB_NUMBER = String.raw`# Runs one of the above and prints the job's number. Whatever else sbatch prints is a notice.
job_number() {
  printed=$("$@") || { status=$?; printf '%s\n' "$printed" >&2; exit $status; }
  for form in '^.*Submitted batch job \([0-9][0-9]*\).*$' '^\([0-9][0-9]*\)\(;.*\)\{0,1\}$'; do
    number=$(printf '%s\n' "$printed" | sed -n "s/$form/\1/p")
    [ -z "$number" ] || break
  done
  case $number in
    '' | *[!0-9]*) printf '%s\n' "$printed" >&2; exit ${NO_JOB_NUMBER} ;;
  esac
  printf '%s\n' "$printed" | sed "/$form/d" >&2
  echo "$number"
}`;

/** A shell script that submits the array and the merge, and prints their job numbers, one a line. */
export function slurmScript(submission: Submission): string {
  const { request, name, spec, shards, atOnce, sbatchOptions, workers, launcher } = submission;
  const { csvStyle, ...writeUp } = request.presentation;
  const out = resolve(request.out);
  // The tasks run in another folder, so they need the whole path of each module and pattern.
  const measures = spec.measures?.map((each) => ({
    ...each,
    module: request.modules.find(({ typed }) => typed === each.module)?.absolute,
  }));
  const patterns = spec.patterns?.map((each) => ({
    ...each,
    source: each.source && existsSync(each.source) ? resolve(each.source) : each.source,
  }));
  const sweepWords = [
    ...specFlags({ ...spec, measures, patterns }, name, csvStyle),
    ...flagWords({
      ...writeUp,
      out,
      engine: request.engine === "auto" ? undefined : request.engine,
    }),
    ...(request.force ? ["--force"] : []),
  ];
  const task =
    `exec ${shellLine([...launcher, "sweep", ...sweepWords])} \\\n` +
    `  --shard "$SLURM_ARRAY_TASK_ID/${shards}" ` +
    `--workers ${workers ?? TASK_CPUS}`;
  const merge = `exec ${shellLine([...launcher, "merge", name, "--out", out, ...(request.chart ? [] : ["--no-chart"])])}`;
  const sbatch = shellLine([
    "sbatch",
    `--chdir=${resultsFolder(out)}`,
    `--job-name=${name}`,
    ...sbatchOptions,
  ]);

  // A line of the user's title must not be able to end the here-document.
  let end = "END_OF_JOB";
  while (`${task}${merge}`.includes(end)) end += "_";

  const submitShards = `submit_shards() {
${sbatch} <<'${end}'
#!/bin/sh
#SBATCH --array=1-${shards}${atOnce === undefined ? "" : `%${atOnce}`}
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --output=slurm-%A_%a.log
${task}
${end}
}`;
  const submitMerge = `submit_merge() {
${sbatch} --dependency="afterok:$1" <<'${end}'
#!/bin/sh
#SBATCH --kill-on-invalid-dep=yes
#SBATCH --output=slurm-%j.log
${merge}
${end}
}`;
  const submitBoth = `mkdir -p ${shellLine([resultsFolder(out)])}
array=$(job_number submit_shards)
echo "$array"
job_number submit_merge "$array"`;
  // A test makes no job that the merge could wait for.
  const steps = isTestOnly(sbatchOptions)
    ? ["submit_shards"]
    : [submitMerge, JOB_NUMBER, submitBoth];

  return `#!/bin/sh
# Submits a lifesweep sweep as ${shards} array tasks and a merge job. Run it with sh.
set -e
# This variable would override the array below.
unset SBATCH_ARRAY_INX

${[submitShards, ...steps].join("\n\n")}
`;
}
