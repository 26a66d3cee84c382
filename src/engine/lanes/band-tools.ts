import { add, choose, constant, define, load, multiply, op } from "../wasm/code.js";

export interface BandTools {
  /**
   * Copies a row into another row and other lanes. For each target lane, the 16 bytes at `routes`
   * name its source lane, or say DEAD or KEEP.
   */
  route(target: number, source: number, routes: number): void;
}

/** A swizzle gives 0 for any lane number from 16 up. */
export const DEAD = 16;
export const KEEP = 17;

const [WIDTH, STRIDE] = ["width", "stride"].map(constant);

export function bandTools(): string {
  return define("route", ["target", "source", "routes"], (code, target, source, routes) => {
    const from = code.keep(load(routes));
    const kept = code.keep(op("i8x16.eq", from, op("i8x16.splat", KEEP)));
    code.count(0, multiply(WIDTH, STRIDE), STRIDE, (column) => {
      const at = code.keepInt(add(target, column));
      code.store(at, choose(kept, load(at), op("i8x16.swizzle", load(add(source, column)), from)));
    });
  });
}
