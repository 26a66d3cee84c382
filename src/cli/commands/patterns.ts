import { LIFE, formatRule } from "../../rules/rule.js";
import { BUILT_IN_PATTERNS } from "../../patterns/built-in.js";
import { readPattern } from "../../patterns/read.js";
import type { Command } from "../command.js";
import { print, printJson } from "../output.js";

export const command: Command = {
  flags: {},
  examples: [
    ["patterns", "List the names"],
    ["run --pattern pulsar", "Watch one"],
  ],
  run(args) {
    const patterns = BUILT_IN_PATTERNS.map(({ name, kind, about, rle }) => {
      const { cells, rule = LIFE } = readPattern(rle);
      const { rows, cols } = cells.bounds()!;
      const { population } = cells;
      return { name, kind, rule: formatRule(rule), rows, cols, population, about };
    });
    if (args.switch("json")) return printJson({ patterns });
    for (const { name, kind, rows, cols, about } of patterns) {
      print(`${name.padEnd(16)}${kind.padEnd(12)}${`${rows}x${cols}`.padEnd(7)}${about}`);
    }
  },
};
