// `ulimit -v` limits the addresses that a process may reserve, whether or not it uses them. Clusters
// often set it, and Slurm passes it on to jobs. Linux shows the figures in /proc; see proc(5).
import { existsSync, readFileSync } from "node:fs";

/**
 * V8 surrounds each WebAssembly memory with about 10 GB of addresses, so that it need not check
 * bounds. This flag makes it check them instead, and can only be given when Node starts.
 */
export const FEW_ADDRESSES = "--disable-wasm-trap-handler";

/** Whether addresses are limited, and Node was started without that flag. */
export const needsFewAddresses = (): boolean =>
  addressLimit() < Infinity && !process.execArgv.includes(FEW_ADDRESSES);

/** In bytes, or Infinity. */
export function addressLimit(): number {
  return numberIn("/proc/self/limits", /^Max address space +(\d+)/m) ?? Infinity;
}

/** The bytes of addresses that this process can still reserve, or Infinity. */
export function addressesLeft(): number {
  return addressLimit() - 1024 * (numberIn("/proc/self/status", /^VmSize:\s+(\d+) kB/m) ?? 0);
}

function numberIn(file: string, pattern: RegExp): number | undefined {
  const match = existsSync(file) ? pattern.exec(readFileSync(file, "utf8")) : null;
  return match ? Number(match[1]) : undefined;
}
