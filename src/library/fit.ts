import { forPrint } from "../charts/print.js";
import { readCurves } from "../fit/curves.js";
import { chartOfFits, sayFits } from "../fit/describe.js";
import { fitCurves } from "../fit/fit.js";
import type { Fit } from "../fit/fit.js";
import { parseFitRequest } from "../fit/request.js";
import type { FitChoices, ModelName } from "../fit/request.js";
import { InputError } from "../input/input-error.js";
import { capitalised } from "../stats/wording.js";
import { checkShape } from "../sweep/request/options.js";
import type { Field } from "../sweep/request/options.js";
import { draw } from "./chart-file.js";
import type { Drawing } from "./chart-file.js";
import { CHART_FIELDS } from "./chart.js";
import { FORCE, OUT, PRINT_FIELDS, outputFile, selectionFields } from "./options.js";
import type { Saving } from "./options.js";
import { openSources } from "./sources.js";
import type { Lookup, Results } from "./sources.js";

export interface FitSettings extends FitChoices, Lookup, Saving {}

export interface FitResult extends Drawing {
  readonly model: ModelName;
  /** One for each curve, or for each crossing. */
  readonly fits: readonly Fit[];
  /** What the command prints. */
  readonly text: string;
  /** On points that were left out, and curves that have no fit. */
  readonly warnings: readonly string[];
}

export const FIT_FIELDS: Readonly<Record<string, Field>> = {
  model: {
    kind: "value",
    describe: "power, exponential, crossing, or tail for the spread of single trials",
  },
  x: {
    kind: "value",
    describe: "The axis along which to fit, such as chance, size or generations",
    fallback: "the longest",
  },
  y: { kind: "value", describe: "What to fit, as for chart", fallback: "survivors" },
  from: { kind: "value", describe: "The lowest x to use, or for a tail the lowest value" },
  to: { kind: "value", describe: "The highest" },
  level: {
    kind: "value",
    describe: "The level that is crossed, or one that is known to be approached",
    fallback: "0.5 for a share",
  },
  ...selectionFields("Fit"),
  ...PRINT_FIELDS,
  out: OUT,
  output: CHART_FIELDS.output,
  force: FORCE,
};

/** Fits a model to each curve, as `lifesweep fit` does, and draws it over the data. */
export async function fit(results: Results, options: FitSettings): Promise<FitResult> {
  checkShape(FIT_FIELDS, options ?? {});
  const request = parseFitRequest(options ?? {});
  const file = outputFile(options);
  const [source, another] = openSources(results, options);
  if (another) throw new InputError("a fit is of one sweep at a time.");
  const curves = readCurves(source, request);
  const outcomes = fitCurves(curves, request);
  const fits = outcomes.flatMap((each) => each.fits);
  const warnings = outcomes.flatMap(({ subject, remark }) =>
    remark ? `${subject && `${capitalised(subject)}: `}${remark}` : [],
  );
  if (fits.length === 0)
    throw new InputError(`nothing could be fitted.\n${warnings.slice(0, 5).join("\n")}`);
  const chart = chartOfFits(outcomes, curves, request, source.manifest?.spec.seed);
  return {
    model: request.model,
    fits,
    text: sayFits(outcomes, curves, request),
    warnings,
    ...(await draw(forPrint(chart, request.print), file, request.print.width)),
  };
}
