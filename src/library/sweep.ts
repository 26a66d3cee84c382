import { join, relative, resolve } from "node:path";
import { axesOf, joined, pointsIn } from "../axes/axes.js";
import type { Point } from "../axes/axes.js";
import { InputError, OptionError, formatCount } from "../input/input-error.js";
import { LIMITS } from "../input/limits.js";
import { measuresOf, trialColumnsOf } from "../measures/measures.js";
import { findSweep, isFile, outOf } from "../store/disk/find-sweep.js";
import { readManifest } from "../store/disk/manifest.js";
import { withTable } from "../store/disk/open-table.js";
import { defaultName } from "../store/manifest.js";
import { readCensus } from "../store/read/census.js";
import { summaryIn } from "../store/read/results.js";
import { SEED, TRIAL } from "../store/read/trials.js";
import { compactRow } from "../store/rows.js";
import type { CensusRow, TrialRow } from "../store/rows.js";
import { tableOf } from "../store/source.js";
import { MemoryStorage } from "../store/storage.js";
import { headerOf } from "../store/tables.js";
import type { TableName } from "../store/tables.js";
import { TrialStore } from "../store/trial-store.js";
import { tabulate } from "../store/write-tables.js";
import { Computation } from "../sweep/compute.js";
import { Warnings, checkControl } from "../sweep/control.js";
import type { SweepControl } from "../sweep/control.js";
import { checkShape } from "../sweep/request/options.js";
import type { SweepOptions } from "../sweep/request/options.js";
import { readRequest } from "../sweep/request/request.js";
import type { SweepRequest } from "../sweep/request/request.js";
import { resultOf } from "../sweep/result.js";
import type { SweepOutcome, SweepResult } from "../sweep/result.js";
import { runSweep } from "../sweep/sweep.js";
import { executorFor } from "../sweep/threads/pool.js";
import { allTrials } from "../trials/spec.js";
import type { Spec } from "../trials/spec.js";
import { OUT } from "./options.js";
import { openSweep } from "./sources.js";
import type { Lookup } from "./sources.js";

/**
 * Runs a sweep as `lifesweep sweep` does, and writes the same files unless `save` is false. It resumes or
 * extends what the name already holds. Bad options reject with an InputError. No worker outlives the call.
 */
export async function sweep<Own extends string = never>(
  options: SweepOptions<Own> | Spec = {},
  control: SweepControl = {},
): Promise<SweepResult<Own>> {
  checkControl(control);
  // The calling program may change its folder at any time, so the paths are fixed now.
  const startFolder = process.cwd();
  const request = await readRequest(options as SweepOptions, control);
  if ("save" in options && options.save === false)
    return (await sweepInMemory(request, control)) as SweepResult<Own>;
  const out = resolve(startFolder, request.out);
  const result = await runSweep({ ...request, out }, control);
  const asTyped = Object.entries(result.files).map(([kind, path]) => [
    kind,
    join(request.out, relative(out, path)),
  ]);
  const files = process.cwd() === startFolder ? Object.fromEntries(asTyped) : result.files;
  return withStoredRows({ ...result, files }, result.files);
}

async function sweepInMemory(request: SweepRequest, control: SweepControl): Promise<SweepResult> {
  const { spec, shard, presentation } = request;
  const { csvStyle: _, ...writeUp } = presentation;
  if (shard) throw new OptionError("shard", "a shard has to be saved, for merge to find it.");
  const mostRows = pointsIn(spec) * (spec.maxTrials ?? spec.trials);
  checkFitsInMemory(spec, mostRows, "Let the sweep save its files, or ask for fewer trials.");
  const startedAt = performance.now();
  const name = request.name ?? defaultName(spec);
  const warnings = new Warnings(control);
  for (const warning of request.warnings) warnings.add(warning);
  const store = new TrialStore([new MemoryStorage(spec)], spec);
  const executor = await executorFor(request, allTrials(spec));
  const computation = new Computation(name, store, executor, {
    ...control,
    onWarning: (warning) => warnings.add(warning),
  });
  const ranges = await computation.complete(allTrials(spec)).finally(() => executor.close());

  const [trialRows, censusRows]: [TrialRow[], CensusRow[]] = [[], []];
  const { summary, longestLived } = await tabulate(store, ranges, {
    trials(point, { first, count, columns }) {
      for (let at = 0; at < count; at++) {
        const cells = Array.from(columns, ([column, values]) => [column, values[at]]);
        trialRows.push(trialRow(point, [["seed", spec.seed], ["trial", first + at], ...cells]));
      }
      return undefined;
    },
    point: (_, census) => census.forEach((row) => censusRows.push(row)),
  });
  const to = { out: ".", name, startedAt, warnings };
  return {
    ...resultOf(to, { spec, longestLived }, summary, false),
    ...JSON.parse(JSON.stringify(writeUp)),
    computedTrials: computation.computed,
    files: {},
    trialRows,
    censusRows,
  };
}

