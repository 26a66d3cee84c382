import { oneOf, parseChartRequest } from "../charts/request.js";
import type { ChartChoices, ChartRequest } from "../charts/request.js";
import type { PartChoices } from "../charts/selection.js";
import { OptionError, inOption, optionReader } from "../input/input-error.js";
import type { Typed } from "../input/values.js";
import { NumberReader } from "../store/read/numbers.js";

const MODELS = ["power", "exponential", "crossing", "tail"] as const;

export type ModelName = (typeof MODELS)[number];

/** Each takes what the flag of `lifesweep fit` with its name takes. */
export interface FitChoices extends PartChoices, Pick<ChartChoices, "title" | "width" | "mono"> {
  readonly model: ModelName;
  /** The axis along which the curves run. Default: the longest. */
  readonly x?: string;
  /** A statistic such as `"density"`, or any column. Default: `"survivors"`. */
  readonly y?: string;
  /** The range along x, or for a tail the range of the values. */
  readonly from?: Typed;
  readonly to?: Typed;
  /** What is crossed, or approached. For a share it is one half unless given. */
  readonly level?: Typed;
}

export interface FitRequest extends ChartRequest {
  readonly model: ModelName;
  readonly from: number;
  readonly to: number;
  readonly level: number | undefined;
}

const parseNumber = (text: string): number =>
  new NumberReader(".").read(text.replaceAll("_", ""), false);

export function parseFitRequest(choices: FitChoices): FitRequest {
  const { from, to, level, model: typed, ...rest } = choices;
  if (typed === undefined)
    throw new OptionError("model", `say which to fit: ${MODELS.join(", ")}.`);
  const model = inOption("model", () =>
    oneOf<ModelName>(typed, MODELS, {
      powerlaw: "power",
      exp: "exponential",
      threshold: "crossing",
    }),
  );
  const given = optionReader({ from, to, level });
  const least = given("from", parseNumber) ?? -Infinity;
  const most = given("to", parseNumber) ?? Infinity;
  const height = given("level", parseNumber);
  if (least >= most) throw new OptionError("from", `${least} is not below ${most}.`);
  if (height !== undefined && (model === "power" || model === "tail"))
    throw new OptionError("level", `the model ${model} has none.`);
  if (choices.x !== undefined && model === "tail")
    throw new OptionError(
      "x",
      "a tail has the values of single trials along x. Choose them with --y.",
    );
  return { ...parseChartRequest(rest), model, from: least, to: most, level: height };
}
