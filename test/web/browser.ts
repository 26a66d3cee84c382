import { readFileSync } from "node:fs";
import { chromium } from "playwright-core";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { findProgram } from "../support/programs.js";

export const CHROMIUM = findProgram("chromium", "chromium-browser", "google-chrome");

export const LAPTOP = { viewport: { width: 1366, height: 768 } };
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/**
 * Starts Chromium for a suite, and gives the function that opens a page in it. A test fails if its
 * page logs an error or a warning, or asks for anything from another origin.
 */
export function browsing(site: { url: string }) {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({
      executablePath: CHROMIUM,
      args: ["--disable-gpu", "--disable-quic"],
    });
  });
  afterAll(() => browser?.close());

  return async (hash = "", options: BrowserContextOptions = {}) => {
    const page = await browser.newPage({ viewport: { width: 1200, height: 800 }, ...options });
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      if (["error", "warning"].includes(message.type())) faults.push(message.text());
    });
    page.on("request", (request) => {
      const url = request.url();
      if (
        !/^(blob|data):/.test(url) &&
        !url.startsWith(site.url.replace(/^(http:..[^/]+).*/, "$1"))
      )
        faults.push(url);
    });
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.addInitScript(countUnanswered);
    await page.goto(site.url + hash);
    return page;
  };
}

/** Runs in the page, and keeps a count of the calls that each of its workers has yet to answer. */
function countUnanswered() {
  const unanswered = (window.unanswered = new Map());
  window.Worker = class extends Worker {
    constructor(script, options) {
      super(script, options);
      this.addEventListener("message", () => unanswered.set(this, unanswered.get(this) - 1));
    }
    postMessage(message) {
      unanswered.set(this, (unanswered.get(this) ?? 0) + 1);
      super.postMessage(message);
    }
    terminate() {
      unanswered.delete(this);
      super.terminate();
    }
  };
}

/** An answer may lead to another call at once, so this waits for a moment with none under way. */
export const untilIdle = (page: Page) =>
  page.waitForFunction(() => [...window.unanswered.values()].every((calls) => calls === 0));

/** Waits for a value to become what is expected. */
export const soon = <T>(read: () => T | Promise<T>) => expect.poll(read, { timeout: 30_000 });

export const textOf = (page: Page, id: string) =>
  soon(() => page.evaluate((id) => document.getElementById(id)?.textContent ?? "", id));

export const press = (page: Page, name: string) =>
  page.getByRole("button", { name, exact: true }).click();

export async function enter(page: Page, label: string, value: string) {
  const field = page.getByLabel(label, { exact: true }).filter({ visible: true });
  await field.fill(value);
  await field.press("Enter");
}

export async function downloaded(page: Page, click: () => Promise<void>) {
  const [download] = await Promise.all([page.waitForEvent("download"), click()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}
