// What a sweep's options say besides its spec, wherever it runs.
import { InputError, inOption, quoted } from "../../input/input-error.js";
import { doubtAboutThousands } from "../../input/lists.js";
import { CSV_STYLES } from "../../store/csv-style.js";
import type { CsvStyle } from "../../store/csv-style.js";
import type { Presentation } from "../../store/manifest.js";
import { byWriteUpKey } from "../../store/write-up.js";
import type { LoadedPattern } from "./named-patterns.js";
import type { SweepOptions } from "./options.js";

export function parsePresentation(options: SweepOptions): Presentation {
  const { csvStyle } = options;
  return {
    ...byWriteUpKey((key) => options[key]?.toString().trim() || undefined),
    csvStyle:
      csvStyle === undefined
        ? undefined
        : inOption("csvStyle", () => parseCsvStyle(String(csvStyle))),
  };
}

function parseCsvStyle(text: string): CsvStyle {
  const style = CSV_STYLES.find((each) => each === text.trim().toLowerCase());
  if (style) return style;
  throw new InputError(`${quoted(text)} is not a style. Choose comma or semicolon.`);
}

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
