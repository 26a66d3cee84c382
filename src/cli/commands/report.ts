import { dirname, join } from "node:path";
import { inOption } from "../../input/input-error.js";
import { MARKDOWN, REPORT_FIELDS, checkOutput, picturesOf, report } from "../../library/report.js";
import type { ReportSettings } from "../../library/report.js";
import { openSources } from "../../library/sources.js";
import type { Lookup } from "../../library/sources.js";
import { findSweep } from "../../store/disk/find-sweep.js";
import { tableOf } from "../../store/source.js";
import { WRITE_UP_KEYS } from "../../store/write-up.js";
import { storeWriteUp } from "../../sweep/store-write-up.js";
import { flagsOf, optionsOf } from "../command.js";
import type { Command } from "../command.js";
import { collectSooner } from "../heap.js";
import { notify, print, printJson } from "../output.js";

export const command: Command = {
  positional: {
    name: "sweep...",
    describe: "a sweep's name, or a file such as results/NAME.csv; several are compared",
    required: true,
    most: 12,
  },
  flags: flagsOf(REPORT_FIELDS),
  examples: [
    ["report standard", "Write up results/standard.csv as results/standard.html"],
    ["report standard --output write-up.md", "As Markdown, with write-up-pictures/ beside it"],
    [
      'report standard --conclusion "There is a plateau."',
      "Store a conclusion with the sweep, without running it",
    ],
    ["report dead torus", "Compare two sweeps"],
  ],

  async run(args) {
    collectSooner();
    const options: ReportSettings = optionsOf(REPORT_FIELDS, args);
    const names = args.positionals;
    const found = names.length === 1 ? findSweep(options.out ?? ".", names[0]) : undefined;
    const file =
      options.output ??
      (found ? join(found.folder, `${found.name}.html`) : pathOfComparison(names, options));
    inOption("output", () =>
      checkOutput(file, { isDefault: !options.output, force: options.force }),
    );
    if (found && WRITE_UP_KEYS.some((key) => key in options))
      await storeWriteUp(found, options, { onWarning: notify }, file);
    const results = found?.manifest ?? names;
    const { edited, findings, warnings } = await report(results, { ...options, output: file });
    for (const warning of warnings) notify(`lifesweep: ${warning}`);
    const pictures = MARKDOWN.test(file) ? `, with its pictures in ${picturesOf(file)}` : "";
    if (args.switch("json")) printJson({ file, edited, findings });
    else print(`Wrote ${file}${pictures}`);
  },
};

function pathOfComparison(names: readonly string[], lookup: Lookup): string {
  const sources = openSources(names, lookup);
  return join(
    dirname(tableOf(sources[0], "summary").path),
    `${sources.map(({ name }) => name).join("-and-")}.html`,
  );
}
