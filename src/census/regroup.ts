// Two clusters that are apart now may touch in another phase, or give off a spark together. They are
// then one object, and must be counted as one in every phase. So clusters whose envelopes come near
// each other are told apart again, together.
import { bitmapOfCells, forEachCellOf, moved } from "../cells/bitmap.js";
import type { Bitmap } from "../cells/bitmap.js";
import { lowestBit } from "../cells/bits.js";
import { boxAround, liesWithin, overlaps, widened } from "../cells/rect.js";
import type { Position, Rect } from "../cells/rect.js";
import { SparseCells } from "../cells/sparse-cells.js";
import { CLUSTER_REACH, takeClusters } from "../objects/clusters.js";
import { isShip, leastCommonMultiple } from "../objects/cycle.js";
import { onGrid } from "../objects/seams.js";
import { cellsOf } from "./found.js";
import type { Group } from "./found.js";
import { LONGEST_SETTLED_PERIOD, envelopeOf } from "./identify.js";
import type { Identifier, Named } from "./identify.js";

/** Bounding boxes are filed under squares of this many cells a side, as a power of two. */
const SQUARE_BITS = 5;

/** `longest` is the longest period to look for, unless the objects' own periods ask for more. */
export function regroup(groups: Group[], identifier: Identifier, longest: number): Group[] {
  const crowded = crowdedAmong(groups, identifier);
  if (crowded.size === 0) return groups;
  const { seams } = identifier.home;
  const place = (row: number, col: number): Position =>
    seams?.surface.locate(row, col) ?? [row, col];

  const [envelopes, live] = [new SparseCells(), new SparseCells()];
  /** By its first cell, each object as a group of its own, with the group that it came from. */
  const byCell = new Map<string, { alone: Group; from: Group }>();
  for (const from of crowded) {
    for (const object of from.objects) {
      const envelope = moved(envelopeOf(object.cycle), from.top, from.left);
      const [cells, all] = [cellsOf(from, object), envelope].map((each) => onGrid(each, seams));
      envelopes.add(new SparseCells().toggle([all]));
      live.toggle([cells]);
      const first = place(cells.top, cells.left + firstColumnOf(cells));
      byCell.set(first.join(), { alone: { ...from, objects: [object] }, from });
    }
  }

  const joined: Group[] = [];
  const tryTogether = (region: Bitmap): void => {
    const [places, keys]: [number[], string[]] = [[], []];
    forEachCellOf(region, (row, col) => {
      if (!live.get(...place(row, col))) return;
      places.push(row, col);
      if (byCell.has(place(row, col).join())) keys.push(place(row, col).join());
    });
    const members = keys.map((key) => byCell.get(key)!);
    if (new Set(members.map(({ from }) => from)).size < 2) return;
    const periods = members.map(({ alone }) => alone.objects[0].cycle.phases.length);
    const period = Math.min(LONGEST_SETTLED_PERIOD, periods.reduce(leastCommonMultiple));
    const cells = bitmapOfCells(places);
    const objects = identifier.objectsOf(cells, Math.max(longest, period));
    if (!objects || codesOf(objects) === codesOf(members.flatMap(({ alone }) => alone.objects)))
      return;
    joined.push({ top: cells.top, left: cells.left, objects });
    for (const key of keys) byCell.delete(key);
  };
  takeClusters(envelopes, { reach: CLUSTER_REACH, seams, found: tryTogether });
  if (joined.length === 0) return groups;
  const others = Array.from(byCell.values(), ({ alone }) => alone);
  return [...groups.filter((group) => !crowded.has(group)), ...others, ...joined];
}

function firstColumnOf({ words }: Bitmap): number {
  const word = words.findIndex((each) => each !== 0);
  return 32 * word + lowestBit(words[word]);
}

const codesOf = (objects: readonly Named[]): string =>
  objects
    .map(({ code }) => code)
    .sort()
    .join();

/** The groups whose envelopes may come near another's, judging by bounding boxes. */
function crowdedAmong(groups: readonly Group[], { grid, home }: Identifier): Set<Group> {
  const crowded = new Set<Group>();
  const boxes = groups.map(({ top, left, objects }) => {
    const box = objects.length === 1 ? objects[0].box : boxAround(objects.map((each) => each.box));
    return { top: top + box.top, left: left + box.left, rows: box.rows, cols: box.cols };
  });
  // An envelope that crosses a seam may come near anything along the edges.
  if (home.seams) {
    const furthest = boxes.reduce(
      (most, { top, left, rows, cols }) =>
        Math.max(most, -top, -left, top + rows - grid.rows, left + cols - grid.cols),
      0,
    );
    const inner = widened(grid, -furthest - CLUSTER_REACH);
    groups.forEach((group, index) => liesWithin(boxes[index], inner) || crowded.add(group));
  }
  // Two groups of still lifes are as far apart in every phase, so only the others are filed.
  const bySquare = new Map<number, number[]>();
  groups.forEach((group, index) => {
    const zone = widened(boxes[index], CLUSTER_REACH);

    if (group.objects.every(({ cycle }) => cycle.phases.length === 1 && !isShip(cycle))) return;
    forEachSquare(zone, (key) => bySquare.get(key)?.push(index) ?? bySquare.set(key, [index]));
  });
  groups.forEach((group, index) =>
    forEachSquare(boxes[index], (key) => {
      for (const other of bySquare.get(key) ?? []) {
        const isNear =
          other !== index && overlaps(widened(boxes[other], CLUSTER_REACH), boxes[index]);
        if (isNear) crowded.add(group).add(groups[other]);
      }
    }),
  );
  return crowded;
}

/** Squares that are far apart may share a key, which only costs a comparison. */
function forEachSquare({ top, left, rows, cols }: Rect, visit: (key: number) => void): void {
  for (let y = top >> SQUARE_BITS; y <= (top + rows - 1) >> SQUARE_BITS; y++) {
    for (let x = left >> SQUARE_BITS; x <= (left + cols - 1) >> SQUARE_BITS; x++) {
      visit((Math.imul(y, 32_771) + x) & 0x3fffffff);
    }
  }
}
