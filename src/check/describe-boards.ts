// What is wrong with a board, in words and pictures.
import { BitGrid } from "../cells/bit-grid.js";
import type { Cells } from "../cells/cells.js";
import { isWithin } from "../cells/rect.js";
import { counted } from "../input/input-error.js";
import { sentences } from "../stats/wording.js";
import type { Mistake } from "./mistakes.js";
import { listOfMistakes } from "./verdict.js";
import type { Given, WrongCell } from "./verdict.js";

const PICTURE_REACH = 2;

export function sayMistakes(
  fitting: readonly Mistake[],
  all: readonly Mistake[],
  fitTogether: (a: Mistake, b: Mistake) => boolean,
  { alive }: Given,
): string {
  const [first] = fitting;
  if (first) {
    const others = fitting.filter(({ name }) => name !== first.name);
    const flag = {
      inverted: `--alive ${alive === "0" ? 1 : 0}`,
      torus: "--boundary torus",
      rule: `--rule ${first.rule}`,
    }[first.name];
    return sentences(
      `One mistake accounts for every cell: ${first.says}.`,
      flag && `If you meant that, the program is right: check it with ${flag}.`,
      others.length > 0 && `\nThese boards would also come out so if:${listOfMistakes(others)}`,
    ).replace(" \n", "\n");
  }
  const common = all.filter(({ name }) => !["rule", "missed-neighbor"].includes(name));
  for (const [at, a] of common.entries()) {
    const b = common.slice(at + 1).find((each) => each.name !== a.name && fitTogether(a, each));
    if (b)
      return `No one of the usual mistakes accounts for every cell, but two together do:${listOfMistakes([a, b])}`;
  }
  return "None of the usual mistakes accounts for every cell. Start from the cells above.";
}

/** `before` is the board one step before the other two, which took so many `generations` in all. */
export function sayWrongCell(
  { row, col, neighbors, shouldBeAlive }: WrongCell,
  generations: number,
  boards: Readonly<Record<"before" | "right" | "yours", Cells>>,
): string {
  const was = boards.before.get(row, col);
  const [lives, dies] = was ? ["stays alive", "dies"] : ["is born", "stays dead"];
  const when = generations > 1 ? `After ${counted(generations - 1, "right step")}, row` : "Row";
  return (
    `${when} ${row}, column ${col} is ${was ? "alive" : "dead"} with ${counted(neighbors, "live neighbour")}, so it ${shouldBeAlive ? lives : dies}. ` +
    `Yours is ${shouldBeAlive ? "dead" : "alive"}.\n\n${pictureAround(row, col, boards)}`
  );
}

/** The same few cells of several boards, side by side. */
function pictureAround(row: number, col: number, boards: Readonly<Record<string, Cells>>): string {
  const near = Array.from({ length: 2 * PICTURE_REACH + 1 }, (_, at) => at - PICTURE_REACH);
  const isShown = (cells: Cells, down: number, across: number): boolean =>
    !(cells instanceof BitGrid) || isWithin(cells, row + down, col + across);
  const lineOf = (cells: Cells, down: number): string =>
    near
      .filter((across) => isShown(cells, down, across))
      .map((across) => {
        const symbol = cells.get(row + down, col + across) ? "O" : ".";
        return down === 0 && across === 0 ? `[${symbol}]` : ` ${symbol} `;
      })
      .join("");
  const all = Object.values(boards);
  const lines = [
    Object.keys(boards).map((name) => ` ${name}`),
    ...near
      .filter((down) => isShown(all[0], down, 0))
      .map((down) => all.map((cells) => lineOf(cells, down))),
  ];
  return lines
    .map((parts) => `  ${parts.map((part) => part.padEnd(3 * near.length + 4)).join("")}`.trimEnd())
    .join("\n");
}
