import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { MAIN, ROOT, lifesweep, scratch, startLifesweep } from "../support/cli.js";
import { findProgram } from "../support/programs.js";
import { freshOutputs, outputs, resultRows, resultText, succeed } from "../support/sweeps.js";

const QUICK = "sweep --name s --no-chart";

test("the standard sweep writes its five files and says where", () => {
  const folder = scratch();
  const { status, stdout, stderr } = lifesweep(
    "sweep --sizes 50,100,200 --chance-step 0.05 --trials 20",
    folder,
  );
  expect([status, stderr]).toEqual([0, ""]);
  const [name] = /sweep-[0-9a-f]{6}/.exec(stdout);
  const files = [
    `charts/${name}.svg`,
    `charts/${name}.vl.json`,
    ...["-trials.csv", ".csv", ".json"].map((end) => `results/${name}${end}`),
  ];
  expect(readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()).toEqual(
    ["charts", "results", ...files].sort(),
  );
  for (const file of files) expect(stdout).toContain(file);
  expect(stdout).toContain("1,260 trials");
  expect(resultRows(folder, `${name}-trials.csv`)).toHaveLength(1260);
  expect(
    resultRows(folder, `${name}.csv`)
      .slice(0, 21)
      .map(({ chance }) => chance)
      .join(" "),
  ).toBe(
    "0 0.05 0.1 0.15 0.2 0.25 0.3 0.35 0.4 0.45 0.5 0.55 0.6 0.65 0.7 0.75 0.8 0.85 0.9 0.95 1",
  );
});

test("the files have the promised columns, and a row for each trial", () => {
  const folder = scratch();
  succeed(`${QUICK} --sizes 8 --sizes 9 --chances 35% --trials 3`, folder);
  expect(resultText(folder, "s.csv").split("\n")[0]).toBe(
    "rule,boundary,rows,cols,chance,generations,trials,mean_survivors,sd_survivors,ci95_low,ci95_high,min_survivors,median_survivors,max_survivors,mean_density,extinct_fraction",
  );
  const lines = resultText(folder, "s-trials.csv").trimEnd().split("\n");
  expect(lines[0]).toBe("rule,boundary,rows,cols,chance,generations,seed,trial,initial,survivors");
  expect(lines).toHaveLength(7);
});

test.each([
  ["--chance-min 0.4 --chance-max 0.6 --chance-step 0.05", [0.4, 0.45, 0.5, 0.55, 0.6]],
  ["--chance-max 0.1 --chance-step 0,05", [0, 0.05, 0.1]],
])("%s sweeps the chances %j", (flags, chances) => {
  expect(succeed(`${QUICK} --sizes 4 ${flags}`, scratch()).spec.chances).toEqual(chances);
});

test("a seed gives different soups to its trials, and the same ones next time", () => {
  const [first, again] = [scratch(), scratch()].map((folder) => {
    succeed(`${QUICK} --sizes 100 --chances 0.5 --seed 42 --trials 3`, folder);
    return resultRows(folder, "s-trials.csv").map(
      ({ initial, survivors }) => `${initial} ${survivors}`,
    );
  });
  expect(new Set(first).size).toBe(3);
  expect(again).toEqual(first);
});

test("1, 2 or 7 workers give the same bytes", () => {
  const line =
    "sweep --sizes 20,64 --boundaries dead,torus,plane --generations 0,300 --trials 9 --workers";
  const [one, ...others] = [1, 2, 7].map((workers) => freshOutputs(`${line} ${workers}`));
  expect(Object.keys(one)).toHaveLength(4);
  expect(others).toEqual([one, one]);
});

test("a size gives the same rows alone or among other values", () => {
  const [alone, among] = [scratch(), scratch()];
  succeed(`${QUICK} --sizes 50 --chances 0.3 --trials 5`, alone);
  succeed(
    `${QUICK} --sizes 9,50,70 --chances 0.1,0.3 --rules life,seeds --generations 7,1000 --trials 30`,
    among,
  );
  expect(resultRows(among, "s-trials.csv")).toEqual(
    expect.arrayContaining(resultRows(alone, "s-trials.csv")),
  );
});

test("the manifest's command gives the same files again", () => {
  const [first, second] = [scratch(), scratch()];
  const flags =
    "--sizes 4:12:2,3x7 --chances 0:1:0.25,0.3 --rules 23/36 --seed random --settle --csv-style semicolon";
  succeed([...`sweep ${flags} --name`.split(" "), "it's $HOME"], first);
  const { command, formatVersion } = JSON.parse(resultText(first, "it's $HOME.json"));
  spawnSync("sh", ["-c", `lifesweep() { "$0" "${MAIN}" "$@"; }; ${command}`, process.execPath], {
    cwd: second,
  });
  expect(formatVersion).toBe(1);
  expect(outputs(second)).toEqual(outputs(first));
});

