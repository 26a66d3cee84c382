import { checkCensus } from "../../census/census.js";
import { ALIVE } from "../../check/verdict.js";
import { parseScale } from "../../display/picture.js";
import { caption, textDisplay } from "../../display/text-display.js";
import { InputError, formatCount, prefixErrors } from "../../input/input-error.js";
import { parseChance } from "../../input/values.js";
import { FORCE } from "../../library/options.js";
import { landscapeOf } from "../../life/landscape.js";
import { DEFAULT_DELAY, LifeSimulation, parseDelay, parseEvery } from "../../life/simulation.js";
import type { Display, Schedule } from "../../life/simulation.js";
import type { Settling } from "../../players/player.js";
import type { World } from "../../players/world.js";
import { formatRule, statesOf } from "../../rules/rule.js";
import { checkCanSettle } from "../../rules/updates.js";
import { checkWritable } from "../../store/disk/save-file.js";
import type { Arguments, Command } from "../command.js";
import { notify, print, printAndWait, printJson } from "../output.js";
import { progressOfRun, showProgress } from "../progress.js";
import { animate } from "../simulator/animation.js";
import { censusTable } from "../simulator/census-table.js";
import { readFlag, readLength, refuseFlags } from "../simulator/flags.js";
import { FrameFolder } from "../simulator/frame-folder.js";
import { POPULATION_FLAGS, populationDisplays, saveGif } from "../simulator/recordings.js";
import { prepareSaving } from "../simulator/saving.js";
import { START_FLAGS, readStart } from "../simulator/start.js";

export const command: Command = {
  flags: {
    ...START_FLAGS,
    alive: ALIVE,
    generations: { kind: "value", describe: "How many steps to take, or settled", fallback: "100" },
    print: { kind: "switch", describe: "Print each generation as text" },
    neighbors: { kind: "switch", describe: "Print it with each cell's count of live neighbours" },
    frames: { kind: "value", describe: "Write a PNG file for each generation into this folder" },
    gif: { kind: "value", describe: "Write a looping animation to this file" },
    ...POPULATION_FLAGS,
    scale: { kind: "value", describe: "Pixels a cell", fallback: "up to 20, to fit 800 pixels" },
    every: { kind: "value", describe: "Keep every n-th generation", fallback: "1" },
    delay: {
      kind: "value",
      describe: "Milliseconds a frame, animated or in a GIF",
      fallback: "250",
    },
    save: {
      kind: "value",
      describe: "Write the last generation to a .rle, .cells, .csv, .mc or .mc.gz file",
    },
    settle: { kind: "switch", describe: "Say whether and when it became stable or periodic" },
    census: { kind: "switch", describe: "Count the objects in the last generation" },
    force: FORCE,
  },
  examples: [
    ["run --pattern gosper-gun", "Watch a pattern: space pauses, n steps, q quits"],
    ["run --pattern glider --generations 1 --neighbors", "Check a step by eye"],
    ["run --pattern acorn --generations settled --census", "How long it lives, and what it leaves"],
    ["run --size 40 --chance 0.35 --gif soup.gif", "Make an animation of a random soup"],
    ["run --size 60 --chance 0.5 --synchrony 0.5", "Update half the cells, and watch a maze form"],
    [
      "run --size 50 --chance 0.35 --seed 1 --trial 7 --generations 1000 --settle",
      "Replay a row of a sweep",
    ],
  ],
  run,
};