/** As in the summary, an empty cell is null. Only the survivors are NaN instead, so that they are always a number. */
function trialRow(point: Point, cells: readonly (string | number)[][]): TrialRow {
  const row = compactRow(point, Object.fromEntries(cells)) as Record<string, unknown>;
  row.survivors ??= NaN;
  return row as unknown as TrialRow;
}

function checkFitsInMemory(spec: Spec, rows: number, fix: string): void {
  const values = rows * headerOf("trials", axesOf(spec), measuresOf(spec)).length;
  if (values <= LIMITS.valuesInMemory) return;
  throw new InputError(
    `${formatCount(rows)} rows of trials hold ${formatCount(values)} values, and the limit in memory is ${formatCount(LIMITS.valuesInMemory)}. ${fix}`,
  );
}

/** What `sweep` returned for a stored sweep, given its name or the path of one of its files. Nothing is computed. */
export async function readSweep<Own extends string = never>(
  nameOrPath: string,
  options: Lookup = {},
): Promise<SweepResult<Own>> {
  checkShape({ out: OUT }, options);
  if (typeof nameOrPath !== "string")
    throw new InputError("give the name of a sweep, or the path of one of its files.");
  const startedAt = performance.now();
  const found = findSweep(options.out ?? ".", nameOrPath);
  const [manifest, file] = [readManifest(found.manifest), tableOf(openSweep(found), "summary")];
  const warnings = new Warnings({});
  if (!(await file.isIntact()))
    warnings.add(
      `${file.path} has been changed since the sweep wrote it, and is read as it is now.`,
    );
  const from = { out: outOf(found), name: found.name, startedAt, warnings };
  const result = resultOf(from, manifest, summaryIn(file, manifest.spec), true);
  const paths = Object.entries(result.files).map(([kind, path]) => [
    kind,
    kind in found ? found[kind as TableName] : path,
  ]);
  const files = Object.fromEntries(paths.filter(([, path]) => isFile(path)));
  return withStoredRows(
    { ...result, status: "already finished", files },
    { trials: resolve(found.trials), census: resolve(found.census) },
  );
}

/** The rows of the larger files are read when they are first asked for. */
function withStoredRows<Own extends string>(
  result: SweepOutcome,
  paths: SweepOutcome["files"],
): SweepResult<Own> {
  const lazy = (read: () => unknown[]): PropertyDescriptor => {
    let rows: unknown[] | undefined;
    return { get: () => (rows ??= result.summary.length > 0 ? read() : []) };
  };
  return Object.defineProperties(result, {
    trialRows: lazy(() => readTrialRows(result, paths.trials!)),
    censusRows: lazy(() => (result.spec.census ? readCensusRows(paths.census!) : [])),
  }) as SweepResult<Own>;
}

function readTrialRows({ spec, trials }: SweepOutcome, path: string): TrialRow[] {
  checkFitsInMemory(spec, trials * spec.generations.length, `Read ${path} a piece at a time.`);
  const columns = [SEED, TRIAL, ...trialColumnsOf(measuresOf(spec))];
  return withTable(path, (table) => {
    const rows: TrialRow[] = [];
    table.require(columns.map(({ name }) => name));
    table.forEachRow(axesOf(spec), (row, point) => {
      const cells = columns.map((each) => [each.name, row.figure(each) ?? NaN]);
      rows.push(trialRow(point, cells));
    });
    return rows;
  });
}

const readCensusRows = (path: string): CensusRow[] =>
  withTable(path, readCensus).map(({ point, ...find }) => joined(point, find));