test("one trial leaves the SD and interval empty, and the locale changes nothing", () => {
  const folder = scratch();
  lifesweep(`${QUICK} --sizes 4 --chances 0.5 --generations 0 --trials 1`, folder, {
    env: { ...process.env, LC_ALL: "de_DE.UTF-8" },
  });
  expect(resultText(folder, "s.csv")).toMatch(
    /\nB3\/S23,dead,4,4,0\.5,0,1,(\d+),,,,\1,\1,\1,0\.\d+,0\n$/,
  );
});

test("a 16,384 x 16,384 grid runs", () => {
  const { summary } = succeed(
    `${QUICK} --sizes 16384 --chances 0.5 --generations 1 --trials 1 --boundaries torus`,
    scratch(),
  );
  expect(summary[0].mean_density).toBeCloseTo(35 / 128, 3);
});

test.each([
  ["--sizes 0", '--sizes: "0" is not allowed'],
  ["--sizes -5", '--sizes: "-5" is not allowed'],
  ["--sizes 2.5", '--sizes: "2.5" is not allowed'],
  ["--sizes abc", '--sizes: "abc" is not a size'],
  ["--sizes 10000000", "from 1 to 100,000"],
  ["--sizes 50000", "over the limit of 1,073,741,824 cells"],
  ["--sizes", "--sizes needs a value"],
  ["--chances 1.5", '--chances: "1.5" is not allowed'],
  ["--chances 0.5 --chance-step 0.1", "one or the other"],
  ["--chance-step 0", "--chance-step: a step of 0"],
  ["--chance-step 1e-9", "over the limit of 200,000"],
  ["--chance-min 0.9 --chance-max 0.1", "--chance-min: 0.9 is above"],
  ["--sizes 1:9999:1 --generations 1:9999:1", "points are over the limit"],
  ["--trials 0", '--trials: "0" is not allowed'],
  ["--trials 1e9", "over the limit of 10,000,000,000 rows"],
  ["--trials 5 --trials 6", "given 2 times"],
  ["--generations 1e13", "--generations"],
  ["--seed 4294967296", "--seed"],
  ["--rules B9/S", '--rules: "B9/S" is not a rule'],
  ["--rules B0/S/C3 --boundaries plane", "has B0"],
  ["--rules L2R2/001", "needs 5 actions"],
  ["--rules L2R2/00132 --sizes 4x6", "single row"],
  ["--boundaries moebius", "Choose one of dead, plane, torus"],
  ["--precision 1", "such as 1%"],
  ["--max-trials 50", "--max-trials: it caps a precision"],
  ["--name ../up", "--name"],
  ["--name a-trials", "Other files end that way"],
  ["--shard 4/3", "--shard"],
  ["--shard 1/3 --seed random", "share one seed"],
  ["--sbatch --time=5", "goes with --slurm"],
  ["--trails 5", "Did you mean --trials?"],
  ["--force=no", "takes no value"],
  ["--sizes 50 study.yaml", "Put it before the flags"],
  ["missing.yaml", "cannot read the experiment file missing.yaml"],
])("%s is refused, and nothing is written", (flags, message) => {
  const folder = scratch();
  const { status, stdout, stderr } = lifesweep(`sweep ${flags}`, folder);
  expect(stderr).toContain(message);
  expect([status, stdout, stderr.split("\n").length, readdirSync(folder)]).toEqual([2, "", 2, []]);
});

test("a folder that cannot be written is refused before any computing", () => {
  const folder = scratch();
  writeFileSync(join(folder, "taken"), "");
  const { status, stderr } = lifesweep("sweep --trials 10000000 --out taken", folder);
  expect([status, stderr]).toEqual([2, expect.stringContaining("--out: cannot write to")]);
});

test("--quiet prints nothing, and a closed pipe is no error", async () => {
  expect(lifesweep(`${QUICK} --sizes 4 --quiet`, scratch())).toMatchObject({
    status: 0,
    stdout: "",
    stderr: "",
  });
  const { child, ended } = startLifesweep(`${QUICK} --sizes 4`, scratch());
  child.stdout.destroy();
  expect(await ended).toMatchObject({ status: 0, stderr: "" });
});

test.each(["sweep", "merge"])(
  "every flag in the help of %s is in the command reference",
  (name) => {
    const { stdout } = lifesweep(`${name} --help`, scratch());
    const reference = readFileSync(join(ROOT, "docs/sweeps.md"), "utf8").replaceAll("--no-", "--");
    expect(stdout).toContain("Examples:");
    for (const [, flag] of stdout.matchAll(/^ +(--[\w-]+)/gm))
      expect(reference).toContain(`\`${flag}`);
  },
);

describe.skipIf(process.platform !== "linux" || !findProgram("script"))("on a terminal", () => {
  test("a bar shows the progress and the time left", () => {
    const line = `"${process.execPath}" "${MAIN}" ${QUICK} --trials 200 --workers 1`;
    const { stdout } = spawnSync("script", ["-qec", `stty cols 100; ${line}`, "/dev/null"], {
      cwd: scratch(),
      encoding: "utf8",
    });
    expect(stdout).toMatch(/█.* \d+% +[\d,]+ of 12,600 trials, \d+ s left/);
  });
});
