import { expect, test } from "vitest";
import { BoardCache } from "../../src/players/board-cache.js";
import { LIFE } from "../../src/rules/rule.js";

test("trials keep their board, and their measures another, however often they take turns", () => {
  const [cache, uses] = [new BoardCache(), []];
  const job = { space: { rule: LIFE, boundary: "plane", rows: 8, cols: 8 }, kernels: {} };
  let built = 0;
  const borrow = (use) => cache.borrow(job, "", () => built++, use);
  for (let trial = 0; trial < 3; trial++)
    borrow((outer) => borrow((inner) => uses.push([outer, inner])));
  expect(uses).toEqual([0, 1, 2].map(() => [0, 1]));
});
