import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { lifesweep, scratch } from "../support/cli.js";
import { CHROMIUM, PHONE, browsing, downloaded, enter, press, soon, textOf } from "./browser.js";
import { exporting, serving } from "./serving.js";

const LONG = "#view=experiment&sizes=200&chances=0.1:0.9:0.1&trials=400&rules=B34/S34";
const finished = (page) => textOf(page, "point-figure").toContain("at this point");
const manifestOf = async (page) =>
  JSON.parse(
    (await downloaded(page, () => page.getByRole("button", { name: /\.json$/ }).click())).bytes,
  );

async function expectTheCommandsFiles(page, command: string) {
  const out = scratch();
  const words = command
    .split(" ")
    .slice(1)
    .map((word) => word.replaceAll("'", ""));
  const { files } = JSON.parse(lifesweep([...words, "--json"], out).stdout);
  for (const table of ["summary", "trials", "census"].filter((each) => files[each])) {
    const { bytes } = await downloaded(page, () =>
      press(page, files[table].replace(/.*[/\\]/, "")),
    );
    expect(bytes.equals(readFileSync(join(out, files[table]))), table).toBe(true);
  }
  const chart = await downloaded(page, () => press(page, "Chart"));
  expect(readFileSync(join(out, files.chart), "utf8").startsWith(String(chart.bytes))).toBe(true);
}

describe.skipIf(!CHROMIUM).each([
  ["served", serving],
  ["from a disk", exporting],
])("an experiment in the page, %s", (_, host) => {
  const open = browsing(host());

  it("is the standard one in one click, with the command's files, a report and replays", async () => {
    const page = await open("#view=experiment");
    await textOf(page, "progress-text").toBe("20 trials at each of 63 points.");
    const command = await page.textContent("#experiment-command");
    await press(page, "Run");
    await finished(page);
    await expectTheCommandsFiles(page, command);
    const report = await downloaded(page, () => press(page, "Report"));
    expect(String(report.bytes)).toMatch(/<svg[^]*in a browser[^]*data:image/);
    await page.locator("#rows a[href*=survivors]").first().click();
    await press(page, "Skip to the end");
    await textOf(page, "replay-text").toContain("as in the CSV");
  });

  it.each([
    "sizes=16&chances=0.3,0.5&boundaries=plane,klein&generations=20,settled&census=1&measure=damage,entropy&csv-style=semicolon&title=Ash",
    "sizes=20&generations=50&find=extinct=0.5&precision=2%25&chances=0.5:1:0.1",
    "sizes=20&pattern=glider,xs4_33&synchrony=0.9&rules=B3/S23[4]&trials=3&generations=30",
  ])("gives the command's files for %s", async (settings) => {
    const page = await open(`#view=experiment&${settings}`);
    const command = await page.textContent("#experiment-command");
    await press(page, "Run");
    await finished(page);
    await expectTheCommandsFiles(page, command);
  });

  it("waits to be asked, draws as it goes, stops, and loses nothing to a reload", async () => {
    const page = await open(LONG);
    await textOf(page, "progress-text").toBe("400 trials at each of 9 points.");
    expect(await page.textContent("#run")).toBe("Run");
    await enter(page, "Trials", "40000");
    await page.locator("#growing-chart svg").waitFor();
    await press(page, "Stop");
    await textOf(page, "progress-text").toContain("Stopped");
    await page.reload();
    await enter(page, "Trials", "400");
    await finished(page);
    expect((await manifestOf(page)).timing.computedTrials).toBeLessThan(3600);

    await page.reload();
    await finished(page);
    await page.getByRole("link", { name: "Change or extend it" }).click();
    await page.getByLabel("Chances", { exact: true }).fill("0.9");
    await enter(page, "Trials", "410");
    await textOf(page, "point-figure").toContain("410 trials");
    expect((await manifestOf(page)).timing.computedTrials).toBe(10);
    await press(page, "Forget it");
    await soon(() => page.locator("#sweeps option").count()).toBe(1);
  });

  it("explains a bad value at its field, runs no code, and leaves what is too large to the command", async () => {
    const page = await open("#view=experiment&measure=./mine.js", PHONE);
    await textOf(page, "ask-measure-problem").toContain("runs no code");
    expect(await page.locator("#ask-measure-problem").isVisible()).toBe(true);
    await page.fill("#ask-measure", "");
    await enter(page, "Chances", "25");
    await textOf(page, "ask-chances-problem").toContain("Give 0 to 1");
    await page.fill("#ask-chances", "");
    await enter(page, "Trials", "100000");
    await textOf(page, "experiment-problem").toMatch(/^6,300,000 rows of trials are too many/);
    await textOf(page, "experiment-command").toContain("--trials 100000");
    expect(await page.textContent("#run")).toBe("Run");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
});
