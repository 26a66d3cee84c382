import { describe, expect, test } from "vitest";
import { BUILT_IN_PATTERNS, findBuiltIn } from "../../src/patterns/built-in.js";
import { toPicture, toRows } from "../support/oracle.js";
import { load, shape } from "./support.js";

const builtIn = (name, placement?) => load(findBuiltIn(name).rle, placement);
const namesOf = (kind) => BUILT_IN_PATTERNS.filter((p) => p.kind === kind).map((p) => p.name);

describe("published facts on the plane", () => {
  test.each([
    ["r-pentomino", { 0: 5, 1: 6, 2: 7, 1000: 156, 1103: 116 }],
    ["acorn", { 5206: 633 }],
    ["diehard", { 129: 2, 130: 0 }],
    ["thunderbird", { 242: 46, 243: 46 }],
    ["pi-heptomino", { 173: 55 }],
    ["gosper-gun", { 0: 36, 30: 41, 60: 46, 3000: 536 }],
    ["replicator", { 0: 12, 12: 24 }],
  ])("%s has its populations", (name, populations) => {
    const world = builtIn(name);
    for (const [generation, population] of Object.entries(populations)) {
      world.advance(Number(generation) - world.generation);
      expect(world.population).toBe(population);
    }
  });

  test.each([
    ...namesOf("still life").map((name) => [name, 0, 1]),
    ["blinker", 0, 2],
    ["toad", 0, 2],
    ["beacon", 0, 2],
    ["pulsar", 0, 3],
    ["figure-eight", 0, 8],
    ["pentadecathlon", 0, 15],
    ["diehard", 130, 1],
    ["thunderbird", 243, 2],
    ["pi-heptomino", 173, 2],
  ])("%s settles at %i with period %i", (name, settledAt, period) => {
    expect(builtIn(name).lookAhead(300).settling).toEqual({ settledAt, period });
  });

  test.each(namesOf("spaceship"))("%s moves in four generations", (name) => {
    const world = builtIn(name);
    const start = shape(world);
    world.advance(4);
    expect(shape(world)).toEqual(start);
    expect(world.cells.bounds()).toMatchObject(
      name === "glider" ? { top: 1, left: 1 } : { top: 0, left: -2 },
    );
  });
});

test("a glider has period 32 on an 8x8 torus", () => {
  const world = builtIn("glider", { size: "8x8", boundary: "torus" });
  expect(world.lookAhead(100).settling).toEqual({ settledAt: 0, period: 32 });
});

test("a glider that heads into a dead corner ends as a block", () => {
  const world = builtIn("glider", { size: "5x5" });
  world.advance(40);
  expect(toPicture(toRows(world, world.space))).toBe(".....\n.....\n.....\n...OO\n...OO");
});

test("names ignore case, spaces and hyphens", () => {
  expect(findBuiltIn("R pentomino").name).toBe("r-pentomino");
  expect(findBuiltIn("Gosper_Glider_Gun").name).toBe("gosper-gun");
  expect(findBuiltIn("constructor")).toBeUndefined();
});
