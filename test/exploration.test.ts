// @module-tag long
import { createHash } from "node:crypto";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { fit } from "../src/index.js";
import { Landscape } from "../src/index.js";
import { readManifest } from "../src/store/disk/manifest.js";
import { readSummary, withTable } from "../src/store/disk/open-table.js";
import { sweepPaths } from "../src/store/disk/paths.js";
import { readCensus } from "../src/store/read/census.js";
import { ROOT, lifesweep, scratch } from "./support/cli.js";

const NAMES = readdirSync(join(ROOT, "experiments"))
  .filter((file) => file.endsWith(".yaml"))
  .map((file) => basename(file, ".yaml"))
  // Its results are too large to commit. It has a test of its own.
  .filter((name) => name !== "atlas");

/** These take too long to run whole, so the flags pick one of their points. */
const PARTS = {
  standard: "--sizes 50 --chances 0.35",
  "published-density": "--chances 0.375 --generations 1000",
  "lifespans-by-chance": "--chances 0.075",
  "critical-synchrony": "--sizes 64 --synchrony 0.9 --generations 1000",
  relaxation: "--sizes 16 --generations 100",
  ash: "--boundaries torus --chances 0.8",
  "rule-50": "--synchrony 0.628 --generations 1000",
};

/** Even one point of these is slow. A test below runs some of their trials. */
const SINGLE_POINTS = [
  "published-ash",
  "published-lifespans",
  "avalanches",
  "damage-speeds",
  "day-and-night",
];

const read = (path) => readFileSync(path, "utf8");

describe.each(NAMES)("experiment %s", (name) => {
  const file = join(ROOT, "experiments", `${name}.yaml`);
  const committed = sweepPaths(ROOT, name);

  it("is committed as its sweep wrote it", () => {
    const { title, hypothesis, conclusion, sha256 } = readManifest(committed.manifest);
    expect({ conclusion: undefined, ...parse(read(file)) }).toMatchObject({
      title,
      hypothesis,
      conclusion,
    });
    for (const table of ["summary", "trials", "census"].filter((each) => sha256[each])) {
      if (table === "trials" && !existsSync(committed.trials)) continue;
      expect(createHash("sha256").update(read(committed[table])).digest("hex")).toBe(sha256[table]);
    }
    expect(read(committed.chart)).toContain(title);
  });

  if (SINGLE_POINTS.includes(name)) return;
  it("still gives the committed results", () => {
    const folder = scratch();
    const part = PARTS[name]?.split(" ");
    const { status, stderr } = lifesweep(["sweep", file, "--no-chart", ...(part ?? [])], folder);
    expect(status, stderr).toBe(0);
    const fresh = sweepPaths(folder, name);
    if (part) {
      const [header, row] = read(fresh.summary).split("\n");
      expect(read(committed.summary).split("\n")).toEqual(expect.arrayContaining([header, row]));
      if (existsSync(fresh.census)) {
        expect(read(committed.census)).toContain(read(fresh.census).replace(/.*/, ""));
      }
    } else {
      expect(read(fresh.summary)).toBe(read(committed.summary));
      expect(readManifest(fresh.manifest).sha256).toEqual(readManifest(committed.manifest).sha256);
    }
  });
});

it("has the standard experiment's report committed as the command writes it", async () => {
  const file = join(scratch(), "standard-report.md");
  expect(lifesweep(["report", "standard", "--output", file], ROOT).stderr).toBe("");
  await expect(read(file)).toMatchFileSnapshot(join(ROOT, "docs/standard-report.md"));
  for (const [, picture] of read(file).matchAll(/!\[.*?\]\((.*?)\)/g)) {
    expect(existsSync(join(ROOT, "docs", picture)), picture).toBe(true);
  }
});

it("has the atlas's picture, and the figures that its experiment gives for Life", () => {
  const file = join(ROOT, "experiments/atlas.yaml");
  expect(read(sweepPaths(ROOT, "atlas").chart)).toContain(parse(read(file)).title);
  const words = ["sweep", file, "--no-chart", "--json", "--rules", "B3[6]/S2[38]"];
  const { summary } = JSON.parse(lifesweep(words, scratch()).stdout);
  const life = summary.find(({ rule }) => rule === "B3/S23");
  const activity = ["mean", "ci95_low", "ci95_high"].map((each) =>
    Math.round(life[`${each}_activity`]),
  );
  const text = read(join(ROOT, "docs/exploration.md"));
  expect(text).toContain(`a density of ${life.mean_density.toFixed(2)} (`);
  expect(text).toContain(`${activity[0]} (${activity[1]} to ${activity[2]}) cells`);
});

