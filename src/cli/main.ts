#!/usr/bin/env node
// Where the command starts. Users' Slurm scripts hold the path dist/cli/main.js, so it must stay.
import { createRequire } from "node:module";
import { FEW_ADDRESSES, needsFewAddresses } from "../sweep/threads/addresses.js";
import type * as Dispatch from "./dispatch.js";

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader that has seen enough, such as `head`, closes the pipe.
  if (error.code === "EPIPE") process.exit();
  process.stderr.write(`lifesweep: ${error.message}\n`);
  process.exit(1);
});
process.stderr.on("error", () => {});

if (needsFewAddresses()) {
  const { relaunchWith } = await import("./relaunch.js");
  await relaunchWith(FEW_ADDRESSES);
} else {
  // This is the bundle of dispatch.ts.
  const { execute } = createRequire(import.meta.url)("#command") as typeof Dispatch;
  process.exitCode = await execute(process.argv.slice(2));
}
