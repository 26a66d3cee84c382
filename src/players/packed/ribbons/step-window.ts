import type { Ternary } from "../../../kernels/circuits/gates.js";
import { countTriple, rowPair, tripleFrom } from "../../../kernels/circuits/rule-circuits.js";
import type { Triple } from "../../../kernels/circuits/rule-circuits.js";
import type { GridRule } from "../../../rules/rule.js";
import { NONE, add, and, load, op, or, xor } from "../../../kernels/code.js";
import type { Bits, Code } from "../../../kernels/code.js";
import { field, spreadField } from "./layout.js";
import type { KernelShape } from "./layout.js";

/** The addresses of a window's cells in the two phases, and of its ribbon's record. */
export interface Window {
  readonly from: string;
  readonly to: string;
  readonly record: string;
}

/**
 * Steps a window. The new cells overwrite those of two generations ago, so comparing the two is
 * cheap. If it `compares`, it returns the cells that differ, with all layers ORed together.
 */
export function stepWindow(
  code: Code,
  rule: GridRule,
  shape: KernelShape,
  window: Window,
  compares: boolean,
): Bits {
  const triple = tripleReader(code, shape, window);
  let changes = NONE;
  const write = (layer: number, next: Bits): void => {
    const [cells, offset] = [code.keep(next), layer * shape.layerBytes];
    const change = xor(cells, load(window.to, offset));
    if (compares) changes = code.keep(layer === 0 ? change : or(changes, change));
    code.store(window.to, cells, offset);
  };
  for (let layer = 0; layer < shape.layers; layer += 2) {
    const above = triple(layer - 1);
    const pair = rowPair(code, rule, triple(layer), triple(layer + 1));
    write(layer, pair.nextUpper(above));
    if (layer + 1 < shape.layers) write(layer + 1, pair.nextLower(triple(layer + 2)));
  }
  return changes;
}

/**
 * Gives the triples of a layer, counting each layer only once. Layer -1 stands for the rows above
 * those of layer 0, and layer `layers` for the rows below those of the last.
 */
function tripleReader(
  code: Code,
  { layers, layerBytes, isFrame }: KernelShape,
  { from, record }: Window,
): (layer: number) => Triple<Bits> {
  const count = (address: string, offset: number): Triple<Bits> => {
    const [west, own, east] = [0, 1, 2].map((column) => code.keep(load(address, offset + column)));
    return countTriple(code, west, own, east);
  };
  const westOfFrom = code.keepInt(add(from, -1));

  // The rows above layer 0 are those of the last layer, moved along by a bit, and the freed bit is
  // the row outside the ribbon. The same holds the other way round below the last layer.
  const moved = (inner: Triple<Bits>, side: "north" | "south", shift: Shift): Triple<Bits> => {
    // A frame's ribbons never overlap, so there that row is always the far end of the next layer.
    const [layer, lastBit] = side === "north" ? [-1, 0x80] : [layers, 1];
    const bit = code.keep(isFrame ? op("i8x16.splat", lastBit) : spreadField(record, `${side}Bit`));
    const gap = isFrame ? layer * layerBytes : field(record, `${side}Gap`);
    const outer = count(code.keepInt(add(westOfFrom, gap)), 0);
    if (isFrame && code.ternary) {
      return tripleFrom(code, (part) => JOIN[side](code.ternary!, inner[part], outer[part]));
    }
    const carry = (cells: Bits): Bits => op("i8x16.eq", and(cells, bit), bit);
    return tripleFrom(code, (part) => shift(inner[part], carry(outer[part])));
  };
  const counted: Triple<Bits>[] = [];
  const triple = (layer: number): Triple<Bits> => {
    if (layer < 0) return moved(triple(layers - 1), "north", shiftInLowest);
    if (layer === layers) return moved(triple(0), "south", shiftInHighest);
    return (counted[layer] ??= count(westOfFrom, layer * layerBytes));
  };
  return triple;
}

/** Shifts bytes by a bit, and sets the freed bit where `carry` is 0xff. x86 has no byte shifts. */
type Shift = (bytes: Bits, carry: Bits) => Bits;
export const shiftInLowest: Shift = (bytes, carry) =>
  op("i8x16.sub", op("i8x16.add", bytes, bytes), carry);
const shiftInHighest: Shift = (bytes, carry) =>
  op("i8x16.avgr_u", and(bytes, op("i8x16.splat", 0xfe)), carry);

/** The table of the gate that gives its second input where the third is set, and else the first. */
const SECOND_WHERE_THIRD = 0xd8;
type Join = (gate: Ternary<Bits>, bytes: Bits, next: Bits) => Bits;

/** The same two shifts in fewer instructions, where the freed bit comes from the far end of `next`. */
const JOIN: Readonly<Record<"north" | "south", Join>> = {
  north: (gate, bytes, next) =>
    gate(
      SECOND_WHERE_THIRD,
      op("i8x16.add", bytes, bytes),
      op("i16x8.shr_u", next, 7),
      op("i8x16.splat", 1),
    ),
  south: (gate, bytes, next) =>
    gate(
      SECOND_WHERE_THIRD,
      op("i16x8.shr_u", bytes, 1),
      op("i16x8.shl", next, 7),
      op("i8x16.splat", 0x80),
    ),
};