describe("other rules", () => {
  const text = read(join(ROOT, "docs/exploration.md"));
  const rerun = (name, flags) => {
    const folder = scratch();
    lifesweep(
      ["sweep", join(ROOT, `experiments/${name}.yaml`), "--no-chart", ...flags.split(" ")],
      folder,
    );
    return sweepPaths(folder, name);
  };

  it("has the speeds of damage, which a few trials bear out", () => {
    const committed = readSummary(sweepPaths(ROOT, "damage-speeds").summary);
    const fresh = readSummary(rerun("damage-speeds", "--trials 3").summary);
    committed.forEach(({ mean_left_speed: speed, sd_left_speed: sd }, at) => {
      expect(text).toContain(`| ${speed.toFixed(3)} (`);
      expect(Math.abs(fresh[at].mean_left_speed - speed)).toBeLessThan(3 * sd);
    });
  });

  it("has the census of Day & Night, whose first soups still give the same objects", () => {
    const firstTrials = (path) =>
      read(path)
        .split("\n")
        .slice(1, 3)
        .map((row) => row.replace(/,,.*,/, " first in "));
    const fresh = rerun("day-and-night", "--trials 500").census;
    expect(firstTrials(fresh)).toEqual(firstTrials(sweepPaths(ROOT, "day-and-night").census));
  });
});

describe("disturbing Life", () => {
  it.each([
    ["avalanches", { model: "tail", y: "avalanche", from: 1, to: 1000 }],
    ["avalanches", { model: "tail", y: "avalanche", from: 10, to: 1000 }],
    [
      "critical-synchrony",
      {
        model: "crossing",
        x: "synchrony",
        y: "activity",
        generations: 30_000,
        sizes: 512,
        level: 2621,
      },
    ],
  ])("has the figure that a fit of %s gives", async (name, options) => {
    const { text } = await fit(name, { ...options, out: ROOT });
    expect(read(join(ROOT, "docs/exploration.md"))).toContain(
      `| ${/[\d.]+ \([\d.]+ to [\d.]+\)/.exec(text)[0]} `,
    );
  });

  it("still gives the first avalanches", () => {
    const folder = scratch();
    lifesweep(
      ["sweep", join(ROOT, "experiments/avalanches.yaml"), "--no-chart", "--trials", "12"],
      folder,
    );
    const lines = (out) => read(sweepPaths(out, "avalanches").trials).split("\n", 13);
    expect(lines(folder)).toEqual(lines(ROOT));
  });
});

describe("published values", () => {
  it("has Johnston's settling times on the 20x20 torus, to 1%", async () => {
    const [row] = readSummary(sweepPaths(ROOT, "published-settling").summary);
    expect(Math.abs(row.mean_settled_at / 210 - 1)).toBeLessThan(0.01);
    expect(Math.abs(row.median_settled_at / 164 - 1)).toBeLessThan(0.01);
  });

  it("has Johnston's lifespans on the plane, to 2% in the mean and 4% in the median", async () => {
    const { summary, manifest } = sweepPaths(ROOT, "published-lifespans");
    const [row] = readSummary(summary);
    expect(Math.abs(row.mean_settled_at / 678 - 1)).toBeLessThan(0.02);
    expect(Math.abs(row.median_settled_at / 368 - 1)).toBeLessThan(0.04);
    const { trial, settledAt, period } = readManifest(manifest).longestLived;
    const soup = new Landscape(20, 20, 0.375, { seed: 1, trial, boundary: "plane" });
    expect(soup.findSettling(100_000)).toEqual({ settledAt, period });
  });

  it("has Catagolue's shares and objects a soup, within the noise of the counts", async () => {
    const finds = withTable(sweepPaths(ROOT, "published-ash").census, readCensus);
    const total = finds.reduce((sum, { count }) => sum + count, 0);
    expect(Math.abs(total / 200_000 - 21.85)).toBeLessThan(0.2);
    const [, ...rows] = read(join(ROOT, "test/census/fixtures/catagolue-shares.csv"))
      .trim()
      .split("\n");
    expect(rows).toHaveLength(18);
    for (const [object, name, share] of rows.map((row) => row.split(","))) {
      const find = finds.find((each) => each.object === object);
      expect(find.name).toBe(name);
      // Objects come in clumps, such as four blinkers at once, so this allows more than Poisson would.
      expect(Math.abs(find.count - total * share)).toBeLessThan(6 * Math.sqrt(find.count));
    }
  });

  it("still finds each object of that census first in the same soup", async () => {
    const folder = scratch();
    const file = join(ROOT, "experiments/published-ash.yaml");
    lifesweep(["sweep", file, "--no-chart", "--trials", "700"], folder);
    const firsts = async (out) =>
      withTable(sweepPaths(out, "published-ash").census, readCensus)
        .filter((find) => find.first_trial <= 700)
        .map((find) => `${find.object} ${find.first_trial}`)
        .sort();
    expect((await firsts(ROOT)).length).toBeGreaterThan(15);
    expect(await firsts(folder)).toEqual(await firsts(ROOT));
  });

  it("has the Life Lexicon's settled density, to 1%", async () => {
    const rows = readSummary(sweepPaths(ROOT, "published-density").summary);
    const settled = rows.filter(({ generations }) => generations === 50_000);
    expect(settled).toHaveLength(3);
    for (const row of settled) expect(Math.abs(row.mean_density / 0.0287 - 1)).toBeLessThan(0.01);
  });
});
