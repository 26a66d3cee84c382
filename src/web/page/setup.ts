import { SERIES_AXES } from "../../axes/axes.js";
import type { Axis, AxisName } from "../../axes/axes.js";

export type SetupField = "pattern" | "seed" | "trial" | AxisName;

/** Such as noise. Each gets a field in the form, and is left out of a set-up while it has its default. */
export const OPTIONAL_AXES: readonly Axis[] = SERIES_AXES.filter(
  ({ name, entry }) => entry.onlyIfSwept && name !== "pattern",
);

export const SETUP_FIELDS: readonly SetupField[] = [
  ...(["pattern", "size", "chance", "seed", "trial", "rule", "boundary"] as const),
  ...OPTIONAL_AXES.map(({ name }) => name),
];

/**
 * Generation 0 as the form and the address spell it. Without a pattern it is a soup. What is left
 * out comes from the pattern, or else from DEFAULTS.
 */
export type Setup = { readonly [Name in SetupField]?: string } & {
  /** The text of a pattern that was opened, pasted or drawn. */
  readonly cells?: string;
  /** What was set before a pattern was chosen. It stays, unless the pattern's file says otherwise. */
  readonly carried?: Setup;
};

export type Problems = { [Name in SetupField]?: string };

/** Values of `pattern` besides the names of the built-in ones. */
export const EMPTY = "empty";
export const OWN = "own";

export const DEFAULTS = {
  size: "60x90",
  chance: "0.35",
  seed: "1",
  trial: "1",
  rule: "B3/S23",
  boundary: "dead",
} as const;
