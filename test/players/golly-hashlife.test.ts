import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readPattern } from "../../src/patterns/read.js";
import { scratch } from "../support/cli.js";
import { findProgram } from "../support/programs.js";
import { succeed } from "../support/sweeps.js";

const bgolly = findProgram("bgolly");

describe.skipIf(!bgolly)("far generations are those of Golly's HashLife", () => {
  test.each([
    ["--pattern gosper-gun", 1e12],
    ["--pattern 6bo$4bob2o$4bobo$4bo$2bo$obo!", 987_654_321],
    ["--pattern replicator", 123_456_789],
    ["--pattern acorn", 999_999_999_999],
    ["--pattern r-pentomino --rule B1357/S1357", 1_000_003],
  ])("%s, after %i", (start, generations) => {
    const folder = scratch();
    succeed(`run ${start} --generations 0 --save start.rle`, folder);
    succeed("run --pattern start.rle --generations 0 --save start.mc", folder);
    succeed(`run --pattern start.mc --generations ${generations} --save ours.mc.gz`, folder);
    succeed("run --pattern ours.mc.gz --generations 0 --save ours.mc", folder);
    // Golly is quick only in steps that are powers of two, so it takes one for each binary digit.
    const golly = (input, steps) => {
      const digits = [...steps.toString(2)].flatMap((digit, at, all) =>
        digit === "1" ? 2 ** (all.length - 1 - at) : [],
      );
      let text;
      for (const step of steps > 0 ? digits : [0]) {
        const words = `-q -q -a HashLife -m ${step} -i ${step || 1} -o out.mc ${text ? "in.mc" : input}`;
        execFileSync(bgolly, words.split(" "), { cwd: folder, stdio: "pipe", timeout: 20_000 });
        text = readFileSync(join(folder, "out.mc"), "utf8");
        writeFileSync(join(folder, "in.mc"), text.replace(/^#G.*\n/m, ""));
      }
      return readPattern(text).cells;
    };
    const ours = readPattern(readFileSync(join(folder, "ours.mc"), "utf8")).cells;
    // Golly starts from the RLE file, so this checks the position of the tree too.
    expect(golly("start.rle", generations).differencesFrom(ours)).toBe(0);
    expect(golly("ours.mc.gz", 0).differencesFrom(ours)).toBe(0);
  });
});
