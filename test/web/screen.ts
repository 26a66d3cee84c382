// Reading and pointing at the Landscape's canvas.
import type { Page } from "playwright-core";
import { drawSoup } from "../../src/starts/soup.js";
import { toRows } from "../support/oracle.js";
import { soon, untilIdle } from "./browser.js";

export const soup = (seed: number, rows: number, cols: number, chance: number) =>
  toRows(drawSoup({ seed, rows, cols, chance, trial: 1 }));

/** The canvas's pixels at the middles of a grid that was fitted to it, as rows of booleans. */
export function cellsOfCanvas(canvas: HTMLCanvasElement, [rows, cols]: number[]) {
  const { width, height } = canvas;
  const copy = new OffscreenCanvas(width, height).getContext("2d")!;
  copy.drawImage(canvas, 0, 0);
  const { data } = copy.getImageData(0, 0, width, height);
  const scale = Math.min((width - 24) / cols, (height - 24) / rows);
  const at = (index: number, count: number, side: number) =>
    Math.floor(side / 2 + (index + 0.5 - count / 2) * scale);
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: cols }, (_, col) => {
      const red = 4 * (at(row, rows, height) * width + at(col, cols, width));
      return data[red] < 128 && data[red + 3] > 0;
    }),
  );
}

export const cellsOnScreen = (page: Page, rows: number, cols: number) =>
  page.locator("#screen").evaluate(cellsOfCanvas, [rows, cols]);

export const picture = (page: Page) =>
  page.locator("#screen").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());

export const transfer = (page: Page, type: "paste" | "drop", text: string) =>
  page.evaluate(
    ([type, text]) => {
      const data = new DataTransfer();
      if (type === "paste") data.setData("text/plain", text);
      else data.items.add(new File([text], "dropped.cells"));
      const event =
        type === "paste"
          ? new ClipboardEvent(type, { clipboardData: data, bubbles: true })
          : new DragEvent(type, { dataTransfer: data, bubbles: true });
      document.body.dispatchEvent(event);
    },
    [type, text],
  );

/** How many of the canvas's pixels are plainly those of live cells. */
export const inkOn = (page: Page) =>
  page.locator("#screen").evaluate((canvas: HTMLCanvasElement) => {
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d")!;
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((red, at) => at % 4 === 0 && red < 64 && data[at + 3] > 0).length;
  });

/** The picture, once the worker has answered all that the page has asked of it so far. */
export async function settledPicture(page: Page) {
  await untilIdle(page);
  return picture(page);
}

export async function middleOf(page: Page) {
  const { x, y, width, height } = (await page.locator("#screen").boundingBox())!;
  return { x: x + width / 2, y: y + height / 2 };
}

export const readings = (page: Page) => page.locator("#generation, #population").allTextContents();

export const stopsAt = (page: Page, generation: string) =>
  soon(() => page.locator("#play, #generation").allTextContents()).toEqual(["Play", generation]);
