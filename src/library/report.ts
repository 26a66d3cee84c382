import { basename, dirname, join } from "node:path";
import { InputError, inOption, quoted } from "../input/input-error.js";
import type { Finding } from "../report/findings/finding.js";
import { checkWritable, saveFile } from "../store/disk/save-file.js";
import type { Replacing } from "../store/disk/save-file.js";
import { sealed } from "../store/disk/seal.js";
import { byWriteUpKey } from "../store/write-up.js";
import type { WriteUp } from "../store/write-up.js";
import { FIELDS, checkShape } from "../sweep/request/options.js";
import type { Field } from "../sweep/request/options.js";
import { FORCE, OUT } from "./options.js";
import type { Saving } from "./options.js";
import { openSources } from "./sources.js";
import type { Lookup, Results } from "./sources.js";

export interface ReportSettings extends WriteUp, Lookup, Saving {}

export interface WrittenReport {
  /** One file without scripts. If `output` ends in .md, this is Markdown instead. */
  readonly html?: string;
  readonly markdown?: string;
  readonly findings: readonly Pick<Finding, "heading" | "method" | "statements">[];
  /** Whether a summary has been changed since its sweep wrote it. */
  readonly edited: boolean;
  readonly warnings: readonly string[];
}

export const REPORT_FIELDS: Readonly<Record<string, Field>> = {
  ...byWriteUpKey((key) => FIELDS[key]),
  out: OUT,
  output: {
    kind: "value",
    describe: "The file to write, ending in .html or .md",
    fallback: "results/NAME.html",
  },
  force: FORCE,
};

export const MARKDOWN: RegExp = /\.(md|markdown)$/i;

/** Writes up a sweep, or compares several, as `lifesweep report` does. Any texts are for this report only. */
export async function report(
  results: Results | readonly Results[],
  options: ReportSettings = {},
): Promise<WrittenReport> {
  checkShape(REPORT_FIELDS, options);
  const { output } = options;
  if (output !== undefined) inOption("output", () => checkOutput(output, options));
  // These load Vega, which a program that writes no report should not wait for.
  const { comparisonOf } = await import("../report/comparison.js");
  const { htmlOf } = await import("../report/html.js");
  const { markdownOf } = await import("../report/markdown.js");
  const { editedWarning } = await import("../report/sections/opening.js");
  const { reportOf } = await import("../report/sections/sections.js");
  const sources = openSources(results, options);
  const writeUp = byWriteUpKey((key) => options[key]?.toString());
  const { passages, findings, edited } = await (sources.length > 1
    ? comparisonOf(sources, writeUp)
    : reportOf(sources[0], writeUp));
  const facts = {
    findings: findings.map(({ heading, method, statements }) => ({ heading, method, statements })),
    edited: edited.length > 0,
    warnings: edited.map(editedWarning),
  };
  if (output === undefined || !MARKDOWN.test(output)) {
    const html = await htmlOf(passages);
    if (output) saveFile(output, sealed(html, "report"));
    return { html, ...facts };
  }
  const { text, files } = await markdownOf(passages, basename(picturesOf(output)));
  for (const [name, contents] of files) saveFile(join(picturesOf(output), name), contents);
  saveFile(output, sealed(`${text}\n`, "report"));
  return { markdown: text, ...facts };
}

export const picturesOf = (file: string): string =>
  join(dirname(file), `${basename(file).replace(MARKDOWN, "")}-pictures`);

/** The extension also keeps a slip of the hand from replacing a file of results. */
export function checkOutput(file: string, replacing: Replacing): void {
  if (MARKDOWN.test(file)) checkWritable(picturesOf(file), "folder");
  else if (!/\.html?$/i.test(file)) {
    throw new InputError(
      `${quoted(file)} must end in .html or .md. For a PDF, print the HTML from a browser.`,
    );
  }
  checkWritable(file, "file", replacing);
}
