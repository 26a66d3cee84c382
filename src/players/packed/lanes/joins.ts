// Joined edges and rings in lanes. The kernel first fills the halo as for dead edges. It then works through a
// table, each entry of which flips one bit of the halo in the lanes where one cell is alive.
import { modulo } from "../../../cells/rect.js";
import { edgesOf, haloOf } from "../../../cells/surface.js";
import { add, and, constant, load, op, xor } from "../../../kernels/code.js";
import type { Code } from "../../../kernels/code.js";
import type { Space } from "../../../rules/space.js";
import type { LaneLayout, LaneShape } from "./layout.js";

/** An entry has four words: the offset and mask of the cell, and then those of the bit to flip. */
const ENTRY_BYTES = 16;

export function joinTable(space: Space, layout: LaneLayout, shape: LaneShape): number[] {
  const { width, stride } = layout;
  const inEveryLane = shape.laneBytes === 1 ? 0x01010101 : 0x00010001;
  const bitAt = (row: number, column: number, strip: number): number[] => [
    column * stride + row * shape.vectorBytes,
    (inEveryLane << strip) | 0,
  ];
  const cellAt = (row: number, col: number): number[] =>
    bitAt(row, col % width, Math.floor(col / width));

  const { rule, cols } = space;
  if (rule.kind === "line" && edgesOf(space) === "torus") {
    const { left, right } = rule;
    const beyond = Array.from(
      { length: left + right },
      (_, at) => at - left + (at < left ? 0 : cols),
    );
    // A place is in each strip that reaches it with its halos.
    return beyond.flatMap((col) =>
      Array.from({ length: shape.strips }, (_, strip) => [col - strip * width, strip])
        .filter(([column]) => column >= -left && column < width + right)
        .flatMap(([column, strip]) => [
          ...cellAt(0, modulo(col, cols)),
          ...bitAt(0, column, strip),
        ]),
    );
  }
  if (edgesOf(space) !== "joined") return [];
  return haloOf(space).flatMap(({ place: [row, col], source }) => {
    const cell = cellAt(...source);
    const [column, strip] = [modulo(col, width), Math.floor(col / width)];
    // The ends of a strip are also in the halos of the strips beside it. Without ternary gates, the
    // west halo is stored XORed with the first packed column, and so flips along with that.
    const copies = [
      [column, strip],
      ...(column === width - 1 ? [[-1, strip + 1]] : []),
      ...(column === 0 ? [[width, strip - 1]] : []),
      ...(column === 0 && !shape.drifts ? [[-1, strip]] : []),
    ];
    return copies
      .filter(([, bit]) => bit >= 0 && bit < shape.strips)
      .flatMap(([packedColumn, bit]) => [...cell, ...bitAt(row, packedColumn, bit)]);
  });
}

export function joinEdges(code: Code, shape: LaneShape, origin: string): void {
  code.count(constant("joinsAt"), constant("joinsEnd"), ENTRY_BYTES, (entry) => {
    const [source, target] = [0, 8].map((offset) => ({
      at: code.keepInt(add(origin, op(`i32.load offset=${offset}`, entry))),
      mask: code.keep(op(`v128.load32_splat offset=${offset + 4}`, entry)),
    }));
    const isAlive = shape.each("eq", and(load(source.at), source.mask), source.mask);
    code.store(target.at, xor(load(target.at), and(isAlive, target.mask)));
  });
}
