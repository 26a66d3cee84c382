import { EXPORT_FIELDS, exportPage } from "../../library/export.js";
import type { ExportSettings } from "../../library/export.js";
import { checkWritable } from "../../store/disk/save-file.js";
import { flagsOf, optionsOf } from "../command.js";
import type { Command } from "../command.js";
import { notify, print, printJson } from "../output.js";

export const command: Command = {
  positional: {
    name: "sweep...",
    describe: "the sweeps to put in the page, if any",
    required: false,
    most: 100,
  },
  flags: flagsOf(EXPORT_FIELDS),
  examples: [
    ["export", "The page as lifesweep.html, which runs experiments with nothing installed"],
    ["export standard --output standard.html", "The same with a sweep's results, to send by mail"],
    ["export standard boundaries --output site", "A folder for any static host"],
  ],

  async run(args) {
    const options: ExportSettings = optionsOf(EXPORT_FIELDS, args);
    const { output = EXPORT_FIELDS.output.fallback!, force } = options;
    if (!options.output) checkWritable(output, "file", { isDefault: true, force });
    const { sweeps, warnings } = await exportPage(args.positionals, { ...options, output });
    for (const warning of warnings) notify(`lifesweep: ${warning}`);
    if (args.switch("json")) printJson({ output, sweeps, warnings });
    else print(`Wrote ${output}${sweeps.length > 0 ? `, with ${sweeps.join(", ")}` : ""}`);
  },
};
