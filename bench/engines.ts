import { findCompiler } from "#dist/native/compiler.js";
import { Unavailable } from "#dist/native/unavailable.js";

export type EngineName = "auto" | "WebAssembly" | "128-bit C" | "AVX2" | "AVX-512";

/** How to make a sweep run on an engine. */
export interface Engine {
  readonly name: EngineName;
  readonly flags: readonly string[];
  readonly compiler?: string;
}

const NAMES: Readonly<Record<number, EngineName>> = { 16: "128-bit C", 32: "AVX2", 64: "AVX-512" };

/** The default flags with this compiler, and on a processor with AVX-512 also as it is without that. */
function nativeEngines(compiler: string): Engine[] {
  try {
    const name = NAMES[findCompiler(compiler).processor.vectorBytes];
    const narrower = name === "AVX-512" ? nativeEngines(`${compiler} -mno-avx512f`) : [];
    return [...narrower, { name, flags: [], compiler }];
  } catch (error) {
    if (error instanceof Unavailable) return [];
    throw error;
  }
}

export const AUTO: Engine = { name: "auto", flags: [] };

export const ENGINES: readonly Engine[] = [
  { name: "WebAssembly", flags: ["--engine", "wasm"] },
  ...nativeEngines(process.env.CC || "cc"),
];
