import { createRequire } from "node:module";

export const VERSION: string = (createRequire(import.meta.url)("#package") as { version: string })
  .version;

export const VERSIONS = { lifesweep: VERSION, node: process.versions.node };
