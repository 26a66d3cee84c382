import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { step } from "../check/programs.js";
import { lifesweep } from "../support/cli.js";
import { CHROMIUM, browsing, enter, press, textOf } from "./browser.js";
import { exporting, sweepInto } from "./serving.js";
import { soup } from "./screen.js";

const drop = (page, files: Record<string, string>) =>
  page.evaluate((entries) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of entries) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(
      new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
    );
  }, Object.entries(files));

const before = soup(3, 12, 12, 0.4).map((row) => row.map(Number));
const textOfBoard = (board) => board.map((row) => row.map(Number).join("")).join("\n");

describe.skipIf(!CHROMIUM)("files that are dropped on the page", () => {
  const site = exporting(
    (out) => (
      sweepInto(out, "--name s --sizes 20 --chances 0.1:0.9:0.1 --generations 50 --seed 5"),
      []
    ),
  );
  const open = browsing(site);

  it("a sweep's CSV is charted, and a student's table is checked as the command does", async () => {
    const page = await open("#size=20");
    const summary = readFileSync(join(site.out, "results/s.csv"), "utf8");
    await drop(page, { "s.csv": summary });
    await textOf(page, "check-chart").toContain("Average survivors");
    const [header, ...rows] = summary
      .trim()
      .split("\n")
      .map((line) => line.split(","));
    const table = `chance,alive\n${rows.map((row) => `${row[4]},${row[header.indexOf("mean_survivors")]}`).join("\n")}\n`;
    await drop(page, { "mine.csv": table });
    await textOf(page, "check-names").toBe("mine.csv");
    await textOf(page, "verdict").not.toBe("Working…");
    if (!(await page.locator("#check-size").isVisible()))
      await page.getByText("What the files do not say").click();
    await page.fill("#check-size", "20");
    await page.fill("#check-trials", "20");
    await enter(page, "Generations", "50");
    writeFileSync(join(site.out, "mine.csv"), table);
    const { text, agrees } = JSON.parse(
      lifesweep("check mine.csv --size 20 --trials 20 --generations 50 --json", site.out).stdout,
    );
    expect(agrees).toBe(true);
    await textOf(page, "verdict").toBe(text);
    await page.locator("#check-chart svg").waitFor();
  });

  it("two boards are checked, whether they come together or one by one", async () => {
    const page = await open("#view=check");
    await drop(page, {
      "after.txt": textOfBoard(step(before, "torus")),
      "before.txt": textOfBoard(before),
    });
    await textOf(page, "check-names").toBe("before.txt, then after.txt");
    await textOf(page, "verdict").toMatch(/wrap|torus/);
    await drop(page, { "a.txt": textOfBoard(step(before)) });
    await textOf(page, "verdict").toContain("holds one board");
    await drop(page, { "b.txt": textOfBoard(before) });
    await textOf(page, "check-names").toBe("a.txt, then b.txt");
    await press(page, "Swap them");
    await textOf(page, "verdict").toMatch(/^(Right|Your|Every|All|The boards agree)/);
  });
});
