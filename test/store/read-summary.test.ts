import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { InputError } from "../../src/input/input-error.js";
import { readSummary, withTable } from "../../src/store/disk/open-table.js";
import { NumberReader } from "../../src/store/read/numbers.js";
import { readResults } from "../../src/store/read/results.js";
import { PointSummary } from "../../src/store/summary.js";
import { madeUpSummary, measuresFor } from "../charts/made-up-results.js";
import { scratch } from "../support/cli.js";
import { csv, saved, summaryColumns, summaryTable, tableOf, trialsTable } from "./read-samples.js";

const SHAPE = { sizes: [20, 200], chances: [0, 0.125, 0.3], trials: 8, settle: true };

const read = async (text: string | Buffer) => readSummary(saved(scratch(), text));
const each = (table: string[][], change: (cell: string) => string) =>
  table.map((cells) => cells.map(change));
const commas = (table: string[][]) => each(table, (cell) => cell.replace(".", ","));
const quotes = (table: string[][]) => each(table, (cell) => `"${cell}"`);
const spelled = (table: string[][], locale: string) =>
  each(table, (cell) =>
    /^-?\d/.test(cell) ? Number(cell).toLocaleString(locale, { maximumFractionDigits: 20 }) : cell,
  );

const SAVED_AGAIN: Record<string, (table: string[][]) => string> = {
  "as written": csv,
  "with semicolons and decimal commas": (table) => csv(commas(table), ";"),
  "with semicolons and decimal points": (table) => csv(table, ";"),
  "with quoted decimal commas": (table) => csv(quotes(commas(table))),
  "with tabs": (table) => csv(table, "\t"),
  "with a byte-order mark, quotes and CRLF": (table) =>
    `\ufeff${csv(quotes(table)).replaceAll("\n", "\r\n")}`,
  "with CR and no last line end": (table) => csv(table).trim().replaceAll("\n", "\r"),
  "with a title above": (table) => `sep=;\n"Life, rule; chance";;\n\n${csv(commas(table), ";")}`,
  "with empty rows and a note": (table) => `${csv(table).replaceAll("\n", "\n,,\n\n")}See plot\n`,
  "with spaces": (table) => csv(table, " , "),
  "with columns and rows reordered": ([header, ...rows]) =>
    csv([header, ...rows.toReversed()].map((cells) => cells.toReversed())),
  "with columns added": (table) => csv(table.map((cells) => ["x", ...cells, '"a,\nb"'])),
  "in capitals": (table) => csv(table).toUpperCase().replaceAll("_", " "),
  "with the header repeated": (table) => csv(table.toSpliced(3, 0, table[0])),
  "with English thousands": (table) => csv(quotes(spelled(table, "en"))),
  "with German thousands": (table) => csv(spelled(table, "de"), ";"),
  "with French thousands": (table) => csv(spelled(table, "fr"), ";"),
};

describe.each([
  ["summary", summaryTable(SHAPE)],
  ["trials", trialsTable(SHAPE)],
])("a %s file", (_, table) => {
  it.each(Object.entries(SAVED_AGAIN))("gives the same rows %s", async (_, save) => {
    expect(await read(save(table))).toEqual(madeUpSummary(SHAPE));
  });

  it("gives rows or an InputError, whatever is done to it", () => {
    const [text, folder] = [csv(table.slice(0, 6)), scratch()];
    const pieces = fc.constantFrom('"', ",", ";", "\n", "\r", ".", "-", "e9", "%", " ", "0", "");
    const edits = fc.array(fc.tuple(fc.nat(text.length), fc.nat(3), pieces), { maxLength: 4 });
    const property = fc.asyncProperty(edits, async (list) => {
      const damaged = list.reduce(
        (t, [at, cut, put]) => t.slice(0, at) + put + t.slice(at + cut),
        text,
      );
      const outcome = await (async () => readSummary(saved(folder, damaged)))().catch(
        (error) => error,
      );
      if (!Array.isArray(outcome)) expect(outcome).toBeInstanceOf(InputError);
      else expect(outcome.flatMap(Object.values)).not.toContain(NaN);
    });
    return fc.assert(property, { numRuns: 300 });
  });
});

it("reads a single trial's empty cells as null", async () => {
  const [row] = await read(csv(summaryTable({ trials: 1 })));
  expect(row).toMatchObject({ sd_survivors: null, ci95_low: null, ci95_high: null });
  expect(row).not.toHaveProperty("settled_fraction");
});

