import { expect, test } from "vitest";
import { meanOfTrials } from "../../src/stats/estimate.js";
import { rounded } from "../../src/stats/wording.js";

test.each([
  [83.66, 3, 200, "83.7"],
  [42, 50, 2, "40"],
  [0.5, 0.7, 2, "0.5"],
])("a mean of %f with an SD of %f in %i trials is told as %s", (mean, sd, trials, text) => {
  expect(rounded(meanOfTrials(mean, sd, trials))).toBe(text);
});
