import { existsSync } from "node:fs";
import { checkTexts } from "../check/check.js";
import type { NamedText } from "../check/read-boards.js";
import { CHOICE_FIELDS } from "../check/verdict.js";
import type { CheckChoices, Verdict } from "../check/verdict.js";
import { InputError, OptionError } from "../input/input-error.js";
import { Landscape } from "../life/landscape.js";
import { fileOfRows } from "../store/source.js";
import { checkShape } from "../sweep/request/options.js";
import type { Field } from "../sweep/request/options.js";
import { loadPatternText } from "../sweep/request/pattern-file.js";
import { draw } from "./chart-file.js";
import { CHART_FIELDS } from "./chart.js";
import { FORCE, outputFile } from "./options.js";
import type { Saving } from "./options.js";

export interface CheckSettings extends CheckChoices, Saving {}

/** The path or the text of a file, a `Landscape`, a board as rows of cells, or a table as rows with named columns. */
export type Checked =
  string | Landscape | readonly (readonly (boolean | number)[])[] | readonly object[];

export const CHECK_FIELDS: Readonly<Record<string, Field>> = {
  ...CHOICE_FIELDS,
  output: {
    ...CHART_FIELDS.output,
    describe: "For a table, the chart: a file ending in .svg, .png, .pdf or .vl.json",
    fallback: "an SVG beside it",
  },
  force: FORCE,
};

/** Holds a table, a series of boards, or a board before and one after, to what they should be. */
export async function check(tableOrSeries: Checked, options?: CheckSettings): Promise<Verdict>;
export async function check(
  before: Checked,
  after: Checked,
  options?: CheckSettings,
): Promise<Verdict>;
export async function check(...given: (Checked | CheckSettings | undefined)[]): Promise<Verdict> {
  const isInput = (item: unknown): item is Checked =>
    typeof item === "string" || Array.isArray(item) || item instanceof Landscape;
  const inputs = given.filter(isInput);
  const options = (given[inputs.length] ?? {}) as CheckSettings;
  if (inputs.length === 0) throw new InputError("give a table, or boards before and after.");
  checkShape(CHECK_FIELDS, options);
  const file = outputFile(options);
  const verdict = checkTexts(await Promise.all(inputs.map(textOf)), options);
  if (file && !verdict.spec)
    throw new OptionError("output", "only a table has a chart. Leave it out.");
  if (file) await draw(verdict.spec!, file);
  return verdict;
}

async function textOf(input: Checked, index: number): Promise<NamedText> {
  const name = `argument ${index + 1}`;
  if (input instanceof Landscape) return { name, text: input.toRle() };
  if (typeof input === "string")
    return /[\r\n]/.test(input) && !existsSync(input)
      ? { name, text: input }
      : { name: input, text: await loadPatternText(input) };
  if (!Array.isArray(input[0]))
    return { name, text: new TextDecoder().decode(fileOfRows(name, input).bytes(0, Infinity)) };
  return { name, text: JSON.stringify(input) };
}
