import { InputError } from "../../input/input-error.js";

export const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? "";

/** Node names no file when reading or writing an open one fails. This puts the name in. */
export function withFileName(error: unknown, path: string): unknown {
  if (codeOf(error) === "EISDIR") {
    return new InputError(`${path} is a folder, where a file belongs. Move it aside.`);
  }
  if (error instanceof Error && "syscall" in error && !("path" in error)) {
    error.message = `${path}: ${error.message}`;
  }
  return error;
}

/** Does something with a file, and names the file in any failure. */
export function onFile<T>(path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw withFileName(error, path);
  }
}
