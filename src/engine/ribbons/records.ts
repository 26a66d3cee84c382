import { op } from "../wasm/code.js";
import type { Bits } from "../wasm/code.js";
import { FIELDS, ROUND, ROWS_IN_LINE, placeOf } from "./layout.js";
import type { RibbonLayout } from "./layout.js";

type Field = (typeof FIELDS)[number];

const IN_EVERY_BYTE = 0x01010101;

export const field = (record: string, name: Field): string =>
  op(`i32.load offset=${4 * FIELDS.indexOf(name)}`, record);
export const spreadField = (record: string, name: Field): Bits =>
  op(`v128.load32_splat offset=${4 * FIELDS.indexOf(name)}`, record);

/** The words that tell the kernel how a ribbon meets its neighbours, so that it needs no cases. */
export function ribbonRecord(layout: RibbonLayout, wraps: boolean, ribbon: number): number[] {
  const { ribbons, lines } = layout;
  const height = lines * ROWS_IN_LINE;
  const bitOf = (row: number): number => Math.floor(Math.min(Math.max(row, 0), height - 1) / lines);
  const bitsOf = (first: number, last: number): number =>
    ((2 << bitOf(last)) - (1 << bitOf(first))) * IN_EVERY_BYTE;

  // `touchingRow` is a row of the neighbour, and `firstOfRim` one of this ribbon.
  const side = (neighbor: number, touchingRow: number, firstOfRim: number): number[] => {
    const other = (neighbor + ribbons) % ribbons;
    const gapTo = (place: number): number => place - placeOf(layout, ribbon);
    const bit = bitsOf(touchingRow, touchingRow);
    const deadLine = placeOf(layout, 0, -1);
    if (other !== neighbor && !wraps) return [gapTo(deadLine), bit, 0, 0];
    return [
      gapTo(placeOf(layout, other, touchingRow % lines)),
      bit,
      gapTo(placeOf(layout, other)) / 8,
      bitsOf(firstOfRim, firstOfRim + ROUND - 1),
    ];
  };
  const [above, below] = [sharedRows(layout, ribbon), sharedRows(layout, ribbon + 1)];
  return [
    topOf(layout, ribbon),
    above,
    ...side(ribbon - 1, height - 1 - above, above),
    ...side(ribbon + 1, below, height - below - ROUND),
  ];
}

/** The overlap is spread evenly, because a ribbon's rim must not reach past its neighbour. */
const topOf = ({ rows, ribbons, lines }: RibbonLayout, ribbon: number): number =>
  Math.floor((ribbon * (rows - lines * ROWS_IN_LINE)) / Math.max(1, ribbons - 1));

/** How many of a ribbon's first rows also belong to the ribbon above. */
function sharedRows(layout: RibbonLayout, ribbon: number): number {
  if (ribbon === 0 || ribbon === layout.ribbons) return 0;
  return topOf(layout, ribbon - 1) + layout.lines * ROWS_IN_LINE - topOf(layout, ribbon);
}
