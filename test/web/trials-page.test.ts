import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { pointOf } from "../../src/axes/axes.js";
import { InputError } from "../../src/input/input-error.js";
import type { TrialRow } from "../../src/store/rows.js";
import { trialsAt } from "../../src/web/explore.js";
import { storedSweep } from "../../src/web/open-sweep.js";
import { ResultsFolder } from "../../src/web/results-folder.js";
import { scratch } from "../support/cli.js";
import { sweepInto } from "./serving.js";
import { dirname } from "node:path";

const SWEEP =
  "--name a --rules life,highlife,seeds --boundaries dead,torus --sizes 9,10,9x12 " +
  "--chances 0.05,0.5,1 --generations 2,10 --trials 101 --settle";

const readTrialsPage = (path, row) =>
  JSON.parse(
    JSON.stringify(
      trialsAt(
        storedSweep(new ResultsFolder(dirname(dirname(path))), "a"),
        pointOf(row),
        row.trial,
        50,
      ),
    ),
  );

function swept(flags = SWEEP) {
  const out = scratch();
  sweepInto(out, flags);
  const path = join(out, "results/a-trials.csv");
  return { path, text: readFileSync(path, "utf8") };
}

function rowsOf(text: string) {
  const [header, ...rows] = text
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  const value = (cell: string, at: number) => (at < 2 ? cell : cell === "" ? null : Number(cell));
  return rows.map(
    (cells) =>
      Object.fromEntries(
        cells.map((cell, at) => [header[at], value(cell, at)]),
      ) as unknown as TrialRow,
  );
}

describe("a page of trials", () => {
  it("is what a plain reading of the whole file finds, in either CSV style", () => {
    const { path, text } = swept();
    const semicolons = swept(`${SWEEP} --csv-style semicolon`).path;
    const rows = rowsOf(text);
    const property = fc.property(fc.nat(rows.length - 1), (at) => {
      const expected = rows.slice(at, at + Math.min(50, 102 - rows[at].trial));
      expect(readTrialsPage(path, rows[at])).toEqual(expected);
      expect(readTrialsPage(semicolons, rows[at])).toEqual(expected);
    });
    fc.assert(property, { numRuns: 60, examples: [[0], [rows.length - 1]] });
  });

  it("is the same once its lines end as on Windows", () => {
    const { path, text } = swept("--name a --sizes 9 --chances 0.25,0.5 --trials 4");
    const last = rowsOf(text).slice(4);
    writeFileSync(path, text.replaceAll("\n", "\r\n"));
    expect(readTrialsPage(path, last[0])).toEqual(last);
  });

  it("is read or refused with a message, whatever damage the file has", () => {
    const { path, text } = swept("--name a --sizes 9 --chances 0.25,0.5 --trials 4");
    const wanted = rowsOf(text)[4];
    const junk = fc.string({ unit: fc.constantFrom(...'\n,;"0.e-x\0'.split("")) });
    const property = fc.property(fc.nat(text.length), fc.nat(40), junk, (at, cut, inserted) => {
      writeFileSync(path, text.slice(0, at) + inserted + text.slice(at + cut));
      try {
        expect(readTrialsPage(path, wanted).length).toBeLessThanOrEqual(4);
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    });
    fc.assert(property, { numRuns: 300 });
  });
});
