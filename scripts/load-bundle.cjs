// Runs a bundle like a CommonJS module, but from the bytecode that the build stored beside it, which
// saves parsing and compiling it at each start. The build copies this file into dist/bundles.
const { existsSync, readFileSync } = require("node:fs");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { Script } = require("node:vm");

/**
 * Bytecode fits one text and one Node, and V8 checks those only loosely. So its name holds both: a
 * bundle is named by its contents. Any other Node finds none, and compiles the text.
 * @type {(bundle: string) => string}
 */
const bytecodeFile = (bundle) => `${bundle}.${process.version}-${process.arch}.bytecode`;

/** Each bundle that has been loaded, by the file for its bytecode. @type {Map<string, Script>} */
const scripts = new Map();

/** @type {(name: string) => unknown} */
function load(name) {
  const filename = path.join(__dirname, name);
  const stored = bytecodeFile(filename);
  const cachedData = existsSync(stored) ? readFileSync(stored) : undefined;
  const script = new Script(readFileSync(filename, "utf8"), { filename, cachedData });
  scripts.set(stored, script);
  const module = { exports: {} };
  script.runInThisContext()(module, require, pathToFileURL(filename).href);
  return module.exports;
}

module.exports = { bytecodeFile, load, scripts };
