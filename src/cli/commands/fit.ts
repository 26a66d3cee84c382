import { parseFitRequest } from "../../fit/request.js";
import { FIT_FIELDS, fit } from "../../library/fit.js";
import type { FitSettings } from "../../library/fit.js";
import { openSources } from "../../library/sources.js";
import { chartPathFor } from "../chart-path.js";
import { flagsOf, optionsOf } from "../command.js";
import type { Command } from "../command.js";
import { print, printJson } from "../output.js";

export const command: Command = {
  positional: { name: "sweep", describe: "a sweep's name, or a CSV file", required: true },
  flags: flagsOf(FIT_FIELDS),
  examples: [
    [
      "fit life --model crossing --x chance --y extinct",
      "The chance at which half the trials die out",
    ],
    [
      "fit life --model power --x size --chances 0.35",
      "How survivors grow with the side of the grid",
    ],
    [
      "fit decay --model exponential --x generations --y density --from 500",
      "How quickly the density levels off",
    ],
    ["fit soups --model tail --y settling --from 200 --to 2000", "The exponent of long lifetimes"],
  ],

  async run(args) {
    const options = optionsOf(FIT_FIELDS, args) as unknown as FitSettings;
    const [name] = args.positionals;
    const { model, options: axes } = parseFitRequest(options);
    const [{ tables }] = openSources(name, options);
    const input = (tables.summary ?? tables.trials)?.path ?? name;
    const tags = ["fit", model, axes.y, axes.x && `against-${axes.x}`];
    const output = options.output ?? chartPathFor([input], tags, options);
    const { fits, text, warnings } = await fit(name, { ...options, output });
    if (args.switch("json"))
      printJson({ model, fits, output, ...(warnings.length > 0 && { warnings }) });
    else print(`${text}\n\nWrote ${output}`);
  },
};
