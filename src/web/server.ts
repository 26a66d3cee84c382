import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createReadStream } from "node:fs";
import { createServer } from "node:http";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { pipeline } from "node:stream/promises";
import { InputError } from "../input/input-error.js";
import { Refusal, answer, pageFile } from "./routes.js";

const ADDRESS = "127.0.0.1";
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

const TOKEN_BYTES = 16;
const TOKEN_AND_PATH = /^(?:\/([\da-f]{32})(?=\/))?(.*)$/;

const MEDIA_TYPES: Readonly<Record<string, string>> = {
  ".css": "text/css",
  ".csv": "text/csv",
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".txt": "text/plain",
};

const HEADERS = {
  // The engine assembles its WebAssembly for each rule, which needs wasm-unsafe-eval.
  "Content-Security-Policy":
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'; " +
    "form-action 'none'; frame-ancestors 'none'",
  "Cross-Origin-Resource-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
  "Referrer-Policy": "no-referrer",
  "Cache-Control": "no-store",
};

export interface RunningServer {
  readonly url: string;
  close(): void;
}

/**
 * Serves the page, and the sweeps in `out`. Port 0 takes any free port. Every user of the machine can
 * connect to it, so the sweeps lie under a secret path, which only the returned address holds. A
 * cookie would not do: a browser sends that to every port, and so to other users' servers.
 */
export async function startServer(port: number, out: string): Promise<RunningServer> {
  const token = randomBytes(TOKEN_BYTES).toString("hex");
  const server = createServer((request, response) => {
    respond(request, response, out, token).catch((error: Error) => fail(response, error));
  });
  await once(server.listen(port, ADDRESS), "listening").catch((error: NodeJS.ErrnoException) => {
    const reason = { EADDRINUSE: "is already in use", EACCES: "is not open to this user" }[
      error.code ?? ""
    ];
    if (reason === undefined) throw error;
    throw new InputError(
      `port ${port} ${reason}. Choose another with --port, or any free one with --port 0.`,
    );
  });
  return {
    url: `http://${ADDRESS}:${(server.address() as AddressInfo).port}/${token}/`,
    close: () => server.close().closeAllConnections(),
  };
}

async function respond(
  request: IncomingMessage,
  response: ServerResponse,
  out: string,
  token: string,
): Promise<void> {
  // A site can point its own name at 127.0.0.1, but the browser still sends that name. The port is
  // left free, since an SSH tunnel may change it.
  if (!OWN_HOST.test(request.headers.host ?? "")) {
    throw new Refusal(403, `Open this page at ${ADDRESS} or localhost.`);
  }
  if (request.method !== "GET" && request.method !== "HEAD") {
    response.setHeader("Allow", "GET, HEAD");
    throw new Refusal(405, "This server is read-only.");
  }
  const [, given = "", path = "/"] = TOKEN_AND_PATH.exec(request.url ?? "") ?? [];
  const isOwner = given !== "" && timingSafeEqual(Buffer.from(given), Buffer.from(token));
  const reply = pageFile(path) ?? (isOwner && (await answer(path, out)));
  if (!reply) {
    throw new Refusal(403, "To see results, open the whole address that lifesweep serve printed.");
  }
  if ("json" in reply) return send(response, 200, ".json", JSON.stringify(reply.json));
  const contents = createReadStream(reply.file);
  await once(contents, "ready");
  writeHead(response, 200, extname(reply.file));
  if (request.method === "GET") return pipeline(contents, response);
  contents.close();
  response.end();
}

function fail(response: ServerResponse, error: Error): void {
  if (response.headersSent) return void response.destroy();
  const status = error instanceof Refusal ? error.status : error instanceof InputError ? 422 : 500;
  send(response, status, ".txt", error.message);
}

function send(response: ServerResponse, status: number, extension: string, body: string): void {
  writeHead(response, status, extension);
  response.end(body);
}

function writeHead(response: ServerResponse, status: number, extension: string): void {
  const type = `${MEDIA_TYPES[extension]}; charset=utf-8`;
  response.writeHead(status, { ...HEADERS, "Content-Type": type });
}
