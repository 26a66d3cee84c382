import { expect, test } from "vitest";
import { chart } from "../../src/index.js";
import { renderSvg } from "../../src/charts/render.js";
import { saved } from "../store/read-samples.js";
import { scratch } from "../support/cli.js";

const TABLE = "rows,cols,chance,generations,mean_survivors\n9,9,0.1,5,2\n9,9,0.2,5,4\n";

const chartOf = (flags) => chart(saved(scratch(), TABLE), flags);

test.each(["lines", "heatmap"])("a table of means alone is drawn as %s", async (kind) => {
  const { spec } = await chartOf({ kind });
  expect(spec.data.values.map((datum) => datum.mean_survivors)).toEqual([2, 4]);
  expect(spec.title.subtitle).toEqual(["9 × 9 cells, 5 generations."]);
  expect(await renderSvg(spec)).not.toMatch(/mark-area|NaN|undefined/);
});

test.each([
  [{ y: "extinct" }, "no column extinct_fraction"],
  [{ x: "rule" }, "no column rule"],
])("%j of such a table is refused", async (flags, message) => {
  await expect(chartOf(flags)).rejects.toThrow(message);
});
