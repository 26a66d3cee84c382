// A kernel as a Node addon: the C that joins it to Node, and the JavaScript that calls it.
import { compileFunction } from "node:vm";
import type { Constants } from "../kernels/kernels.js";
import { MAILBOX } from "./print-c.js";
import { Unavailable } from "./unavailable.js";

/** Points a mailbox at a memory, and gives a function that runs one routine on that mailbox. */
export type Addon = (mailbox: ArrayBuffer, memory: ArrayBuffer, routine: number) => () => void;

/**
 * Goes after a kernel's C. Node-API is the same in every release of Node, so its few functions are
 * declared here and no header is needed: https://nodejs.org/api/n-api.html.
 */
export const ADDON_C = `
typedef __SIZE_TYPE__ size_t;
typedef void *env, *value, *call;
int napi_get_cb_info(env, call, size_t *count, value *arguments, value *self, void **data);
int napi_get_arraybuffer_info(env, value, void **bytes, size_t *length);
int napi_create_function(env, const char *name, size_t, value (*)(env, call), void *data, value *);
int napi_get_value_uint32(env, value, u32 *);

#define CALLBACK(name) \\
  static value call_##name(env env, call call) { \\
    void *mailbox; \\
    napi_get_cb_info(env, call, 0, 0, 0, &mailbox); \\
    enter_##name(mailbox); \\
    return 0; \\
  }
#define LISTED(name) call_##name,
EACH_ROUTINE(CALLBACK)
static value (*const CALLBACKS[])(env, call) = {EACH_ROUTINE(LISTED)};

static value bind(env env, call call) {
  value arguments[3], function;
  size_t count = 3;
  void *mailbox;
  u32 routine;
  napi_get_cb_info(env, call, &count, arguments, 0, 0);
  napi_get_arraybuffer_info(env, arguments[0], &mailbox, 0);
  napi_get_arraybuffer_info(env, arguments[1], mailbox, 0);
  napi_get_value_uint32(env, arguments[2], &routine);
  napi_create_function(env, 0, 0, CALLBACKS[routine], mailbox, &function);
  return function;
}

value napi_register_module_v1(env env, value exports) {
  napi_create_function(env, 0, 0, bind, 0, &exports);
  return exports;
}
`;

export function loadAddon(path: string): Addon {
  const module = { exports: {} };
  try {
    process.dlopen(module, path);
  } catch (error) {
    throw new Unavailable(`a compiled kernel could not be loaded: ${(error as Error).message}`);
  }
  return module.exports as Addon;
}

type Caller = (...values: number[]) => number;

let callers = 0;

/**
 * The text of a function that calls one routine. V8 calls native code twice as fast from a place
 * that only ever calls one function, so each started routine gets a copy, which its number keeps
 * apart from the others. A memory that grows may move. Its views then become empty.
 */
function callerText(parameters: number): string {
  const names = Array.from({ length: parameters }, (_, index) => `value${index}`);
  const posts = names.map((name, index) => `mailbox[${MAILBOX.arguments + index}] = ${name};`);
  return `
    let bytes = new Uint8Array(0), run;
    return function caller${callers++}(${names.join()}) {
      if (bytes.length === 0) [bytes, run] = bind();
      ${posts.join(" ")}
      run();
      return mailbox[${MAILBOX.result}];
    };`;
}

/**
 * Starts one of a kernel's routines on a memory. Arguments and results go through a mailbox, which is
 * quicker than having Node convert each of them.
 */
export function startRoutine(
  addon: Addon,
  routine: { readonly index: number; readonly parameters: number },
  memory: WebAssembly.Memory,
  constants: Constants,
): Caller {
  const values = Object.values(constants);
  const mailbox = new Int32Array(new ArrayBuffer(4 * (MAILBOX.constants + values.length)));
  mailbox.set(values, MAILBOX.constants);
  const bind = (): [Uint8Array, () => void] => [
    new Uint8Array(memory.buffer),
    addon(mailbox.buffer, memory.buffer, routine.index),
  ];
  return compileFunction(callerText(routine.parameters), ["mailbox", "bind"])(
    mailbox,
    bind,
  ) as Caller;
}
