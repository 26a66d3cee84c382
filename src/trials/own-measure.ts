// A function that the user wrote, as a measure.
import { joined } from "../axes/axes.js";
import type { Point } from "../axes/axes.js";
import { countBits } from "../cells/bits.js";
import { MeasureFault } from "../input/input-error.js";
import { LIMITS } from "../input/limits.js";
import { landscapeOf } from "../life/landscape.js";
import type { Landscape } from "../life/landscape.js";
import type { Observe, TrialFacts } from "../measures/measure.js";
import { World } from "../players/world.js";

/** What a measure is told besides the landscape. */
export interface MeasuredTrial {
  /** The trial's generation 0. */
  readonly start: Landscape;
  readonly point: Point;
  readonly seed: number;
  readonly trial: number;
}

/** `undefined` is no value. `true` and `false` count as 1 and 0. */
export type MeasureFunction = (
  landscape: Landscape,
  trial: MeasuredTrial,
) => number | boolean | undefined;

/**
 * Workers take trials in any order, so a function that keeps state would give results that cannot be
 * repeated. To notice one, its first trial is measured again after 1, 2, 4, 8, ... calls.
 */
export function observerOf(
  measure: MeasureFunction,
  describe: (value: unknown) => string,
): Observe {
  let first: { world: World; facts: TrialFacts; value: number } | undefined;
  let calls = 0;

  const valueOf = (world: World, facts: TrialFacts): number => {
    const { series, space, key, generation } = facts;
    let start: Landscape | undefined;
    const trial = {
      get start(): Landscape {
        return (start ??= landscapeOf(new World(space, facts.start(), key)));
      },
      point: joined(series, { generations: generation }),
      seed: key.seed,
      trial: key.trial,
    };
    let value: unknown;
    try {
      const landscape = landscapeOf(world);
      // A second parameter that has a default is the function's own, and `length` does not count it.
      value = Reflect.apply(
        measure,
        undefined,
        measure.length === 1 ? [landscape] : [landscape, trial],
      );
    } catch (error) {
      throw new MeasureFault(`threw ${describe(error)}.`);
    }
    if (value === undefined || typeof value === "boolean") return Number(value);
    if (typeof value === "number" && Math.abs(value) <= LIMITS.measuredValue) return value;
    if (value instanceof Promise) {
      value.catch(() => {});
      throw new MeasureFault("returned a promise. A measure cannot be async.");
    }
    throw new MeasureFault(
      `returned ${describe(value)}. Return a number within ±${LIMITS.measuredValue}, or undefined for no value.`,
    );
  };

  return (view, facts) => {
    // Each call gets a copy of its own, so that no function can change what another one sees.
    const world = new World(facts.space, view.cells(), facts.key, facts.generation);
    const kept = first?.world ?? world.clone();
    const value = valueOf(world, facts);
    first ??= { world: kept, facts, value };
    if (countBits(++calls) > 1) return value;
    const again = valueOf(first.world.clone(), first.facts);
    if (Object.is(again, first.value)) return value;
    const [before, after] = [first.value, again].map((each) =>
      Number.isNaN(each) ? undefined : each,
    );
    throw new MeasureFault(
      `gave ${before} and then ${after} for the same cells. A measure must not keep state from ` +
        "call to call, or use Math.random or the time.",
    );
  };
}

/** Functions, by the names of their columns. */
export type MeasureFunctions<Name extends string = string> = Readonly<
  Record<Name, MeasureFunction>
>;
