import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { describe, expect, it, onTestFinished } from "vitest";
import { lifesweep, scratch } from "../support/cli.js";
import { findProgram } from "../support/programs.js";

const SMALL = "--sizes 10,20 --chance-step 0.25 --generations 20 --trials 30";

/** A folder that holds a finished sweep named `a`. */
function swept(flags = SMALL, folder = scratch()) {
  const { status, stderr } = lifesweep(`sweep ${flags} --name a --no-chart --workers 1`, folder);
  expect(status, stderr).toBe(0);
  return folder;
}

const read = (folder, file) => readFileSync(join(folder, "results", file), "utf8");
const edit = (folder, file, change) =>
  writeFileSync(join(folder, "results", file), change(read(folder, file)));

function report(folder) {
  const { status, stdout, stderr } = lifesweep("report a --json", folder);
  expect(status, stderr).toBe(0);
  return { ...JSON.parse(stdout), stderr, page: read(folder, "a.html") };
}

const texts = ({ findings }, heading) =>
  findings.find((each) => each.heading.includes(heading)).statements.map(({ text }) => text);

describe("lifesweep report", () => {
  it("gives the same page without the trials file, from another folder, and by any of its files", () => {
    const folder = swept();
    const { page, file, edited, stderr } = report(folder);
    expect({ file, edited, stderr }).toEqual({
      file: join("results", "a.html"),
      edited: false,
      stderr: "",
    });
    for (const path of ["a.csv", "a-trials.csv", "a.json", "a.html"]) {
      const { stdout } = lifesweep(["report", join(folder, "results", path)], scratch());
      expect(stdout).toBe(`Wrote ${join(folder, "results", "a.html")}\n`);
    }
    rmSync(join(folder, "results/a-trials.csv"));
    const elsewhere = scratch();
    const { stdout } = lifesweep(
      ["report", "a", "--out", folder, "--output", "new/b.html"],
      elsewhere,
    );
    expect(stdout).toBe("Wrote new/b.html\n");
    expect(readFileSync(join(elsewhere, "new/b.html"), "utf8")).toBe(page);
  });

  it("finds the mean field exact for one generation on a torus, and wrong later", () => {
    const flags =
      "--sizes 30 --boundaries torus --rules life,highlife --generations 1,100 --trials 100";
    const verdicts = texts(report(swept(flags)), "mean-field").map((text) => /none of/.test(text));
    expect(verdicts).toEqual([true, false, true, false]);
  });

  it.each([
    ["one trial of an empty grid", "--sizes 1 --chances 0 --trials 1 --generations 0"],
    ["lines beside grids", "--sizes 9,300 --rules life,L1R2/2130 --chances 0.2,0.5 --trials 3"],
    [
      "unsettled trials",
      "--sizes 30 --chances 0,0.4 --settle --generations 5 --csv-style semicolon",
    ],
    ["added trials", "--sizes 10 --chances 0.1,0.4 --precision 20% --max-trials 200"],
  ])("writes up %s", (_, flags) => {
    const { page, edited } = report(swept(flags));
    expect(edited).toBe(false);
    expect(page.replace(/base64,[^"]*/g, "")).not.toMatch(/NaN|undefined|Infinity|∞|\[object/);
    expect(page.includes("<svg")).toBe(!flags.includes("--trials 1 "));
  });

  it("keeps the shape of its JSON", () => {
    const { findings, ...rest } = JSON.parse(lifesweep("report a --json", swept()).stdout);
    expect(Object.keys(rest)).toEqual(["file", "edited"]);
    for (const finding of findings) {
      expect(finding).toEqual({
        heading: expect.any(String),
        method: expect.any(String),
        statements: finding.statements.map(() => ({
          subject: expect.any(String),
          text: expect.any(String),
        })),
      });
    }
    expect(findings.length).toBeGreaterThan(2);
  });

  it("takes a new author or conclusion without running a trial, and drops the stale report", () => {
    const folder = swept(`${SMALL} --author Ada`);
    expect(report(folder).page).not.toContain("Conclusion");
    swept(`${SMALL} --conclusion Flat.`, folder);
    expect(existsSync(join(folder, "results/a.html"))).toBe(false);
    expect(report(folder).page).toMatch(
      /"byline">Ada<[^]*One trial[^]*"conclusion">Flat\.<[^]*Appendix/,
    );
  });

  it("pairs trials only by a trials file that matches its checksum", () => {
    const folder = swept(
      "--sizes 12 --chances 0.4 --generations 1 --boundaries dead,torus --csv-style semicolon",
    );
    const comparison = () =>
      report(folder).findings.find(({ heading }) => heading.includes("boundary"));
    const width = ({ statements: [{ text }] }) => {
      const [, low, high] = /\((-?[\d.]+) to (-?[\d.]+)\)/.exec(text);
      return high - low;
    };
    const paired = comparison();
    edit(folder, "a-trials.csv", (text) => text.replace(/\d+\n$/, "0\n"));
    const unpaired = comparison();
    expect([paired.method, unpaired.method]).toEqual([
      expect.stringContaining("are paired"),
      expect.stringContaining("not paired"),
    ]);
    expect(width(paired)).toBeLessThan(0.8 * width(unpaired));
  });

  it("compares a measure of the user's own along every axis, without running its module", () => {
    const folder = scratch();
    writeFileSync(
      join(folder, "mine.mjs"),
      "export const spare = (cells) => cells.getPopulation() ? cells.getCols() ** 2 - cells.getPopulation() : undefined;",
    );
    swept(
      "--sizes 8,16 --chances 0,0.2,0.5 --generations 0,1 --boundaries dead,torus --measure ./mine.mjs",
      folder,
    );
    rmSync(join(folder, "mine.mjs"));
    const found = report(folder);
    expect(found.findings.map(({ heading }) => heading)).toEqual(
      expect.arrayContaining(
        ["by initial chance", "by boundary", "by size", "over time"].map(
          (end) => `Average spare ${end}`,
        ),
      ),
    );
    expect(texts(found, "spare by initial")[0]).toContain(
      "unknown at chance 0, where no trial has a value",
    );
    expect(found.page).toContain('<th scope="col">Average spare</th>');
  });

  it("warns of a summary that was saved again, and refuses one with other points", () => {
    const folder = swept();
    const { findings } = report(folder);
    edit(folder, "a.csv", (text) => `\ufeff${text}`);
    const resaved = report(folder);
    expect(resaved).toMatchObject({ edited: true, findings });
    for (const text of [resaved.stderr, resaved.page])
      expect(text).toContain("a.csv has been changed");

    edit(folder, "a.csv", (text) => text.replace(/.*\n$/, ""));
    const { status, stderr } = lifesweep("report a", folder);
    expect([status, stderr]).toEqual([
      2,
      expect.stringMatching(/no longer holds.*lifesweep sweep/),
    ]);
    expect(read(folder, "a.html")).toBe(resaved.page);
  });

  it("refuses bad input with the cause, and writes nothing", () => {
    const folder = swept();
    const refusal = (line) => {
      const { status, stdout, stderr } = lifesweep(`report ${line}`, folder);
      expect([status, stdout]).toEqual([2, ""]);
      return stderr;
    };
    mkdirSync(join(folder, "taken.html"));
    writeFileSync(join(folder, "copy.csv"), read(folder, "a.csv"));
    expect(refusal("copy.csv")).toContain("has no manifest beside it");
    expect(refusal("experiments/a.yaml")).toContain("Did you mean a?");
    expect(refusal("something")).toContain("It holds a.");
    expect(refusal("a --out nowhere")).toContain("Run lifesweep sweep first");
    expect(refusal("a --output results/a.csv")).toContain("must end in .html");
    expect(refusal("a --output taken.html")).toContain("--output");
    rmSync(join(folder, "results/a.csv"));
    expect(refusal("a")).toContain("is missing");
    edit(folder, "a.json", (text) => text.replace('"seed": 1', '"seed": 2'));
    expect(refusal("a")).toContain("was edited");
    edit(folder, "a.json", (text) => text.slice(0, 50));
    expect(refusal("a")).toContain("does not hold JSON");
    expect(existsSync(join(folder, "results/a.html"))).toBe(false);
  });
});

const executablePath = findProgram("chromium", "chromium-browser", "google-chrome");

it.skipIf(!executablePath)(
  "stands alone in a browser, with commands that do as it says",
  async () => {
    const folder = scratch();
    const [title, hypothesis] = ["</title><script>x</script> & co", '<img src="x.png"> 3 < 4'];
    writeFileSync(join(folder, "a.yaml"), JSON.stringify({ title, hypothesis }));
    report(swept(`a.yaml ${SMALL}`, folder));
    const browser = await chromium.launch({ executablePath });
    onTestFinished(() => browser.close());
    const page = await browser.newPage({ viewport: { width: 640, height: 900 } });
    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    const url = pathToFileURL(join(folder, "results/a.html")).href;
    await page.goto(url);

    expect(requests.filter((each) => !each.startsWith("data:"))).toEqual([url]);
    expect([await page.title(), await page.textContent(".hypothesis")]).toEqual([
      title,
      hypothesis,
    ]);
    expect(await page.locator("script").count()).toBe(0);
    expect(await page.locator("tbody tr").count()).toBe(10);
    expect(await page.$$eval("img", (all) => all.filter((each) => each.naturalWidth).length)).toBe(
      4,
    );
    await page.emulateMedia({ media: "print" });
    expect(await page.locator("img:visible").count()).toBe(3);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(640);

    const commands = await page.locator("pre").allInnerTexts();
    const [sweep, run] = commands.map((line) => line.replace(/^lifesweep /, ""));
    const again = scratch();
    expect(lifesweep(sweep, again).status).toBe(0);
    expect(read(again, "a.csv")).toBe(read(folder, "a.csv"));
    const { population } = JSON.parse(lifesweep(`${run} --json`, again).stdout);
    expect(await page.textContent("body")).toContain(`Generation 20: ${population} living cell`);
  },
);
