import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { decode } from "fast-png";
import { expect, test } from "vitest";
import { lifesweep, scratch, startLifesweep } from "../../support/cli.js";

const PERIOD_TWO = "----**-*----\n---*-**-----\n----**-*----\n";
const LOPSIDED = ["*---*----", "******---", "-----**--", "---*****-"];

test("flags give the lines, and --png draws them with time running down", () => {
  const cwd = scratch();
  const line = "line --size 9 --rule L1R2/2130 --alive 1,5 --generations 4 --png l.png --scale 1";
  expect(lifesweep(line, cwd).stdout).toBe(`${LOPSIDED.join("\n")}\n`);
  const { data, width } = decode(readFileSync(join(cwd, "l.png")));
  expect([width, Array.from(data, (ink) => (ink ? "*" : "-")).join("")]).toEqual([
    9,
    LOPSIDED.join(""),
  ]);
});

test("answers may be apart by any white space, and --json keeps the rest off standard output", () => {
  const input = "9\r\n1\t2\n\n2 1 3 0\n 1 5 0\n4";
  const { stdout, stderr } = lifesweep("line --json", scratch(), { input });
  expect(JSON.parse(stdout)).toEqual({
    rule: "L1R2/2130",
    size: 9,
    generation: 3,
    population: 5,
    lines: LOPSIDED,
  });
  expect(stderr).toMatch(
    /cells[^]*left[^]*right[^]*Action for 3[^]*position[^]*2 alive: switch[^]*Generations/,
  );
});

test("a bad answer is explained and asked again", () => {
  const input = "twelve 12 12 2 10 2 0 0 1 4 3 2 5 13 6 -1 8 0 2.5 3";
  const { status, stdout, stderr } = lifesweep("line", scratch(), { input });
  expect(status).toBe(0);
  expect(stdout).toContain(`4 alive: stay\n${PERIOD_TWO}`);
  const refused = [...stderr.matchAll(/"(.*)" is not allowed/g)].map((match) => match[1]);
  expect(refused).toEqual(["twelve", "12", "10", "4", "13", "-1", "2.5"]);
});

test("input that ends early is an error", () => {
  const { status, stderr } = lifesweep("line", scratch(), { input: "12 2" });
  expect(status).toBe(2);
  expect(stderr).toContain('ended before an answer to "Neighbours to the right"');
});

test("it ends after the last answer, though the input stays open", async () => {
  const { child, ended } = startLifesweep("line", scratch());
  child.stdin.write("12 2 2 0 0 1 3 2 5 6 8 0 3\n");
  expect((await ended).stdout).toContain(PERIOD_TWO);
});

test.each([
  ["--size 12 --alive 1", "needs --rule"],
  ["--size 12 --rule life --alive 1", "a rule for grids"],
  ["--size 12 --rule L2R2/001 --alive 1", "needs 5 actions"],
  ["--size 4 --rule L2R2/00132 --alive 1", "at least 5 cells"],
  ["--size 12 --rule L2R2/00132 --alive 13", '--alive: "13"'],
  ["--size 12 --rule L2R2/00132 --alive 1 --chance 0.5", "--chance gives the cells too"],
  ["--size 12 --rule L2R2/00132 --alive 1 --generations 1000000 --png l.png", "over the limit"],
])("line %s is refused", (line, message) => {
  const cwd = scratch();
  const { status, stdout, stderr } = lifesweep(`line ${line}`, cwd);
  expect(stderr).toContain(message);
  expect([status, stdout, readdirSync(cwd)]).toEqual([2, "", []]);
});
