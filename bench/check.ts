// How often `check` is right about a table. Other programs are simulated with other soups than its own.
import { mistakesIn } from "#dist/check/mistakes.js";
import { runProgram } from "#dist/check/program.js";
import type { Program } from "#dist/check/program.js";
import { WRONG_BELOW, agreementOf, checkTable, entriesOf, survivorsOf } from "#dist/check/table.js";
import { parseChoices } from "#dist/check/verdict.js";
import { LIFE } from "#dist/rules/rule.js";
import { drawSoup } from "#dist/starts/soup.js";
import type { ChanceTable } from "#dist/store/read/chance-table.js";
import type { Case, Figures } from "./cases.js";

const SIZE = { rows: 50, cols: 50 };
const RIGHT: Program = { rule: LIFE, boundary: "dead", generations: 1000 };
const CHANCES = Array.from({ length: 21 }, (_, step) => step / 20);
const GIVEN = parseChoices({ size: SIZE.rows });

function tablesOf(program: Program, count: number, trials: number): ChanceTable[] {
  const sums = CHANCES.map((chance) => {
    const found = Array<number>(count).fill(0);
    const starts = Array.from(
      { length: count * trials },
      (_, at) => () => drawSoup({ ...SIZE, chance, seed: 2, trial: at + 1 }),
    );
    runProgram(program, SIZE, starts, (cells, at) => (found[at % count] += cells.population));
    return found;
  });
  return Array.from({ length: count }, (_, table) => ({
    points: CHANCES.map((chance, at) => ({
      point: { chance },
      trials,
      values: [sums[at][table] / trials],
    })),
    isDensity: false,
    isMean: true,
    unit: 0.01,
  }));
}

const percentOf = <T>(items: readonly T[], test: (item: T) => boolean): number =>
  (100 * items.filter(test).length) / items.length;

export const falseAlarms: Case = {
  id: "check-right",
  title: "Percent of 1,000 right tables of 50x50 that check calls wrong",
  atMost: { "1 trial": 1, "5 trials": 1, "20 trials": 1, "100 trials": 1 },
  mostTurns: 1,
  async turn() {
    const figures: Figures = {};
    for (const trials of [1, 5, 20, 100]) {
      const tables = tablesOf(RIGHT, 1000, trials).map((table) => entriesOf(table, GIVEN));
      const ours = survivorsOf(tables[0], (program) => program, 400);
      figures[`${trials} trial${trials > 1 ? "s" : ""}`] = percentOf(
        tables,
        (entries) => agreementOf(entries, ours).p < WRONG_BELOW,
      );
    }
    return figures;
  },
};

export const mistakesFound: Case = {
  id: "check-wrong",
  title: "Percent of 20 wrong tables of 50x50 that check calls wrong, and explains rightly",
  mostTurns: 1,
  async turn() {
    const figures: Figures = {};
    const all = mistakesIn(RIGHT).filter(({ inTable }) => inTable);
    for (const { name, make } of all.filter(
      (each) => each === all.find((other) => other.name === each.name),
    )) {
      for (const trials of [1, 20]) {
        const verdicts = tablesOf(make(RIGHT), 20, trials).map((table) => checkTable(table, GIVEN));
        figures[`${name}, ${trials}: wrong`] = percentOf(verdicts, ({ agrees }) => !agrees);
        figures[`${name}, ${trials}: explained`] = percentOf(
          verdicts,
          ({ explanation }) => explanation === name,
        );
      }
    }
    return figures;
  },
};
