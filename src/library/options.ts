// The options of `chart`, `report`, `fit` and `check`. Each is declared once, for the library and the command.
import { SELECTORS } from "../charts/selection.js";
import { inOption } from "../input/input-error.js";
import type { Field } from "../sweep/request/options.js";
import { chartFile } from "./chart-file.js";
import type { ChartFile } from "./chart-file.js";

export interface Saving {
  /** A file to write. Without this, nothing is written. */
  readonly output?: string | undefined;
  /** Replaces that file even if it was edited. */
  readonly force?: boolean | undefined;
}

export const OUT: Field = {
  kind: "value",
  describe: "The folder that holds results/",
  fallback: ".",
};

export const FORCE: Field = {
  kind: "switch",
  describe: "Replace a file that was edited, or that lifesweep did not write",
};

export const selectionFields = (verb: string): Record<string, Field> =>
  Object.fromEntries(
    SELECTORS.map(({ option, entry }) => [
      option,
      { kind: "list", describe: `${verb} only these ${entry.plural}` },
    ]),
  );

export const PRINT_FIELDS = {
  title: {
    kind: "value",
    describe: "The heading; --no-title leaves it out",
    fallback: "says what is drawn",
    mayBeOff: true,
  },
  width: {
    kind: "value",
    describe: "For print: a width such as 85mm, with text that stays readable",
  },
  mono: { kind: "switch", describe: "Tell the curves apart without colour" },
} as const satisfies Record<string, Field>;

export const outputFile = ({ output, force }: Saving): ChartFile | undefined =>
  output === undefined ? undefined : inOption("output", () => chartFile(output, { force }));
