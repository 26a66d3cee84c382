import { sharesThatLive } from "../rules/grid-rule.js";
import type { GridRule } from "../rules/grid-rule.js";
import { isElementary, tableOfElementary } from "../rules/line-rule.js";
import type { LineRule } from "../rules/line-rule.js";
import type { Updates } from "../rules/updates.js";
import { nextState } from "../rules/rule.js";

const MAX_STEPS = 2000;
/** A step sums a term for each count of neighbours, so a wide line rule gets fewer steps. */
const MAX_TERMS = 100_000;
/** Below this, a difference between two densities is rounding. */
const ROUNDING = 1e-11;

/** A rule as it would act if the cells were shuffled before every generation. */
export class MeanField {
  /** For each count of live neighbours that can leave a cell alive. */
  private readonly outcomes: { count: number; logWays: number; born: number; stays: number }[] = [];
  private readonly neighbors: number;

  constructor(
    rule: GridRule | LineRule,
    private readonly updates: Updates = {},
  ) {
    const [ifDead, ifAlive] = [false, true].map((alive) =>
      rule.kind === "grid" ? sharesThatLive(rule, alive) : sharesOnLine(rule, alive),
    );
    this.neighbors = ifDead.length - 1;
    // Built up step by step: jStat's binomials are too coarse to tell when a density has come to rest.
    let logWays = 0;
    for (let count = 0; count <= this.neighbors; count++) {
      const [born, stays] = [ifDead[count], ifAlive[count]];
      if (born + stays > 0) this.outcomes.push({ count, logWays, born, stays });
      logWays += Math.log((this.neighbors - count) / (count + 1));
    }
  }

  /** The density one generation later. */
  next(density: number): number {
    const [logAlive, logDead] = [Math.log(density), Math.log1p(-density)];
    let total = 0;
    for (const { count, logWays, born, stays } of this.outcomes) {
      const dead = this.neighbors - count;
      // In logarithms, since a wide line rule's binomials overflow; a power of 0 is 1 even of 0.
      const likelihood = Math.exp(logWays + (count && count * logAlive) + (dead && dead * logDead));
      total += likelihood * (born * (1 - density) + stays * density);
    }
    const { synchrony = 1, noise = 0 } = this.updates;
    const updated = synchrony * Math.min(1, total) + (1 - synchrony) * density;
    return updated + noise * (1 - 2 * updated);
  }

  /** Undefined where the density never comes to rest, so that rounding would decide the answer. */
  densityAfter(chance: number, generations: number): number | undefined {
    const density = this.iterate(chance, generations);
    const nudged = this.iterate(chance + ROUNDING * chance * (1 - chance), generations);
    return Math.abs(density - nudged) < 1e-6 ? density : undefined;
  }

  /** NaN if the density neither rests nor alternates within the steps allowed. */
  private iterate(chance: number, generations: number): number {
    let [before, density] = [NaN, chance];
    for (let done = 0; done < generations; done++) {
      if (done === MAX_STEPS || done * this.outcomes.length > MAX_TERMS) return NaN;
      const after = this.next(density);
      if (Math.abs(after - before) <= ROUNDING * after) {
        return (generations - done) % 2 === 1 ? after : density;
      }
      [before, density] = [density, after];
    }
    return density;
  }
}

/** As `sharesThatLive`. Under an elementary rule, it may matter on which side a lone neighbour is. */
function sharesOnLine(rule: LineRule, alive: boolean): number[] {
  if (!isElementary(rule))
    return rule.actions.map((_, count) => Number(nextState(rule, alive, count)));
  const [none, right, left, both] = [0, 1, 4, 5].map((sides) =>
    Number(tableOfElementary(rule)[sides + 2 * Number(alive)]),
  );
  return [none, (left + right) / 2, both];
}
