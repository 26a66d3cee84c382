import { join } from "node:path";
import { byTable } from "../tables.js";
import type { TableName } from "../tables.js";

/** Where the files of one sweep stand. */
export interface SweepPaths extends Readonly<Record<TableName, string>> {
  readonly manifest: string;
  readonly chart: string;
  readonly chartSpec: string;
}

export const resultsFolder = (out: string): string => join(out, "results");

export function sweepPaths(out: string, name: string): SweepPaths {
  return {
    ...byTable(({ suffix }) => join(resultsFolder(out), `${name}${suffix}.csv`)),
    manifest: join(resultsFolder(out), `${name}.json`),
    chart: join(out, "charts", `${name}.svg`),
    chartSpec: join(out, "charts", `${name}.vl.json`),
  };
}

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

/** The shard of a sweep whose journal has this file name, if it is one. */
export function shardOfFile(file: string, name: string): Shard | undefined {
  const match = /^(.*)\.shard-(\d+)-of-(\d+)\.journal$/.exec(file);
  return match?.[1] === name ? { index: Number(match[2]), count: Number(match[3]) } : undefined;
}
