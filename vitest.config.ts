import { existsSync, readFileSync, readdirSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { defineConfig } from "vitest/config";

const files = readdirSync("test", { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".test.ts"))
  .map((file) => `test/${file.replaceAll("\\", "/")}`);
const mocking = files.filter((file) => /\bvi\.(do)?mock\(/i.test(readFileSync(file, "utf8")));

const root = import.meta.dirname;

/**
 * Has Node itself load the built form of whatever a test imports from src/. Vitest would compile
 * each file again, into code that reaches every import through a getter and so runs more slowly.
 */
const useBuild = {
  name: "use-build",
  enforce: "pre" as const,
  resolveId(name: string, importer = "") {
    const [folder, ...rest] = relative(root, resolve(dirname(importer), name)).split(sep);
    const built = join(root, "dist", ...rest);
    return folder === "src" && existsSync(built) ? built : undefined;
  },
};

export default defineConfig(({ mode }) => {
  const common = {
    setupFiles: ["test/support/setup.ts"],
    // The oracle's grids then die young, instead of being copied by each collection.
    execArgv: ["--min-semi-space-size=64", "--max-semi-space-size=64"],
    // By default Vitest leaves a core free, so on two cores it would run one file at a time.
    maxWorkers: "100%",
    env: {
      // test/support/programs.ts reads this.
      LIFESWEEP_TEST_MODE: mode,
      // Node 20 spends 50 ms of each start on certificates if this is set, and no test needs any.
      NODE_EXTRA_CA_CERTS: "",
      // With no compiler, a sweep stays in WebAssembly and never opens the user's cache. The tests
      // of the native engine name a compiler and a cache of their own.
      CC: "lifesweep-has-no-compiler",
    },
    // `npm test` leaves these to `npm run test:long`.
    tags: [{ name: "long" }],
    restoreMocks: true,
    // Many tests start real processes, and a busy machine must not fail them.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  };
  // Files share their processes, and so load and compile each module once. Only a file that
  // replaces a module needs a fresh process.
  const projects = [
    {
      // `npm test` has just built. A file that is run by hand gets the sources as they are now.
      plugins: mode === "quick" ? [useBuild] : [],
      test: {
        ...common,
        name: "shared",
        include: files,
        exclude: mocking,
        isolate: false,
        server: { deps: { external: [/\/dist\/.*\.js$/] } },
      },
    },
    { test: { ...common, name: "fresh", include: mocking } },
  ];
  return { test: { projects } };
});
