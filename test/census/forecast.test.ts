import fc from "fast-check";
import { expect, test } from "vitest";
import { Forecast } from "../../src/census/forecast.js";
import { LIFE, parseRule } from "../../src/rules/rule.js";
import { runs } from "../support/runs.js";
import { soupWorld } from "../support/worlds.js";

test("a forecast that a trial's censuses share passes every world that repeats, and few others", () => {
  // Under this rule small tori have cycles of many lengths.
  const space = { rule: parseRule("B1357/S02468"), boundary: "torus" };
  const chaotic = { rule: parseRule("B34/S34"), boundary: "torus", rows: 30, cols: 30 };
  const spaces = fc.oneof(
    fc
      .record({ rows: fc.integer({ min: 5, max: 19 }), cols: fc.integer({ min: 5, max: 19 }) })
      .map((size) => ({ ...space, ...size })),
    fc.constant(chaotic),
    fc.constant({ rule: LIFE, boundary: "plane", rows: 8, cols: 8 }),
  );
  const gaps = fc.array(fc.integer({ min: 1, max: 1200 }), { minLength: 2, maxLength: 5 });
  const seen = { long: 0, ruledOut: 0 };
  fc.assert(
    fc.property(spaces, fc.nat(), gaps, (space, seed, gaps) => {
      let last = 0;
      const forecast = new Forecast(gaps.map((gap) => (last += gap)));
      const world = soupWorld({ ...space, chance: 0.4 }, seed, 1);
      for (const gap of gaps) {
        world.advance(gap);
        forecast.generation = world.generation;
        const future = world.clone();
        const first = [world.population, ...future.advanceCounting(64)];
        const mayRepeat = forecast.mayRepeat(space, future.cells, first);
        const { settling } = world.lookAhead(1024);
        if (settling?.settledAt === 0) expect(mayRepeat).toBe(true);
        seen.long += Number(settling?.settledAt === 0 && settling.period > 64);
        seen.ruledOut += Number(!mayRepeat);
      }
    }),
    runs(200),
  );
  expect(Math.min(seen.long, seen.ruledOut)).toBeGreaterThan(20);
});
