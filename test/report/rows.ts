import { outlineOf } from "../../src/report/evidence.js";
import { usualChart } from "../../src/charts/usual-chart.js";

/** A summary with every combination of the given values, whose means come from `meanAt`. */
export function summaryOf(axes, meanAt, { trials = 100, sd = 1 } = {}) {
  const { rules = ["B3/S23"], boundaries = ["dead"], sizes = [50], generations = [1000] } = axes;
  const points = rules.flatMap((rule) =>
    boundaries.flatMap((boundary) =>
      sizes.flatMap((side) =>
        axes.chances.flatMap((chance) =>
          generations.map((count) => ({
            rule,
            boundary,
            rows: side,
            cols: side,
            chance,
            generations: count,
          })),
        ),
      ),
    ),
  );
  return points.map((point) => {
    const mean = meanAt(point);
    const spread =
      trials > 1 ? { sd_survivors: sd, ci95_low: mean - sd / 5, ci95_high: mean + sd / 5 } : {};
    return {
      ...point,
      trials,
      mean_survivors: mean,
      sd_survivors: null,
      ci95_low: null,
      ci95_high: null,
      ...spread,
      mean_density: mean / (point.rows * point.cols),
      extinct_fraction: 0,
    };
  });
}

export const upTo = (count, value) => Array.from({ length: count }, (_, index) => value(index));

/** A finished sweep with these rows, whose trials file is not at hand. */
export function sweepOf(rows, manifest = {}) {
  const valuesOf = (column) => [...new Set(rows.map((row) => row[column]))];
  const spec = {
    rules: valuesOf("rule"),
    boundaries: valuesOf("boundary"),
    sizes: valuesOf("rows").map((side) => ({ rows: side, cols: side })),
    chances: valuesOf("chance"),
    generations: valuesOf("generations"),
    trials: rows[0].trials,
    seed: 1,
    settle: "settled_fraction" in rows[0],
  };
  const stored = {
    name: "a",
    spec,
    command: "lifesweep sweep",
    versions: {},
    timing: { finishedAt: "" },
  };
  return {
    name: "a",
    writeUp: manifest,
    drawRules: usualChart,
    manifest: stored,
    ...outlineOf(rows),
  };
}
