// What the trials left: the commonest objects with their pictures, and the rarest finds.

import { AXES, AXIS, axesAt, keyAlong } from "../../axes/axes.js";
import type { Point } from "../../axes/axes.js";
import type { StateVisitor } from "../../cells/cells.js";
import { EDGE_PREFIX, UNSETTLED, cellsOfApgcode } from "../../census/apgcode.js";
import { censusChart } from "../../charts/census-chart.js";
import { evenlyChosen } from "../../charts/levels.js";
import { drawCells, fittingScale } from "../../display/picture.js";
import { encodePng } from "../../display/png.js";
import { checksumOfText } from "../../input/checksum.js";
import { counted, formatCount } from "../../input/input-error.js";
import { hasGivenUp } from "../../measures/given-up.js";
import { decimalsFor, inBrackets, listed, sentences, withDecimals } from "../../stats/wording.js";
import { labelOf, readCensus, totalsOf } from "../../store/read/census.js";
import type { Find, Total } from "../../store/read/census.js";
import { readTable } from "../../store/source.js";
import { trialsAmong } from "../../store/rows.js";
import { runCommand } from "../../sweep/command-line.js";
import type { Spec } from "../../trials/spec.js";
import { chart, commands, heading, paragraph, table } from "../document.js";
import type { Passage, Picture, TableColumn } from "../document.js";
import { describePoint } from "../places.js";
import type { Report, ReportedSweep } from "../read-sweep.js";
import { slicesOf } from "../selection.js";

const MOST = { commonest: 12, rarest: 6, panels: 3 };
/** An object is a rare find if it is this much rarer than the commonest, or was found once. */
const RARE = 1 / 20;
const PICTURE = { pixels: 64, scale: 9, side: 128 };

export async function census({ sweep }: Report): Promise<Passage[]> {
  const { manifest, name, focus, rows } = sweep;
  const { tables } = sweep.source;
  if (!manifest.spec.census) return [];
  const title = heading(2, "What is left");
  if (!(await tables.census?.isIntact())) {
    const advice = "Move any such file aside, and run the sweep again to write it.";
    return [title, paragraph(`${name}-census.csv is missing or was changed. ${advice}`, "warning")];
  }
  // A row of the summary stands in for its point, since it knows whether the trials ran until settled.
  const rowAt = new Map(rows.map((row) => [keyAlong(AXES, row), row]));
  const all = readTable(tables.census!, readCensus).map((find) => ({
    ...find,
    point: rowAt.get(keyAlong(AXES, find.point))!,
  }));
  // Soups of any size and chance leave much the same objects, but another rule leaves others.
  const fixed = axesAt(focus).filter(({ entry }) => !["grid", "soup"].includes(entry.shapes));
  const isPooled = (point: Point): boolean => keyAlong(fixed, point) === keyAlong(fixed, focus);
  const totals = totalsOf(all.filter(({ point }) => isPooled(point)));
  const trials = trialsAmong(rows.filter(isPooled));
  const axes = sweep.varied.filter((each) => fixed.includes(AXIS[each]));
  const where = axes.length === 0 ? "" : inBrackets(describePoint(focus, axes));
  if (totals.length === 0) {
    return [title, paragraph(`${theTrials(trials, where)} left nothing.`), ...chartOf(sweep, all)];
  }
  const commonest = totals.slice(0, MOST.commonest);
  return [
    title,
    paragraph(
      sentences(
        sayTotals(totals, trials, where),
        rows.filter(isPooled).some(hasGivenUp) &&
          'Each soup that was given up counts as one object "unsettled".',
      ),
    ),
    table(commonest, [
      ...NAMING,
      ["Count", ({ count }) => formatCount(count)],
      ["In a trial", (total) => supported(total.count / trials, total)],
      ["Share", (total) => `${supported(100 * total.share, total)}%`],
    ]),
    ...chartOf(sweep, all),
    ...rarest(
      totals.filter(({ count }) => count <= RARE * totals[0].count || count === 1),
      manifest.spec,
    ),
  ];
}

