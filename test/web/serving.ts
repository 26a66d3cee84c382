import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect } from "vitest";
import { MAIN, lifesweep } from "../support/cli.js";

/** Serves a folder of its own for all the tests of a suite. `fill` puts results in it first. */
export function serving(fill = (_out: string) => {}) {
  const site = { out: "", url: "" };
  let server: ReturnType<typeof spawn> | undefined;
  beforeAll(async () => {
    site.out = mkdtempSync(join(tmpdir(), "lifesweep-"));
    fill(site.out);
    server = spawn(process.execPath, [MAIN, "serve", "--port", "0", "--json", "--out", site.out]);
    const [line] = await once(createInterface(server.stdout!), "line");
    site.url = JSON.parse(line).url;
  });
  afterAll(() => {
    server?.kill();
    rmSync(site.out, { recursive: true, force: true });
  });
  return site;
}

export function sweepInto(out: string, flags: string) {
  const { status, stderr } = lifesweep(`sweep ${flags} --no-chart --quiet --workers 1`, out);
  expect(status, stderr).toBe(0);
}

/** The same for a page that is exported, and opened from the disk. `fill` gives the sweeps' names. */
export function exporting(fill = (_out: string): string[] => []) {
  const site = { out: "", url: "" };
  beforeAll(() => {
    site.out = mkdtempSync(join(tmpdir(), "lifesweep-"));
    const { status, stderr } = lifesweep(["export", ...fill(site.out)], site.out);
    expect(status, stderr).toBe(0);
    site.url = pathToFileURL(join(site.out, "lifesweep.html")).href;
  });
  afterAll(() => rmSync(site.out, { recursive: true, force: true }));
  return site;
}
