import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { describe, expect, it } from "vitest";
import {
  CHROMIUM,
  LAPTOP,
  PHONE,
  browsing,
  downloaded,
  enter,
  press,
  soon,
  textOf,
} from "./browser.js";
import { resultRows } from "../support/sweeps.js";
import { serving, sweepInto } from "./serving.js";

const MARKUP = "<img src=x onerror=alert(1)> & <b>bold</b>";

const markers = (page: Page) => page.locator("#chart .mark-symbol.role-mark path");

describe.skipIf(!CHROMIUM)("the results", () => {
  const site = serving((out) => {
    const experiment = { title: MARKUP, hypothesis: MARKUP };
    writeFileSync(join(out, "grids.yaml"), JSON.stringify(experiment));
    sweepInto(
      out,
      "grids.yaml --name grids --sizes 20,24x40 --chances 0.2,0.35 --trials 120 --generations 200 --seed 9 --settle",
    );
    sweepInto(
      out,
      "--name others --sizes 30 --chances 0.4 --boundaries plane,torus --rules highlife --trials 2 --generations 300 --csv-style semicolon",
    );
    sweepInto(
      out,
      "--name lines --sizes 50 --chances 0.4 --rules L2R2/00132 --trials 2 --generations 70",
    );
    const settled =
      "--sizes 16 --chances 0.3,0.4 --boundaries plane,torus --trials 60 --generations 50,settled --measure activity --census";
    for (const name of ["summary-only", "whole"]) sweepInto(out, `--name ${name} ${settled}`);
    sweepInto(
      out,
      "--name panels --sizes 10,12,14 --boundaries dead,plane,torus --chances 0:1:0.1 --trials 3 --generations 20 --settle --measure activity",
    );
    writeFileSync(
      join(out, "mine.mjs"),
      "export const Third = (life) => life.getPopulation() / 3;",
    );
    sweepInto(
      out,
      "--name with-own --sizes 8 --chances 0.4 --generations 0 --measure activity,mine.mjs",
    );
    const small = "--sizes 8 --trials 2 --generations 20";
    sweepInto(out, `--name set --rules B3/S[2-8] --chances 0.3,0.5 ${small}`);
    sweepInto(out, `--name wide --rules B3[6]/S* --chances 0.3 ${small}`);
    for (const name of ["coins", "coins-bare"]) {
      sweepInto(
        out,
        `--name ${name} --rules B2/S34H --chances 0.3 --synchrony 0.5,1 --noise 0,0.01 ${small}`,
      );
    }
    for (const name of ["seeds", "seeds-bare"]) {
      sweepInto(
        out,
        `--name ${name} --rules B2/S --boundaries plane --sizes 4 --chances 0.25,1 --trials 2 --generations settled`,
      );
    }
    for (const name of ["summary-only", "coins-bare", "seeds-bare"])
      rmSync(join(out, `results/${name}-trials.csv`));
  });
  const open = browsing(site);
  const stored = (file: string) => readFileSync(join(site.out, "results", file), "utf8");

  async function expectReplayOf(page: Page, file: string, rowStart: string) {
    const row = stored(file)
      .split("\n")
      .find((line) => line.startsWith(rowStart))!;
    const cells = row.split(file.startsWith("others") ? ";" : ",");
    const link = page.getByRole("link", { name: `Trial ${cells[7]}`, exact: true });
    await soon(() => link.getAttribute("href")).toContain("survivors=");
    await link.click();
    await page.getByLabel("Speed").press("End");
    await textOf(page, "replay-text").toContain("as in the CSV");
    await textOf(page, "generation").toBe(cells[5]);
    await textOf(page, "population").toBe(cells[9]);
    await press(page, "Reset");
    await textOf(page, "population").toBe(cells[8]);
  }

  it("charts and lists every measure of a sweep", async () => {
    const page = await open("#view=results&sweep=with-own");
    const [, first] = stored("with-own-trials.csv").split("\n");
    const [survivors, activity] = first.split(",").slice(9).map(Number);
    await textOf(page, "headings").toContain("SurvivorsActivityThird");
    await textOf(page, "rows").toContain(`${activity}${Number((survivors / 3).toPrecision(6))}`);
    await page.getByLabel("Measure", { exact: true }).selectOption({ label: "Average Third" });
    await textOf(page, "chart").not.toContain("survivors");
    await textOf(page, "chart").toContain("Average Third");
  });

  it("leads from a point of the chart to a replay that ends on the CSV's survivors", async () => {
    const page = await open("#view=results&sweep=grids&measure=survivors");
    await markers(page).first().hover();
    await textOf(page, "tooltip").toMatch(/20 × 20.*0\.2.*Average survivors/);
    await markers(page).first().click();
    await soon(() => page.url()).toContain("size=20&chance=0.2&generations=200");
    expect(await markers(page).first().getAttribute("class")).toBe("chosen");
    await textOf(page, "headings").toContain("Settled at");
    await press(page, "Next");
    await textOf(page, "point-note").toContain("Trials 51 to 100 of 120");
    await enter(page, "From trial", "121");
    await textOf(page, "from-problem").toContain("from 1 to 120");
    await enter(page, "From trial", "117");
    await expectReplayOf(page, "grids-trials.csv", "B3/S23,dead,20,20,0.2,200,9,118,");
    // Reset was a step of its own.
    for (const _ of ["Reset", "replay"]) await page.goBack();
    await soon(() => page.url()).toContain("view=results");
    await soon(() => page.locator("#point-size").inputValue()).toBe("20 × 20");
    await textOf(page, "point-note").toContain("Trials 117 to 120 of 120");
    await page.reload();
    await textOf(page, "point-note").toContain("Trials 117 to 120 of 120");
  });

  it.each(["plane", "torus"])(
    "replays a trial on the %s, chosen from the lists",
    async (boundary) => {
      const page = await open("#view=results&sweep=others");
      await page.locator("#point-boundary").selectOption({ index: boundary === "plane" ? 0 : 1 });
      await soon(() => page.locator("#rows a").first().getAttribute("href")).toContain(boundary);

      await expectReplayOf(page, "others-trials.csv", `B36/S23;${boundary};30;30;0,4;300;1;2;`);
    },
  );

  it("replays and recomputes a trial under random updates and a hexagonal rule", async () => {
    const hash = "#view=results&synchrony=0.5&noise=0.01&sweep=coins";
    const [page, bare] = [await open(hash), await open(`${hash}-bare`)];
    const { survivors } = resultRows(site.out, "coins-trials.csv").find(
      (row) => row.synchrony === "0.5" && row.noise === "0.01" && row.trial === "2",
    )!;
    await soon(() => bare.locator("#rows td").last().textContent()).toBe(survivors);
    await page.locator("#rows a[href*=survivors]", { hasText: "Trial 2" }).click();
    await page.getByLabel("Speed").press("End");
    await textOf(page, "replay-text").toContain("as in the CSV");
    await textOf(page, "population").toBe(survivors);
    expect([await page.inputValue("#synchrony"), await page.inputValue("#noise")]).toEqual([
      "0.5",
      "0.01",
    ]);
  });

  it("ranks a set of rules, and of very many draws the leaders and finds any other", async () => {
    const page = await open("#view=results&sweep=set&chance=0.3", LAPTOP);
    await textOf(page, "chart").toMatch(/128 rules ranked by average survivors.*chance 0\.3/);
    await page.locator("#chart text", { hasText: "B3/S23 (Life)" }).click();
    await soon(() => page.url()).toContain("chance=0.3&rule=B3/S23&");

    await page.getByLabel("Sweep", { exact: true }).selectOption("wide");
    await textOf(page, "chart").toContain("the highest of 1,024 rules");
    expect(await markers(page).count()).toBe(100);
    await enter(page, "Another rule", "life");
    const means = new Map(
      resultRows(site.out, "wide.csv").map((row) => [row.rule, Number(row.mean_survivors)]),
    );
    const higher = [...means.values()].filter((mean) => mean > means.get("B3/S23")!).length;
    await textOf(page, "point-figure").toContain(`That ranks ${higher + 1} of 1,024 rules`);
    await enter(page, "Another rule", "seeds");
    await textOf(page, "notes").toContain("no point with rule B2/S,");
  });

  it("replays a line", async () => {
    const page = await open("#view=results&sweep=lines");
    await expectReplayOf(page, "lines-trials.csv", "L2R2/00132,dead,1,50,0.4,70,1,2,");
  });

  it("says so when a replay does not end on the recorded survivors", async () => {
    const page = await open("#pattern=block&until=1&survivors=5");
    await textOf(page, "replay-text").toContain("ended on 4 at generation 1, but the CSV has 5");
  });

  it("keeps titles as text, changes measure and downloads", async () => {
    const page = await open();

    await page.getByRole("link", { name: "Results" }).click();
    await page.getByLabel("Sweep", { exact: true }).selectOption("grids");
    for (const id of ["sweep-title", "sweeps", "hypothesis"])
      await textOf(page, id).toContain(MARKUP);
    // The chart has a title of its own, which is true of its measure.
    await textOf(page, "chart").toMatch(/(Average|Median) settling time by initial chance/);

    await page.getByLabel("Measure", { exact: true }).selectOption("extinct");
    await textOf(page, "chart").toContain("Share of trials that died out");
    const link = page.getByRole("button", { name: "grids-trials.csv" });
    const { name, bytes } = await downloaded(page, () => link.click());
    expect([name, String(bytes)]).toEqual(["grids-trials.csv", stored("grids-trials.csv")]);
  });

  it.each(["plane&generations=100000", "torus&generations=50"])(
    "computes the trials that an absent file would hold: %s",
    async (point) => {
      const hash = `#view=results&chance=0.4&boundary=${point}&from=11&sweep=`;
      const [whole, bare] = [await open(`${hash}whole`), await open(`${hash}summary-only`)];
      await textOf(whole, "rows").toMatch(/^Trial 11[^…]*Trial 60[^…]*$/);
      await textOf(bare, "point-note").toContain("summary-only-trials.csv is not here");
      const cells = (page: Page) => page.locator("#rows td").allTextContents();
      await soon(() => cells(bare)).toEqual(await cells(whole));
      const [, , survivors] = await cells(whole);
      await bare.getByRole("link", { name: "Trial 11", exact: true }).click();
      await press(bare, "Step");
      await bare.getByLabel("Speed").press("End");
      await bare.locator("#skip").dispatchEvent("click");
      await soon(() => bare.locator("#skip").isHidden()).toBe(true);
      await textOf(bare, "population").toBe(survivors);
    },
  );

  it("says when a link's point is unknown", async () => {
    const page = await open("#view=results&sweep=grids");
    for (const [asked, note] of [
      ["size=20&chance=30%25", "no point with chance 0.3,"],
      ["measure=activity", 'no values of "activity"'],
    ]) {
      await page.goto(`${site.url}#view=results&sweep=grids&${asked}`);
      await textOf(page, "notes").toContain(note);
    }
  });

  it("gives a point's mean with its interval, and never turns past the last trial", async () => {
    const page = await open("#view=results&sweep=grids&size=20&chance=0.2&measure=survivors");
    await textOf(page, "point-figure").toContain("Average survivors at this point of 120 trials");
    const figures = (await page.textContent("#point-figure"))!.match(/\d+\.\d+/g)!.map(Number);
    const [row] = resultRows(site.out, "grids.csv");
    const columns = ["mean_survivors", "ci95_low", "ci95_high"];
    expect(figures).toEqual(columns.map((name) => expect.closeTo(Number(row[name]), 1)));
    // All the clicks come before any answer can.
    await page
      .locator("#next")
      .evaluate((next: HTMLElement) => [1, 2, 3, 4].forEach(() => next.click()));
    await textOf(page, "point-note").toContain("Trials 101 to 120 of 120.");
    await textOf(page, "rows").toMatch(/^Trial 101[^…]*Trial 120[^…]*$/);
  });

  it.each([
    ["laptop", LAPTOP],
    ["phone", PHONE],
  ])("fits three panels, the lists and the table to a %s", async (_, device) => {
    const page = await open("#view=results&sweep=panels&measure=survivors", device);
    await soon(() => markers(page).count()).toBe(99);
    const found = await page.evaluate(() => ({
      smallest: Math.min(
        ...Array.from(document.querySelectorAll<SVGTextElement>("#chart text"), (text) => {
          const { a, b } = text.getScreenCTM()!;
          return parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b);
        }),
      ),
      overflowing: [...document.querySelectorAll("html, #chart")]
        .filter((box) => box.scrollWidth > box.clientWidth)
        .map(({ id }) => id),
      periodIsSeen:
        [...document.querySelectorAll("th")]
          .find((heading) => heading.textContent === "Period")!
          .getBoundingClientRect().right <=
        document.querySelector("#scroller")!.getBoundingClientRect().right,
      cutLists: [...document.querySelectorAll<HTMLElement>("#point select")].filter((list) => {
        const given = list.offsetWidth;
        list.style.width = "max-content";
        return list.offsetWidth > given + 1;
      }).length,
    }));
    expect(found.smallest).toBeGreaterThanOrEqual(10);
    expect(found).toMatchObject({ overflowing: [], periodIsSeen: true, cutLists: 0 });
  });

  it("gives each marker its own tooltip, and reaches those that lie on each other", async () => {
    const page = await open("#view=results&sweep=panels&measure=survivors", LAPTOP);
    await soon(() => markers(page).count()).toBe(99);
    const seen = await markers(page).evaluateAll((shapes) =>
      shapes.map((shape) => {
        const { left, top, width, height } = shape.getBoundingClientRect();
        const at = { clientX: left + width / 2, clientY: top + height / 2, bubbles: true };
        shape.dispatchEvent(new PointerEvent("pointermove", at));
        const own = Object.entries(Reflect.get(shape, "__data__").tooltip).flat().join("");
        return { own, shown: document.querySelector("#tooltip")!.textContent };
      }),
    );
    const alone = seen.filter(({ shown }) => !shown.includes("more here"));
    expect(alone.length).toBeGreaterThan(50);
    expect(alone.map(({ shown }) => shown)).toEqual(alone.map(({ own }) => own));
    // All three sizes have 0 survivors at chance 0.
    const sizes = [];
    for (let click = 0; click < 3; click++) {
      await markers(page).first().click({ force: true });
      sizes.push(await page.locator("#point-size").inputValue());
    }
    expect(new Set(sizes)).toEqual(new Set(["10 × 10", "12 × 12", "14 × 14"]));
  });

  it.each(["seeds", "seeds-bare"])("shows a soup that was given up in %s", async (name) => {
    const page = await open(`#view=results&sweep=${name}&chance=0.25&measure=survivors`);
    await textOf(page, "point-figure").toBe(
      "Average survivors: none, since a soup kept growing and was given up.",
    );
    await textOf(page, "rows").toBe(["Trial 1", 3, 0, 6, 1, "Trial 2", 5, "–", "–", "–"].join(""));
    const replay = await page.getByRole("link", { name: "Trial 2" }).getAttribute("href");
    expect(replay).toContain("survivors=unknown");
  });

  it("draws the histogram of a point's trials", async () => {
    const page = await open("#view=results&sweep=grids&size=20&chance=0.2&measure=survivors");
    await page.getByLabel("Histogram").check();
    await textOf(page, "histogram").toContain("Survivors of single trials");
    const bars = await page
      .locator("#histogram .mark-rect path")
      .evaluateAll((shapes) => shapes.map((shape) => Reflect.get(shape, "__data__").datum));
    const values = resultRows(site.out, "grids-trials.csv")
      .slice(0, 120)
      .map((row) => Number(row.survivors));
    expect(bars.reduce((sum, { count }) => sum + count, 0)).toBe(120);
    for (const { x, end, count } of bars) {
      expect(values.filter((value) => value >= x && value < end)).toHaveLength(count);
    }
  });

  it("pictures a point's census, and shows an object in the soup that holds it", async () => {
    const point = { boundary: "plane", chance: "0.4", generations: "100000" };
    const page = await open(`#view=results&sweep=whole&show=objects&${new URLSearchParams(point)}`);
    const finds = resultRows(site.out, "whole-census.csv").filter((row) =>
      Object.entries(point).every(([column, value]) => row[column] === value),
    );
    await soon(() => page.locator("#finds a:has(svg)").allTextContents()).toEqual(
      finds.map(
        ({ name, object, count }) => `${name || object}${Number(count).toLocaleString("en")}`,
      ),
    );
    await page.locator("#finds a", { hasText: /^glider/ }).click();
    await soon(() => page.url()).toContain(
      `trial=${finds.find(({ name }) => name === "glider")!.first_trial}&`,
    );
    await textOf(page, "replay-text").toContain("the marked object");
    // The glider is some 25,000 cells from the soup by now, and alone in the view.
    await press(page, "Count objects");
    await textOf(page, "census").toMatch(/glider(1|\d+\n1 in view)(?!\d|\n0)/);
    await textOf(page, "census-caption").toContain("with 1 in view");
  });
});

describe.skipIf(!CHROMIUM)("with no results", () => {
  const open = browsing(serving());

  it("shows the command that makes some", async () => {
    const page = await open("#view=results");
    await soon(() => page.locator("#results").innerText()).toMatch(/ sweep (-- )?--sizes 50,/);
  });
});
