import { atOrigin } from "../../cells/rect.js";
import { parseScale } from "../../display/picture.js";
import { drawSpaceTime } from "../../display/space-time.js";
import { InputError, formatCount, prefixErrors, quoted } from "../../input/input-error.js";
import { LIMITS } from "../../input/limits.js";
import { parseWholeList } from "../../input/lists.js";
import { parseSize, parseWhole } from "../../input/values.js";
import { generationRows } from "../../life/life-game.js";
import { PatternCells } from "../../patterns/pattern.js";
import type { LineRule } from "../../rules/line-rule.js";
import { formatRule, parseRule } from "../../rules/rule.js";
import { checkWritable, saveFile } from "../../store/disk/save-file.js";
import type { Arguments, Command } from "../command.js";
import { notify, print, printAndWait, printJson } from "../output.js";
import { readFlag, refuseFlags } from "../simulator/flags.js";
import { interview } from "../simulator/interview.js";
import type { LineJob } from "../simulator/interview.js";
import { START_FLAGS, readStart } from "../simulator/start.js";
import type { Started } from "../simulator/start.js";

const GAME_FLAGS = ["alive", "generations", ...Object.keys(START_FLAGS)];

/** JSON has to be built whole in memory. Plain rows need no limit, as they are printed one by one. */
const MOST_CELLS_IN_JSON = 2 ** 26;

export const command: Command = {
  flags: {
    ...START_FLAGS,
    size: { kind: "value", describe: "The number of cells" },
    boundary: { kind: "value", describe: "dead, or torus for a ring", fallback: "dead" },
    rule: {
      kind: "value",
      describe:
        "One of Wolfram's W0 to W255, or such as L2R2/00132: neighbours to the left and right, then an action for each count " +
        "from 0 (0 kill, 1 make alive, 2 stay, 3 switch)",
    },
    alive: { kind: "list", describe: "The live positions, counted from 1" },

    generations: { kind: "value", describe: "Rows to print, the start first", fallback: "20" },
    png: { kind: "value", describe: "Also draw the rows into this file" },
    scale: { kind: "value", describe: "Pixels a cell", fallback: "up to 20, to fit 800 pixels" },
  },
  examples: [
    ["line", "Be asked for everything"],
    ["line --size 12 --rule L2R2/00132 --alive 5,6,8 --generations 3", "Print three rows"],
    ["line --size 61 --rule W30 --pattern cell --generations 30", "Rule 30 from one cell"],
    ["line --size 200 --rule L2R2/00132 --chance 0.35 --png line.png", "Draw a random start"],
  ],
  run,
};

async function run(args: Arguments): Promise<void> {
  const json = args.switch("json");
  const png = readFlag(args, "png", (path) => checkWritable(path, "file"));
  const scale = readFlag(args, "scale", parseScale);
  if (!png) refuseFlags(args, ["scale"], "is for pictures. Add --png.");
  const { world, generations, draws } = GAME_FLAGS.some((flag) => args.value(flag) !== undefined)
    ? await readJob(args)
    : { ...(await interview(json ? notify : print)), draws: {} };
  const { rule, boundary, cols } = world.space;
  if (json && generations * cols > MOST_CELLS_IN_JSON) {
    throw new InputError(
      `--json: ${formatCount(generations * cols)} cells are over the limit of ` +
        `${formatCount(MOST_CELLS_IN_JSON)}. Leave it out, or ask for fewer generations.`,
    );
  }

  if (png) {
    const picture = prefixErrors("--png", () => drawSpaceTime(world, generations, scale));
    const { encodePng } = await import("../../display/png.js");
    saveFile(png, encodePng(picture));
  }
  if (!json) {
    for (const row of generationRows(world, generations)) await printAndWait(row);
    return;
  }
  const rows = [...generationRows(world, generations)];
  printJson({
    rule: formatRule(rule),
    ...(boundary !== "dead" && { boundary }),
    size: cols,
    generation: world.generation,
    population: world.population,
    lines: rows,
    ...draws,
  });
}

async function readJob(args: Arguments): Promise<LineJob & Started> {
  const rule = readFlag(args, "rule", readLineRule);
  const size = readFlag(args, "size", parseSize);
  const alive = args.list("alive");
  if (!rule || !size || !(alive ?? args.value("chance") ?? args.value("pattern"))) {
    const missing = !size ? "--size" : !rule ? "--rule" : "--alive or --chance";
    throw new InputError(`line needs ${missing} too. With no flags, it asks for everything.`);
  }
  const generations =
    readFlag(args, "generations", (text) => parseWhole(text, 1, LIMITS.generations)) ?? 20;
  if (!alive) return { ...(await readStart(args)), generations };
  refuseFlags(args, ["chance", "pattern"], "gives the cells too. Leave it or --alive out.");
  const cells = new PatternCells();
  for (const position of prefixErrors("--alive", () => parseWholeList(alive, 1, size.cols)))
    cells.addRun(0, position - 1, 1);
  const box = atOrigin({ rows: 1, cols: size.cols });
  return { ...(await readStart(args, { cells, box, warnings: [] })), generations };
}

function readLineRule(text: string): LineRule {
  const rule = parseRule(text);
  if (rule.kind === "line") return rule;
  throw new InputError(
    `${quoted(text)} is a rule for grids. Write a line rule such as W30 or L2R2/00132.`,
  );
}
