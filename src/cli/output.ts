import { once } from "node:events";
import { clearProgress } from "./progress.js";

/** Results go to standard output. */
export function print(text: string): void {
  clearProgress();
  process.stdout.write(`${text}\n`);
}

/** For long output. It waits for a slow reader, so that the text does not pile up in memory. */
export async function printAndWait(text: string): Promise<void> {
  clearProgress();
  if (!process.stdout.write(`${text}\n`)) await once(process.stdout, "drain");
}

export function printJson(value: object): void {
  print(JSON.stringify(value));
}

/** Progress, warnings and errors go to standard error. */
export function notify(text: string): void {
  clearProgress();
  process.stderr.write(`${text}\n`);
}
