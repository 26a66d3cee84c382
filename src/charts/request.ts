import { AXES } from "../axes/axes.js";
import type { AxisName } from "../axes/axes.js";
import { InputError, anyOf, optionReader, quoted } from "../input/input-error.js";
import { suggestion } from "../input/suggestion.js";
import type { Typed } from "../input/values.js";
import { BUILT_IN } from "../measures/built-in.js";
import { findStatistic } from "../measures/find-statistic.js";
import { CHART_ORDER } from "./levels.js";
import { parseWidth, roomOf } from "./print.js";
import type { Print } from "./print.js";
import { parseSelection } from "./selection.js";
import type { PartChoices, Wanted } from "./selection.js";
import type { ChartOptions } from "./sweep-chart.js";

/** What to draw. Each takes what the flag of `lifesweep chart` with its name takes. */
export interface ChartChoices extends PartChoices {
  /** A statistic such as `"density"`, or any column. */
  readonly y?: string;
  /** The axes along the bottom, and shown by colour. */
  readonly x?: string;
  readonly by?: string;
  readonly kind?: (typeof KINDS)[number];
  readonly log?: (typeof LOGS)[number];
  /** `false` leaves out the title and the notes below it. */
  readonly title?: string | false;
  /** For print, such as `"85mm"`. */
  readonly width?: Typed;
  readonly mono?: boolean;
}

/** Those choices, checked. */
export interface ChartRequest {
  readonly kind: ChartKind;
  readonly options: ChartOptions & { readonly y?: string | undefined };
  readonly selection: readonly Wanted[];
  readonly print: Print;
}

const KINDS = ["lines", "heatmap", "spread", "histogram", "survival", "ranking", "map"] as const;

/** Without a --kind, it is the usual chart for the results. */
export type ChartKind = (typeof KINDS)[number] | "usual";

const LOGS = ["x", "y", "xy", "none"] as const;

/** Other names that people reach for, such as those of the CSV's columns and the sweep's flags. */
const AXIS_ALIASES: Record<string, AxisName> = {
  ...Object.fromEntries(
    AXES.flatMap(({ name, option, columns }) => [option, ...columns].map((each) => [each, name])),
  ),
  generation: "generations",
};

const parseAxisName = (typed: string): AxisName => oneOf(typed, CHART_ORDER, AXIS_ALIASES);

export function parseChartRequest(choices: ChartChoices): ChartRequest {
  const given = optionReader(choices);
  const aliases = { line: "lines", hist: "histogram", ranked: "ranking", atlas: "map" } as const;
  const kind = given("kind", (text) => oneOf(text, KINDS, aliases)) ?? "usual";
  // Only the file can say whether any other name is one of its columns.
  const y = given("y", (text) => findStatistic(text, BUILT_IN)?.statistic.name ?? text.trim());
  const [x, by] = [given("x", parseAxisName), given("by", parseAxisName)];
  const log = given("log", (text) => oneOf(text, LOGS, { both: "xy", yx: "xy" }));
  const [logX, logY] = [log?.includes("x"), log?.includes("y")];
  if (logX && (kind === "heatmap" || kind === "spread")) {
    throw new InputError(`--log ${log}: --kind ${kind} spaces x evenly. Use --log y.`);
  }
  if (by && kind === "spread") {
    throw new InputError("--by: --kind spread gives every axis but x its panels. Leave --by out.");
  }
  if (x && (kind === "histogram" || kind === "survival")) {
    throw new InputError(`--x: --kind ${kind} has the measure along x. Choose it with --y.`);
  }
  if ((kind === "ranking" || kind === "map") && (x ?? by)) {
    throw new InputError(`--${x ? "x" : "by"}: --kind ${kind} shows only the rules. Leave it out.`);
  }
  if (logX && (kind === "ranking" || kind === "map")) {
    throw new InputError(`--log ${log}: --kind ${kind} has one scale, that of --y. Use --log y.`);
  }
  const { mono = false } = choices;
  const title = choices.title === false ? undefined : choices.title;
  const width = given("width", parseWidth);
  return {
    kind,
    options: { y, x, by, logX, logY, title, room: width && roomOf(width), mono },
    selection: parseSelection(choices),
    print: { width, mono, hasTitle: choices.title !== false },
  };
}

export function oneOf<T extends string>(
  typed: string,
  words: readonly T[],
  aliases: Record<string, T>,
): T {
  const letters = (text: string): string => text.toLowerCase().replace(/[\s,_-]/g, "");
  const spellings = [...words.map((each) => [each, each] as const), ...Object.entries(aliases)];
  const match = spellings.find(([spelling]) => letters(spelling) === letters(typed));
  if (match) return match[1];
  const hint = suggestion(typed, words) ?? "";
  throw new InputError(`${quoted(typed)} is not one of ${anyOf(words)}. ${hint}`.trim());
}
