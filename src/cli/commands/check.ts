import { chartFile, draw } from "../../library/chart-file.js";
import { CHECK_FIELDS, check } from "../../library/check.js";
import type { CheckSettings } from "../../library/check.js";
import { chartPathFor } from "../chart-path.js";
import { flagsOf, optionsOf } from "../command.js";
import type { Command } from "../command.js";
import { print, printJson } from "../output.js";

export const command: Command = {
  positional: {
    name: "file...",
    describe: "your table of survivors against chance, or your boards before and after",
    required: true,
    most: 1000,
  },
  flags: flagsOf(CHECK_FIELDS),
  examples: [
    ["check before.txt after.txt", "Is this step right, and if not, which cells are wrong?"],
    ["check boards.txt --alive 0", "A series of boards in one file, with 0 for a live cell"],
    ["check mine.csv --size 100 --trials 20", "Do my averages after 1000 generations agree?"],
  ],

  async run(args) {
    const options: CheckSettings = optionsOf(CHECK_FIELDS, args);
    const { spec, text, ...verdict } = await check(
      ...([...args.positionals, options] as [string, CheckSettings]),
    );
    const output =
      spec &&
      (options.output ?? chartPathFor(args.positionals, ["check"], { force: options.force }));
    if (output && !options.output) await draw(spec, chartFile(output, options));
    if (args.switch("json")) printJson({ ...verdict, text, output });
    else print(output ? `${text}\n\nWrote ${output}` : text);
    return verdict.agrees ? 0 : 1;
  },
};
