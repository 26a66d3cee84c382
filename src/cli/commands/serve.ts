import { once } from "node:events";
import { existsSync, statSync } from "node:fs";
import { InputError, prefixErrors, quoted } from "../../input/input-error.js";
import { parseWhole } from "../../input/values.js";
import { OUT } from "../../library/options.js";
import { startServer } from "../../web/server.js";
import type { Command } from "../command.js";
import { notify, print, printJson } from "../output.js";
import { stopProgress } from "../progress.js";
import { Interrupted } from "../signals.js";

const DEFAULT_PORT = "3232";

export const command: Command = {
  flags: {
    port: {
      kind: "value",
      describe: "The port on 127.0.0.1; 0 takes any free one",
      fallback: DEFAULT_PORT,
    },
    out: OUT,
  },
  examples: [
    ["serve", "Print the address of the page, and serve it until Ctrl-C"],
    ["serve --port 0 --out study", "Show the sweeps in study/results, on any free port"],
  ],
  async run(args) {
    const port = prefixErrors("--port", () =>
      parseWhole(args.value("port") ?? DEFAULT_PORT, 0, 65_535),
    );
    const out = args.value("out") ?? ".";
    if (!existsSync(out) || !statSync(out).isDirectory()) {
      throw new InputError(
        `--out: ${quoted(out)} is not a folder. Give the one that holds results/.`,
      );
    }
    const server = await startServer(port, out);
    stopProgress();
    const interruption = once(process, "SIGINT");
    if (args.switch("json")) printJson({ url: server.url });
    else {
      print(`lifesweep is at ${server.url}`);
      notify("Open that address in a browser. Ctrl-C stops the server.");
    }
    await interruption;
    server.close();
    throw new Interrupted("SIGINT");
  },
};
