import { join } from "node:path";
import { byTable } from "../tables.js";
import type { TableName } from "../tables.js";

/** The tables and the manifest of a sweep, which lie in one folder. */
export type DataPaths = Readonly<Record<TableName | "manifest", string>>;

/** Where the files of one sweep stand. */
export interface SweepPaths extends DataPaths {
  readonly chart: string;
  readonly chartSpec: string;
}

export const resultsFolder = (out: string): string => join(out, "results");

export const dataPaths = (folder: string, name: string): DataPaths => ({
  ...byTable(({ suffix }) => join(folder, `${name}${suffix}.csv`)),
  manifest: join(folder, `${name}.json`),
});

export const sweepPaths = (out: string, name: string): SweepPaths => ({
  ...dataPaths(resultsFolder(out), name),
  chart: join(out, "charts", `${name}.svg`),
  chartSpec: join(out, "charts", `${name}.vl.json`),
});

/** Where `lifesweep report` writes unless told otherwise. */
export const reportPath = (out: string, name: string): string =>
  join(resultsFolder(out), `${name}.html`);

/** One of `count` shares of a sweep, numbered from 1. */
export interface Shard {
  readonly index: number;
  readonly count: number;
}

/** The working files of a sweep, or of one of its shards. */
export function workPaths(
  out: string,
  name: string,
  shard?: Shard,
): { journal: string; lock: string } {
  const stem = join(
    resultsFolder(out),
    shard ? `${name}.shard-${shard.index}-of-${shard.count}` : name,
  );
  return { journal: `${stem}.journal`, lock: `${stem}.lock` };
}

const JOURNAL = /^(.+?)(?:\.shard-(\d+)-of-(\d+))?\.journal$/s;

/** The name of the sweep that a file is a journal of, if it is one. */
export const sweepOfJournal = (file: string): string | undefined => JOURNAL.exec(file)?.[1];

/** The shard of a sweep whose journal has this file name, if it is one. */
export function shardOfFile(file: string, name: string): Shard | undefined {
  const [, sweep, index, count] = JOURNAL.exec(file) ?? [];
  return sweep === name && index ? { index: Number(index), count: Number(count) } : undefined;
}
