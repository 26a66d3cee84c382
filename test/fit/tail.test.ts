import { expect, it, vi } from "vitest";
import { tail } from "../../src/stats/models.js";

it("works out the bins of a tail once, and not for each exponent that it tries", () => {
  const endOfBin = vi.fn((x) => 2 * x);
  expect(tail(endOfBin, false).solve([1, 2, 4], [4 / 7, 2 / 7, 1 / 7]).value).toBeCloseTo(2, 4);
  expect(endOfBin).toHaveBeenCalledTimes(3);
});
