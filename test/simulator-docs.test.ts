// @module-tag long
// Runs the examples in the manual. A `console` block holds commands after `$ ` with their
// output, and a `js` block is followed by a `text` block with its output.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, readdirSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import * as library from "../src/index.js";
import { MAIN, ROOT, lifesweep, scratch } from "./support/cli.js";

const readPage = (page) => readFileSync(join(ROOT, "docs", page), "utf8");

function projectUsingLifesweep() {
  const cwd = scratch();
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(ROOT, join(cwd, "node_modules/lifesweep"));
  const run = (program, words) =>
    execFileSync(program, words, { cwd, encoding: "utf8", stdio: "pipe" });
  const define = 'node=$0 main=$1; lifesweep() { "$node" "$main" "$@"; }';
  return {
    cwd,
    shell: (line) => {
      // Only a line with more than plain words needs a shell, and so a process of its own.
      const words = /^lifesweep ([\w .,:/=-]+)$/.exec(line)?.[1];
      if (!words) return run("sh", ["-c", `${define}; ${line}`, process.execPath, MAIN]);
      const { status, stdout, stderr } = lifesweep(words, cwd);
      expect(status, stderr).toBe(0);
      return stdout;
    },
    script: (code) => run(process.execPath, ["--input-type=module", "--eval", code]),
  };
}

const filesUnder = (folder) =>
  readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesUnder(join(folder, entry.name)) : [join(folder, entry.name)],
  );

test.each(["simulator.md", "library.md", "measures.md", "rules.md", "check.md"])(
  "the examples in %s give the output and pictures shown",
  (page) => {
    const text = readPage(page);
    const { cwd, shell, script } = projectUsingLifesweep();
    const blocks = [...text.matchAll(/^```(\w+)\n([^]*?)^```/gm)];
    expect(blocks.length).toBeGreaterThan(1);
    blocks.forEach(([, language, body], index) => {
      if (language === "js" && body.startsWith("import"))
        expect(script(body)).toBe(blocks[index + 1][2]);
      if (language !== "console") return;
      const lines = [...body.matchAll(/^\$ (.*)/gm)].map((match) => match[1]);
      expect(lines.map((line) => `$ ${line}\n${shell(line)}`).join("")).toBe(body);
    });
    for (const [, image] of text.matchAll(/\]\(images\/(.*?)\)/g)) {
      const made = filesUnder(cwd).find((path) => basename(path) === image);
      expect(readFileSync(made).equals(readFileSync(join(ROOT, "docs/images", image))), image).toBe(
        true,
      );
    }
  },
);

test("library.md mentions every export", () => {
  const text = readPage("library.md");
  expect(
    Object.keys(library).filter((name) => !new RegExp(`\`(new )?${name}\\b`).test(text)),
  ).toEqual([]);
});
