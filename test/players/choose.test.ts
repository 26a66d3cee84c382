import { expect, test } from "vitest";
import { playerFor } from "../../src/players/choose.js";
import { chooseLayout, packedPlayer } from "../../src/players/packed/packed-player.js";
import { plainPlayer } from "../../src/players/plain/plain-player.js";
import { hashLifePlayer } from "../../src/players/hashlife/hashlife-player.js";
import { randomPlayer } from "../../src/players/random/random-player.js";
import { LIFE, parseRule } from "../../src/rules/rule.js";
import { playAll } from "../support/worlds.js";

const square = (side, boundary, rule = LIFE) => ({ rule, boundary, rows: side, cols: side });
const line = (boundary) => ({ rule: parseRule("L2R2/00132"), boundary, rows: 1, cols: 9000 });

test.each([
  ["lanes", square(50, "dead"), 100],
  ["lanes", square(20, "torus"), 1],
  ["lanes", line("dead"), 1],
  ["ribbons", square(100, "torus"), 1],
  ["bands", square(512, "dead"), 100],
  ["ribbons", square(600, "klein"), 100],
])("%s play %j, %d times", (layout, space, trials) => {
  expect(chooseLayout(space, trials)).toBe(layout);
});

test("the plain player takes only what no faster one accepts", () => {
  expect(playerFor(square(9, "sphere"))).toBe(packedPlayer);
  expect(playerFor(square(9, "plane"))).toBe(hashLifePlayer);
  expect(playerFor({ ...square(9, "torus"), noise: 0.1 })).toBe(randomPlayer);
  expect(playerFor({ ...square(9, "klein"), noise: 0.1 })).toBe(plainPlayer);
});

test("a space that has no meaning is refused before any trial", () => {
  const play = (space) => () => playAll(space, { generations: [10], settle: false }, []);
  expect(play({ ...square(9, "sphere"), cols: 8 })).toThrow("needs a square grid");
  expect(play(line("plane"))).toThrow(/line/);
});
