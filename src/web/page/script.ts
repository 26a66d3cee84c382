/** A browser tells which script is running only while it first runs. */
const script = globalThis.document?.currentScript as HTMLScriptElement | undefined;
let url = script?.src;

/** The address that workers are started from. An exported page holds the script as text. */
export const scriptUrl = (): string =>
  (url ||= URL.createObjectURL(new Blob([script!.text], { type: "text/javascript" })));
