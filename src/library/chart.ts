import { CHART_ORDER } from "../charts/levels.js";
import { parseChartRequest } from "../charts/request.js";
import type { ChartChoices } from "../charts/request.js";
import { BUILT_IN } from "../measures/built-in.js";
import { statisticsOf } from "../measures/measures.js";
import { checkShape } from "../sweep/request/options.js";
import type { Field } from "../sweep/request/options.js";
import { draw } from "./chart-file.js";
import type { Drawing } from "./chart-file.js";
import { FORCE, OUT, PRINT_FIELDS, outputFile, selectionFields } from "./options.js";
import type { Saving } from "./options.js";
import { openSources } from "./sources.js";
import type { Lookup, Results } from "./sources.js";

export interface ChartSettings extends ChartChoices, Lookup, Saving {}

export interface Chart extends Drawing {
  readonly points: number;
  /** Reasons to doubt that the files hold all that their sweeps found. */
  readonly warnings: readonly string[];
}

const STATISTICS = statisticsOf(BUILT_IN).map(({ name }) => name);

export const CHART_FIELDS: Readonly<Record<string, Field>> = {
  y: {
    kind: "value",
    describe: `What to draw: ${STATISTICS.join(", ")}, or any column of numbers`,
    fallback: "survivors, density and what --measure added",
  },
  x: {
    kind: "value",
    describe: `The bottom axis, one of ${CHART_ORDER.join(", ")}`,
    fallback: "the first that varies",
  },
  by: {
    kind: "value",
    describe: "The axis shown by colour, or by the rows of a heat map",
    fallback: "size, if it varies",
  },
  kind: {
    kind: "value",
    describe:
      "lines or heatmap; for rules ranking or map; for the single trials spread, histogram or survival",
    fallback: "lines, or for many rules a ranking or a map",
  },
  log: {
    kind: "value",
    describe: "Log scales: x, y, xy or none",
    fallback: "x, where its values call for one",
  },
  ...selectionFields("Draw"),
  ...PRINT_FIELDS,
  out: OUT,
  output: {
    kind: "value",
    describe: "A file ending in .svg, .png, .pdf or .vl.json",
    fallback: "an SVG named for the file and the flags",
  },
  force: FORCE,
};

/** Draws what `lifesweep chart` draws. Several results are told apart by name, with their differences. */
export async function chart(
  results: Results | readonly Results[],
  options: ChartSettings = {},
): Promise<Chart> {
  checkShape(CHART_FIELDS, options);
  const request = parseChartRequest(options);
  const file = outputFile(options);
  // This loads Vega, which a program that draws nothing should not wait for.
  const { chartOfSources } = await import("../charts/from-sources.js");
  const { spec, points, warnings } = await chartOfSources(openSources(results, options), request);
  return { ...(await draw(spec, file, request.print.width)), points, warnings };
}
