// Runs the script of sweep/slurm.ts, and explains what went wrong.
import { spawnSync } from "node:child_process";
import { OptionError } from "../input/input-error.js";
import { NO_JOB_NUMBER } from "../sweep/slurm.js";

const COMMAND_NOT_FOUND = 127;

/** Returns what the script printed. `notices` are sbatch's warnings and any banners. */
export function runScript(script: string, shards: number): { printed: string; notices: string } {
  const { status, stdout, stderr, error } = spawnSync("sh", { input: script, encoding: "utf8" });
  if (status === COMMAND_NOT_FOUND || (error as NodeJS.ErrnoException)?.code === "ENOENT") {
    throw new Error(
      "sbatch was not found. Run this on a cluster's login node, or add --print-script.",
    );
  }
  if (status === null) throw new Error(`cannot run sbatch: ${error?.message ?? "it was killed"}`);
  const [printed, notices] = [stdout.trim(), stderr.trim()];
  if (status === 0) return { printed, notices };

  // This is all that sbatch says of an array that is too long.
  const most = notices.includes("Invalid job array specification") ? mostTasks() : Infinity;
  if (shards > most) {
    throw new OptionError(
      "slurm",
      `this cluster allows at most ${most} tasks in an array (see MaxArraySize and ` +
        `max_array_tasks in scontrol show config). Give --slurm ${most} or fewer.`,
    );
  }
  const headline =
    status === NO_JOB_NUMBER
      ? "sbatch gave no job number, so look in squeue before you submit again."
      : "sbatch refused the job:";
  const advice = /^\d+$/.test(printed)
    ? `\nThe shards were submitted as job ${printed}; run lifesweep merge when they end.`
    : "";
  throw new Error(`${headline} ${notices}`.trim() + advice);
}

/** A task's number must be below MaxArraySize, and ours start at 1. See slurm.conf(5). */
function mostTasks(): number {
  const { stdout } = spawnSync("scontrol", ["show", "config"], { encoding: "utf8" });
  const setting = (pattern: RegExp): number => Number(pattern.exec(stdout)?.[1] ?? Infinity);
  return Math.min(setting(/^MaxArraySize\s*=\s*(\d+)/m) - 1, setting(/max_array_tasks=(\d+)/));
}
