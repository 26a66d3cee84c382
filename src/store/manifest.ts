import * as v from "valibot";
import { axesOf, cellAt } from "../axes/axes.js";
import type { Axis, AxisValue } from "../axes/axes.js";
import { checksumOfText } from "../input/checksum.js";
import { InputError } from "../input/input-error.js";
import type { LongestLived } from "../measures/settling.js";
import { ENGINES } from "../trials/block.js";
import type { Engine } from "../trials/block.js";
import { formatFind, seriesEntries, storedSpecSchema } from "../trials/spec.js";
import type { Spec } from "../trials/spec.js";
import { CSV_STYLES } from "./csv-style.js";
import type { CsvStyle } from "./csv-style.js";
import { byTable } from "./tables.js";
import type { TableName } from "./tables.js";
import { byWriteUpKey } from "./write-up.js";
import type { WriteUp } from "./write-up.js";

export const MANIFEST_VERSION = 1;

/** Stands for the version of Node, where the page ran the sweep. */
export const IN_BROWSER = "none";

/** How a sweep is presented. None of it changes a trial, and what is not given stays as stored. */
export interface Presentation extends WriteUp {
  readonly csvStyle?: CsvStyle;
}

/** The contents of `NAME.json`. */
export interface Manifest extends Presentation {
  readonly formatVersion: number;
  readonly name: string;
  readonly csvStyle: CsvStyle;
  readonly spec: Spec;
  /** The command line that gives the same CSV files again. */
  readonly command: string;
  readonly versions: { readonly lifesweep: string; readonly node: string };
  /** What computed the trials, or the new ones if the sweep was extended. */
  readonly engine?: Engine;
  /** Of the run that wrote the files, which may have computed only some of the trials. */
  readonly timing: {
    readonly finishedAt: string;
    readonly seconds: number;
    readonly computedTrials: number;
  };
  readonly longestLived?: LongestLived;
  /** The version of the rule by which soups were given up. Without it, the first. */
  readonly growthRule?: number;
  /** The SHA-256 of the spec and of each CSV file, in hex. */
  readonly sha256: { readonly spec: string } & Readonly<Partial<Record<TableName, string>>>;
}

export const wordsEntries = byWriteUpKey(() => v.optional(v.string()));

const manifestSchema: v.GenericSchema<Manifest> = v.object({
  formatVersion: v.literal(MANIFEST_VERSION),
  name: v.string(),
  ...wordsEntries,
  csvStyle: v.picklist(CSV_STYLES),
  spec: storedSpecSchema,
  command: v.string(),
  versions: v.object({ lifesweep: v.string(), node: v.string() }),
  engine: v.optional(v.picklist(ENGINES)),
  timing: v.object({ finishedAt: v.string(), seconds: v.number(), computedTrials: v.number() }),
  longestLived: v.optional(
    v.object({ ...seriesEntries, trial: v.number(), settledAt: v.number(), period: v.number() }),
  ),
  growthRule: v.optional(v.number()),
  sha256: v.object({
    spec: v.string(),
    ...byTable((table) => (table.isWrittenFor ? v.optional(v.string()) : v.string())),
  }),
});

export const parseManifest = (text: string, path: string): Manifest =>
  parseStored(manifestSchema, text, path, MANIFEST_VERSION);

/** Reads stored JSON. The version comes first, since a newer format may differ in any way. */
export function parseStored<T>(
  schema: v.GenericSchema<unknown, T>,
  text: string,
  path: string,
  newestVersion: number,
): T {
  const json = v.safeParse(v.pipe(v.string(), v.parseJson()), text);
  if (!json.success) throw new InputError(`${path} is damaged: it does not hold JSON.`);
  const { output } = json;
  if (v.is(v.object({ formatVersion: v.number() }), output)) {
    if (output.formatVersion > newestVersion) {
      throw new InputError(
        `${path} has formatVersion ${output.formatVersion}, and this release reads up to ` +
          `${newestVersion}. Upgrade lifesweep to open it.`,
      );
    }
  }
  const result = v.safeParse(schema, output);
  if (result.success) return result.output;
  const key = v.getDotPath(result.issues[0]) ?? "its top level";
  throw new InputError(`${path} is damaged or not from lifesweep: ${key} is missing or wrong.`);
}

/**
 * Equal specs have equal hashes, whatever the order of their keys. Default names come from this, so
 * what the first release did not have is added only where a spec uses it.
 */
export function specHash(spec: Spec): string {
  const listOf = (axis: Axis): unknown[] =>
    axis
      .itemsIn(spec)
      .map((value: AxisValue) =>
        typeof value === "object" ? axis.columns.map((column) => cellAt(value, column)) : value,
      );
  const axes = axesOf(spec);
  const { trials, seed, settle, precision, maxTrials } = spec;
  const released = axes.filter((axis) => !axis.entry.onlyIfSwept).map(listOf);
  const additions = [
    ...axes.filter((axis) => axis.entry.onlyIfSwept).map((axis) => [axis.option, listOf(axis)]),
    // A module's path is left out, since the same code measures the same wherever it lies.
    ["measures", spec.measures?.map(({ name, sha256 }) => [name, sha256])],
    ["precisionOf", spec.precisionOf],
    ["census", spec.census],
    ["find", spec.find && formatFind(spec.find)],
    ["patterns", spec.patterns?.map(({ name, rle }) => [name, rle])],
  ].filter(([, value]) => value !== undefined);
  return checksumOfText(
    JSON.stringify([...released, trials, seed, settle, precision, maxTrials, ...additions]),
  );
}

export const defaultName = (spec: Spec): string => `sweep-${specHash(spec).slice(0, 6)}`;
