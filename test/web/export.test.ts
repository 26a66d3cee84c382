import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { exportPage, sweep } from "../../src/index.js";
import { openSources } from "../../src/library/sources.js";
import { fileInMemory } from "../../src/store/source.js";
import { exportOf } from "../../src/web/export.js";
import { lifesweep, scratch } from "../support/cli.js";
import { CHROMIUM, browsing, downloaded, press, textOf } from "./browser.js";
import { exporting, sweepInto } from "./serving.js";

const MARKUP = "</script><!--<script>alert(1)</script> <title> $& <b>bold</b>";
const SMALL = "--sizes 16 --chances 0.3,0.4 --trials 5 --generations 100";

function fill(out: string) {
  writeFileSync(join(out, "ash.yaml"), JSON.stringify({ title: MARKUP }));
  writeFileSync(join(out, "mine.mjs"), "export const one = () => 1;");
  sweepInto(out, `ash.yaml ${SMALL} --census --measure ${join(out, "mine.mjs")}`);
  sweepInto(out, `--name other ${SMALL}`);
  return ["ash", "other"];
}

describe("export", () => {
  it("names no path of this machine, and replaces only its own page", () => {
    const out = scratch();
    expect(lifesweep(["export", ...fill(out), "--out", out], out).stdout).toBe(
      "Wrote lifesweep.html, with ash, other\n",
    );
    const page = readFileSync(join(out, "lifesweep.html"), "utf8");
    expect([page.includes(out), page.includes(process.cwd()), page.includes(MARKUP)]).toEqual([
      false,
      false,
      false,
    ]);
    expect(lifesweep("export", out).status).toBe(0);
    writeFileSync(join(out, "lifesweep.html"), "mine");
    expect(lifesweep("export", out).stderr).toContain("--force");
    mkdirSync(join(out, "site"));
    writeFileSync(join(out, "site/index.html"), "mine");
    expect(lifesweep("export --output site", out).stderr).toContain("--force");
  });

  it("takes a sweep off a site that is exported without it", () => {
    const out = scratch();
    lifesweep(["export", ...fill(out), "--output", "site"], out);
    expect(readdirSync(join(out, "site/sweeps"))).toHaveLength(5);
    lifesweep("export other --output site", out);
    expect(readdirSync(join(out, "site/sweeps"))).toHaveLength(2);
  });

  it("says what is too large for one file", async () => {
    const result = await sweep({ name: "big", sizes: 8, chances: 0.5, trials: 2, save: false });
    expect(await exportPage(result)).toMatchObject({ sweeps: ["big"], warnings: [] });
    const [source] = openSources(result, {});
    const big = {
      ...source,
      tables: { ...source.tables, trials: fileInMemory("", randomBytes(12e6)) },
    };
    const { html, warnings } = await exportOf([big], "file");
    expect(warnings).toEqual([
      expect.stringMatching(/^big-trials.csv is too large for one file.*from their seed/),
    ]);
    expect(html.length).toBeLessThan(3e6);
  });
});

/** A static host, with the site under a path. */
function hosting() {
  const site = exporting(fill);
  const server = createServer(({ url }, response) => {
    const file = url.replace("/class/7b/", "") || "index.html";
    response.setHeader("Content-Type", file.endsWith(".html") ? "text/html" : "text/csv");
    response.end(readFileSync(join(site.out, "site", file)));
  });
  beforeAll(async () => {
    lifesweep("export ash other --output site", site.out);
    await once(server.listen(0, "127.0.0.1"), "listening");
    site.url = `http://127.0.0.1:${server.address().port}/class/7b/`;
  });
  afterAll(() => server.close().closeAllConnections());
  return site;
}

describe.skipIf(!CHROMIUM).each([
  ["file", () => exporting(fill)],
  ["site", hosting],
])("an exported %s", (_, host) => {
  const site = host();
  const open = browsing(site);

  it("opens on its first sweep, with titles as text, its files, objects and replays", async () => {
    const page = await open();
    await textOf(page, "sweep-title").toBe(MARKUP);
    await page.locator("#chart svg").waitFor();
    const { bytes } = await downloaded(page, () => press(page, "ash-trials.csv"));
    expect(bytes.equals(readFileSync(join(site.out, "results/ash-trials.csv")))).toBe(true);
    await page.getByLabel("Objects").check();
    await textOf(page, "finds").toContain("beehive");
    await page.selectOption("#sweeps", "other");
    await textOf(page, "sweep-title").toBe("other");
    await page.locator("#rows a[href*=survivors]").first().click();
    await textOf(page, "replay-text").toContain("as in the CSV");
  });
});
