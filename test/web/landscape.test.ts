import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { LIFE, parseRule } from "../../src/rules/rule.js";
import { scratch } from "../support/cli.js";
import { countLive, naiveHistory } from "../support/oracle.js";
import { succeed } from "../support/sweeps.js";
import { CHROMIUM, browsing, downloaded, enter, press, soon, textOf } from "./browser.js";
import { cellsOnScreen, picture, readings, soup, transfer } from "./screen.js";
import { serving } from "./serving.js";

describe.skipIf(!CHROMIUM)("the Landscape", () => {
  const open = browsing(serving());

  it.each([
    [20, 30],
    [120, 160],
  ])("paints, steps and resets a %ix%i soup as the oracle does", async (rows, cols) => {
    const history = naiveHistory(soup(7, rows, cols, 0.4), LIFE, "torus", 2);
    const page = await open(`#size=${rows}x${cols}&chance=40%25&seed=7&boundary=torus`);
    await textOf(page, "speed-text").toBe("250 ms a step");
    for (const [button, generation] of [
      ["Step", 1],
      ["Step", 2],
      ["Reset", 0],
    ] as const) {
      await press(page, button);
      await textOf(page, "generation").toBe(String(generation));
      await textOf(page, "population").toBe(countLive(history[generation]).toLocaleString("en"));
      await soon(() => cellsOnScreen(page, rows, cols)).toEqual(history[generation]);
    }
  });

  it.each(["B2-a/S12", "B2/S34H"])("steps %s as the oracle does", async (rule) => {
    const [, next] = naiveHistory(soup(7, 20, 30, 0.4), parseRule(rule), "dead", 1);
    const page = await open(`#size=20x30&chance=0.4&seed=7&rule=${rule.toLowerCase()}`);
    await soon(() => page.locator("#rule").inputValue()).toBe(rule);
    await press(page, "Step");
    await soon(() => cellsOnScreen(page, 20, 30)).toEqual(next);
  });

  it("opens an apgcode, finds when the plane settles, and counts what is left", async () => {
    const page = await open("#pattern=xq4_153");
    await textOf(page, "population").toBe("5");
    await press(page, "Count objects");
    await textOf(page, "census-caption").toBe("1 object at generation 0.");
    await textOf(page, "census").toBe("glider1");
    await page.getByLabel("Start from").selectOption("r-pentomino");
    await textOf(page, "census").toBe("");
    await press(page, "Find settling");
    await textOf(page, "outlook").toBe("Settles at generation 1,103, with period 4.");
  });

  it("gives up looking for the settling of a soup that fills the plane", async () => {
    const page = await open("#size=16&chance=0.5&seed=1&rule=B2/S&boundary=plane");
    await textOf(page, "population").toBe("128");
    await press(page, "Find settling");
    await textOf(page, "outlook").toBe(
      "Not settled by generation 3,660, and growing too fast to follow.",
    );
  });

  it("takes set-ups from the form into a link, and explains bad values beside their fields", async () => {
    const page = await open();
    await enter(page, "Size", "abc");
    await enter(page, "Chance", "1.5");
    await textOf(page, "size-problem").toContain('"abc" is not a size');
    await textOf(page, "chance-problem").toContain("Give 0 to 1");
    expect(await page.locator("#chance").getAttribute("aria-invalid")).toBe("true");
    await enter(page, "Size", "12x16");
    await enter(page, "Chance", "0,5");
    await enter(page, "Rule", "highlife");
    await soon(() => page.url()).toContain("#size=12x16&chance=0.5&seed=1&trial=1&rule=B36/S23");
    await textOf(page, "size-problem").toBe("");
    const again = await open(new URL(page.url()).hash);
    await soon(() => cellsOnScreen(again, 12, 16)).toEqual(soup(1, 12, 16, 0.5));
    await enter(again, "Rule", "B03/S23/C3");
    await again.locator("#boundary").selectOption("plane");
    await textOf(again, "rule-problem").toContain("would fill the whole plane");
  });

  it("gives a pattern the coins that the command does, and refuses noise on the plane", async () => {
    const page = await open("#pattern=r-pentomino&rule=B3/S2-i34q");
    await textOf(page, "population").toBe("5");
    await enter(page, "Synchrony", "80%");
    await soon(() => page.url()).toMatch(/seed=1&trial=1&.*synchrony=0.8/);
    const hash = `${new URL(page.url()).hash}&until=40&speed=max`;
    await enter(page, "Noise", "0.1");
    await textOf(page, "noise-problem").toContain("infinitely many cells of the plane");
    const flags =
      "--pattern r-pentomino --rule B3/S2-i34q --synchrony 0.8 --seed 1 --generations 40";
    const { population } = succeed(`run ${flags}`, scratch());
    await page.goto(new URL(hash, page.url()).href);
    await soon(() => readings(page)).toEqual(["40", String(population)]);
    expect(await page.inputValue("#noise")).toBe("0");
  });

  it("skips to the far future, and saves it as a macrocell file that opens again", async () => {
    const page = await open("#pattern=gosper-gun&until=1000000000");
    await page.click("#skip");
    await textOf(page, "population").toBe("166,666,713");
    const { name, bytes } = await downloaded(page, () => press(page, "Save RLE"));
    expect(name).toBe("life-1000000000.mc");
    await page.setInputFiles("#landscape input[type=file]", {
      name,
      mimeType: "text/plain",
      buffer: bytes,
    });
    await soon(() => readings(page)).toEqual(["0", "166,666,713"]);
    await press(page, "Step");
    await textOf(page, "generation").toBe("1");
  });

  it.each(["starwars", "bosco", "W110"])("runs %s as the command does", async (rule) => {
    const flags = `--rule ${rule} --size 60 --chance 0.5 --boundary torus --seed 1 --generations 9`;
    const { population } = succeed(`run ${flags}`, scratch());
    const page = await open(`#rule=${rule}&size=60&chance=0.5&boundary=torus&until=9&speed=max`);
    await soon(() => readings(page)).toEqual(["9", population.toLocaleString("en")]);
    await page.reload();
    await soon(() => readings(page)).toEqual(["9", population.toLocaleString("en")]);
  });

  it("runs a built-in pattern on the plane to its published population", async () => {
    const page = await open("#pattern=r-pentomino&until=1103&speed=max");
    await textOf(page, "generation").toBe("1,103");
    await textOf(page, "population").toBe("116");
    await page.getByLabel("Start from").selectOption("gosper-gun");
    await textOf(page, "population").toBe("36");
  });

  it.each(["max", "2000", "1"])("gives the R-pentomino's true peak at speed %s", async (speed) => {
    const page = await open(`#pattern=r-pentomino&until=1103&speed=${speed}`);
    if (speed === "1") await press(page, "Skip to the end");
    await textOf(page, "generation").toBe("1,103");
    await textOf(page, "curve-caption").toBe("Population peak: 319 at generation 821");
  });

  it("says when a skip has leapt over generations that may hold the peak", async () => {
    const page = await open("#pattern=gosper-gun&until=30000&speed=1");
    await press(page, "Skip to the end");
    await textOf(page, "curve-caption").toMatch(/peak: [\d,]+ or more/);
  });

  it("skips to the end of a very long run", async () => {
    const page = await open("#pattern=pulsar&until=999999999999&speed=1");
    await press(page, "Skip to the end");
    await textOf(page, "generation").toBe("999,999,999,999");
    await textOf(page, "population").toBe("48");
    await textOf(page, "curve-caption").toBe("Population peak: 72 at generation 2");
  });

  it("lets Reset stop a job that would never end", async () => {
    const page = await open("#size=300&rule=B34/S34&until=999999999999&speed=1");
    await press(page, "Skip to the end");
    await page.getByText("Reset stops it").waitFor();
    await press(page, "Reset");
    await page.getByText("Reset stops it").waitFor({ state: "hidden" });
    await press(page, "Step");
    await textOf(page, "generation").toBe("1");
  });

  it("plays a 1000x1000 soup at full speed, and still pauses", async () => {
    const page = await open("#size=1000&speed=max");
    await press(page, "Play");
    await textOf(page, "generation").toMatch(/\d{3}/);
    await press(page, "Pause");
    await press(page, "Reset");
    await textOf(page, "generation").toBe("0");
  });

  it("reads pasted, dropped and opened patterns, and keeps their comments as text", async () => {
    const page = await open();
    await transfer(page, "paste", "#C <img src=x> & <b>bold</b>\nx=3,y=1,rule=B36/S23:T8,6\n3o!");
    await textOf(page, "comments").toBe("<img src=x> & <b>bold</b>");
    await soon(() => page.url()).toContain("size=6x8&rule=B36/S23&boundary=torus&cells=");
    await transfer(page, "drop", "!Block\r\nOO\r\nOO");
    await textOf(page, "population").toBe("4");
    const buffer = gzipSync("bo$3bo$2o2b3o!");
    await page.setInputFiles("#file", { name: "acorn.rle.gz", mimeType: "", buffer });
    await textOf(page, "population").toBe("7");
    await transfer(page, "paste", "999999999999o!");
    await textOf(page, "pattern-problem").toContain("limit");
    await textOf(page, "population").toBe("7");
  });

  it("opens a plain grid at its own size, and shows a warning only while it applies", async () => {
    const page = await open();
    await transfer(page, "paste", "1 1\n1 1");
    await textOf(page, "notes").toMatch(/read as a 2x2 grid.*could be a list/);
    const buffer = Buffer.from("0,1,0,0\r\n0,0,1,0\r\n1,1,1,0\r\n");
    await page.setInputFiles("#file", { name: "board.csv", mimeType: "text/csv", buffer });
    await soon(() => page.url()).toContain("size=3x4&rule=B3/S23&boundary=dead");
    await textOf(page, "notes").toBe("");
    await textOf(page, "population").toBe("5");
    await textOf(await open(new URL(page.url()).hash), "population").toBe("5");
  });

  it("draws with the pointer, keeps the drawing in the link, and undoes it with Back", async () => {
    const page = await open("#pattern=empty&size=15");
    await soon(() => page.url()).toContain("boundary=dead");
    await press(page, "Fit");
    const { x, y, width, height } = (await page.locator("#screen").boundingBox())!;
    const cell = (height - 24) / 15;
    await page.mouse.move(x + width / 2 - cell, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width / 2 + cell, y + height / 2);
    await page.mouse.up();
    await soon(() => page.url()).toContain("7$6b3o!");
    await textOf(await open(new URL(page.url()).hash), "population").toBe("3");
    await page.goBack();
    await textOf(page, "population").toBe("0");
  });

  it("draws, steps and plays from the keyboard", async () => {
    const page = await open("#pattern=empty");
    await soon(() => page.url()).toContain("boundary=plane");
    await page.locator("#screen").focus();
    for (const key of "Enter ArrowDown Enter ArrowRight Enter".split(" "))
      await page.keyboard.press(key);
    await textOf(page, "population").toBe("3");
    await page.keyboard.press("n");
    await textOf(page, "population").toBe("4");
    await page.keyboard.press("Space");
    await textOf(page, "play").toBe("Pause");
    await textOf(page, "generation").not.toMatch(/^[01]$/);
  });

  it("pans, zooms and overlays counts without changing a cell", async () => {
    const page = await open("#size=20");
    await soon(() => cellsOnScreen(page, 20, 20)).toEqual(soup(1, 20, 20, 0.35));
    const fitted = await picture(page);
    const drag = () =>
      page
        .locator("#screen")
        .dragTo(page.locator("#screen"), { targetPosition: { x: 200, y: 200 } });
    await page.getByLabel("Move").check();
    for (const move of [
      drag,
      () =>
        page
          .locator("#screen")
          .hover()
          .then(() => page.mouse.wheel(0, 300)),
    ]) {
      await move();
      await soon(() => picture(page)).not.toBe(fitted);
      await press(page, "Fit");
      await soon(() => picture(page)).toBe(fitted);
    }
    await page.getByLabel("Neighbour counts").check();
    await soon(() => picture(page)).not.toBe(fitted);
  });

  it("grows a space-time diagram under a line rule", async () => {
    const page = await open("#rule=L2R2/00132&size=12&until=2&speed=max&cells=....OO.O....");
    const lines = ["----**-*----", "---*-**-----", "----**-*----", "------------"];
    const shown = async () => (await cellsOnScreen(page, 24, 12)).slice(0, 4);
    await soon(shown).toEqual(lines.map((line) => Array.from(line, (cell) => cell === "*")));
  });

  it("fits a phone, follows the dark theme and labels every control", async () => {
    const page = await open("", { viewport: { width: 340, height: 640 }, colorScheme: "dark" });
    await textOf(page, "population").not.toBe("0");
    const found = await page.evaluate(() => ({
      width: document.documentElement.scrollWidth,
      background: getComputedStyle(document.body).backgroundColor,
      unlabelled: [...document.querySelectorAll<HTMLInputElement>("input, select")]
        .filter((control) => !control.labels?.length && !control.ariaLabel)
        .map(({ id }) => id),
    }));
    expect(found).toEqual({ width: 340, background: "rgb(15, 20, 22)", unlabelled: [] });
  });
});
