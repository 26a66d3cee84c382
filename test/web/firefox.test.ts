import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { LIFE } from "../../src/rules/rule.js";
import { naiveHistory } from "../support/oracle.js";
import { soon } from "./browser.js";
import { FIREFOX, inFirefox } from "./firefox.js";
import { cellsOfCanvas, soup } from "./screen.js";
import { exporting, serving, sweepInto } from "./serving.js";

/** As WebDriver spells them. */
const [BACKSPACE, ENTER, END] = ["\uE003", "\uE007", "\uE010"];

describe.skipIf(!FIREFOX)("in Firefox", () => {
  const page = inFirefox(
    serving((out) =>
      sweepInto(out, "--name s --sizes 20 --chances 0.2,0.4 --trials 9 --generations 200 --census"),
    ),
  );
  const textOf = (id: string) => soon(() => page.read(`#${id}`));

  it("a soup is set up, stepped, drawn on, undone and saved", async () => {
    await page.open("#size=20&boundary=torus");
    await textOf("population").not.toBe("0");
    await page.type("#seed", `${END}${BACKSPACE}7${ENTER}`);
    await page.click("#step");
    const [, next] = naiveHistory(soup(7, 20, 20, 0.35), LIFE, "torus", 1);
    const shown = () => page.read("#screen", cellsOfCanvas, [20, 20]);
    await soon(shown).toEqual(next);
    await page.click("#screen");
    await textOf("generation").toBe("0");
    await page.click("#undo");
    await textOf("generation").toBe("1");
    expect(await shown()).toEqual(next);
    await page.click("#save-png");
    await soon(() => page.downloaded("life-1.png").toString("latin1", 1, 4)).toBe("PNG");
  });

  it("a point of the chart leads to its histogram, its objects and a replay", async () => {
    await page.open("#view=results&chance=0.4");
    await page.click("#chart .mark-symbol.role-mark path");
    await soon(() => page.read("#point-chance option:checked")).toBe("0.2");
    await page.click("#show-histogram");
    await textOf("histogram").toContain("Survivors of single trials");
    await page.click("#show-objects");
    await textOf("finds").toContain("block");
    await page.click("#show-trials");
    await page.click("#rows a[href*=survivors]");
    await textOf("replay-text").toContain("as in the CSV");
  });
});

describe.skipIf(!FIREFOX)("in Firefox, from a disk", () => {
  const exported = exporting(
    (out) => (sweepInto(out, "--name s --sizes 20 --chances 0.2,0.4 --trials 9"), ["s"]),
  );
  const page = inFirefox(serving(), exported);
  const textOf = (id: string) => soon(() => page.read(`#${id}`));

  it("an export shows its sweep, and runs another that outlasts the tab", async () => {
    await page.open("");
    await textOf("point-figure").toContain("9 trials");
    await page.click("#to-experiment");
    await page.type("#ask-sizes", "20");
    await page.type("#ask-chances", "0.2,0.4");
    await page.type("#ask-trials", `10${ENTER}`);
    await textOf("point-figure").toContain("10 trials");
    const name = await page.read("#sweeps", (list) => list.value);
    await page.open(`?again#view=results&sweep=${name}`);
    await page.click("#downloads button");
    sweepInto(exported.out, "--sizes 20 --chances 0.2,0.4 --trials 10");
    await soon(() => String(page.downloaded(`${name}.csv`))).toBe(
      readFileSync(join(exported.out, `results/${name}.csv`), "utf8"),
    );
  });
});
