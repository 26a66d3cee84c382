import compile from "watr/compile";
import { VECTOR_BYTES, textOf } from "./code.js";
import type { Routine } from "./code.js";

const PAGE_BYTES = 65_536;
const CACHED_MODULES = 64;

/** What a back end computes with. */
export interface Processor {
  /** The widest vectors: 16, 32 or 64 bytes. */
  readonly vectorBytes: number;
  /** Whether any function of three wires is a single gate. */
  readonly hasTernary: boolean;
}

export const WASM: Processor = { vectorBytes: VECTOR_BYTES, hasTernary: false };

export type Constants = Readonly<Record<string, number>>;
type Imports = Readonly<Record<string, number | (() => void)>>;

/** A back end: where boards get their kernels. */
export interface Kernels {
  readonly processor: Processor;
  /**
   * Starts the kernel made of the routines that `write` returns, and gives them by name. `key` must
   * name everything that their text depends on, besides the size of their vectors. `constants` are
   * 32-bit integers that the routines can read.
   */
  start<Exports>(
    key: string,
    write: () => readonly Routine[],
    memory: WebAssembly.Memory,
    constants?: Constants,
    vectorBytes?: number,
  ): Exports;
}

/**
 * Gives the binary of the module that `key` names, from a store of its own or by calling
 * `assemble`.
 */
export type BinarySource = (
  key: string,
  assemble: () => Uint8Array<ArrayBuffer>,
) => Uint8Array<ArrayBuffer>;

/** Kernels in WebAssembly. Each module is fetched and compiled once, and then reused. */
export class WasmKernels implements Kernels {
  readonly processor: Processor = WASM;
  private readonly modules = new Map<string, WebAssembly.Module>();

  constructor(public binaryOf: BinarySource) {}

  /** Only here may a constant also be a function without parameters, which the routines can call. */
  start<Exports>(
    key: string,
    write: () => readonly Routine[],
    memory: WebAssembly.Memory,
    constants: Imports = {},
  ): Exports {
    let module = this.modules.get(key);
    if (!module) {
      module = new WebAssembly.Module(this.binaryOf(key, () => assemble(write(), constants)));
      if (this.modules.size === CACHED_MODULES) this.modules.clear();
      this.modules.set(key, module);
    }
    return new WebAssembly.Instance(module, { host: { memory, ...constants } }).exports as Exports;
  }
}

/** Assembles each kernel when it is first needed, unless `useBuiltKernels` has given it files to look in. */
export const WASM_KERNELS: WasmKernels = new WasmKernels((_key, assembleNow) => assembleNow());

function assemble(routines: readonly Routine[], constants: Imports): Uint8Array<ArrayBuffer> {
  const functions = routines.map((routine) => textOf(routine, WASM.hasTernary)).join("\n");
  const imports = Object.entries(constants).map(([name, value]) => {
    const type = typeof value === "number" ? `(global $${name} i32)` : `(func $${name})`;
    return `(import "host" "${name}" ${type})`;
  });
  const text = `(module (import "host" "memory" (memory 0)) ${imports.join(" ")} ${functions})`;
  return compile(text) as Uint8Array<ArrayBuffer>;
}

/**
 * A memory of `bytes` that can grow to `mostBytes`. Pages that are never touched cost addresses
 * only, but a cluster may limit those too, and without a maximum V8 takes as many as it can get.
 */
export function allocate(bytes: number, mostBytes: number = bytes): WebAssembly.Memory {
  const [initial, maximum] = [bytes, mostBytes].map((each) => Math.ceil(each / PAGE_BYTES));
  try {
    return new WebAssembly.Memory({ initial, maximum });
  } catch (cause) {
    throw new Error(
      "there is not enough memory for the grid. If ulimit -v sets a limit, raise it, use fewer " +
        "workers, or start your own program with node --disable-wasm-trap-handler.",
      { cause },
    );
  }
}

export function growTo(memory: WebAssembly.Memory, bytes: number): void {
  memory.grow(Math.ceil((bytes - memory.buffer.byteLength) / PAGE_BYTES));
}
