import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { csv, saved, summaryTable, trialsTable } from "../store/read-samples.js";
import { lifesweep, scratch } from "../support/cli.js";

const SHAPE = { sizes: [20, 40], chances: [0, 0.2, 0.4], generations: [10, 1000], trials: 4 };

function withResults() {
  const folder = scratch();
  mkdirSync(join(folder, "results"));
  saved(folder, csv(summaryTable(SHAPE)), "results/a.csv");
  saved(folder, csv(trialsTable(SHAPE)), "results/a-trials.csv");
  return folder;
}

function specOf(flags: string, file = "results/a.csv") {
  const folder = withResults();
  const { stderr } = lifesweep(`chart ${file} ${flags} --output c.vl.json`, folder);
  expect(stderr).toBe("");
  return JSON.parse(readFileSync(join(folder, "c.vl.json"), "utf8"));
}

describe("lifesweep chart", () => {
  it("redraws a sweep's own chart to the byte, from either of its files", () => {
    const folder = scratch();
    lifesweep("sweep --sizes 12,20 --chance-step 0.25 --trials 3 --seed 7 --name a", folder);
    const text = (path: string) => readFileSync(join(folder, path), "utf8");
    for (const file of ["a", "a-trials"]) {
      lifesweep(`chart results/${file}.csv --output ${file}.svg`, folder);
      expect(text(`${file}.svg`)).toBe(text("charts/a.svg"));
    }
  });

  it("names the file for its flags, in charts/", () => {
    const folder = withResults();
    const { stdout } = lifesweep("chart results/a.csv --kind heat-map --y Extinct --json", folder);
    const output = join("charts", "a-heatmap-extinct.svg");
    expect(JSON.parse(stdout)).toEqual({ output, format: "svg", points: 12 });
    expect(readFileSync(join(folder, output), "utf8")).toContain("Extinction by initial chance");
  });

  it("writes a PNG into a new folder", () => {
    const folder = withResults();
    const { stdout } = lifesweep("chart results/a.csv --output new/c.PNG", folder);
    expect(stdout).toBe("Wrote new/c.PNG\n");
    expect(readFileSync(join(folder, "new/c.PNG")).toString("latin1", 1, 4)).toBe("PNG");
  });

  it("draws density over generations on log axes", () => {
    const spec = specOf("--x generations --y mean_density --log xy --sizes 40 --chances 20%,0.4");
    const places = spec.data.values.map(({ x, series }) => `${x} ${series}`);
    expect(places).toEqual(["10 0.2", "1000 0.2", "10 0.4", "1000 0.4"]);
    expect(spec.encoding.x.scale.type).toBe("log");
    expect(spec.layer[1].encoding.y).toMatchObject({
      field: "mean_density",
      scale: { type: "log" },
    });
  });

  it("draws each single trial that was asked for", () => {
    const spec = specOf("--kind spread --sizes 20 --generations 10", "results/a-trials.csv");
    expect(spec.data.values.filter((datum) => "value" in datum)).toHaveLength(3 * 4);
  });

  it("takes a sweep's name or any of its files, and finds the table that it needs", () => {
    const folder = scratch();
    lifesweep("sweep --sizes 12 --chances 0.3 --trials 9 --generations settled --name a", folder);
    const drawn = (words: string, cwd = folder) => {
      const { stderr } = lifesweep(`chart ${words} --output ${join(folder, "c.vl.json")}`, cwd);
      return stderr || readFileSync(join(folder, "c.vl.json"), "utf8");
    };
    const own = readFileSync(join(folder, "charts/a.vl.json"), "utf8");
    for (const typed of ["a", "results/a.json", "charts/a.svg"]) expect(drawn(typed)).toBe(own);
    expect(drawn(`a --out ${folder}`, scratch())).toBe(own);
    const trials = drawn("results/a-trials.csv --kind survival --y settling");
    expect(trials).toContain("until settled");
    for (const typed of ["a", "results/a.csv"])
      expect(drawn(`${typed} --kind survival --y settling`)).toBe(trials);
    expect(drawn("a --y period")).toContain("Average period");
    expect(drawn("aa")).toContain("Did you mean a?");
    rmSync(join(folder, "results/a-trials.csv"));
    expect(drawn("a --kind histogram")).toMatch(
      /a-trials.csv is needed, and is missing.* lifesweep sweep --sizes 12/,
    );
  });

  it.each([
    ["a summary", "", "", ["lines", "heatmap"]],
    [
      "a trials file",
      "seed;trial;survivors;",
      "1;1;5;",
      ["lines", "spread", "histogram", "survival"],
    ],
  ])("draws a column that the user added to %s, whatever its heading", (_, names, cells, kinds) => {
    const folder = scratch();
    const heading = `a.b[0] \\" <i>'&`;
    const header = `rows;cols;chance;generations;${names}"${heading.replace('"', '""')}";Notes`;
    writeFileSync(
      join(folder, "x.csv"),
      `${header}\n9;9;0,1;5;${cells}-2,5;hm\n9;9;0,2;5;${cells};\n9;9;0,3;5;${cells}40;\n`,
    );
    const chart = (...words: string[]) => lifesweep(["chart", "x.csv", "--y", ...words], folder);
    for (const kind of kinds) {
      expect(chart(heading, "--kind", kind, "--output", "c.svg").stderr).toBe("");
      expect(readFileSync(join(folder, "c.svg"), "utf8")).toContain(`a.b[0] \\" &lt;i&gt;'&amp;`);
    }
    chart(heading, "--output", "c.vl.json");
    const { data, layer } = JSON.parse(readFileSync(join(folder, "c.vl.json"), "utf8"));
    expect(data.values.map((datum) => datum[layer[0].encoding.y.field])).toEqual([-2.5, null, 40]);
    expect(chart("notes").stderr).toContain('row 2: Notes: "hm" is not a number');
  });

  it("draws a column of the sweep's own that is no statistic", () => {
    const { data, layer } = specOf("--y max_survivors --sizes 40 --generations 10");
    const [header, ...rows] = summaryTable(SHAPE);
    const column = (name) => header.indexOf(name);
    const wanted = rows.filter(
      (row) => +row[column("rows")] === 40 && +row[column("generations")] === 10,
    );
    expect(data.values.map((datum) => datum[layer[0].encoding.y.field])).toEqual(
      wanted.map((row) => +row[column("max_survivors")]),
    );
  });

  it.each([
    ["results/b.csv", /results\/b.csv does not exist/],
    ["results", /is a folder/],
    ["results/a-trials.csv --kind histogram --x size", /has the measure along x/],
    ["results/a.csv --y densty", /--y: "densty" .* Did you mean density\?/],
    ["results/a.csv --y settling", /--settle/],
    ["results/a.csv --x size --by size", /two ways at once/],
    ["results/a.csv --sizes 30", /--sizes: "30" is not in the file, which has 20, 40/],
    ["results/a.csv --chances 0 --log y", /log scale cannot show/],
    ["results/a.csv --kind spread", /needs single trials/],
    ["results/a.csv --kind heatmap --log x", /--log y/],
    ["results/a.csv --output c.jpg", /must end in .svg, .png, .pdf or .vl.json/],
    ["results/a.csv --output results/a.csv/c.vl.json", /cannot be written/],
  ])("refuses %s and writes nothing", (words, message) => {
    const folder = withResults();
    const { status, stderr, stdout } = lifesweep(`chart ${words}`, folder);
    expect(stderr).toMatch(message);
    expect([status, stdout, readdirSync(folder)]).toEqual([2, "", ["results"]]);
  });
});
