// What the page shows stays true, however quickly things are done to it.
import { describe, expect, it } from "vitest";
import { CHROMIUM, PHONE, browsing, enter, press, soon, textOf, untilIdle } from "./browser.js";
import { serving, sweepInto } from "./serving.js";

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
const copied = (page) => soon(() => page.evaluate(() => navigator.clipboard.readText()));
const SPARSE = "--name sparse --sizes 12 --chances 0.1,0.15,0.8 --trials 6 --generations 5";

describe.skipIf(!CHROMIUM)("the page", () => {
  const site = serving((out) => {
    sweepInto(out, SPARSE);
    sweepInto(
      out,
      "--name seeds --rules seeds --sizes 16 --chances 0.5 --boundaries plane --trials 1 --generations 1e6",
    );
  });
  const open = browsing(site);

  it("counts again when an object is picked after the cells have moved on", async () => {
    const page = await open("#pattern=glider");
    await press(page, "Count objects");
    await textOf(page, "census-caption").toContain("at generation 0");
    await press(page, "Step");
    await page.locator("#census button").click();
    await textOf(page, "census-caption").toBe("1 object at generation 1.");
  });

  it("sees an object on both sides of a seam", async () => {
    const cells = encodeURIComponent("x = 200, y = 9, rule = B3/S23:T200,9\n4$o198bo$o198bo!");
    const page = await open(`#cells=${cells}`);
    await press(page, "Count objects");
    await page.locator("#census button").click();
    await untilIdle(page);
    await page.locator("#screen").focus();
    const seen = new Set();
    for (let pans = 0; pans < 130; pans++) {
      await page.keyboard.press("Shift+ArrowRight");
      await untilIdle(page);
      seen.add(`${pans > 20} ${await page.textContent("#census-caption")}`);
    }
    expect(seen).toContain("true 1 object at generation 0, with 0 in view.");
    expect(seen).toContain("true 1 object at generation 0.");
  });

  it("keeps the message for a bad value until it is mended", async () => {
    const page = await open("#size=20");
    await enter(page, "Chance", "25");
    await textOf(page, "chance-problem").toContain("Give 0 to 1");
    await press(page, "Reset");
    await untilIdle(page);
    await page.click("#to-results");
    await page.click("#to-landscape");
    await untilIdle(page);
    expect([await page.inputValue("#chance"), await page.textContent("#chance-problem")]).toEqual([
      "25",
      expect.stringContaining("Give 0 to 1"),
    ]);
    await enter(page, "Chance", "25%");
    await textOf(page, "chance-problem").toBe("");
  });

  it("undoes each of several quick steps, and a Reset", async () => {
    const page = await open("#pattern=empty&size=20&boundary=dead");
    await untilIdle(page);
    for (const x of [-60, 0, 60]) {
      const { width, height } = await page.locator("#screen").boundingBox();
      await page.locator("#screen").click({ position: { x: width / 2 + x, y: height / 2 } });
    }
    await textOf(page, "population").toBe("3");
    await page.evaluate(() => [1, 2].forEach(() => document.getElementById("undo").click()));
    await textOf(page, "population").toBe("1");
    await untilIdle(page);
    await page.goForward();
    await textOf(page, "population").toBe("2");
    await page.goBack();
    await textOf(page, "population").toBe("1");
    await page.selectOption("#pattern", "glider");
    await textOf(page, "population").toBe("5");
    await page.selectOption("#pattern", "own");
    await textOf(page, "population").toBe("1");
    await press(page, "Step");
    await press(page, "Reset");
    await textOf(page, "generation").toBe("0");
    await press(page, "Undo");
    await textOf(page, "generation").toBe("1");
  });

  it("copies the link of a change that is still being made", async () => {
    const page = await open("#size=20", CLIPBOARD);
    await page.fill("#size", "6000");
    await press(page, "Copy link");
    await copied(page).toContain("size=6000");
  });

  it("keeps its settings through a line rule and a pattern", async () => {
    const page = await open("#synchrony=0.5");
    await textOf(page, "population").toMatch(/[1-9]/);
    await enter(page, "Rule", "L2R2/00132");
    await soon(() => page.url()).toContain("L2R2");
    await enter(page, "Rule", "life");
    await soon(() => page.url()).toContain("B3/S23");
    expect(await page.inputValue("#size")).toBe("60x90");
    await page.selectOption("#pattern", "acorn");
    await textOf(page, "population").toBe("7");
    expect(await page.inputValue("#synchrony")).toBe("0.5");
  });

  it("shows the generation on a phone while it runs", async () => {
    const page = await open("#size=20", PHONE);
    await press(page, "Play");
    const { y, height } = await page.locator("#population").boundingBox();
    expect([y > 0, y + height <= PHONE.viewport.height]).toEqual([true, true]);
  });

  it("steps back through points, pins the measure in a link, and says when an interval is cut", async () => {
    const page = await open("#view=results&sweep=sparse&chance=0.15", CLIPBOARD);
    for (const chance of ["0.1", "0.8"]) await page.selectOption("#point-chance", chance);
    await page.goBack();
    await soon(() => page.inputValue("#point-chance")).toBe("0.1");
    await textOf(page, "point-figure").toMatch(/interval 0 to .*cut off/);
    await page.goBack();
    await soon(() => page.inputValue("#point-chance")).toBe("0.15");
    await press(page, "Copy link");
    await copied(page).toMatch(/chance=0.15.*measure=survivors/);
  });

  it("does not call results new that are the same", async () => {
    const page = await open("#view=results&sweep=sparse");
    await textOf(page, "point-figure").toContain("6 trials");
    const reopened = page.waitForResponse(/sweeps\/sparse/);
    sweepInto(site.out, `${SPARSE} --force`);
    await reopened;
    await page.waitForResponse(/sweeps\/\?/);
    await textOf(page, "notes").toBe("");
  });

  it("stops the replay of a soup where the sweep gave it up", async () => {
    const page = await open("#view=results&sweep=seeds");
    await page.locator("#rows a[href*=unknown]").click();
    await textOf(page, "replay-text").toMatch(
      /stops at generation \d,\d+, where the sweep gave it up/,
    );
  });
});
