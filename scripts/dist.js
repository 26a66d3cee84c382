// Puts a finished build into dist/, where commands may be running, and keeps a record of it there.
import { existsSync, mkdirSync, readFileSync, readdirSync, renameSync } from "node:fs";
import { rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";

/** Holds the fingerprint of the sources, and the size of each file that was built from them. */
const RECORD = join("dist", ".built");

/** @type {(path: string) => string[]} */
export function filesUnder(path) {
  if (!existsSync(path)) return [];
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path, { withFileTypes: true }).flatMap((entry) => {
    const inner = `${path}${sep}${entry.name}`;
    return entry.isFile() ? inner : filesUnder(inner);
  });
}

/** @type {() => { sources?: string, sizes: Record<string, number> }} */
function readRecord() {
  try {
    return { sizes: {}, ...JSON.parse(readFileSync(RECORD, "utf8")) };
  } catch {
    // A record that is missing or damaged vouches for nothing.
    return { sizes: {} };
  }
}

/** @type {(file: string) => number | undefined} */
const sizeOf = (file) => statSync(file, { throwIfNoEntry: false })?.size;

/**
 * Whether dist/ was built from these sources, and no file has gone or been cut short since.
 * @type {(sources: string) => boolean}
 */
export function distHolds(sources) {
  const record = readRecord();
  const whole = Object.entries(record.sizes).every(([file, size]) => sizeOf(file) === size);
  return record.sources === sources && whole;
}

/**
 * Renames the draft's files into place one by one, so that none is ever missing or half written.
 * The bundles of the build before are left until the next, since a running command loads its parts
 * only as it needs them, by names that change with their contents.
 * @type {(draft: string, sources: string) => void}
 */
export function moveIntoDist(draft, sources) {
  const mayBeInUse = Object.keys(readRecord().sizes).filter((file) => file.includes("bundles"));
  rmSync(RECORD, { force: true });
  const sizes = filesUnder(draft).map((from) => {
    const to = join("dist", relative(draft, from));
    if (!existsSync(to) || !readFileSync(to).equals(readFileSync(from))) {
      mkdirSync(dirname(to), { recursive: true });
      renameSync(from, to);
    }
    return [to, sizeOf(to)];
  });
  writeFileSync(RECORD, JSON.stringify({ sources, sizes: Object.fromEntries(sizes) }));
  removeLeftovers(mayBeInUse);
}

/**
 * Removes from dist/ whatever the record does not name.
 * @type {(spared?: string[]) => void}
 */
export function removeLeftovers(spared = []) {
  const kept = new Set([RECORD, ...Object.keys(readRecord().sizes), ...spared]);
  for (const file of filesUnder("dist")) if (!kept.has(file)) rmSync(file);
}
