// The worker's bundle runs from stored bytecode, in which Node has no import(). This file stays
// outside the bundle to lend it one.
export = (url: string): Promise<unknown> => import(url);
