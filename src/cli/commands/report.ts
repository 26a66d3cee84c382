import { basename, dirname, join } from "node:path";
import { InputError, prefixErrors, quoted } from "../../input/input-error.js";
import type { Passage } from "../../report/document.js";
import type { Finding } from "../../report/findings/finding.js";
import { findingsOf } from "../../report/findings/findings.js";
import { htmlOf } from "../../report/html.js";
import { markdownOf } from "../../report/markdown.js";
import { readSweep } from "../../report/read-sweep.js";
import { editedWarning } from "../../report/sections/opening.js";
import { passagesOf } from "../../report/sections/sections.js";
import { findSweep } from "../../store/disk/find-sweep.js";
import { checkWritable, saveFile } from "../../store/disk/save-file.js";
import type { Replacing } from "../../store/disk/save-file.js";
import { sealed } from "../../store/disk/seal.js";
import { FORCE } from "../command.js";
import type { Command } from "../command.js";
import { collectSooner } from "../heap.js";
import { notify, print, printJson } from "../output.js";

const MARKDOWN = /\.(md|markdown)$/i;

export const command: Command = {
  positional: {
    name: "sweep",
    describe: "a sweep's name, or a file such as results/NAME.csv",
    required: true,
  },
  flags: {
    out: { kind: "value", describe: "The folder that holds results/", fallback: "." },
    output: {
      kind: "value",
      describe: "The file to write, ending in .html or .md",
      fallback: "results/NAME.html",
    },
    force: FORCE,
  },
  examples: [
    ["report standard", "Write up results/standard.csv as results/standard.html"],
    ["report standard --output write-up.md", "As Markdown, with write-up-pictures/ beside it"],
  ],

  async run(args) {
    collectSooner();
    const files = findSweep(args.value("out") ?? ".", args.positional!);
    const file = args.value("output") ?? join(files.folder, `${files.name}.html`);
    prefixErrors("--output", () =>
      checkOutput(file, { isDefault: !args.value("output"), force: args.switch("force") }),
    );
    const sweep = await readSweep(files);
    const { edited } = sweep;
    if (edited) notify(`lifesweep: ${editedWarning(files.name)}`);
    const findings = findingsOf(sweep);
    const passages = await passagesOf({ sweep, findings });
    if (MARKDOWN.test(file)) await saveMarkdown(file, passages);
    else saveFile(file, await htmlOf(passages));
    if (args.switch("json")) printJson({ file, edited, findings: findings.map(asJson) });
    else
      print(
        `Wrote ${file}${MARKDOWN.test(file) ? `, with its pictures in ${picturesOf(file)}` : ""}`,
      );
  },
};

const picturesOf = (file: string): string =>
  join(dirname(file), `${basename(file).replace(MARKDOWN, "")}-pictures`);

/** The extension also keeps a slip of the hand from replacing a file of results. */
function checkOutput(file: string, replacing: Replacing): void {
  if (MARKDOWN.test(file)) checkWritable(picturesOf(file), "folder");
  else if (!/\.html?$/i.test(file)) {
    throw new InputError(
      `${quoted(file)} must end in .html or .md. For a PDF, print the HTML from a browser.`,
    );
  }
  checkWritable(file, "file", replacing);
}

async function saveMarkdown(file: string, passages: readonly Passage[]): Promise<void> {
  const folder = picturesOf(file);
  const { text, files } = await markdownOf(passages, basename(folder));
  for (const [name, contents] of files) saveFile(join(folder, name), contents);
  saveFile(file, sealed(`${text}\n`, "report"));
}

const asJson = ({ heading, method, statements }: Finding): object => ({
  heading,
  method,
  statements,
});
