// Runs the user's own code. Only a sweep that has some loads this file.
import { realpathSync, writeSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { inspect } from "node:util";
import { InputError, quoted } from "../../input/input-error.js";
import type { Observe } from "../../measures/measure.js";
import { observerOf } from "../../trials/own-measure.js";
import type { MeasureFunction, MeasureFunctions } from "../../trials/own-measure.js";
import { checksumsOfModule } from "../request/measure-modules.js";
import type { MeasureModule, ModuleFile } from "../request/measure-modules.js";

const require = createRequire(import.meta.url);
const importModule = require("#dist/sweep/threads/import-module.cjs") as (
  url: string,
) => Promise<unknown>;

/**
 * What the user's code prints goes to standard error, since standard output may be JSON. It is
 * written at once, because a busy worker would otherwise hold it back until it is too late.
 */
export function divertOutput(): void {
  process.stdout.write = process.stderr.write = (text: string | Uint8Array): boolean => {
    try {
      writeSync(2, Buffer.from(text));
    } catch {
      // A full or closed pipe is no reason to stop a sweep.
    }
    return true;
  };
}

/** Loads a module for the first time, and says what is in it. */
export async function examine(file: ModuleFile): Promise<MeasureModule> {
  return {
    ...file,
    ...(await checksumsOfModule(file)),
    names: [...(await functionsOf(file)).keys()],
  };
}

/** The checksum that each module had when this thread first loaded it. */
const firstVersions = new Map<string, string>();

/** A worker may start days after the sweep, and the calling thread may have run other sweeps. */
async function checkVersion(module: MeasureModule): Promise<void> {
  const { typed, absolute } = module;
  const { imports } = await checksumsOfModule(module);
  if (!firstVersions.has(absolute)) firstVersions.set(absolute, imports);
  if (imports !== module.imports) throw new InputError(`${typed} was changed while the sweep ran.`);
  if (imports !== firstVersions.get(absolute)) {
    throw new InputError(
      `${typed} was changed after this program loaded it, and Node loads a file only once. Start the program again.`,
    );
  }
}

export async function ownMeasures(
  modules: readonly MeasureModule[],
  functions: MeasureFunctions = {},
): Promise<Map<string, Observe>> {
  const all = Object.entries(functions);
  for (const module of modules) {
    all.push(...(await functionsOf(module)));
    await checkVersion(module);
  }
  return new Map(all.map(([name, each]) => [name, observerOf(each, describeThrown)]));
}

async function functionsOf({ typed, absolute }: ModuleFile): Promise<Map<string, MeasureFunction>> {
  const exported = await load({ typed, absolute });
  const named = Object.entries(exported.all).filter(([name]) => name !== "default");
  const example = "Write each as: export function name(landscape) { return 1; }";
  // Node only guesses at the names that such a file exports, and no checksum follows `require`.
  if (require.cache[realpathSync(absolute)]) {
    throw new InputError(
      `${typed} is CommonJS or exports nothing, and must be an ES module. ${example}`,
    );
  }
  if (named.length === 0) throw new InputError(`${typed} has no named export. ${example}`);
  const [stray] = named.find(([, value]) => typeof value !== "function") ?? [];
  if (stray !== undefined) {
    throw new InputError(
      `${typed} exports ${quoted(stray)}, which is not a function. Export only measures. ${example}`,
    );
  }
  return new Map(named as [string, MeasureFunction][]);
}

async function load({ typed, absolute }: ModuleFile): Promise<{ all: object }> {
  // Awaited directly, a module that exports `then` would be taken for a promise.
  const wrapper = `export * as all from ${JSON.stringify(pathToFileURL(absolute).href)};`;
  try {
    return (await importModule(`data:text/javascript,${encodeURIComponent(wrapper)}`)) as {
      all: object;
    };
  } catch (error) {
    const hint = /Unexpected token 'export'|import statement outside/.test(String(error))
      ? " Node takes it for CommonJS here: end its name in .mjs."
      : error instanceof SyntaxError
        ? " Give the file to node --check to see the line."
        : "";
    throw new InputError(`${typed} could not be loaded: ${describeThrown(error)}.${hint}`);
  }
}

const shown = (value: unknown): string =>
  inspect(value, { depth: 0, maxArrayLength: 3, maxStringLength: 60, breakLength: Infinity }).slice(
    0,
    200,
  );

/** With the place in the user's own file, which is the first on the stack that is not ours or Node's. */
function describeThrown(error: unknown): string {
  if (!(error instanceof Error)) return shown(error);
  const ours = new URL("..", import.meta.url).href;
  const places = error.stack?.match(/file:\/\/.*?:\d+(?=:\d+\)?$)/gm) ?? [];
  const place = places.find((each) => !each.startsWith(ours));
  const at = place ? ` (${decodeURIComponent(place.slice(place.lastIndexOf("/") + 1))})` : "";
  return `${String(error).slice(0, 500).replace(/\.$/, "")}${at}`;
}
