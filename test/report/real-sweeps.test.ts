// @module-tag long
// Real sweeps whose results are easy to put wrongly. Each sentence was read against the sweep's CSV.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { lifesweep, scratch } from "../support/cli.js";

function succeed(line, folder) {
  const { status, stdout, stderr } = lifesweep(line, folder);
  expect(status, stderr).toBe(0);
  return stdout;
}

function writtenUp(flags, ...words) {
  const folder = scratch();
  succeed(["sweep", ...`${flags} --name a --no-chart --workers 1`.split(" "), ...words], folder);
  const read = (file) => readFileSync(join(folder, file), "utf8");
  const report = () => (succeed("report a --output a.md", folder), read("a.md"));
  const chart = (line) => (
    succeed(`chart a ${line} --output c.vl.json`.replace("  ", " "), folder),
    JSON.parse(read("c.vl.json"))
  );
  const text = report();
  expect(text).not.toMatch(/Left out|100% \(|0% \(|NaN|undefined/);
  for (const [, path] of text.matchAll(/!\[.*?\]\((.*?)\)/g))
    expect(existsSync(join(folder, path))).toBe(true);
  const section = (title) => text.split(/^#+ /m).find((part) => part.startsWith(title));
  expect(
    section("Summary")
      .split("\n")[2]
      .split(/(?<=\.) (?=[A-Z])/).length,
  ).toBeOneOf([2, 3, 4]);
  return { text, section, folder, read, report, chart };
}

const ON_A_TORUS = "--sizes 64 --boundaries torus --chances 0:1:0.1 --rules";

it("holds the torus against dead edges, beside the hypothesis", () => {
  const { text, section, chart } = writtenUp(
    "--sizes 50 --boundaries dead,torus --trials 400",
    "--hypothesis",
    "A torus keeps more alive.",
  );
  expect(text.match(/^## .*/gm).join()).toBe(
    "## Summary,## Hypothesis,## Method,## Findings,## One trial,## Appendix: statistical method,## Appendix: results",
  );
  expect(section("Summary")).toContain("a plateau rather than a peak: from chance 0.15 to 0.65");
  // The intervals are those of SciPy's ttest_rel on the trials file, at 1 - 0.05 / 21.
  expect(section("Hypothesis")).toContain(
    "The torus gave more survivors than dead edges at chances 0.05 to 0.7, by up to 23 (14 to 31) at " +
      "chance 0.15, but fewer survivors at chances 0.8 to 0.95, by up to 5 (3 to 8) at chance 0.8. " +
      "The sign changed between chances 0.7 and 0.8.",
  );
  expect(section("Extinction")).toMatch(/rose through 50% at chance 0\.8[67]\d? \(0\.8[56]/);
  expect(text).toContain("| torus | 0 | 0 | 0 | 100% |");
  expect(chart("--y extinct").data.values[0]).toMatchObject({
    chance: 0,
    extinct_low: 1,
    extinct_high: 1,
  });
});

it("claims no more of a half point than the swept chances around it show", () => {
  const { text } = writtenUp(`${ON_A_TORUS} maze`);
  expect(text).toMatch(
    /half its top level at chance 0\.0\d+ \(0\.00\d? to 0\.(10|099)\) and at chance 0\.9\d \(0\.90 to (0\.99|1\.00)\)/,
  );
  expect(text).not.toContain("0.050");
});

it("does not rank a noisy lower mean above higher ones", () => {
  const { text } = writtenUp(`${ON_A_TORUS} daynight`);
  expect(text).toContain("rose to a plateau: from chance 0.6 to 1");
  expect(text).toContain(
    "highest at chance 1, but the true highest may be any of those at chances 0.6 to 1.",
  );
});

it.each([
  [
    "lifewithoutdeath",
    "traced a U: the means fell from 3,117 at chance 0.1 to 2,600 at chance 0.5, then rose to 4,096",
  ],
  ["replicator", "Every trial died out."],
])("gives the real shape under %s", (rule, words) => {
  const { text, section } = writtenUp(`${ON_A_TORUS} ${rule}`);
  expect(section("Summary")).toContain(words);
  expect(text.split("## Appendix")[0]).not.toMatch(/plateau|flat/);
});

it("gives no power law where none fits, and one chance for the mean field of all sizes", () => {
  const { text, section, read } = writtenUp(
    "--sizes 15,25,35,50,100,200 --chances 0.35 --trials 3000",
  );
  expect(section("Average survivors by size")).toMatch(
    /No power law fits .*density was lowest on 50 × 50/,
  );
  expect(text).not.toContain("to the power");
  expect(read("a-pictures/chart-1.svg")).toContain("Side of the grid");
});

it("tells how long the soups of one point live, with commands that replay the longest-lived", () => {
  const { text, section, folder, read, chart, report } = writtenUp(
    "--sizes 20 --boundaries torus --chances 0.375 --trials 50000 --generations 1e9 --settle",
  );
  expect(read("a-pictures/chart-1.svg")).toContain("Settling time of single trials");
  const settling = section("How long soups live");
  expect(settling).toMatch(
    /208\.6 \(207\.2 to 210\.0\) generations.* 52% ended with period 1, 46% with period 2, 2% with period 80/,
  );
  expect(text).toContain("Generation 1,622, the ash: 17 living cells");

  const times = read("results/a-trials.csv")
    .trim()
    .split("\n")
    .slice(1)
    .map((row) => Number(row.split(",").at(-2)));
  const replayed = settling
    .match(/(?<=^lifesweep ).*/gm)
    .map((line) => JSON.parse(succeed(`${line} --json`, folder)).settled_at);
  expect(replayed).toEqual(times.toSorted((a, b) => b - a).slice(0, 10));

  // No trial of the tail lies further from a dot than a dot is wide.
  const dots = chart("--kind spread --y settling").data.values.flatMap(({ value }) => value ?? []);
  const tail = times.filter((time) => time > 800);
  expect(tail).toHaveLength(410);
  expect(tail.filter((time) => dots.every((dot) => Math.abs(dot - time) > 22))).toEqual([]);

  rmSync(join(folder, "results/a-trials.csv"));
  expect(report()).toMatch(/208\.6 \(207[^]*--trial 20445[^]*need the trials file[^]*the ash: 17/);
});

it("tells how density falls with time, and when the chances meet", () => {
  const { text, section } = writtenUp(
    "--sizes 200 --chances 0.1,0.35,0.7 --generations 0,1,2,5,10,20,50,100,200,500,1000,2000,5000,10000",
  );
  expect(section("Summary")).toMatch(
    /density fell from 0\.3503 at generation 0 to 0\.0298 at generation 10,000.*chances met by generation 2,000/,
  );
  expect(text).toContain("0, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1,000, 2,000, 5,000 and 10,000");
  expect(text.split("## Appendix")[0]).not.toContain("plateau");
});

it("says how to run until settled, and does not rank the few points that did", () => {
  const { text, section, folder, chart } = writtenUp("--sizes 25,50,100,200 --trials 50 --settle");
  expect(chart("--y settling").title.subtitle.join(" ")).toMatch(
    /44 points where not every trial settled\. .*--generations settled/,
  );
  expect(section("Summary")).toContain("unknown at 44 of the 84 points");
  expect(section("Average settling time by initial").match(/lived longest/g)).toHaveLength(1);
  expect(section("The mean-field").match(/At chance [\d.]+/g)).toEqual(
    Array(4).fill("At chance 0.4"),
  );

  // The command is run for the smallest of its sizes only, to be quick.
  const [command] = text.match(/(?<=^lifesweep )sweep .*--generations settled.*/m);
  succeed(`${command.replace("25,50,100,200", "25")} --no-chart --workers 1`, folder);
  succeed("report a-settled --output b.md", folder);
  expect(readFileSync(join(folder, "b.md"), "utf8")).toMatch(
    /Generations \| run until settled[^]*Soups lived longest at chance/,
  );
});

it("names eleven rules, ranks them, and charts them on one page", () => {
  const { section, folder, read } = writtenUp(
    "--sizes 50 --rules life,highlife,seeds,daynight,34life,2x2,diamoeba,lifewithoutdeath,maze,morley,replicator",
  );
  expect(section("Summary")).toContain(
    "B3/S012345678 (Life without Death) gave the most survivors, and B3/S23 (Life) ranked 7th",
  );
  succeed("chart a", folder);
  const svg = read("charts/a.svg");
  const [, width, height] = /width="(\d+)" height="(\d+)"/.exec(svg).map(Number);
  expect(height / width).toBeLessThan(Math.SQRT2);
  expect(width).toBeLessThan(1100);
  expect(svg).toContain("B3678/S34678 (Day &amp; Night)");
  expect(svg).not.toContain("density");
});