async function run(args: Arguments): Promise<void> {
  const { steps, settle } = readLength(args);
  const every = readFlag(args, "every", parseEvery) ?? 1;
  const schedule = { steps, every };
  const delay = readFlag(args, "delay", parseDelay) ?? DEFAULT_DELAY;
  const [json, census] = [args.switch("json"), args.switch("census")];
  const frames = readFlag(
    args,
    "frames",
    (path) => new FrameFolder(checkWritable(path, "folder"), steps),
  );
  const [texts, counters] = [textDisplays(args), populationDisplays(args, schedule)];
  const pictures = await pictureDisplays(args, frames, delay, schedule);
  const displays = [...texts, ...counters, ...pictures];
  if (settle) readFlag(args, "noise", (text) => checkCanSettle({ noise: parseChance(text) }));
  const { world, draws } = await readStart(args);
  const landscape = landscapeOf(world);

  const save = readFlag(args, "save", (path) => prepareSaving(path, world));
  if (census) prefixErrors("--census", () => checkCensus(world.space));

  world.onSteps = progressOfRun(steps);
  // Displays show each generation as it comes, so for them the end has to be known beforehand.
  const outlook = settle
    ? displays.length > 0
      ? world.lookAhead(steps)
      : world.settle(steps)
    : undefined;
  if (outlook?.isGivenUp) {
    schedule.steps = outlook.steps;
    notify(
      `The cells keep growing, so the run is given up at generation ${formatCount(outlook.steps)}. ` +
        "Without --settle it goes on.",
    );
  }
  const settling = outlook?.settling;
  const onScreen = process.stdout.isTTY && process.env.TERM !== "dumb";
  if (displays.length > 0) {
    world.onSteps = undefined;
    const show = (): void =>
      showProgress(world.generation / steps, `generation ${formatCount(world.generation)}`);
    const options = { displays: [...displays, { show }], delay: 0, every };
    if (displays.length === counters.length) await counters[0].runAlone(landscape, show);
    else await new LifeSimulation(landscape, options).run(schedule.steps);
  } else if (onScreen && !json && !settle && !census && !save) {
    await animate(landscape, schedule, delay);
  } else if (!settle) world.advance(steps);

  save?.();

  const leftOver = frames?.countLeftOver();
  if (leftOver) notify(`${frames?.path} also holds frames of an earlier run: ${leftOver}.`);
  if (!json) {
    print(caption(world) + (settle ? `\n${verdict(world, settling)}` : ""));
    return census ? print(censusTable(landscape.census())) : undefined;
  }
  printJson({
    rule: formatRule(world.space.rule),
    boundary: world.space.boundary,
    generation: world.generation,
    population: world.population,
    ...(statesOf(world.space.rule) > 2 && { dying: world.cells.countDying() }),
    ...(settle && { settled_at: settling?.settledAt ?? null, period: settling?.period ?? null }),
    ...(census && { census: landscape.census() }),
    ...draws,
  });
}

function textDisplays(args: Arguments): Display[] {
  const neighbors = args.switch("neighbors");
  if (!neighbors && !args.switch("print")) return [];
  if (args.switch("json")) {
    const flag = neighbors ? "--neighbors" : "--print";
    throw new InputError(`${flag} and --json both need standard output. Leave one out.`);
  }
  return [textDisplay({ neighbors, write: printAndWait })];
}

async function pictureDisplays(
  args: Arguments,
  frames: FrameFolder | undefined,
  delay: number,
  schedule: Schedule,
): Promise<Display[]> {
  const scale = readFlag(args, "scale", parseScale);
  const gif = readFlag(args, "gif", (path) => checkWritable(path, "file"));
  if (!frames && !gif) {
    refuseFlags(args, ["scale"], "is for pictures. Add --frames or --gif.");
    return [];
  }
  // Only a run that draws pays for loading the encoders.
  const { gifDisplay, pngDisplay } = await import("../../display/picture-displays.js");
  return [
    ...(frames ? [pngDisplay((png, generation) => frames.save(png, generation), { scale })] : []),
    ...(gif ? [gifDisplay((bytes) => saveGif(gif, bytes, schedule), { scale, delay })] : []),
  ];
}

function verdict(world: World, settling: Settling | undefined): string {
  if (!settling) return `Not settled by generation ${world.generation}.`;
  const { settledAt, period } = settling;
  if (period > 1) return `It is periodic from generation ${settledAt}, with period ${period}.`;
  const as = world.population === 0 ? "with no cells alive" : "as a still life";
  return `It is stable from generation ${settledAt}, ${as}.`;
}
