import { expect, test } from "vitest";
import { parseArguments } from "../../src/cli/arguments.js";
import type { Command } from "../../src/cli/command.js";

const COMMAND: Command = {
  positional: { name: "name", describe: "what to use", required: true },
  flags: {
    "max-trials": { kind: "value", describe: "" },
    sizes: { kind: "list", describe: "" },
    sbatch: { kind: "list", describe: "", dashed: true },
    chart: { kind: "switch", describe: "" },
  },
  examples: [],
  run() {},
};

const parse = (line) => parseArguments("try", COMMAND, line.split(" "));

test("values stay as they were typed", () => {
  const args = parse("007 --max-trials 1e3 --sizes 0x10 -5 --sizes=1.50 --sbatch -c4 --no-chart");
  expect(args.positionals).toEqual(["007"]);
  expect(args.value("max-trials")).toBe("1e3");
  expect(args.list("sizes")).toEqual(["0x10", "-5", "1.50"]);
  expect(args.list("sbatch")).toEqual(["-c4"]);
  expect(args.switch("chart")).toBe(false);
});

test("a flag that was not given is absent, and help is a name like any other", () => {
  const args = parse("help");
  expect(args.positionals).toEqual(["help"]);
  expect([args.value("max-trials"), args.list("sizes"), args.switch("chart")]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

test.each([
  ["a --size 5", "--size is not a flag of try. Did you mean --sizes?"],
  ["a --maxTrials 5", "--maxTrials is not a flag of try. Did you mean --max-trials?"],
  ["a --sizes5,6 --other", "--sizes5,6 is not a flag"],
  ["a --no-colour", "--no-colour is not a flag of try. See lifesweep try --help."],
  ["a -q", "-q is not a flag"],
  ["a --version", "--version is not a flag"],
  ["a --max-trials", "--max-trials needs a value"],
  ["a --no-sizes", "--sizes needs a value"],
  ["a --sbatch", "--sbatch needs a value"],
  ["a --max-trials 1 --max-trials 1", "given 2 times"],
  ["a --chart=yes", "--chart takes no value"],
  ["a b", '"b" belongs to no flag'],
  ["--chart", "try needs <name>: what to use."],
])("%s is refused", (line, message) => {
  expect(() => parse(line)).toThrow(
    expect.objectContaining({ name: "InputError", message: expect.stringContaining(message) }),
  );
});
