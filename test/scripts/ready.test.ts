// ready.js runs here in a project of one source file, whose build only copies that file.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ROOT, scratch } from "../support/cli.js";
import { until } from "../support/sweeps.js";

/** It waits for as long as the file `hold` exists, so that a test can act during a build. */
const BUILD = `
  import fs from "node:fs";
  import { setTimeout } from "node:timers/promises";
  const [draft, source] = [process.argv[2], fs.readFileSync("src/main", "utf8")];
  fs.appendFileSync("builds", "+");
  while (fs.existsSync("hold")) await setTimeout(10);
  if (source === "broken") process.exit(1);
  fs.mkdirSync(draft + "/bundles");
  for (const file of ["main", "bundles/" + source]) fs.writeFileSync(draft + "/" + file, source);`;

async function builtProject() {
  const root = scratch();
  const at = (file) => join(root, file);
  const write = (file, text = "") => writeFileSync(at(file), text);
  const read = (file) => readFileSync(at(file), "utf8");
  const start = (...words) => {
    const child = spawn(process.execPath, [at("scripts/ready.js"), ...words]);
    onTestFinished(() => void child.kill());
    const started = { child, stderr: "", status: once(child, "exit").then(([status]) => status) };
    child.stderr.on("data", (text) => (started.stderr += text));
    return started;
  };
  cpSync(join(ROOT, "scripts"), at("scripts"), { recursive: true });
  for (const folder of ["src", "node_modules"]) mkdirSync(at(folder));
  write("package.json", '{ "type": "module" }');
  write("scripts/build.js", BUILD);
  write("src/main", "one");
  expect(await start("--installed").status).toBe(0);
  return { at, write, read, start };
}

test("commands started during a build wait for it, while the old build stays whole", async () => {
  const { at, write, read, start } = await builtProject();
  write("src/main", "two");
  write("hold");
  const first = start();
  await until(() => read("builds") === "++");
  const others = [start(), start()];
  await until(() => others.every(({ stderr }) => stderr.includes("Waiting for another command")));
  expect(read("dist/main")).toBe("one");
  rmSync(at("hold"));
  expect(await Promise.all([first, ...others].map(({ status }) => status))).toEqual([0, 0, 0]);
  expect([read("dist/main"), read("builds")]).toEqual(["two", "++"]);
});

test("a command that had to build first gives up its turn, and keeps the signals for itself", async () => {
  const { at, write } = await builtProject();
  write(
    "src/main",
    `import { readdirSync } from "node:fs";
     console.log(process.argv[2], readdirSync("build/turns"), process.listenerCount("SIGINT"));`,
  );
  write(
    "scripts/build.js",
    `${BUILD.replace('"bundles/" + source', "")}
    fs.cpSync(draft + "/main", draft + "/cli/main.js");`,
  );
  const { stdout } = spawnSync(process.execPath, [at("scripts/lifesweep.js"), "sweep"]);
  expect(String(stdout)).toBe("sweep [] 0\n");
});

test.each([
  ["lost a file", (at) => rmSync(at("dist/main"))],
  ["has a file cut short", (at) => writeFileSync(at("dist/main"), "")],
  ["has a damaged record", (at) => writeFileSync(at("dist/.built"), "{")],
])("a dist/ that %s is built again, once", async (_, damage) => {
  const { at, read, start } = await builtProject();
  damage(at);
  expect([await start().status, await start().status]).toEqual([0, 0]);
  expect([read("dist/main"), read("builds")]).toEqual(["one", "++"]);
});

test("a failed build leaves the old one, and is tried again", async () => {
  const { write, read, start } = await builtProject();
  write("src/main", "broken");
  expect([await start().status, await start().status]).toEqual([1, 1]);
  expect([read("dist/main"), read("builds")]).toEqual(["one", "+++"]);
});

test("the turn of a killed build is taken over once its ticket is old", async () => {
  const { at, write, read, start } = await builtProject();
  write("src/main", "two");
  write("hold");
  const killed = start();
  await until(() => read("builds") === "++");
  killed.child.kill("SIGKILL");
  await killed.status;
  rmSync(at("hold"));
  const [ticket] = readdirSync(at("build/turns"));
  utimesSync(at(`build/turns/${ticket}`), 1, 1);
  expect([await start().status, read("dist/main")]).toEqual([0, "two"]);
});

test("a running command keeps its bundles for one more build, but a package does not", async () => {
  const { at, write, start } = await builtProject();
  for (const source of ["two", "three"]) {
    write("src/main", source);
    await start().status;
  }
  expect(readdirSync(at("dist/bundles")).sort()).toEqual(["three", "two"]);
  await start("--installed").status;
  expect(existsSync(at("dist/bundles/two"))).toBe(false);
});
