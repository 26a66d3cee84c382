import { join } from "node:path";
import { expect, it } from "vitest";
import { readManifest } from "../../src/store/disk/manifest.js";
import { byWriteUpKey } from "../../src/store/write-up.js";
import { flagWords } from "../../src/sweep/command-line.js";
import { parseRequest } from "../../src/sweep/request/request.js";
import { slurmScript } from "../../src/sweep/slurm.js";
import { lifesweep, scratch } from "../support/cli.js";

it("carries each of the author's texts through a shard's journal into the manifest", () => {
  const folder = scratch();
  const texts = byWriteUpKey((key) => `-My ${key}:\n"it's" <b>`);
  const sweep = "sweep --sizes 5 --chances 0.3 --name a --workers 1 --shard 1/1".split(" ");
  expect(lifesweep([...sweep, ...flagWords(texts)], folder).status).toBe(0);
  expect(lifesweep("merge a --no-chart", folder).status).toBe(0);
  expect(readManifest(join(folder, "results/a.json"))).toMatchObject(texts);
});

it("hands each of them to the tasks of a cluster", () => {
  const request = parseRequest(byWriteUpKey((key) => `my_${key}`));
  const submission = {
    request,
    spec: request.spec,
    name: "a",
    shards: 2,
    sbatchOptions: [],
    launcher: ["lifesweep"],
  };
  for (const key of ["title", "hypothesis", "author", "conclusion"]) {
    expect(slurmScript(submission)).toContain(`--${key} my_${key}`);
  }
});
