import { GROWTH_RULE } from "../players/growth.js";
import { MANIFEST_VERSION, specHash } from "../store/manifest.js";
import type { Manifest, Presentation } from "../store/manifest.js";
import type { TableName } from "../store/tables.js";
import type { Spec } from "../trials/spec.js";
import { shellLine, sweepWords } from "./command-line.js";

/** What only the run can tell. */
type Run = Pick<Manifest, "versions" | "timing" | "engine" | "longestLived"> & {
  readonly checksums?: Partial<Record<TableName, string>>;
};

export function manifestOf(
  name: string,
  spec: Spec,
  presentation: Presentation,
  run: Run,
): Manifest {
  const { csvStyle = "comma" } = presentation;
  const { versions, engine, timing, longestLived, checksums } = run;
  return {
    formatVersion: MANIFEST_VERSION,
    name,
    ...presentation,
    csvStyle,
    spec,
    command: shellLine(["lifesweep", "sweep", ...sweepWords(spec, name, csvStyle)]),
    versions,
    engine,
    timing,
    longestLived,
    growthRule: GROWTH_RULE,
    sha256: { spec: specHash(spec), ...checksums },
  };
}