it("accepts the summary of any trials", () => {
  const [folder, columns] = [scratch(), summaryColumns(false)];
  const point = {
    rule: "B3/S23",
    boundary: "plane",
    rows: 2,
    cols: 4,
    chance: 1,
    generations: 9,
  } as const;
  const counts = fc.array(fc.oneof(fc.nat(12), fc.nat(2 ** 31)), { minLength: 1, maxLength: 8 });
  const property = fc.asyncProperty(counts, fc.boolean(), async (survivors, semicolon) => {
    const summary = new PointSummary(point, measuresFor({}));
    for (const count of survivors) summary.add([count]);
    const table = tableOf(columns, [summary.row()]);
    const text = semicolon ? csv(commas(table), ";") : csv(table);
    expect(readSummary(saved(folder, text))).toEqual([summary.row()]);
  });
  return fc.assert(property, { numRuns: 300 });
});

it("streams a trials file of many chunks", async () => {
  const shape = { trials: 500 };
  const path = saved(scratch(), csv(quotes(trialsTable(shape))).replaceAll("\n", "\r\n"));
  let heard = 0;
  const results = withTable(path, (table) => readResults(table, { listen: () => () => heard++ }));
  expect(results).toMatchObject({ kind: "trials", rows: madeUpSummary(shape), seed: 1 });
  expect(heard).toBe(63 * 500);
});

describe("a file that cannot be trusted", () => {
  const [summary, trials] = [summaryTable(SHAPE), trialsTable(SHAPE)];
  const changed = (table: string[][], column: string, cell: string) =>
    table.with(3, table[3].with(table[0].indexOf(column), cell));
  const doubt = "rule;boundary;rows;cols;chance;generations;seed;trial;survivors\n";

  it.each<[string | Buffer, RegExp]>([
    ["", /no header/],
    [Buffer.from(csv(summary), "utf16le").subarray(0, 9), /UTF-8/],
    [csv(summary.slice(0, 1)), /no results/],
    [csv(summary.map((cells) => cells.slice(1))), /header lacks rule/],
    [csv(summary.map((cells) => [...cells, cells[4]])), /two columns are named chance/],
    [csv(commas(summary)), /row 3: its \d+ cells do not fit/],
    [csv(changed(summary, "chance", "35")), /row 4: chance: "35" is not a number from 0 to 1/],
    [csv(changed(summary, "mean_survivors", "#REF!")), /row 4: mean_survivors: "#REF!"/],
    [csv(changed(summary, "mean_survivors", "12375")), /row 4: .* misread the decimal marks/],
    [csv(changed(summary, "mean_settled_at", "107625")), /row 4: mean_settled_at 107625/],
    [csv(changed(summary, "mean_density", "38")), /row 4: mean_density 38 does not fit/],
    [csv(changed(summary, "chance", "0.125")), /row 4: row 3 has other figures/],
    [csv(changed(changed(trials, "rule", ""), "boundary", "")), /row 4: rule/],
    [csv(changed(trials, "survivors", "")), /row 4: survivors is empty/],
    [csv(changed(trials, "trial", "1")), /row 4: trial 1 .* twice/],
    [csv(changed(trials, "period", '"2')), /row 4 has a quote that is not closed/],
    [csv(summary).slice(0, -40), /row 7: .* is empty/],
    [`${doubt}B3/S23;dead;5;5;1;1.000;1;1;0\n`, /row 2: generations: "1.000" is ambiguous/],
  ])("is refused with the cause (%#)", async (text, message) => {
    const error = await read(text).catch((error) => error);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  });
});

describe("NumberReader", () => {
  it.each([
    ["35%", 0.35],
    ["3,5 %", 0.035],
    ["3,5E-02", 0.035],
    ["1e-7", 1e-7],
    ["-1’234.5", -1234.5],
    ["1.234.567", 1234567],
    [".5", 0.5],
  ])("reads %s", (cell, value) => expect(new NumberReader(".").read(cell, false)).toBe(value));

  it("lets the other cells decide what 1,125 means, unless they disagree", () => {
    const after = (...cells: string[]) => {
      const reader = new NumberReader(undefined);
      for (const cell of cells) reader.learn(cell);
      return reader.read("1,125", false);
    };
    expect([after("0,5"), after("0.5")]).toEqual([1.125, 1125]);
    expect(() => after()).toThrow(/ambiguous/);
    expect(() => after("0,5", "0.5")).toThrow(/ambiguous/);
  });
});
