// The commands that the page shows, spelled for the way in which the server was started.
import { existsSync } from "node:fs";
import { basename, delimiter, dirname, isAbsolute, relative, resolve } from "node:path";
import type { Manifest } from "../store/manifest.js";
import { shellLine, specFlags } from "../sweep/command-line.js";

/** A lifesweep command that works on the folder that is being served. */
export function commandFor(out: string, words: readonly string[]): string {
  const { npm_package_name: owner, npm_command: npmCommand, INIT_CWD: typedIn = "." } = process.env;
  const folder = ["--out", resolve(out)];
  if (owner !== "lifesweep" || npmCommand === "exec") {
    return shellLine([...program(), ...words, ...folder]);
  }
  // In a clone. npm finds it from any folder within, and runs its scripts at the top.
  const prefix = relative(".", typedIn).startsWith("..") ? ["--prefix", resolve(".")] : [];
  const [script, flags] = words[0] === "sweep" ? ["sweep", words.slice(1)] : ["lifesweep", words];
  // PowerShell would keep a bare -- from npm.
  const dashes = process.platform === "win32" ? '"--"' : "--";
  const rest = shellLine([...flags, ...(resolve(out) === resolve(".") ? [] : folder)]);
  return `${shellLine(["npm", ...prefix, "run", script])} ${dashes} ${rest}`;
}

/** npx and npm scripts put a project's own programs on the path, but only while they run. */
function program(): string[] {
  const script = process.argv[1];
  const folder = dirname(script);
  const onPath = process.env.PATH?.split(delimiter).some((each) => resolve(each) === folder);
  if (basename(script) !== "lifesweep" || !onPath) return ["node", script];
  return basename(folder) === ".bin" ? ["npx", "lifesweep"] : ["lifesweep"];
}

/** The command that gives a sweep's files again. */
export function sweepCommand(out: string, name: string, { spec, csvStyle }: Manifest): string {
  // A module's path is stored as it was typed, which was most likely in the folder of the sweep.
  const measures = spec.measures?.map((each) => {
    const beside = each.module && !isAbsolute(each.module) && resolve(out, each.module);
    return beside && existsSync(beside) ? { ...each, module: beside } : each;
  });
  const flags = specFlags({ ...spec, measures }, name, csvStyle === "comma" ? undefined : csvStyle);
  return commandFor(out, ["sweep", ...flags]);
}

export const firstSweepCommand = (out: string): string =>
  commandFor(out, "sweep --sizes 50,100,200 --chance-step 0.05 --trials 20".split(" "));
