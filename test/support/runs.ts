/** A property test draws the first third of its cases, to be quick. `.ci/run` asks for them all. */
const SHARE = Number(process.env.PROPERTY_SHARE ?? 1 / 3);

/** The options for `fc.assert`, given the full number of cases. */
export const runs = (all) => ({ numRuns: Math.max(2, Math.ceil(all * SHARE)) });
