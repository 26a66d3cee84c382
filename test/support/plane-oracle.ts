// The plane as a set of cells, sharing no logic with the engine. A cell is one number.
import { livesBySpelling } from "./spelling-oracle.js";

const PITCH = 2 ** 15;
export const cellAt = (row, col) => row * PITCH + col;

const around = (reach) =>
  Array.from({ length: (2 * reach + 1) ** 2 }, (_, index) =>
    cellAt(Math.floor(index / (2 * reach + 1)) - reach, (index % (2 * reach + 1)) - reach),
  ).filter((offset) => offset !== 0);
const NEIGHBORS = around(1);
const NEARBY = around(6);

export function cellsOf(world) {
  const cells = new Set();
  (world.cells ?? world).forEachLive((row, col) => cells.add(cellAt(row, col)));
  return cells;
}

export function stepCells(cells, rule) {
  const counts = new Map([...cells].map((cell) => [cell, 0]));
  for (const cell of cells) {
    for (const offset of NEIGHBORS) counts.set(cell + offset, (counts.get(cell + offset) ?? 0) + 1);
  }
  const next = new Set();
  for (const [cell, count] of counts) {
    const lives = rule.spelling
      ? livesBySpelling(rule.spelling, (down, across) => +cells.has(cell + cellAt(down, across)))
      : (cells.has(cell) ? rule.survival : rule.birth).includes(count);
    if (lives) next.add(cell);
  }
  return next;
}

function groupsOf(cells) {
  const left = new Set(cells);
  const groups = [];
  for (const first of left) {
    const group = [first];
    left.delete(first);
    for (const cell of group) {
      for (const offset of NEARBY) if (left.delete(cell + offset)) group.push(cell + offset);
    }
    groups.push(new Set(group));
  }
  return groups;
}

/** The phases of a group on its own, and how far it moves in a period. */
function cycleOf(group, rule) {
  const phases = [group];
  while (phases.length <= 200) {
    const next = stepCells(phases.at(-1), rule);
    const shift = Math.min(...next) - Math.min(...group);
    const isBack = next.size === group.size && [...group].every((cell) => next.has(cell + shift));
    if (isBack) return { phases, shift };
    phases.push(next);
  }
  return undefined;
}

/**
 * Keeps every generation up to a horizon, takes the objects that are there, and runs them backwards
 * until they no longer give the cells. A collision beyond the horizon is not seen.
 */
export function naivePlane(start, rule, horizon) {
  const history = [start];
  while (history.length <= horizon) history.push(stepCells(history.at(-1), rule));
  const cycles = groupsOf(history[horizon]).map((group) => cycleOf(group, rule));
  if (cycles.includes(undefined)) return { history };

  const isJustTheObjects = (generation) => {
    const cells = cycles.flatMap(({ phases, shift }) => {
      const periods = Math.floor((generation - horizon) / phases.length);
      const phase = phases[generation - horizon - periods * phases.length];
      return [...phase].map((cell) => cell + periods * shift);
    });
    const truth = new Set(history[generation]);
    return cells.length === truth.size && cells.every((cell) => truth.delete(cell));
  };
  let settledAt = horizon;
  while (settledAt > 0 && isJustTheObjects(settledAt - 1)) settledAt--;
  let period = 1;
  while (cycles.some(({ phases }) => period % phases.length !== 0)) period++;
  return { history, settling: { settledAt, period } };
}
