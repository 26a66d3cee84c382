// The items of the option `measure`: names, paths and functions.
import { OptionError, quoted } from "../../input/input-error.js";
import { builtInNamed } from "../../measures/measures.js";
import type { MeasureFunctions } from "../../trials/own-measure.js";
import type { SweepOptions } from "./options.js";

const MODULE_ENDING = /\.[cm]?[jt]s$/i;

/** Whatever is not a plain word is taken for a path. */
export const isModulePath = (item: string): boolean => /[./\\]/.test(item);

/**
 * The items of `--measure`, set apart by commas or spaces. A path may hold those too, so the text
 * of one runs from its first word to a module's ending, unless that word is a measure's name.
 */
export function splitMeasures(list: string | readonly string[]): string[] {
  return [list].flat().flatMap((text) => {
    const items: string[] = [];
    let path = "";
    for (const [, gap, word] of String(text).matchAll(/([\s,]*)([^\s,]+)/g)) {
      if (path === "" && builtInNamed(word.toLowerCase())) items.push(word);
      else path += path === "" ? word : gap + word;
      if (!MODULE_ENDING.test(path)) continue;
      items.push(path);
      path = "";
    }
    return path === ""
      ? items
      : [...items, ...(isModulePath(path) ? [path] : path.split(/[\s,]+/))];
  });
}

export function splitFunctions({ measure = [] }: SweepOptions): {
  texts: string[];
  functions: MeasureFunctions;
} {
  const items = [measure].flat();
  const entries = items.flatMap((item) => (typeof item === "object" ? Object.entries(item) : []));
  const [stray] = entries.find(([, value]) => typeof value !== "function") ?? [];
  if (stray)
    throw new OptionError(
      "measure",
      `${quoted(stray)} is not a function. Write { name: (landscape) => 1 }.`,
    );
  return {
    texts: splitMeasures(items.filter((item) => typeof item !== "object")),
    functions: Object.fromEntries(entries),
  };
}
