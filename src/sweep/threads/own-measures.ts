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

const loaded = new Map<string, Promise<[string, Observe][]>>();

/** Loads a module for the first time, and says what is in it. */
export async function examine(file: ModuleFile): Promise<MeasureModule> {
  return {
    ...file,
    ...(await checksumsOfModule(file)),
    names: [...(await functionsOf(file)).keys()],
  };
}

/** A module's measures. A worker may start days after the sweep, so it checks the version again. */
function measuresOfModule(module: MeasureModule): Promise<[name: string, observe: Observe][]> {
  const check = async (): Promise<[string, Observe][]> => {
    const functions = await functionsOf(module);
    if ((await checksumsOfModule(module)).imports !== module.imports) {
      throw new InputError(`${module.typed} was changed while the sweep ran.`);
    }
    return Array.from(functions, ([name, own]) => [name, observerOf(own, describeThrown)]);
  };
  const key = module.absolute + module.imports;
  if (!loaded.has(key)) loaded.set(key, check());
  return loaded.get(key)!;
}

export async function ownMeasures(
  modules: readonly MeasureModule[],
  functions: MeasureFunctions = {},
): Promise<Map<string, Observe>> {
  const own = new Map(
    Object.entries(functions).map(([name, each]) => [name, observerOf(each, describeThrown)]),
  );
  for (const module of modules)
    for (const [name, observe] of await measuresOfModule(module)) own.set(name, observe);
  return own;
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
