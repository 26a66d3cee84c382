import type { Point } from "../../src/axes/axes.js";
import { pointOf } from "../../src/axes/axes.js";
import { measuresOf } from "../../src/measures/measures.js";
import type { TrialRow } from "../../src/store/rows.js";
import { PointSummary } from "../../src/store/summary.js";

export const steps = (count: number, step: number, from = 0) =>
  Array.from({ length: count }, (_, index) => Number((from + index * step).toFixed(10)));

const STANDARD = {
  rules: ["B3/S23"],
  boundaries: ["dead"] as Point["boundary"][],
  sizes: [50, 100, 200] as (number | number[])[],
  chances: steps(21, 0.05),
  generations: [1000],
  trials: 20,
  settle: false,
};

export type Shape = Partial<typeof STANDARD>;

/** The trials of each point, shaped roughly like Life's by arithmetic that is exact on any machine. */
export function madeUpTrials(shape: Shape = {}): TrialRow[][] {
  const { rules, boundaries, sizes, chances, generations, trials, settle } = {
    ...STANDARD,
    ...shape,
  };
  let state = 1;
  const noise = () => (state = (state * 48271) % 2147483647) / 2147483647 - 0.5;
  const trialsAt = (point: Point) => {
    const cells = point.rows * point.cols;
    const plateau = Math.max(0, Math.min(1, point.chance * 6, (0.8 - point.chance) * 6));
    const density =
      plateau *
      (0.03 + 0.3 / Math.sqrt(1 + point.generations)) *
      (1 + rules.indexOf(point.rule) / 2 + boundaries.indexOf(point.boundary) / 4) *
      (1 - 3 / (point.cols + 3));
    return steps(trials, 1, 1).map((trial) => {
      const mean = density * cells;
      const survivors = Math.max(0, Math.round(mean + noise() * 8 * Math.sqrt(mean)));
      const settledAt = Math.round(plateau * point.cols * 6 * (1 + noise()));
      const settled = settledAt + 2 <= point.generations;
      // Spreading `point` into a literal would take several times as long.
      return Object.assign(
        {},
        point,
        { seed: 1, trial, initial: Math.round(cells * point.chance), survivors },
        settle && { settled_at: settled ? settledAt : null, period: settled ? 2 : null },
      );
    });
  };
  return rules.flatMap((rule) =>
    boundaries.flatMap((boundary) =>
      sizes.flatMap((size) => {
        const [rows, cols = rows] = [size].flat();
        return chances.flatMap((chance) =>
          generations.map((each) =>
            trialsAt({ rule, boundary, rows, cols, chance, generations: each }),
          ),
        );
      }),
    ),
  );
}

export const measuresFor = ({ settle = false }: Shape) => measuresOf({ settle });

/** A trial's value of each measure, as a reader of the trials file gives them. */
export const valuesOf = (trial, shape: Shape) =>
  measuresFor(shape).map(({ summarised }) => trial[summarised] ?? NaN);

export const madeUpSummary = (shape: Shape = {}) =>
  madeUpTrials(shape).map((trials) => {
    const summary = new PointSummary(pointOf(trials[0]), measuresFor(shape));
    for (const trial of trials) summary.add(valuesOf(trial, shape));
    return summary.row();
  });
