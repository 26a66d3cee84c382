// What a sweep's options say besides its spec, wherever it runs.
import { doubtAboutThousands } from "../../input/lists.js";
import { CSV_STYLES } from "../../store/csv-style.js";
import type { Presentation } from "../../store/manifest.js";
import { byWriteUpKey } from "../../store/write-up.js";
import type { LoadedPattern } from "./named-patterns.js";
import { choiceOf } from "./options.js";
import type { SweepOptions } from "./options.js";

export const parsePresentation = (options: SweepOptions): Presentation => ({
  ...byWriteUpKey((key) => options[key]?.toString().trim() || undefined),
  csvStyle: choiceOf("csvStyle", options.csvStyle, CSV_STYLES, "a style"),
});

/** What may not be as it was meant. */
export const doubtsAbout = (
  options: SweepOptions,
  patterns: readonly LoadedPattern[],
): string[] => [
  ...patterns.flatMap(({ warnings }) => warnings),
  ...(["sizes", "generations"] as const).flatMap((key) =>
    doubtAboutThousands(options[key] ?? []).map((doubt) => `${key}: ${doubt}`),
  ),
];
