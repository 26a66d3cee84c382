// What `npm run sweep` and its like start. Setting up in the command's own process saves starting
// Node twice, which is a tenth of the README's sweep.
await import("./ready.js");
await import(new URL("../dist/cli/main.js", import.meta.url).href);
