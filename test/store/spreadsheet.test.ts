import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { readSummary } from "../../src/store/disk/open-table.js";
import { lifesweep, scratch } from "../support/cli.js";
import { findProgram } from "../support/programs.js";

const soffice = findProgram("soffice", "libreoffice");

const SWEEP = "sweep --sizes 12,40x300 --chances 0,0.00125,0.125,0.35 --generations 0,500";

/** The CSV filter's options are the delimiter's and the quote's codes, UTF-8, the first row, and a language. */
const STYLES = [
  { style: "comma", language: "en_US", filter: "44,34,76,1,,1033" },
  { style: "semicolon", language: "de_DE", filter: "59,34,76,1,,1031" },
  { style: "semicolon", language: "fr_FR", filter: "59,34,76,1,,1036" },
];

describe.skipIf(!soffice)("LibreOffice", () => {
  it.each(STYLES)(
    "reads $style files as numbers in $language, and we read what it saves",
    async ({ style, language, filter }) => {
      const folder = scratch();
      const swept = lifesweep(`${SWEEP} --trials 8 --settle --name a --csv-style ${style}`, folder);
      expect(swept.status, swept.stderr).toBe(0);
      const office = (...words: string[]) =>
        execFileSync(
          soffice!,
          [
            `-env:UserInstallation=${pathToFileURL(join(folder, "profile")).href}`,
            "--headless",
            ...words,
          ],
          { cwd: folder, env: { ...process.env, LC_ALL: `${language}.UTF-8` }, stdio: "pipe" },
        );
      office(
        `--infilter=CSV:${filter}`,
        "--convert-to",
        "fods",
        "results/a.csv",
        "results/a-trials.csv",
      );
      office(
        "--convert-to",
        `csv:Text - txt - csv (StarCalc):${filter}`,
        "a.fods",
        "a-trials.fods",
      );

      const original = readSummary(join(folder, "results/a.csv"));
      for (const name of ["a", "a-trials"]) {
        const sheet = readFileSync(join(folder, `${name}.fods`), "utf8");
        const texts = sheet.matchAll(/office:value-type="string"[^>]*>\s*<text:p>([^<]*)/g);
        const textCells = Array.from(texts, ([, text]) => text);
        expect(textCells).toContain("B3/S23");
        expect(textCells.filter((text) => /^[-\d]/.test(text))).toEqual([]);
        expect(sheet).toContain('office:value-type="float" office:value="0.00125"');
        expect(sheet).not.toContain('office:value-type="date"');
        const resaved = readFileSync(join(folder, `${name}.csv`), "utf8");
        expect(resaved).toContain(style === "comma" ? ",0.00125," : ";0,00125;");
        expect(readSummary(join(folder, `${name}.csv`))).toEqual(original);
      }
      expect(lifesweep("chart a-trials.csv --output again.svg", folder).status).toBe(0);
      expect(readFileSync(join(folder, "again.svg"), "utf8")).toBe(
        readFileSync(join(folder, "charts/a.svg"), "utf8"),
      );
    },
  );
});
