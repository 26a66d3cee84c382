import { print } from "../output.js";
import { parseFitRequest } from "../../fit/request.js";
import { FIT_FIELDS, fit } from "../../library/fit.js";
import type { FitSettings } from "../../library/fit.js";
import { openSources } from "../../library/sources.js";
import { chartPathFor } from "../chart-path.js";
import { flagsOf, optionsOf } from "../command.js";
import type { Command } from "../command.js";
import { printJson } from "../output.js";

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
    const {
      model,
      options: { x, y },
    } = parseFitRequest(options);
    const [{ tables }] = openSources(args.positional!, options);
    const input = (tables.summary ?? tables.trials)?.path ?? args.positional!;
    const output =
      options.output ?? chartPathFor([input], ["fit", model, y, x && `against-${x}`], args);
    const { fits, text, warnings } = await fit(args.positional!, { ...options, output });
    if (args.switch("json"))
      printJson({ model, fits, output, ...(warnings.length > 0 && { warnings }) });
    else print(`${text}\n\nWrote ${output}`);
  },
};
