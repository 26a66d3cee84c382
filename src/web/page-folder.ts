import { createRequire } from "node:module";
import { dirname } from "node:path";

/** Where the build put the page's files. */
export const PAGE: string = dirname(
  createRequire(import.meta.url).resolve("#dist/web/page/index.html"),
);
