// What the page has a worker do, other than the Landscape. Each is the code that the command runs.
import type { NamedText } from "../../../check/read-boards.js";
import type { CheckChoices, Verdict } from "../../../check/verdict.js";
import { counted } from "../../../input/input-error.js";
import { WASM_KERNELS } from "../../../kernels/kernels.js";
import { fileInMemory } from "../../../store/source.js";
import { runBatch } from "../../../trials/run-batch.js";
import { Scoresheet } from "../../../trials/scoresheet.js";
import type { Batch } from "../../../trials/scoresheet.js";
import type { Sums } from "../../../trials/sums.js";
import type { Made } from "../../api.js";
import { textOf } from "../../explore.js";
import { sourceOf } from "../shelves/held.js";
import type { HeldSweep } from "../shelves/held.js";
import { trials } from "./recompute.js";

type Finding = Pick<Verdict, "text" | "spec">;

export const JOBS = {
  play(batch: Batch): { memory: ArrayBufferLike; sums: Sums[] } {
    const sheet = new Scoresheet(batch);
    sheet.clear();
    return { sums: runBatch(sheet, WASM_KERNELS), memory: sheet.memory };
  },
  trials,
  make: (held: HeldSweep, kind: Made): Promise<string> => textOf(sourceOf(held), kind),
  async check(files: readonly NamedText[], choices: CheckChoices): Promise<Finding> {
    return (await import("../../../check/check.js")).checkTexts(files, choices);
  },
  async chart({ name, text }: NamedText): Promise<Finding> {
    const [{ chartOfSources }, { parseChartRequest }] = await Promise.all([
      import("../../../charts/from-sources.js"),
      import("../../../charts/request.js"),
    ]);
    const source = { name, tables: { summary: fileInMemory(name, text) } };
    const { spec, points, warnings } = await chartOfSources([source], parseChartRequest({}));
    const lead = `${name} has ${counted(points, "point")}. Press Check to hold them to a fresh sweep.`;
    return { spec, text: [lead, ...warnings].join("\n") };
  },
};

export type Jobs = typeof JOBS;
