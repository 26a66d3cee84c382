// What users have written or stored is not replaced behind their backs.
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { lifesweep, scratch } from "../support/cli.js";
import { checksums, freshOutputs, outputs, resultText, succeed } from "../support/sweeps.js";

const LINE = "sweep --name s --sizes 8 --chances 0.2,0.4 --trials 5";

function swept(line = LINE) {
  const folder = scratch();
  succeed(line, folder);
  return folder;
}

test.each([
  ["report s", "results/s.html"],
  ["report s --output s.md", "s.md"],
  ["chart s", "charts/s.svg"],
  ["chart s --y extinct", "charts/s-extinct.svg"],
])("%s writes over its own file, but over an edited one only with --force", (line, file) => {
  const folder = swept();
  succeed(line, folder);
  succeed(line, folder);
  appendFileSync(join(folder, file), "my edit");
  expect(lifesweep(line, folder)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/has been edited.*--force/),
  });
  expect(readFileSync(join(folder, file), "utf8")).toContain("my edit");
  succeed(`${line} --force`, folder);
  expect(readFileSync(join(folder, file), "utf8")).not.toContain("my edit");
});

test("a sweep keeps a chart that it did not draw", () => {
  const folder = scratch();
  mkdirSync(join(folder, "charts"));
  writeFileSync(join(folder, "charts/s.svg"), "mine");
  expect(succeed(LINE, folder).warnings).toEqual([
    expect.stringMatching(/No chart.*s\.svg.*--force/),
  ]);
  expect(readFileSync(join(folder, "charts/s.svg"), "utf8")).toBe("mine");
});

test.each(["results/s.csv", "results/s-trials.csv", "results/s.json"])(
  "no other command writes over %s, even by force",
  (file) => {
    const folder = swept();
    const before = checksums(folder);
    expect(lifesweep(`run --pattern glider --csv ${file} --force`, folder).stderr).toContain(
      "holds the results of the sweep s",
    );
    expect(checksums(folder)).toEqual(before);
  },
);

test("defaults that nobody typed do not grow a stored sweep, and both commands offered work", () => {
  const folder = swept("sweep --name s --sizes 50 --chances 0.2,0.4 --trials 5 --no-chart");
  const { status, stderr } = lifesweep("sweep --name s --conclusion Holds", folder);
  const [keep, extend] = stderr.match(/(?<=^  lifesweep ).*/gm);
  expect(status).toBe(2);
  expect(succeed(keep, folder)).toMatchObject({ status: "already finished", trials: 10 });
  expect(JSON.parse(resultText(folder, "s.json")).conclusion).toBe("Holds");
  expect(succeed(extend, folder).summary).toHaveLength(63);
});

test("results whose lines end as on Windows are extended", () => {
  const folder = swept();
  for (const file of ["s.csv", "s-trials.csv", "s.json"]) {
    writeFileSync(join(folder, "results", file), resultText(folder, file).replaceAll("\n", "\r\n"));
  }
  const more = LINE.replace("--trials 5", "--trials 7");
  expect(succeed(more, folder).computedTrials).toBe(4);
  expect(outputs(folder)).toEqual(freshOutputs(more));
});

test("a report names no file by its whole path", () => {
  const [study, folder] = [scratch(), scratch()];
  writeFileSync(join(study, "mine.mjs"), "export const one = () => 1;");
  writeFileSync(join(study, "s.yaml"), "sizes: 8\nchances: 0.3\nmeasure: ./mine.mjs");
  succeed(["sweep", join(study, "s.yaml")], folder);
  succeed("report s", folder);
  expect(resultText(folder, "s.html")).toContain("mine.mjs");
  expect(resultText(folder, "s.html")).not.toContain(study);
});
