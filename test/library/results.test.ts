import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { chart, readSweep, report, sweep } from "../../src/index.js";
import { logTicks } from "../../src/charts/scales.js";
import { lifesweep, scratch } from "../support/cli.js";

const SMALL = {
  sizes: [8, 12],
  chances: [0.2, 0.4, 0.6],
  generations: 20,
  trials: 12,
  settle: true,
  census: true,
};

describe("a sweep in memory", () => {
  it("writes nothing, and has the rows, chart and findings of a stored one", async () => {
    const out = scratch();
    const held = await sweep({ ...SMALL, out, name: "s", save: false });
    expect(readdirSync(out)).toEqual([]);
    const stored = await sweep({ ...SMALL, out, name: "s" });
    for (const each of [
      stored,
      await readSweep("s", { out }),
      await readSweep(stored.files.trials),
    ]) {
      for (const rows of ["summary", "trialRows", "censusRows"])
        expect(each[rows]).toEqual(held[rows]);
    }
    expect(held.trialRows[0]).toMatchObject({
      rows: 8,
      chance: 0.2,
      seed: 1,
      trial: 1,
      survivors: expect.any(Number),
    });
    expect(readFileSync(stored.files.chart, "utf8")).toContain(
      (await chart(structuredClone(held))).svg,
    );
    expect((await report(held)).findings).toEqual((await report(stored)).findings);
    expect((await chart(held.trialRows, { kind: "histogram" })).svg).toBe(
      (await chart(stored, { kind: "histogram" })).svg,
    );
  });

  it("is refused before it starts if it would not fit", async () => {
    await expect(sweep({ sizes: 1000, trials: 1e6, save: false })).rejects.toThrow(
      "the limit in memory",
    );
    await expect(sweep({ save: false, shard: "1/2" })).rejects.toThrow("has to be saved");
  });
});

describe("a function as a measure", () => {
  const above = (limit) => ({
    grew: (landscape, { start }) => landscape.getPopulation() > limit * start.getPopulation(),
  });

  it("may close over values, and stand beside others", async () => {
    const { trialRows, summary } = await sweep({
      ...SMALL,
      measure: ["activity", above(0.5), "./experiments/shape.js"],
      save: false,
    });
    for (const row of trialRows) expect(row.grew).toBe(Number(row.survivors > 0.5 * row.initial));
    expect(Object.keys(summary[0])).toEqual(
      expect.arrayContaining(["mean_activity", "mean_edge_share", "n_grew"]),
    );
  });

  it("extends a stored sweep, unless what it closes over has changed", async () => {
    const options = { ...SMALL, out: scratch(), name: "s", chart: false };
    await sweep({ ...options, measure: above(0.5) });
    await expect(sweep({ ...options, trials: 13, measure: above(0) })).rejects.toThrow(
      "two different values",
    );
    expect((await sweep({ ...options, trials: 13, measure: above(0.5) })).computedTrials).toBe(6);
    expect((await report("s", { out: options.out })).html).toContain("apart from grew");
  });

  it("keeps a name that a built-in measure has since taken", async () => {
    const options = {
      sizes: 8,
      chances: [0.3, 0.5],
      generations: 2,
      trials: 3,
      out: scratch(),
      name: "s",
    };
    const { summary } = await sweep({ ...options, measure: { entropy: () => -2 } });
    expect(summary[0].mean_entropy).toBe(-2);
    expect((await chart("s", { out: options.out, y: "entropy" })).svg).not.toContain("bits");
    await expect(sweep({ ...options, measure: ["entropy", { entropy: () => 1 }] })).rejects.toThrow(
      "confused",
    );
  });
});

