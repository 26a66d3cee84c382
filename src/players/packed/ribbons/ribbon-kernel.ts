import type { GridRule } from "../../../rules/rule.js";
import { add, constant, op, routines } from "../../../kernels/code.js";
import type { Code, Int, Routine, Writer } from "../../../kernels/code.js";
import { ENTRY_BYTES, HALO, LIST_AT, LIST_END_AT } from "./layout.js";
import type { KernelShape } from "./layout.js";
import { listWindows } from "./list-windows.js";
import { markChanges } from "./marks.js";
import { stepWindow } from "./step-window.js";

export interface RibbonKernel {
  /** Lists windows that cover every marked column and its halo, and clears the marks. */
  list(): void;
  /**
   * Steps the listed windows back and forth between two buffers. It lists them anew after
   * `listLasts` generations, and from then on after every HALO. Returns 0 if the last generation is
   * the same as the one two before it.
   */
  advance(from: number, to: number, generations: number, listLasts: number): number;
  /**
   * Steps the windows of the list's entries from `start` to `end`, of which there is at least one.
   */
  step(from: number, to: number, start: number, end: number): void;
  /** On a torus, copies each edge to the ghost column beyond the other. */
  fillGhosts(buffer: number): void;
}

export const ribbonKernel = (rule: GridRule, shape: KernelShape): Routine[] =>
  routines({
    step: stepper(rule, shape, false),
    stepAndCompare: stepper(rule, shape, true),
    advance: advancer(shape),
    list: (code) => listWindows(code, shape),
    fillGhosts: (code, buffer) => fillGhosts(code, shape, buffer),
  });

/**
 * Steps the windows of some entries of the list. If it compares, it returns 0 unless any changed.
 */
function stepper(rule: GridRule, shape: KernelShape, compares: boolean): Writer {
  return (code, source, target, start, end) => {
    const changed = code.variable(0, "i32");
    code.count(start, end, ENTRY_BYTES, (entry) => {
      const place = code.keepInt(op("i32.load", entry));
      const record = code.keepInt(op("i32.load offset=4", entry));
      const [from, to] = [source, target].map((buffer) => code.keepInt(add(buffer, place)));
      const changes = stepWindow(code, rule, shape, { from, to, record }, compares);
      if (!compares) return;
      changed.set(op("i32.or", changed.value, markChanges(code, shape, changes, place, record)));
    });
    return changed.value;
  };
}

function advancer({ wraps }: KernelShape): Writer {
  return (code, first, second, generations, listLasts) => {
    const [from, to, left] = [first, second, listLasts].map((each) => code.variable(each, "i32"));
    const call = (name: string, start: Int, end: Int): string =>
      op(`call $${name}`, from.value, to.value, start, end);
    const changed = code.variable(0, "i32");
    code.count(0, generations, 1, (done) => {
      left.set(add(left.value, -1));
      const listExpires = code.keepInt(op("i32.eqz", left.value));
      const compares = op("i32.or", listExpires, op("i32.eq", add(done, 1), generations));
      const listEnd = code.keepInt(op("i32.load", LIST_END_AT));
      const compared = code.variable(LIST_AT, "i32");
      const anyLeft = op("i32.ne", compared.value, listEnd);
      changed.set(0);
      // When the list expires, every window is compared, to mark all changes for the next list.
      // Otherwise only the last generation is compared, and only until one window has changed.
      code.when(op("i32.and", compares, anyLeft), () =>
        code.repeat(() => {
          const start = code.keepInt(compared.value);
          compared.set(op("select", listEnd, add(start, ENTRY_BYTES), listExpires));
          changed.set(call("stepAndCompare", start, compared.value));
          return op("select", 0, anyLeft, changed.value);
        }),
      );
      code.when(anyLeft, () => code.emit("drop", call("step", compared.value, listEnd)));
      if (wraps) code.emit("call $fillGhosts", to.value);
      code.when(listExpires, () => {
        code.emit("call $list");
        left.set(HALO);
      });
      const older = code.keepInt(from.value);
      from.set(to.value);
      to.set(older);
    });
    return changed.value;
  };
}

function fillGhosts(code: Code, { wraps, layerBytes }: KernelShape, buffer: string): void {
  if (!wraps) return;
  const cols = code.keepInt(constant("cols"));
  const first = add(buffer, add(constant("origin"), -1));
  code.count(first, add(buffer, constant("bufferBytes")), layerBytes, (westGhost) => {
    const lastColumn = code.keepInt(add(westGhost, cols));
    code.emit("i32.store8", westGhost, op("i32.load8_u", lastColumn));
    code.emit("i32.store8 offset=1", lastColumn, op("i32.load8_u offset=1", westGhost));
  });
}
