import { VECTOR_BYTES } from "../kernels/code.js";
import type { Routine } from "../kernels/code.js";
import type { Constants, Kernels, Processor } from "../kernels/kernels.js";
import { startRoutine } from "./addon.js";
import type { Addon } from "./addon.js";
import { printC } from "./print-c.js";

/** Gives the addon of the kernel that `key` names, from a store of its own or by compiling `print()`. */
export type AddonSource = (key: string, print: () => string) => Addon;

/** Kernels that are printed as C and compiled. Each is fetched once, and then reused. */
export class NativeKernels implements Kernels {
  private readonly loaded = new Map<string, { addon: Addon; routines: readonly Routine[] }>();

  constructor(
    readonly processor: Processor,
    private readonly addonOf: AddonSource,
  ) {}

  start<Exports>(
    key: string,
    write: () => readonly Routine[],
    memory: WebAssembly.Memory,
    constants: Constants = {},
    vectorBytes: number = VECTOR_BYTES,
  ): Exports {
    let kernel = this.loaded.get(key);
    if (!kernel) {
      const routines = write();
      const print = (): string =>
        printC({
          ...this.processor,
          vectorBytes,
          routines,
          constants: Object.keys(constants),
        });
      kernel = { addon: this.addonOf(key, print), routines };
      this.loaded.set(key, kernel);
    }
    const { addon, routines } = kernel;
    const started = routines.map(({ name, parameters }, index) => [
      name,
      startRoutine(addon, { index, parameters: parameters.length }, memory, constants),
    ]);
    return Object.fromEntries(started) as Exports;
  }
}
