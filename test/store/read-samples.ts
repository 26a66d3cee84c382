import { join } from "node:path";
import { AXES } from "../../src/axes/axes.js";
import { headerOf } from "../../src/store/tables.js";
import { madeUpSummary, madeUpTrials, measuresFor } from "../charts/made-up-results.js";
import type { Shape } from "../charts/made-up-results.js";
import { writeAnew } from "../support/cli.js";

const USUAL_AXES = AXES.filter(({ entry }) => !entry.onlyIfSwept);

export const summaryColumns = (settle: boolean) =>
  headerOf("summary", USUAL_AXES, measuresFor({ settle }));
const trialColumns = (settle: boolean) => headerOf("trials", USUAL_AXES, measuresFor({ settle }));

export const tableOf = (columns: string[], rows: object[]): string[][] => [
  columns,
  ...rows.map((row) => columns.map((name) => String(row[name] ?? ""))),
];

export const summaryTable = (shape: Shape) =>
  tableOf(summaryColumns(shape.settle ?? false), madeUpSummary(shape));

export const trialsTable = (shape: Shape) =>
  tableOf(trialColumns(shape.settle ?? false), madeUpTrials(shape).flat());

export const csv = (table: string[][], delimiter = ",") =>
  table.map((cells) => `${cells.join(delimiter)}\n`).join("");

export function saved(folder: string, text: string | Buffer, name = "sample.csv") {
  writeAnew(join(folder, name), text);
  return join(folder, name);
}