/** A count of n is uncertain by about its square root, which decides the digits worth printing. */
function supported(value: number, { count }: Total): string {
  return withDecimals(value, Math.max(0, decimalsFor(value / Math.sqrt(count), 1)));
}

function sayTotals(totals: readonly Total[], trials: number, where: string): string {
  const restless = totals.find(({ object }) => object === UNSETTLED);
  const count = totals.reduce((sum, each) => sum + each.count, 0);
  const first = totals
    .slice(0, 3)
    .map((each) => `${labelOf(each)} (${supported(100 * each.share, each)}%)`);
  return sentences(
    `${theTrials(trials, where)} left ${counted(count, "object")} of ${counted(totals.length, "kind")}.`,
    `The commonest ${first.length > 1 ? "are" : "is"} ${listed(first)}.`,
    restless && 'A cluster that does not repeat counts as the object "unsettled".',
    totals.some(({ object }) => object.startsWith(EDGE_PREFIX)) &&
      "A code that starts with edge_ is of an object that holds only against an edge, or around the surface.",
  );
}

const theTrials = (trials: number, where: string): string =>
  `The ${trials === 1 ? "one trial" : counted(trials, "trial")}${where}`;

function chartOf(
  { rows, focus, varied, manifest }: ReportedSweep,
  finds: readonly Find[],
): Passage[] {
  const x = (["chance", "size"] as const).find((axis) => varied.includes(axis));
  if (varied.length === 0) return [];
  const slices = slicesOf(rows, focus, { along: x ? [x] : [], most: x ? MOST.panels : 6 });
  const drawn = new Set<Point>(slices.flatMap((slice) => evenlyChosen(slice, 101)));
  const shown = finds.filter(({ point }) => drawn.has(point));
  return shown.length === 0 ? [] : [chart(censusChart(shown, { x, seed: manifest.spec.seed }))];
}

/** Among equally rare objects, the better finds hold without an edge, then are not still, then are larger. */
function rarest(totals: readonly Total[], spec: Spec): Passage[] {
  const dullness = ({ object }: Total): number =>
    2 * Number(object.startsWith(EDGE_PREFIX)) +
    Number(object.replace(EDGE_PREFIX, "").startsWith("xs"));
  const finds = totals
    .filter(({ object }) => object !== UNSETTLED)
    .sort(
      (a, b) => a.count - b.count || dullness(a) - dullness(b) || b.object.length - a.object.length,
    )
    .slice(0, MOST.rarest);
  if (finds.length === 0) return [];
  return [
    heading(3, "The rarest finds"),
    table(finds, [
      ...NAMING,
      ["Count", ({ count }) => formatCount(count)],
      ["In trial", ({ first_trial }) => formatCount(first_trial)],
    ]),
    paragraph("These commands replay their soups, in the same order:"),
    commands(
      ...finds.map(({ point, first_trial }) => `${runCommand(point, spec, first_trial)} --census`),
    ),
  ];
}

const NAMING: readonly TableColumn<Total>[] = [
  ["Picture", (total) => pictureOf(total) ?? ""],
  ["Name", ({ name }) => name],
  ["Code", ({ object }) => labelOf({ object, name: "" })],
];

function pictureOf(total: Total): Picture | undefined {
  const cells = cellsOfApgcode(total.object);
  if (!cells) return undefined;
  const [rows, cols] = (["row", "col"] as const).map(
    (key) => cells.reduce((most, cell) => Math.max(most, cell[key]), 0) + 1,
  );
  if (Math.max(rows, cols) > PICTURE.side) return undefined;
  const frame = { top: 0, left: 0, rows, cols };
  const scale = Math.min(PICTURE.scale, fittingScale(frame, PICTURE.pixels));
  const source = {
    forEachCell: (visit: StateVisitor) => cells.forEach(({ row, col }) => visit(row, col, 1)),
  };
  const name = `object-${checksumOfText(total.object).slice(0, 8)}.png` as const;
  return { name, bytes: encodePng(drawCells(source, frame, scale)), caption: labelOf(total) };
}
