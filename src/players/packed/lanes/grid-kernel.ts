import type { Edges } from "../../../cells/surface.js";
import { MASKS, rowPairByMasks } from "../../../kernels/circuits/mask-circuit.js";
import { countInRow, noteOf, rowPair } from "../../../kernels/circuits/rule-circuits.js";
import type { Triple } from "../../../kernels/circuits/rule-circuits.js";
import { NONE, add, and, constant, load, multiply, not, op, or } from "../../../kernels/code.js";
import { subtract } from "../../../kernels/code.js";
import type { Bits, Code, Writer } from "../../../kernels/code.js";
import { tripleVariable } from "../../../kernels/triple-variable.js";
import type { GridRule } from "../../../rules/rule.js";
import { joinEdges } from "./joins.js";
import { LEAST_UNROLLED_ROWS, STRIDE, WIDTH_BYTES } from "./layout.js";
import type { LaneShape } from "./layout.js";

const heightBytes = ({ vectorBytes }: LaneShape): string => multiply(constant("rows"), vectorBytes);

/** All that the text of a grid kernel depends on. */
export interface GridKernelPlan {
  readonly rule: GridRule;
  readonly edges: Edges;
  readonly shape: LaneShape;
  readonly unrolledRows: number;
  /** Whether each lane's rule is read from the masks at the constant `masksAt`, in place of `rule`. */
  readonly hasMasks: boolean;
}

/**
 * Writes `step(from, to)`, which computes one generation of all lanes. `from` and `to` are
 * the origins of two buffers. A buffer can also be stepped within itself, and its cells then move by
 * the layout's `drift`, either way.
 */
export function gridStep(plan: GridKernelPlan): Writer {
  return (code, from, to) => {
    fillSideHalos(code, plan, from);
    fillTopAndBottomHalos(code, plan, from);
    if (plan.edges === "joined") joinEdges(code, plan.shape, from);
    const lastColumn = code.keepInt(subtract(WIDTH_BYTES, STRIDE));
    code.count(0, WIDTH_BYTES, STRIDE, (done) => {
      // As in memmove, cells that drift east are taken from the east end first.
      const column = code.ternary
        ? code.keepInt(op("select", subtract(lastColumn, done), done, op("i32.gt_u", to, from)))
        : done;
      const [source, target] = [from, to].map((buffer) => code.keepInt(add(buffer, column)));
      stepColumn(code, plan, source, column, target);
    });
  };
}

/**
 * Fills the halos west of the first packed column and east of the last.
 *
 * A strip's west neighbour is the end of the strip before it, so the west halo is the final packed
 * column moved up by a bit. Likewise the east halo is the first packed column moved down by a bit.
 * The two edges of the grid then get the opposite edge on a torus, or else dead cells. The west halo
 * is stored as its note for the first packed column, which is the form that `countInRow` takes.
 */
function fillSideHalos(code: Code, { shape, edges }: GridKernelPlan, origin: string): void {
  const wraps = edges === "torus";
  const { vectorBytes } = shape;
  const lastBit = constant("lastBit");
  const splat = (bits: string | number): Bits => code.keep(shape.each("splat", bits));
  const lowBits = splat(2 ** (shape.strips - 1) - 1);
  const lastStrip = splat(op("i32.shl", 1, lastBit));
  const otherStrips = code.keep(not(lastStrip));
  const toLastStrip = code.keep(op("i16x8.splat", op("i32.shl", 1, lastBit)));
  code.count(
    origin,
    add(origin, heightBytes(shape)),
    LEAST_UNROLLED_ROWS * vectorBytes,
    (firstColumn) => {
      const westHalo = code.keepInt(subtract(firstColumn, STRIDE));
      const eastHalo = code.keepInt(add(firstColumn, WIDTH_BYTES));
      const finalColumn = code.keepInt(subtract(eastHalo, STRIDE));
      const lastColumn = code.keepInt(add(firstColumn, constant("lastColumn")));
      const beyond = code.keepInt(add(lastColumn, STRIDE));
      for (let row = 0; row < LEAST_UNROLLED_ROWS * vectorBytes; row += vectorBytes) {
        const [first, final] = [
          code.keep(load(firstColumn, row)),
          code.keep(load(finalColumn, row)),
        ];
        // A comparison gives -1 where the east edge is alive, so subtracting it sets the first bit.
        const eastEdge = shape.each("eq", and(load(lastColumn, row), lastStrip), lastStrip);
        const moved = shape.each("add", final, final);
        const west = wraps ? shape.each("sub", moved, eastEdge) : moved;
        code.store(westHalo, noteOf(code, west, first), row);
        // x86 cannot shift single bytes, so pairs are shifted, and masks drop what crosses over.
        code.store(eastHalo, and(op("i16x8.shr_u", first, 1), lowBits), row);
        // The cell just past the grid's east edge may lie in the halo, or inside the last strip.
        const others = and(load(beyond, row), otherStrips);
        const westEdge = and(op("i16x8.mul", first, toLastStrip), lastStrip);
        code.store(beyond, wraps ? or(others, westEdge) : others, row);
      }
    },
  );
}

