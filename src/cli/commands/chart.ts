import { basename, dirname, join, resolve } from "node:path";
import { chartFromFile, fileToChart } from "../../charts/from-file.js";
import { CHART_ORDER } from "../../charts/levels.js";
import { SELECTORS, parseRequest } from "../../charts/request.js";
import { prefixErrors } from "../../input/input-error.js";
import { BUILT_IN } from "../../measures/built-in.js";
import { statisticsOf } from "../../measures/measures.js";
import { chartFile, saveChart } from "../chart-file.js";
import { FORCE } from "../command.js";
import type { Command } from "../command.js";
import { collectSooner } from "../heap.js";
import { notify, print, printJson } from "../output.js";
import { warnOfUnquotedSet } from "../unquoted-set.js";

const STATISTICS = statisticsOf(BUILT_IN).map(({ name }) => name);

export const command: Command = {
  positional: {
    name: "sweep",
    describe: "a sweep's name, or a file such as results/NAME.csv",
    required: true,
  },
  flags: {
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
    ...Object.fromEntries(
      SELECTORS.map(({ option, entry }) => [
        option,
        { kind: "list", describe: `Draw only these ${entry.plural}` },
      ]),
    ),
    title: { kind: "value", describe: "The heading", dashed: true, fallback: "says what is drawn" },
    out: { kind: "value", describe: "The folder that holds results/", fallback: "." },
    output: {
      kind: "value",
      describe: "A file ending in .svg, .png or .vl.json",
      fallback: "an SVG named for the file and the flags",
    },
    force: FORCE,
  },
  examples: [
    ["chart life --output life.png", "The sweep's own chart, as a PNG"],
    ["chart results/decay.csv --x generations --y density --log xy", "Density over time"],
    ["chart results/life.csv --kind heatmap --y extinct", "Where life dies out"],
    ["chart results/life-trials.csv --kind spread --sizes 100", "The single trials of one size"],
    ["chart atlas --kind map --y activity", "Every rule, by its births and survivals"],
    ["chart life --kind survival --y settling --chances 0.35 --log y", "How long soups live"],
  ],

  async run(args) {
    collectSooner();
    warnOfUnquotedSet(args);
    const request = parseRequest(args);
    const input = fileToChart(args.positional ?? "", args.value("out") ?? ".", request);
    const output = args.value("output") ?? defaultOutput(input, request.tags);
    const file = prefixErrors("--output", () =>
      chartFile(output, { isDefault: !args.value("output"), force: args.switch("force") }),
    );
    const { spec, points, warnings } = await chartFromFile(input, request);
    for (const warning of warnings) notify(`lifesweep: ${warning}`);
    await saveChart(file, spec);
    const { format } = file;
    if (args.switch("json"))
      printJson({ output, format, points, ...(warnings.length > 0 && { warnings }) });
    else print(`Wrote ${output}`);
  },
};

/** In the charts/ beside a results/, or else beside the file. The tags spare the sweep's own chart. */
function defaultOutput(input: string, tags: readonly string[]): string {
  const folder = dirname(input);
  const inResults = basename(resolve(folder)) === "results";
  const name = [basename(input).replace(/\.\w+$/, ""), ...tags].join("-");
  return join(folder, inResults ? "../charts" : ".", `${name}.svg`);
}
