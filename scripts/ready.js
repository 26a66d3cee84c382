// Installs and builds whatever is missing or stale. Plain JavaScript, because on a fresh clone it
// runs before anything is installed. With --installed, npm has just done the installing itself.
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { distHolds, filesUnder, moveIntoDist, removeLeftovers } from "./dist.js";
import { inTurn } from "./turn.js";

const INSTALL_STAMP = "node_modules/.lifesweep-installed";
const INSTALL_INPUTS = ["package-lock.json"];
const BUILD_INPUTS = [...INSTALL_INPUTS, "package.json", "tsconfig.json", "scripts", "src"];
const DRAFTS = "build/drafts";

/**
 * Goes by contents rather than times, which a checkout or a copy can set to anything.
 * @type {(inputs: string[]) => string}
 */
function fingerprint(inputs) {
  const hash = createHash("sha256");
  for (const file of inputs.flatMap(filesUnder).sort()) {
    hash.update(`${file}\0`).update(readFileSync(file));
  }
  return hash.digest("hex");
}

/** A build holds bytecode, which only the Node that made it can use. */
const buildFingerprint = () => `${fingerprint(BUILD_INPUTS)} ${process.version}`;

function isInstalled() {
  const { dependencies, devDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
  const libraries = Object.keys({ ...dependencies, ...devDependencies });
  return (
    existsSync(INSTALL_STAMP) &&
    readFileSync(INSTALL_STAMP, "utf8") === fingerprint(INSTALL_INPUTS) &&
    libraries.every((name) => existsSync(`node_modules/${name}/package.json`))
  );
}

async function install() {
  rmSync(INSTALL_STAMP, { force: true });
  if (!calledByInstall) {
    const command = "npm ci --include=dev --ignore-scripts --no-audit --no-fund";
    await run("Installing dependencies...", command);
  }
  writeFileSync(INSTALL_STAMP, fingerprint(INSTALL_INPUTS));
}

/** @type {(sources: string) => Promise<void>} */
async function build(sources) {
  // The child of a killed build may still be writing, so each draft has a folder of its own.
  rmSync(DRAFTS, { recursive: true, force: true, maxRetries: 5 });
  mkdirSync(DRAFTS);
  const draft = mkdtempSync(`${DRAFTS}/dist-`);
  // The flag lets the build start its kernels under ulimit -v; see src/sweep/threads/addresses.ts.
  await run("Building...", `node --disable-wasm-trap-handler scripts/build.js ${draft}`);
  moveIntoDist(draft, sources);
  rmSync(DRAFTS, { recursive: true });
}

/** @type {(notice: string, command: string) => Promise<void>} */
async function run(notice, command) {
  console.error(notice);
  // Standard output belongs to the command that follows, which may be printing JSON.
  const child = spawn(command, { shell: true, stdio: ["ignore", 2, 2] });
  process.on("exit", () => child.kill());
  const [status] = await once(child, "exit");
  if (status === 0) return;
  console.error(`Set-up failed at: ${command}`);
  process.exit(1);
}

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const calledByInstall = process.argv[2] === "--installed";

if (calledByInstall || !isInstalled() || !distHolds(buildFingerprint())) {
  await inTurn("build/turns", async () => {
    // Whoever had the turn before may have done the work.
    if (!isInstalled()) await install();
    const sources = buildFingerprint();
    if (!distHolds(sources)) await build(sources);
    // npm pack comes this way too, and the package should hold one build only.
    if (calledByInstall) removeLeftovers();
  });
}