function fillTopAndBottomHalos(code: Code, { shape, edges }: GridKernelPlan, origin: string): void {
  const wraps = edges === "torus";
  const { vectorBytes } = shape;
  code.count(subtract(origin, STRIDE), add(add(origin, WIDTH_BYTES), STRIDE), STRIDE, (top) => {
    const below = code.keepInt(add(top, heightBytes(shape)));
    code.store(subtract(top, vectorBytes), wraps ? load(subtract(below, vectorBytes)) : NONE);
    code.store(below, wraps ? load(top) : NONE);
  });
}

/**
 * Walks down a packed column, keeping the triples of the last two rows in registers. With two-input
 * gates it overwrites the west halo with this column's note on the way, which is all that the next
 * column needs to know of this one. With ternary gates the note would be the column itself, so that
 * is read where it lies, and stepping has one store fewer.
 */
function stepColumn(
  code: Code,
  { rule, shape, unrolledRows, hasMasks }: GridKernelPlan,
  from: string,
  column: string,
  to: string,
): void {
  const { vectorBytes } = shape;
  // Loaded within the loop, V8 would copy them all to its stack again for every row.
  const masks = Array.from({ length: hasMasks ? MASKS : 0 }, (_, index) =>
    code.keep(load(constant("masksAt"), index * vectorBytes)),
  );
  const toWest = code.keepInt(subtract(0, code.ternary ? STRIDE : add(column, STRIDE)));
  const tripleAt = (address: string): ((row: number) => Triple<Bits>) => {
    const [west, east] = [code.keepInt(add(address, toWest)), code.keepInt(add(address, STRIDE))];
    return (row) => {
      const at = (base: string): Bits => code.keep(load(base, row * vectorBytes));
      const triple = countInRow(code, at(west), at(address), at(east));
      if (!code.ternary) code.store(west, triple.note, row * vectorBytes);
      return triple;
    };
  };
  const haloRow = code.keepInt(subtract(from, vectorBytes));
  const carried = [0, 1].map(tripleAt(haloRow)).map((triple) => tripleVariable(code, rule, triple));
  const toTarget = code.keepInt(subtract(to, haloRow));

  code.count(haloRow, add(haloRow, heightBytes(shape)), unrolledRows * vectorBytes, (at) => {
    const [triple, target] = [tripleAt(at), code.keepInt(add(at, toTarget))];
    let [above, upper] = carried.map((each) => each.value);
    for (let row = 0; row < unrolledRows; row += 2) {
      const lower = triple(row + 2);
      const pair = hasMasks
        ? rowPairByMasks(code, masks, upper, lower)
        : rowPair(code, rule, upper, lower);
      code.store(target, pair.nextUpper(above), row * vectorBytes);
      const below = triple(row + 3);
      code.store(target, pair.nextLower(below), (row + 1) * vectorBytes);
      [above, upper] = [lower, below];
    }
    carried[0].set(above);
    carried[1].set(upper);
  });
}
