import { merge } from "../../sweep/merge.js";
import { parseName } from "../../sweep/request/names.js";
import type { Command } from "../command.js";
import { collectSooner } from "../heap.js";
import { notify } from "../output.js";
import { untilInterrupted } from "../signals.js";
import { SETTINGS } from "../sweep-settings.js";
import { printResult } from "../sweep-summary.js";

const { out, chart, force, quiet } = SETTINGS;

export const command: Command = {
  positional: { name: "name", describe: "the name that the shards were run with", required: true },
  flags: { out, chart, force, quiet },
  examples: [["merge big", "Join results/big.shard-*.journal into results/big.csv and the rest"]],
  async run(args) {
    collectSooner();
    const request = {
      name: parseName(args.positionals[0]),
      out: args.value("out") ?? ".",
      chart: args.switch("chart") ?? true,
      force: args.switch("force") ?? false,
    };
    const advice = "stopped. The shards are kept: run the same command again.";
    const result = await untilInterrupted(advice, (signal) =>
      merge(request, { signal, onWarning: notify }),
    );
    await printResult(result, request.out, {
      quiet: args.switch("quiet"),
      json: args.switch("json"),
    });
  },
};
