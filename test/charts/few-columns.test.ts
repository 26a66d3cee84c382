import { expect, test } from "vitest";
import { chartFromFile } from "../../src/charts/from-file.js";
import { renderSvg } from "../../src/charts/render.js";
import { parseRequest } from "../../src/sweep/request/request.js";
import { saved } from "../store/read-samples.js";
import { scratch } from "../support/cli.js";

const TABLE = "rows,cols,chance,generations,mean_survivors\n9,9,0.1,5,2\n9,9,0.2,5,4\n";

const chartOf = (flags) =>
  chartFromFile(
    saved(scratch(), TABLE),
    parseRequest({ value: (flag) => flags[flag], list: () => undefined }),
  );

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
