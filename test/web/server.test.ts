import { once } from "node:events";
import { readFileSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, it, onTestFinished } from "vitest";
import { lifesweep, scratch, startLifesweep } from "../support/cli.js";
import { serving, sweepInto } from "./serving.js";

const STRAYS = [
  "small.journal",
  "small.lock",
  "small.csv.tmp",
  "slurm-7.out",
  "notes.csv",
  "keys.json",
];

const site = serving((out) => {
  sweepInto(out, "--name small --sizes 8 --chances 0.3,0.5 --trials 60 --generations 5");
  sweepInto(out, "--name bare --sizes 8 --chances 0.3 --trials 2 --generations 5");
  const results = join(out, "results");
  writeFileSync(join(out, "private.csv"), "private");
  for (const file of STRAYS) writeFileSync(join(results, file), "private");
  rmSync(join(results, "bare-trials.csv"));
  symlinkSync(join(out, "private.csv"), join(results, "bare-trials.csv"));
  writeFileSync(join(results, "later.json"), '{"formatVersion": 99}');
  writeFileSync(join(results, "later.csv"), "");
});

/** Sends the path just as it is written, which `fetch` would tidy first. */
async function ask(path: string, options = {}) {
  const [response] = await once(
    request(site.url, { path: new URL(site.url).pathname + path.slice(1), ...options }).end(),
    "response",
  );
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

const json = async (path: string) => JSON.parse((await ask(path)).body);

const POINT = "rule=B3/S23&boundary=dead&size=8&chance=0.5&generations=5";

describe("the server", () => {
  it("serves the page on 127.0.0.1 under a policy that allows only its own files", async () => {
    const { status, headers, body } = await ask("/");
    expect(site.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[\da-f]{32}\/$/);
    expect([status, headers["content-type"]]).toEqual([200, "text/html; charset=utf-8"]);
    expect(headers["content-security-policy"]).toContain("default-src 'self'");
    expect(body).toContain("<title>lifesweep</title>");
    expect(await ask("/", { method: "HEAD" })).toMatchObject({ status: 200, body: "" });
  });

  it("lists the sweeps, and says why one cannot be opened", async () => {
    expect(await json("/sweeps/")).toEqual([
      { name: "bare", version: expect.any(String) },
      { name: "later", problem: expect.stringContaining("Upgrade lifesweep") },
      { name: "small", version: expect.any(String), unfinished: { state: "interrupted" } },
    ]);
  });

  it("opens a sweep without its trials, and sends one page of one point's", async () => {
    const sweep = await json("/sweeps/small");
    expect(sweep.summary.map((row) => row.chance)).toEqual([0.3, 0.5]);
    expect(sweep.files).toEqual(["small.csv", "small-trials.csv", "small.json"]);
    expect(await json(`/trials/small?${POINT}&trial=1&count=50`)).toHaveLength(50);
    const last = await json(`/trials/small?${POINT}&trial=59&count=50`);
    expect(last).toMatchObject([59, 60].map((trial) => ({ chance: 0.5, trial })));
  });

  it("gives no trials of any version but the one that was asked for", async () => {
    const { version } = await json("/sweeps/small");
    const path = `/trials/small?${POINT}&trial=1&count=60&version=`;
    expect(await json(path + version)).toHaveLength(60);
    expect(await json(`${path}older`)).toBeNull();
  });

  it("does not open files that a sweep has half replaced", async () => {
    const summary = join(site.out, "results/small.csv");
    const whole = readFileSync(summary, "utf8");
    onTestFinished(() => writeFileSync(summary, whole));
    writeFileSync(summary, whole.replaceAll(",60,", ",90,"));
    expect((await ask("/sweeps/small")).body).toContain("half replaced");
  });

  it("names the fault in a request for trials", async () => {
    expect(await ask(`/trials/small?${POINT}&trial=x`)).toMatchObject({
      status: 422,
      body: expect.stringMatching(/^trial: "x"/),
    });
    expect((await ask(`/trials/bare?${POINT}&trial=1&count=50`)).body).toContain("is missing");
  });

  it("sends result files byte for byte", async () => {
    for (const file of ["small.csv", "small-trials.csv", "small.json"]) {
      const stored = readFileSync(join(site.out, "results", file), "utf8");
      expect((await ask(`/results/${file}`)).body).toBe(stored);
    }
  });

  it.each([
    ...STRAYS.map((file) => `/results/${file}`),
    "/results/bare-trials.csv",
    "/results/",
    "/private.csv",
    "/results/../private.csv",
    "/results/..%2Fprivate.csv",
    "/results/..%5Cprivate.csv",
    "/results/small.csv%00",
    "/results/%",
    "/sweeps/..%2Fresults%2Fsmall",
    "/../server.js",
    "/..%2Fserver.js",
    "/..",
    "//",
  ])("has nothing at %s", async (path) => {
    expect((await ask(path)).status).toBe(404);
  });

  it("shows results only under the secret path of its address", async () => {
    const { origin } = new URL(site.url);
    for (const start of [origin, `${origin}/${"0".repeat(32)}`]) {
      for (const path of ["/sweeps/", "/sweeps/small", "/results/small.csv", "/first-command"]) {
        expect((await fetch(start + path)).status).toBe(403);
      }
    }
    expect((await fetch(`${origin}/main.js`)).status).toBe(200);
  });

  it("answers only to its own names", async () => {
    const statusFor = async (host: string) => (await ask("/sweeps/", { headers: { host } })).status;
    expect(await statusFor("localhost:9000")).toBe(200);
    for (const host of ["example.test", "localhost.example.test", "127.0.0.1.example.test:80"]) {
      expect(await statusFor(host)).toBe(403);
    }
  });

  it("is read-only", async () => {
    const before = readdirSync(join(site.out, "results"));
    for (const method of ["POST", "PUT", "DELETE"]) {
      expect((await ask("/results/small.csv", { method })).status).toBe(405);
    }
    expect(readdirSync(join(site.out, "results"))).toEqual(before);
  });
});

describe("lifesweep serve", () => {
  it("prints its address, and runs until Ctrl-C", async () => {
    const { child, output, ended } = startLifesweep("serve --port 0", scratch());
    await once(child.stdout, "data");
    const [url] = /http:\S+/.exec(output.stdout)!;
    expect(await (await fetch(`${url}sweeps/`)).json()).toEqual([]);
    child.kill("SIGINT");
    expect((await ended).status).toBe(130);
  });

  it("says when its port is busy", () => {
    const { port } = new URL(site.url);
    const { status, stderr } = lifesweep(`serve --port ${port}`, scratch());
    expect(status).toBe(2);
    expect(stderr).toContain(`port ${port} is already in use. Choose another with --port`);
  });

  it.each([
    ["--port 70000", '--port: "70000" is not allowed'],
    ["--port 0 --out nowhere", '--out: "nowhere" is not a folder'],
  ])("refuses %s", (flags, message) => {
    const { status, stderr } = lifesweep(`serve ${flags}`, scratch());
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  });
});
