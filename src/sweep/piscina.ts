import { createRequire } from "node:module";
import type * as Library from "piscina";

/** Required, since to import it Node would first have to start its lexer for CommonJS, at 20 ms. */
export const piscina = createRequire(import.meta.url)("piscina") as typeof Library;
