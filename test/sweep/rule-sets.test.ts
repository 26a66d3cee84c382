import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { onThisThread } from "../../src/sweep/executor.js";
import { planBatches } from "../../src/sweep/plan.js";
import { parseRequest } from "../../src/sweep/request/request.js";
import { shareOf } from "../../src/sweep/shards.js";
import { allTrials } from "../../src/trials/spec.js";
import { lifesweep, scratch } from "../support/cli.js";
import { resultText, succeed } from "../support/sweeps.js";

const SMALL = "sweep --sizes 9 --chances 0.4 --generations 40 --trials 3 --no-chart --workers 1";

test("the rows of a set equal those of its rules on their own kernels", () => {
  const folder = scratch();
  const line = `${SMALL} --boundaries torus --settle --measure activity --census --precision 20% --max-trials 30`;
  const { spec, summary } = succeed(
    `${line} --name set --rules B[0]3[6]/S2[38],seeds,life`,
    folder,
  );
  expect(spec.rules).toEqual(["B2/S", "B3[06]/S2[38]"]);
  expect(summary).toHaveLength(17);
  succeed(`${line} --name few --rules B03/S28,life,B36/S238,seeds`, folder);
  for (const table of ["", "-trials", "-census"]) {
    const ofFew = resultText(folder, `set${table}.csv`)
      .split("\n")
      .filter((row) => /^(rule|B03\/S28|B3\/S23|B36\/S238|B2\/S),/.test(row));
    expect(`${ofFew.join("\n")}\n`).toBe(resultText(folder, `few${table}.csv`));
  }
});

test("a set extends a list, stays short, and merges from shards to the same bytes", () => {
  const [extended, merged] = [scratch(), scratch()];
  const line = `${SMALL} --name set --rules`;
  succeed(`${line} life,B3/S2`, extended);
  expect(succeed(`${line} B3/S[0-6]`, extended).computedTrials).toBe(126 * 3);
  for (const shard of [1, 2]) succeed(`${line} B3/S[0-6] --shard ${shard}/2`, merged);
  succeed("merge set --no-chart", merged);
  expect(resultText(merged, "set-trials.csv")).toBe(resultText(extended, "set-trials.csv"));
  expect(JSON.parse(resultText(merged, "set.json")).command).toContain("--rules 'B3/S[0123456]' ");
  expect(lifesweep(`${line} B3/S[0-5]`.split(" "), merged).stderr).toContain(
    "59 more would be dropped",
  );
});

test("shards of a large set get whole series, with every chance in equal parts", () => {
  const { spec } = parseRequest({ rules: "B3/S*", sizes: 9, chances: "0,0.5", trials: 8 });
  const share = shareOf(spec, { index: 2, count: 2 });
  expect(new Set(share.map(({ count }) => count))).toEqual(new Set([8]));
  expect(share.filter(({ series }) => series.chance === 0)).toHaveLength(share.length / 2);
});

test("only B/S rules with little work on a bounded grid share a board", () => {
  const boards = (options) => {
    const { spec } = parseRequest({ rules: "B3/S[012]", sizes: 32, chances: 0.5, ...options });
    return Array.from(
      planBatches(allTrials(spec), spec, onThisThread(), 0),
      ([{ mixesRules }]) => mixesRules,
    );
  };
  expect(boards({ rules: "B3/S[012],L1R1/013" })).toEqual([true, false]);
  for (const options of [
    { boundaries: "plane" },
    { trials: 1e6 },
    { sizes: 600, trials: 1, generations: 1 },
  ]) {
    expect(new Set(boards(options))).toEqual(new Set([false]));
  }
});

test.each([
  [{ rules: "B[03]/S*", boundaries: "plane", synchrony: 0.5 }, "has B0"],
  [
    { rules: "B[0-4]/S*", trials: 1, generations: "1,2" },
    "16,384 rules × 3 sizes × 21 chances × 2",
  ],
])("%o is refused", (options, words) => {
  expect(() => parseRequest(options)).toThrow(words);
});

test("a set that a shell or YAML has misread is pointed out", () => {
  const folder = scratch();
  mkdirSync(join(folder, "Books/Stories"), { recursive: true });
  expect(lifesweep(["sweep", "--rules", "Books/Stories"], folder).stderr).toContain("Put quotes");
  writeFileSync(join(folder, "a.yaml"), "rules: [life, B3[678]/S23]\n");
  expect(lifesweep(["sweep", "a.yaml"], folder).stderr).toContain(
    "a set with brackets needs quotes",
  );
});