describe("several sweeps", () => {
  const run = (changes) =>
    sweep({ sizes: 16, chances: [0.2, 0.4], generations: 1, trials: 30, save: false, ...changes });
  const differences = ({ spec }) =>
    spec.data.values.filter(({ difference_low }) => difference_low !== undefined);

  it("have the differences of their means, which pairing makes narrower", async () => {
    const [dead, torus, reseeded] = await Promise.all([
      run({ name: "a" }),
      run({ name: "b", boundaries: "torus" }),
      run({ name: "b", boundaries: "torus", seed: 2 }),
    ]);
    const [[paired], [unpaired]] = [
      differences(await chart([dead, torus])),
      differences(await chart([dead, reseeded])),
    ];
    expect(paired).toMatchObject({ sweep: "b (torus)", chance: 0.2 });
    expect(paired.value).toBeCloseTo(
      torus.summary[0].mean_survivors - dead.summary[0].mean_survivors,
      4,
    );
    expect(paired.difference_high - paired.difference_low).toBeLessThan(
      (unpaired.difference_high - unpaired.difference_low) / 2,
    );
    const { html } = await report([dead, torus], { title: "<Edges>" });
    expect(html).toContain(
      "Sweep b (torus) gave more survivors than sweep a (dead edges) at chance 0.2",
    );
    expect(html).not.toContain("<Edges>");
    expect((await chart([dead, torus], { kind: "histogram" })).svg).toContain("b (torus)");
  });

  it("are not drawn by a measure that one of them lacks", async () => {
    const plain = await run({ name: "a" });
    const more = await run({ name: "b", chances: [0.3, 0.5], measure: "activity" });
    for (const both of [
      [plain, more],
      [more, plain],
    ]) {
      await expect(chart(both, { y: "activity" })).rejects.toThrow(
        "a: these results hold no activity",
      );
      expect((await chart(both)).svg).not.toContain("Left out");
    }
  });

  it("are drawn with a table, and without points in common", async () => {
    const ours = await run({ name: "a" });
    const mine = [
      { p: 0.2, alive: 50 },
      { p: 0.4, alive: 90 },
    ];
    expect((await chart([ours, mine])).svg).not.toMatch(/NaN|undefined/);
    expect((await report([ours, mine])).html).toContain("without intervals");
    const other = await run({ name: "b", chances: [0.3, 0.5] });
    expect((await chart([ours, other])).svg).toContain("No other sweep has a point");
    await expect(report([ours, other])).rejects.toThrow("nothing to compare");
  });
});

it("stores a conclusion without running a trial", () => {
  const folder = scratch();
  lifesweep("sweep --name s --sizes 8 --chances 0.2,0.4 --trials 5", folder);
  const read = (path) => readFileSync(join(folder, path), "utf8");
  const before = JSON.parse(read("results/s.json"));
  expect(
    lifesweep(["report", "s", "--conclusion", "- It holds", "--title", "Mine"], folder).stderr,
  ).toBe("");
  expect(JSON.parse(read("results/s.json"))).toEqual({
    ...before,
    conclusion: "- It holds",
    title: "Mine",
  });
  lifesweep("report s", folder);
  expect(read("results/s.html")).toContain("- It holds");
  expect(read("charts/s.svg")).toContain(">Mine<");
  writeFileSync(join(folder, "results/s.html"), "my notes");
  expect(lifesweep("report s --conclusion Other", folder).status).toBe(2);
});

describe("a figure for print", () => {
  it("has its width, no colour, no title and its fonts", async () => {
    const [result, output] = [
      await sweep({ ...SMALL, save: false }),
      join(scratch(), "figure.pdf"),
    ];
    const { svg } = await chart(result, { output, width: "85mm", mono: true, title: false });
    expect(svg).toMatch(/^<svg[^>]* width="85mm"/);
    expect(svg).not.toContain("role-title");
    expect(svg.match(/"#[\da-f]{6}"/g).filter((color) => !/#(..)\1\1/.test(color))).toEqual([]);
    expect(readFileSync(output, "latin1")).toMatch(
      /\/MediaBox \[0 0 240\.9[^]*\/FontFile2|\/FontFile2[^]*\/MediaBox \[0 0 240\.9/,
    );
    for (const kind of ["heatmap", "spread", "histogram", "survival"]) {
      const other = await chart(result, { kind, width: "85mm", mono: true, sizes: 8 });
      expect(
        other.svg
          .match(/"(#[\da-f]{6}|rgb\(.*?\))"/g)
          .filter((color) => !/#(..)\1\1|\((\d+), \2, \2/.test(color)),
      ).toEqual([]);
    }
    await expect(chart(result, { width: "5mm" })).rejects.toThrow("width:");
  });

  it.each([
    [1, 3],
    [2, 900],
    [0.031, 0.036],
    [17, 170_000],
    [1e-5, 0.1],
    [55, 58],
  ])("has labels all along a log axis from %d to %d", (least, most) => {
    const ticks = logTicks(least, most).sort((a, b) => a - b);
    const gaps = [ticks[0] / least, most / ticks.at(-1)].map(
      (ratio) => Math.log(ratio) / Math.log(most / least),
    );
    expect(Math.max(...gaps)).toBeLessThan(0.25);
  });
});
