import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { fit, readSweep, report, sweep } from "../../src/index.js";
import { lifesweep, scratch } from "../support/cli.js";

const table = (xs, valueOf) =>
  xs.map((generations) => ({
    rows: 9,
    cols: 9,
    chance: 0.5,
    generations,
    mean_survivors: valueOf(generations),
  }));

describe("exact curves", () => {
  it("give their exact figures, with no interval", async () => {
    const xs = [1, 2, 4, 8, 16];
    const [power] = (
      await fit(
        table(xs, (x) => 70 * x ** -0.5),
        { model: "power" },
      )
    ).fits;
    expect(power).toMatchObject({
      value: -0.5,
      factor: 70,
      ci95_low: null,
      chance: 0.5,
      from: 1,
      to: 16,
    });
    const [decay] = (
      await fit(
        table(xs, (x) => 5 + 60 * Math.exp(-x / 3)),
        { model: "exponential" },
      )
    ).fits;
    expect([decay.value, decay.level].map((each) => each.toFixed(3))).toEqual(["3.000", "5.000"]);
    const { fits } = await fit(
      table(xs, (x) => Math.abs(x - 4) * 5),
      { model: "crossing", level: 12 },
    );
    expect(fits.map(({ value, direction }) => [value, direction])).toEqual([
      [1.6, "falling"],
      [6.4, "rising"],
    ]);
  });

  it("give the exponent of whole numbers that follow a power law", { tags: "long" }, async () => {
    const values = Array.from({ length: 300 }, (_, at) => at + 1).flatMap((value) =>
      Array(Math.round(3e4 * value ** -1.5)).fill(value),
    );
    const rows = values.map((survivors, at) => ({
      rows: 99,
      cols: 99,
      chance: 0.5,
      generations: 1,
      seed: 1,
      trial: at + 1,
      initial: 0,
      survivors,
    }));
    const [{ value, holds }] = (await fit(rows, { model: "tail", from: 10, to: 300 })).fits;
    expect(value).toBeCloseTo(1.5, 2);
    expect(holds).toBeDefined();
  });

  it.each([
    [{ model: "power", from: 8 }, "has 2 points to fit, and this model needs 3"],
    [{ model: "crossing", level: 99 }, "no crossing of 99. Average survivors lay between 1 and 16"],
    [{ model: "crossing" }, "level: a crossing needs"],
    [{ model: "exponential" }, "no approach to a level"],
    [{ model: "tail" }, "needs single trials"],
    [{ model: "power", x: "chance" }, "no range of chances"],
    [{}, "model: say which"],
  ])("refuse %j", async (options, message) => {
    await expect(
      fit(
        table([1, 2, 4, 8, 16], (x) => x),
        options,
      ),
    ).rejects.toThrow(message);
  });
});

it("fits a stored sweep, draws it, and says where the model fails", () => {
  const folder = scratch();
  lifesweep(
    "sweep --name d --sizes 32 --chances 0.3 --boundaries torus --generations 0:1500:100 --trials 300",
    folder,
  );
  const run = (flags) => lifesweep(`fit d --model exponential --y density ${flags}`, folder);
  expect(run("--from 0").stdout).toContain("The model does not fit");
  const { fits, output } = JSON.parse(run("--from 400 --json").stdout);
  expect(fits).toMatchObject([{ rows: 32, holds: true }]);
  expect(fits[0].ci95_low).toBeLessThan(350);
  expect(fits[0].ci95_high).toBeGreaterThan(330);
  expect(fits[0].ranges.length).toBeGreaterThan(1);
  expect(readFileSync(join(folder, output), "utf8")).toContain("Dashes show the fit");
  rmSync(join(folder, "results/d-trials.csv"));
  expect(run("--from 400").stderr).toContain(
    "d-trials.csv is needed, and is missing. Write it again with: lifesweep sweep",
  );
});

describe("a search", () => {
  const SEARCH =
    "sweep --name f --sizes 12,20 --chances 0.5:1:0.1 --generations 50 --find extinct=0.5 --no-chart --json";
  const trialsIn = (folder) => readFileSync(join(folder, "results/f-trials.csv"), "utf8");

  it("finds what a fine grid does, with a small share of its trials", async () => {
    const { found, trials } = JSON.parse(lifesweep(SEARCH, scratch()).stdout);
    const grid = await sweep({
      sizes: 20,
      chances: "0.79:0.85:0.01",
      generations: 50,
      trials: 4000,
      save: false,
    });
    const [fine] = (await fit(grid, { model: "crossing", y: "extinct" })).fits;
    expect(found).toMatchObject([
      { rows: 12, isPrecise: true },
      { rows: 20, direction: "rising", isPrecise: true },
    ]);
    expect(found[1].ci95_high - found[1].ci95_low).toBeLessThanOrEqual(0.01);
    expect(Math.abs(found[1].value - fine.value)).toBeLessThan(0.008);
    expect(trials).toBeLessThan(0.2 * 2 * 51 * 2000);
  });

  it(
    "extends, shards and merges to the same bytes, and is written up",
    { tags: "long" },
    async () => {
      const [whole, extended, merged] = [scratch(), scratch(), scratch()];
      lifesweep(`${SEARCH} --precision 0.01`, whole);
      lifesweep(`${SEARCH} --precision 0.03`, extended);
      const { computedTrials, trials } = JSON.parse(
        lifesweep(`${SEARCH} --precision 0.01`, extended).stdout,
      );
      expect(computedTrials).toBeLessThan(trials);
      for (const shard of ["1/3", "2/3", "3/3"])
        lifesweep(`${SEARCH} --precision 0.01 --shard ${shard}`, merged);
      expect(lifesweep("merge f", merged).stdout).toContain(
        "The chance at which extinct crosses 0.5",
      );
      expect([extended, merged].map(trialsIn)).toEqual([whole, whole].map(trialsIn));
      expect(existsSync(join(merged, "charts/f.svg"))).toBe(true);
      expect((await report("f", { out: whole })).html).toContain(
        "Half the trials died out at chance",
      );
      const { spec, found } = await readSweep("f", { out: whole });
      expect((await sweep({ ...spec, save: false })).found).toEqual(found);
      expect(lifesweep(SEARCH.replace("extinct=0.5", "extinct=0.6"), whole).stderr).toContain(
        "added would be dropped",
      );
    },
  );

  it("goes along the one axis that is swept", async () => {
    const common = { generations: 200, boundaries: "torus", save: false };
    const { found } = await sweep({
      ...common,
      sizes: [4, 16, 32],
      chances: 0.3,
      find: "extinct=0.5",
      trials: 100,
    });
    expect(found).toMatchObject([{ axis: "size", direction: "falling" }]);
    const noisy = await sweep({
      ...common,
      sizes: 16,
      chances: 0.5,
      synchrony: "0.5:1:0.1",
      measure: "activity",
      find: "activity=12",
      precision: 0.02,
    });
    expect(noisy.found).toMatchObject([{ axis: "synchrony", isPrecise: true }]);
  });

  it.each([
    [{ find: "extinct" }, "such as extinct=0.5"],
    [{ find: "extinct=1" }, "can never pass 1"],
    [{ find: "activity=3" }, "--measure activity"],
    [{ find: "extinct=0.5", sizes: 9, chances: 0.5 }, "needs several chances"],
  ])("refuses %j", async (options, message) => {
    await expect(sweep({ ...options, save: false })).rejects.toThrow(message);
  });
});
