// Drives a stock Firefox, which Playwright cannot. Marionette is Firefox's own WebDriver protocol:
// over TCP, each message is its length in bytes, a colon, and JSON.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import type { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, vi } from "vitest";
import { findProgram } from "../support/programs.js";

export const FIREFOX = findProgram("firefox-esr", "firefox");

const WAIT_MS = 90_000;

/** Firefox calls on many services of its own. With our server as its proxy, those calls end there. */
const preferences = ({ hostname, port }: URL, downloads: string) => ({
  "network.proxy.type": 1,
  "network.proxy.http": hostname,
  "network.proxy.http_port": Number(port),
  "network.proxy.ssl": hostname,
  "network.proxy.ssl_port": Number(port),
  "network.proxy.allow_bypass": false,
  "network.proxy.failover_direct": false,
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.connectivity-service.enabled": false,
  "network.captive-portal-service.enabled": false,
  "marionette.port": 0,
  "browser.download.folderList": 2,
  "browser.download.dir": downloads,
  "browser.download.alwaysOpenPanel": false,
});

async function* messagesOf(socket: Socket) {
  let pending = Buffer.alloc(0);
  for await (const chunk of socket) {
    pending = Buffer.concat([pending, chunk]);
    const start = pending.indexOf(":") + 1;
    const end = start + parseInt(pending.toString("latin1", 0, start));
    // Only one message is ever on its way, since each is the answer to a command.
    if (!(pending.length >= end)) continue;
    yield JSON.parse(pending.toString("utf8", start, end));
    pending = pending.subarray(end);
  }
}

/** Starts Firefox for a suite. Elements are named by CSS selectors, and waited for. */
export function inFirefox(site: { url: string }, host = site) {
  let [profile, commands] = ["", 0];
  let browser: ReturnType<typeof spawn> | undefined;
  let socket: Socket | undefined;
  let messages: ReturnType<typeof messagesOf>;

  async function send(command: string, parameters: object) {
    const json = JSON.stringify([0, ++commands, `WebDriver:${command}`, parameters]);
    socket!.write(`${Buffer.byteLength(json)}:${json}`);
    const [, , error, result] = (await messages.next()).value;
    if (error) throw new Error(`${command}: ${error.message}`);
    return result?.value;
  }

  beforeAll(async () => {
    profile = mkdtempSync(join(tmpdir(), "lifesweep-"));
    const lines = Object.entries(preferences(new URL(site.url), profile)).map(
      ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`,
    );
    writeFileSync(join(profile, "user.js"), lines.join(""));
    browser = spawn(FIREFOX!, ["--headless", "--marionette", "--no-remote", "--profile", profile], {
      env: { ...process.env, HOME: profile, MOZ_DISABLE_NONLOCAL_CONNECTIONS: "1" },
      stdio: "ignore",
      detached: true,
    });
    const port = (): number => Number(readFileSync(join(profile, "MarionetteActivePort"), "utf8"));
    socket = connect(await vi.waitUntil(() => vi.waitFor(port, WAIT_MS), WAIT_MS), "127.0.0.1");
    messages = messagesOf(socket);
    // Firefox speaks first, to give its version of the protocol.
    await messages.next();
    await send("NewSession", { timeouts: { implicit: WAIT_MS } });
  });

  afterAll(async () => {
    socket?.destroy();
    if (browser?.exitCode === null && process.kill(-browser.pid!, "SIGKILL"))
      await once(browser, "exit");
    rmSync(profile, { recursive: true, force: true, maxRetries: 3 });
  });

  const find = async (value: string) => ({
    id: Object.values(await send("FindElement", { using: "css selector", value }))[0],
  });
  return {
    open: (hash: string) => send("Navigate", { url: host.url + hash }),
    click: async (selector: string) => send("ElementClick", await find(selector)),
    type: async (selector: string, text: string) =>
      send("ElementSendKeys", { ...(await find(selector)), text }),
    /** Gives what a function returns for an element, in the page. */
    read: (
      selector: string,
      look = (found: HTMLElement, ..._args: never[]): unknown => found.textContent,
      ...args: unknown[]
    ) =>
      send("ExecuteScript", {
        script: `return (${String(look)})(document.querySelector(arguments[0]), ...arguments[1])`,
        args: [selector, args],
      }),
    downloaded: (name: string) => readFileSync(join(profile, name)),
  };
}
