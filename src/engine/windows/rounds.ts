import { add, define, op } from "../wasm/code.js";
import type { Code, Int } from "../wasm/code.js";

/**
 * A window sleeps through a round of this many generations if it and its rim equal what they were two
 * generations before. Its next generation is then always waiting in the other of two buffers, the
 * phases. A change spreads by a cell a generation, so this is also the width of the rim.
 */
export const ROUND = 4;

/** How a layout lists its windows from address 0, and steps one. */
export interface Stepping {
  readonly entryBytes: number;
  /**
   * Steps the window of an entry from one phase to the other. If it `compares`, it also notes what
   * the changes wake, and returns 0 if there are none.
   */
  stepEntry(code: Code, entry: string, from: string, to: string, compares: boolean): string | void;
  readonly afterGeneration?: ((code: Code, to: string) => void) | undefined;
}

/**
 * Steps the listed windows back and forth between two phases. Returns 0 if the last generation is the
 * same as two before it. Only if that `endsRound` are all of its changes noted.
 */
export type Advance = (
  from: number,
  to: number,
  listEnd: number,
  generations: number,
  endsRound: number,
) => number;

export function advancing(stepping: Stepping): string {
  const parameters = ["from", "to", "listEnd", "generations", "endsRound"];
  const advance = define(
    "advance",
    parameters,
    (code, first, second, listEnd, generations, endsRound) => {
      const [from, to] = [first, second].map((phase) => code.variable(phase, "i32"));
      const changed = code.variable(0, "i32");
      code.count(0, generations, 1, (done) => {
        const call = (name: string, start: Int, end: Int): string =>
          op(`call $${name}`, from.value, to.value, start, end);
        const compared = code.variable(0, "i32");
        const isLast = op("i32.eq", add(done, 1), generations);
        // Within a round, one change is enough to know.
        code.when(op("select", listEnd, 0, isLast), () =>
          code.repeat(() => {
            const start = code.keepInt(compared.value);
            compared.set(op("select", listEnd, add(start, stepping.entryBytes), endsRound));
            changed.set(call("stepAndCompare", start, compared.value));
            return op("select", 0, op("i32.ne", compared.value, listEnd), changed.value);
          }),
        );
        code.when(op("i32.ne", compared.value, listEnd), () =>
          code.emit("drop", call("step", compared.value, listEnd)),
        );
        stepping.afterGeneration?.(code, to.value);
        const older = code.keepInt(from.value);
        from.set(to.value);
        to.set(older);
      });
      return changed.value;
    },
  );
  return stepper("step", stepping, false) + stepper("stepAndCompare", stepping, true) + advance;
}

function stepper(name: string, stepping: Stepping, compares: boolean): string {
  return define(name, ["from", "to", "start", "end"], (code, from, to, start, end) => {
    const changed = code.variable(0, "i32");
    code.count(start, end, stepping.entryBytes, (entry) => {
      changed.set(
        op("i32.or", changed.value, stepping.stepEntry(code, entry, from, to, compares) ?? 0),
      );
    });
    return changed.value;
  });
}
