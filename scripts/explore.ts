// Regenerates the results and charts of experiments/, the standard report, and the pictures of
// docs/exploration.md.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";

/** Beside the chart that each sweep draws itself: the file in charts/, its results, and its flags. */
const EXTRA_CHARTS = [
  ["density-over-time-log", "density-over-time", "--x generations --y density --log xy"],
  ["settling-time", "settling", "--y settling"],
  ["lifespans-by-chance-median", "lifespans-by-chance", "--y median-settling"],
  ["atlas-activity", "atlas", "--y activity"],
  [
    "critical-synchrony-decay",
    "critical-synchrony",
    "--x generations --y activity --sizes 512 --synchrony 0.9:0.92:0.005 --log xy",
  ],
  ["avalanches-survival", "avalanches-trials", "--kind survival --y avalanche --log xy"],
  ["ash-census", "ash-census", "--y share"],
] as const;

/** The fits of the exploration: each sweep, and the flags for each of its figures. */
const FITS = {
  "critical-synchrony --model crossing --x synchrony --y activity --generations 30000": [
    128, 256, 512,
  ].map((side) => `--sizes ${side} --level ${Math.round(side ** 2 / 100)}`),
  "rule-50 --model power --x generations --y density": ["--from 2000"],
  "avalanches --model tail --y avalanche": [
    "--from 1 --to 1000",
    "--from 10 --to 1000",
    "--from 1000 --to 10000",
  ],
  "relaxation --model exponential --y density": [
    "--sizes 16 --from 200",
    "--sizes 32 --from 600",
    "--sizes 64 --from 1200",
    "--sizes 128 --from 2000",
    "--sizes 256 --from 2000",
  ],
};

const PICTURED_TRIAL = "run --size 50 --chance 0.35 --seed 1 --trial 1";

function lifesweep(line: string, ...more: string[]): void {
  const words = [...line.split(" "), ...more];
  console.log(`\n$ lifesweep ${words.join(" ")}`);
  execFileSync(process.execPath, ["dist/cli/main.js", ...words], { stdio: "inherit" });
}

function drawPictures(): void {
  const frames = mkdtempSync(join(tmpdir(), "lifesweep-"));
  try {
    lifesweep(`${PICTURED_TRIAL} --generations 1 --scale 5 --frames`, frames);
    for (const generation of [0, 1]) {
      const picture = `docs/images/exploration-generation-${generation}.png`;
      copyFileSync(join(frames, `life_frame_00${generation}.png`), picture);
    }
  } finally {
    rmSync(frames, { recursive: true });
  }
  const gif = "docs/images/exploration.gif";
  lifesweep(`${PICTURED_TRIAL} --generations 150 --scale 5 --delay 100 --gif ${gif}`);
}

for (const file of readdirSync("experiments").filter((name) => name.endsWith(".yaml"))) {
  lifesweep("sweep --force --quiet", `experiments/${file}`);
  lifesweep("report --force", basename(file, ".yaml"));
}
for (const [chart, results, flags] of EXTRA_CHARTS) {
  lifesweep(`chart results/${results}.csv ${flags} --output charts/${chart}.svg`);
}
for (const [fit, figures] of Object.entries(FITS)) {
  for (const flags of figures) lifesweep(`fit ${fit} ${flags} --output build/fit.svg`);
}
drawPictures();
// An earlier report may have had more pictures than this one.
rmSync("docs/standard-report-pictures", { recursive: true, force: true });
lifesweep("report standard --output docs/standard-report.md");
