import { decode } from "fast-png";
import { describe, expect, it } from "vitest";
import type { TopLevelSpec } from "vega-lite";
import { renderSvg } from "../../src/charts/render.js";
import { sweepChart } from "../../src/charts/sweep-chart.js";
import { pngOf } from "../../src/library/picture-formats.js";
import { GALLERY } from "./gallery.js";
import { madeUpSummary } from "./made-up-results.js";

const renderPng = async (spec) => pngOf(await renderSvg(spec));
const idsIn = (svg: string) => Array.from(svg.matchAll(/ id="([^"]+)"/g), ([, id]) => id);

describe("the gallery", () => {
  it.each(Object.entries(GALLERY))("draws %s as committed, with no warning", async (name, spec) => {
    const warnings: string[] = [];
    const svg = await renderSvg(spec(), { onWarning: (message) => warnings.push(message) });
    expect(warnings).toEqual([]);
    expect(svg).not.toMatch(/NaN|undefined/);
    await expect(svg).toMatchFileSnapshot(`snapshots/${name}.svg`);
  });

  it.each(["standard", "long-title", "two-boundaries", "heat-map-gaps"] as const)(
    "leaves a white margin all round %s",
    async (name) => {
      const { data, width, height, channels } = decode(await renderPng(GALLERY[name]()));
      const inked = (x: number, y: number) => data[(y * width + x) * channels] !== 255;
      let [inMargin, inside] = [0, 0];
      for (let y = 0; y < height; y++) {
        for (let x = 0; x < width; x++) {
          if (!inked(x, y)) continue;
          if (Math.min(x, y, width - 1 - x, height - 1 - y) < 16) inMargin++;
          else inside++;
        }
      }
      expect(inMargin).toBe(0);
      expect(inside).toBeGreaterThan(10_000);
    },
  );
});

describe("renderSvg", () => {
  it("gives the same text again, in turn, at once, and from the saved spec", async () => {
    const spec = GALLERY["heat-map"]();
    const first = await renderSvg(spec);
    const again = await Promise.all([renderSvg(spec), renderSvg(JSON.parse(JSON.stringify(spec)))]);
    expect(again).toEqual([first, first]);
  });

  it("gives two charts ids that do not clash in one page", async () => {
    const one = await renderSvg(GALLERY["heat-map"]());
    const other = await renderSvg(GALLERY["heat-map-gaps"]());
    expect(idsIn(one)).toHaveLength(1);
    expect(one).toContain(`url(#${idsIn(one)[0]})`);
    expect(other).not.toContain(idsIn(one)[0]);
  });

  it("keeps a title as text", async () => {
    const title = '<script>a & b</script> id="x"\u0007 datum.y';
    const svg = await renderSvg(sweepChart(madeUpSummary({ chances: [0.3] }), { title }));
    expect(svg).toContain('>&lt;script&gt;a &amp; b&lt;/script&gt; id="x" datum.y<');
    expect(svg).not.toContain("<script");
  });

  it("passes on a warning, and fails on an error", async () => {
    const data = { values: [{ a: 1 }] };
    const warnings: string[] = [];
    const doubtful: TopLevelSpec = {
      data,
      mark: "point",
      encoding: { size: { field: "a", type: "nominal" }, x: { field: "b", type: "quantitative" } },
    };
    await renderSvg(doubtful, { onWarning: (message) => warnings.push(message) });
    expect(warnings.join()).toMatch(/Channel size .*Infinite extent/);
    const broken: TopLevelSpec = { data, mark: "point", transform: [{ filter: "datum.b.c" }] };
    await expect(renderSvg(broken)).rejects.toThrow(/could not be drawn/);
  });
});

it("writes the text into a PNG", async () => {
  const draw = (title: string) => renderPng(sweepChart(madeUpSummary({ sizes: [50] }), { title }));
  expect((await draw("Title a")).equals(await draw("Title b"))).toBe(false);
});
