// Finds the command that was asked for, runs it, and turns its errors into a message and a status.
import { constants } from "node:os";
import { InputError, OptionError, quoted } from "../input/input-error.js";
import { suggestion } from "../input/suggestion.js";
import { VERSION } from "../store/disk/version.js";
import { flagName } from "../sweep/request/options.js";
import { useBuiltKernels } from "../sweep/threads/kernel-files.js";
import { helpFor, parseArguments } from "./arguments.js";
import { JSON_FLAG } from "./command.js";
import type { Command } from "./command.js";
import { refuseFlagsTakenByNpm } from "./npm-flags.js";
import { notify, print } from "./output.js";
import { startProgress, stopProgress } from "./progress.js";
import { Interrupted } from "./signals.js";

type Loader = () => Promise<{ command: Command }>;

/** Only the chosen command is loaded, so that none pays for another's libraries. */
const COMMANDS: ReadonlyMap<string, readonly [summary: string, load: Loader]> = new Map([
  ["sweep", ["Run many trials; write CSV files and a chart", () => import("./commands/sweep.js")]],
  ["run", ["Watch, print or picture a soup or pattern", () => import("./commands/run.js")]],
  ["line", ["Play one-dimensional Life", () => import("./commands/line.js")]],
  ["chart", ["Draw any view of a sweep's results", () => import("./commands/chart.js")]],
  ["report", ["Write a sweep up, as HTML or Markdown", () => import("./commands/report.js")]],
  [
    "fit",
    ["Fit a power law, an approach to a level or a crossing", () => import("./commands/fit.js")],
  ],
  ["check", ["Check your own Life program against this one", () => import("./commands/check.js")]],
  ["merge", ["Join the shards of a sweep", () => import("./commands/merge.js")]],
  ["patterns", ["List the built-in patterns", () => import("./commands/patterns.js")]],
  ["serve", ["Open the simulator and results in a browser", () => import("./commands/serve.js")]],
  [
    "export",
    ["Write the browser page as one file, or a site", () => import("./commands/export.js")],
  ],
]);

const OVERVIEW = `lifesweep <command> [options]

Experiments on Conway's Game of Life.

Commands:
${[...COMMANDS].map(([name, [summary]]) => `  ${name.padEnd(10)}${summary}`).join("\n")}

Examples:
  lifesweep sweep --sizes 50,100,200 --chance-step 0.05 --trials 20
  lifesweep run --pattern glider
  lifesweep sweep --help`;

async function dispatch([name = "--help", ...words]: string[]): Promise<number | void> {
  if (name === "help" && words.length > 0) return dispatch([words[0], "--help"]);
  if (["help", "--help", "-h"].includes(name)) return print(OVERVIEW);
  if (name === "--version") return print(VERSION);
  const entry = COMMANDS.get(name);
  if (!entry) {
    const hint = suggestion(name, [...COMMANDS.keys()]) ?? "See lifesweep --help.";
    throw new InputError(`${quoted(name)} is not a command. ${hint}`);
  }
  const [summary, load] = entry;
  const { command: own } = await load();
  const command = { ...own, flags: { ...own.flags, json: JSON_FLAG } };
  if (words.includes("--help") || words.includes("-h")) {
    return print(await helpFor(name, summary, command));
  }
  refuseFlagsTakenByNpm(own);
  const args = parseArguments(name, command, words);
  if (!args.switch("quiet")) startProgress();
  useBuiltKernels();
  return command.run(args);
}

/** Runs the words after `lifesweep`, and returns the exit status. */
export async function execute(words: string[]): Promise<number> {
  try {
    return (await dispatch(words)) ?? 0;
  } catch (error) {
    const reason = error instanceof Error ? error.message : String(error);
    const message =
      error instanceof OptionError ? `--${flagName(error.option)}: ${error.reason}` : reason;
    if (message !== "") notify(`lifesweep: ${message}`);
    if (error instanceof Interrupted) return 128 + constants.signals[error.signal];
    return error instanceof InputError ? 2 : 1;
  } finally {
    stopProgress();
  }
}
