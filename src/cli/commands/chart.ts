import { fileToChart } from "../../charts/from-sources.js";
import { parseChartRequest } from "../../charts/request.js";
import { chartFile } from "../../library/chart-file.js";
import { CHART_FIELDS, chart } from "../../library/chart.js";
import type { ChartSettings } from "../../library/chart.js";
import { openSources } from "../../library/sources.js";
import { chartPathFor } from "../chart-path.js";
import { flagsOf, optionsOf } from "../command.js";
import type { Command } from "../command.js";
import { collectSooner } from "../heap.js";
import { notify, print, printJson } from "../output.js";
import { warnOfUnquotedSet } from "../unquoted-set.js";

export const command: Command = {
  positional: {
    name: "sweep...",
    describe: "a sweep's name or a CSV file; several are drawn together",
    required: true,
    most: 12,
  },
  flags: flagsOf(CHART_FIELDS),
  examples: [
    ["chart life --output life.png", "The sweep's own chart, as a PNG"],
    ["chart results/decay.csv --x generations --y density --log xy", "Density over time"],
    ["chart results/life.csv --kind heatmap --y extinct", "Where life dies out"],
    ["chart results/life-trials.csv --kind spread --sizes 100", "The single trials of one size"],
    ["chart atlas --kind map --y activity", "Every rule, by its births and survivals"],
    ["chart life --kind survival --y settling --chances 0.35 --log y", "How long soups live"],
    ["chart dead torus", "Two sweeps, and their difference"],
    ["chart life --output figure.pdf --width 85mm --mono --no-title", "A figure for a paper"],
  ],

  async run(args) {
    collectSooner();
    warnOfUnquotedSet(args);
    const options: ChartSettings = optionsOf(CHART_FIELDS, args);
    const output = options.output ?? usualOutput(args.positionals, options);
    const { points, warnings } = await chart(args.positionals, { ...options, output });
    for (const warning of warnings) notify(`lifesweep: ${warning}`);
    const { format } = chartFile(output, { force: true });
    if (args.switch("json"))
      printJson({ output, format, points, ...(warnings.length > 0 && { warnings }) });
    else print(`Wrote ${output}`);
  },
};

/** Named for the files and the flags, which spares the sweep's own chart. */
function usualOutput(names: readonly string[], settings: ChartSettings): string {
  const request = parseChartRequest(settings);
  const { kind, options, print: paper } = request;
  const { y, x, by, logX, logY } = options;
  const log = logX === undefined ? undefined : (logX ? "x" : "") + (logY ? "y" : "") || "none";
  const tags = [
    kind !== "lines" && kind !== "usual" && kind,
    y,
    x && `against-${x}`,
    by && `by-${by}`,
    log && `log-${log}`,
    typeof settings.title === "string" && "titled",
    (paper.width || paper.mono || !paper.hasTitle) && "print",
  ];
  const inputs = openSources(names, settings).map((source) => fileToChart(source, request).path);
  return chartPathFor(inputs, tags, settings);
}
