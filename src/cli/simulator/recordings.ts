// The files in which `run` records a whole run: the population as a table or a chart, and the GIF.
import { resolve } from "node:path";
import { AXIS } from "../../axes/axes.js";
import { isBounded } from "../../cells/surface.js";
import { InputError, counted, formatCount } from "../../input/input-error.js";
import { chartFile, draw } from "../../library/chart-file.js";
import { worldOf } from "../../life/landscape.js";
import type { Landscape } from "../../life/landscape.js";
import type { Display, Schedule } from "../../life/simulation.js";
import { formatRule } from "../../rules/rule.js";
import { capitalised } from "../../stats/wording.js";
import { checkWritable, saveFile } from "../../store/disk/save-file.js";
import type { Arguments, Flag } from "../command.js";
import { notify } from "../output.js";
import { readFlag } from "./flags.js";

export const POPULATION_FLAGS: Record<string, Flag> = {
  csv: { kind: "value", describe: "Write generation,population for each generation to this file" },
  chart: {
    kind: "value",
    describe: "Draw the population into a .svg, .png, .pdf or .vl.json file",
  },
};

/** docs/simulator.md lists these. */
const MOST_COUNTS = 10_000_001;
const LARGE_GIF_BYTES = 3e6;

const ROWS_A_PIECE = 2 ** 14;
/** Enough to pay for loading a board, and few enough for the progress bar to move. */
const STEPS_AT_ONCE = 256;

const countOf = ({ steps, every }: Schedule): number => Math.floor(steps / every) + 1;

/** A display that needs no cells. So if it is the only one, it can leave them on their board for many generations. */
interface PopulationDisplay extends Required<Display> {
  runAlone(landscape: Landscape, onProgress: () => void): Promise<void>;
}

export function populationDisplays(args: Arguments, schedule: Schedule): PopulationDisplay[] {
  const csv = readFlag(args, "csv", (path) => checkWritable(path, "file"));
  const chart = readFlag(args, "chart", (path) => chartFile(path, { force: args.switch("force") }));
  if (!csv && !chart) return [];
  refuseSharedFile(args);
  if (countOf(schedule) > MOST_COUNTS) {
    throw new InputError(
      `--${csv ? "csv" : "chart"}: ${formatCount(countOf(schedule))} generations are over the limit ` +
        `of ${formatCount(MOST_COUNTS)}. Run fewer, or keep only some with --every.`,
    );
  }
  const populations = new Float64Array(countOf(schedule));
  let [shown, subtitle] = [0, ""];
  const display: PopulationDisplay = {
    open: (landscape) => (subtitle = describe(landscape)),
    show: (landscape) => (populations[shown++] = landscape.getPopulation()),
    async close() {
      if (shown === 0) return;
      const counts = populations.subarray(0, shown);
      if (csv) saveFile(csv, tableOf(counts, schedule.every));
      if (!chart) return;
      const { populationChart } = await import("../../charts/population-chart.js");
      await draw(populationChart(counts, schedule.every, subtitle), chart);
    },
    async runAlone(landscape, onProgress) {
      const [world, { steps, every }] = [worldOf(landscape), schedule];
      display.open(landscape, schedule);
      display.show(landscape);
      try {
        while (shown < countOf(schedule)) {
          const length = Math.min(Math.ceil(STEPS_AT_ONCE / every), countOf(schedule) - shown);
          const ahead = Array.from({ length }, (_, at) => (at + 1) * every);
          world.advanceThrough(ahead, (view) => (populations[shown++] = view.population()));
          onProgress();
        }
        world.advance(steps % every);
      } finally {
        await display.close();
      }
    },
  };
  return [display];
}

function refuseSharedFile(args: Arguments): void {
  const csv = args.value("csv");
  const rival = ["pattern", "chart", "gif", "save"].find((flag) => {
    const path = args.value(flag);
    return csv && path && resolve(path) === resolve(csv);
  });
  if (rival) throw new InputError(`--csv and --${rival} name the same file. Give each its own.`);
}

function describe(landscape: Landscape): string {
  const { space } = worldOf(landscape);
  const point = { ...space, rule: formatRule(space.rule), chance: 0, generations: 0 };
  const axes = [AXIS.rule, AXIS.boundary, ...(isBounded(space) ? [AXIS.size] : [])];
  return `${capitalised(axes.map((axis) => axis.phrase(point)).join(", "))}.`;
}

function tableOf(populations: Float64Array, every: number): Buffer {
  const pieces = [Buffer.from("generation,population\n")];
  for (let start = 0; start < populations.length; start += ROWS_A_PIECE) {
    const piece = populations.subarray(start, start + ROWS_A_PIECE);
    const rows = Array.from(piece, (population, at) => `${(start + at) * every},${population}\n`);
    pieces.push(Buffer.from(rows.join("")));
  }
  return Buffer.concat(pieces);
}

/** Says what was written, since a GIF can turn out far larger than people expect. */
export function saveGif(path: string, bytes: Uint8Array, schedule: Schedule): void {
  saveFile(path, bytes);
  const { length } = bytes;
  const size = length < 1e6 ? `${Math.ceil(length / 1e3)} kB` : `${(length / 1e6).toFixed(1)} MB`;
  const every = schedule.every * Math.ceil(length / LARGE_GIF_BYTES);
  const canThin = length > LARGE_GIF_BYTES && every <= schedule.steps;
  const advice = canThin ? ` For a smaller file, keep fewer frames with --every ${every}.` : "";
  notify(`Wrote ${path}: ${counted(countOf(schedule), "frame")}, ${size}.${advice}`);
}
