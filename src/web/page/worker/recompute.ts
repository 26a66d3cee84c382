// Computes a sweep's trials from their seed, where no trials file holds them.
import type { Point } from "../../../axes/axes.js";
import { WASM_KERNELS } from "../../../kernels/kernels.js";
import { isOwn } from "../../../measures/measures.js";
import type { TrialRow } from "../../../store/rows.js";
import { runBatch } from "../../../trials/run-batch.js";
import { Scoresheet } from "../../../trials/scoresheet.js";
import type { SweepView } from "../../api.js";

/** As the trials file has them, but without the user's own measures, whose code is not here. */
export function trials(
  { generations, ...series }: Point,
  { seed, patterns, measured }: Pick<SweepView, "seed" | "patterns" | "measured">,
  first: number,
  count: number,
): TrialRow[] {
  const measures = measured.measures?.filter((each) => !isOwn(each));
  const spec = { ...measured, measures, generations: [generations], seed, patterns };
  const rows: TrialRow[] = [];
  while (rows.length < count) {
    const ranges = [{ series, first: first + rows.length, count: count - rows.length }];
    const sheet = new Scoresheet({ spec, ranges, mixesRules: false });
    sheet.clear();
    runBatch(sheet, WASM_KERNELS);
    const [block] = sheet.blocks();
    for (let at = 0; at < block.count; at++) {
      const cells = sheet.columns.widths.map(([name], column) => [
        name,
        block.values[column * block.count + at],
      ]);
      const trial = block.first + at;
      rows.push({ ...series, generations, seed, trial, ...Object.fromEntries(cells) });
    }
  }
  return rows;
}
