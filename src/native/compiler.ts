// The user's C compiler.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createHash } from "node:crypto";

import type { Processor } from "../kernels/kernels.js";
import { Unavailable } from "./unavailable.js";

export interface Compiler {
  /** The program and the flags that go with every use of it. */
  readonly command: readonly string[];
  readonly processor: Processor;
  /** Differs between any two compilers, sets of flags, or processors with other instructions. */
  readonly fingerprint: string;
}

/** Every 64-bit Arm has NEON, but x86 processors differ. */
const FOR_THIS_PROCESSOR: Readonly<Record<string, readonly string[] | undefined>> = {
  x64: ["-march=native"],
  arm64: [],
};
/**
 * The kernels are vector code already, so -O2 gains only a few percent, and takes half as long again.
 * With the second flag gcc clears the wide registers on return, or Node would be slow on Intel's.
 */
const FLAGS = ["-O1", "-fexpensive-optimizations", "-fPIC", "-w", "-pipe"];
/** Node's own functions are found when the addon is loaded, which macOS has to be told. */
export const AS_ADDON: readonly string[] =
  process.platform === "darwin" ? ["-shared", "-undefined", "dynamic_lookup"] : ["-shared"];

/** A kernel compiles in under a second, so a compiler that takes this long is stuck. */
const PATIENCE_MS = 60_000;

/**
 * Whether the processor may have AVX2, without which native code is no faster than WebAssembly. Only
 * Linux says for certain. NEON has not been timed.
 */
export const hasWideVectors = (): boolean =>
  process.arch === "x64" &&
  (!existsSync("/proc/cpuinfo") || /\bavx2\b/.test(readFileSync("/proc/cpuinfo", "latin1")));

/** On macOS, these programs are always there, and offer to install the real ones in a dialog. */
const isMacStub = (program: string): boolean =>
  process.platform === "darwin" &&
  /^(\/usr\/bin\/)?(cc|gcc|clang)$/.test(program) &&
  spawnSync("/usr/bin/xcode-select", ["-p"]).status !== 0;

/**
 * Asks a compiler for its predefined macros, which name its version and every feature of the
 * processor that it will use. `typed` is a program and perhaps some flags, as `make` takes in CC.
 */
export function findCompiler(typed: string = process.env.CC?.trim() || "cc"): Compiler {
  const forProcessor = FOR_THIS_PROCESSOR[process.arch];
  if (!forProcessor || process.platform === "win32") {
    throw new Unavailable(`there is no native engine for ${process.platform} on ${process.arch}.`);
  }
  const [program, ...ownFlags] = typed.split(/\s+/);
  if (isMacStub(program))
    throw new Unavailable("there is no C compiler. Install one with xcode-select --install.");
  const command = [program, ...ownFlags, ...forProcessor, ...FLAGS];
  const macros = run(command, ["-dM", "-E"], "");
  const has = (macro: string): boolean => macros.includes(`#define ${macro} `);
  if (!has("__GNUC__"))
    throw new Unavailable(`${program} is neither gcc nor clang. Name one in CC.`);
  const hasAvx512 = has("__AVX512BW__") && has("__AVX512VL__");
  const facts = [process.platform, process.arch, ...command, ...macros.split("\n").sort()];
  return {
    command,
    processor: { vectorBytes: hasAvx512 ? 64 : has("__AVX2__") ? 32 : 16, hasTernary: hasAvx512 },
    fingerprint: createHash("sha256").update(facts.join("\n")).digest("hex"),
  };
}

export function compileAddon({ command }: Compiler, source: string, path: string): void {
  run(command, [...AS_ADDON, "-o", path], source);
}

/** Gives the compiler some C on its standard input, and returns what it prints. */
function run(
  [program, ...flags]: readonly string[],
  task: readonly string[],
  source: string,
): string {
  const words = [...flags, ...task, "-x", "c", "-"];
  const { status, signal, stdout, stderr, error } = spawnSync(program, words, {
    input: source,
    encoding: "utf8",
    timeout: PATIENCE_MS,
  });
  if (status === 0) return stdout;
  const trouble =
    (error as NodeJS.ErrnoException | undefined)?.code === "ENOENT"
      ? "was not found. Install gcc or clang, or name one in CC."
      : `failed (${status ?? signal ?? error?.message}). ${(stderr ?? "").split("\n").slice(0, 5).join("\n")}`;
  throw new Unavailable(`the C compiler ${program} ${trouble}`.trim());
}
