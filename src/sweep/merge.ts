import { existsSync } from "node:fs";
import { seriesKey } from "../axes/axes.js";
import { InputError, formatCount } from "../input/input-error.js";
import { whatWouldBeLost } from "../store/differences.js";
import { filesIn } from "../store/disk/find-sweep.js";
import { Journal } from "../store/disk/journal.js";
import { resultsFolder, shardOfFile, sweepPaths, workPaths } from "../store/disk/paths.js";
import type { Shard } from "../store/disk/paths.js";
import { FilesFound } from "../store/disk/stored.js";
import { specHash } from "../store/manifest.js";
import { TrialStore } from "../store/trial-store.js";
import { allTrials, inOrderOfSeries, trialsIn } from "../trials/spec.js";
import type { Spec, TrialRange } from "../trials/spec.js";
import { claimFiles, lockName, prepareFolders, unguardedWarning } from "./claim.js";
import { Warnings } from "./control.js";
import type { SweepControl } from "./control.js";
import { alreadyFinished, finishedResults, publish } from "./finish.js";
import { runRounds } from "./precision.js";
import { differenceIn, sampleOf } from "./repeatable.js";
import type { Destination, SweepOutcome } from "./result.js";
import { shareOf } from "./shards.js";

interface ShardFile {
  readonly shard: Shard;
  readonly journal: Journal;
}

const PROBLEMS_SHOWN = 20;
/** A process may often have only 1,024 files open, and on macOS 256. */
const MOST_OPEN_JOURNALS = 200;

const label = ({ index, count }: Shard): string => `shard ${index}/${count}`;

/** Joins the shards of a sweep into the files that one machine would write, then removes them. */
export async function merge(
  request: Pick<Destination, "out" | "name" | "chart" | "force">,
  control: SweepControl,
): Promise<SweepOutcome> {
  const { out, name, chart } = request;
  const folder = resultsFolder(out);
  const shards = filesIn(folder)
    .flatMap((file) => shardOfFile(file, name) ?? [])
    .sort((a, b) => a.count - b.count || a.index - b.index);
  if (shards.length === 0 && !existsSync(sweepPaths(out, name).manifest)) {
    throw new InputError(`${folder} holds no shards of ${name}. Check the name and --out.`);
  }
  prepareFolders(out, name, chart);
  const warnings = new Warnings(control);
  const to = { ...request, startedAt: performance.now(), warnings, signal: control.signal };
  const lock = lockName(out, name);
  const open: Journal[] = [];
  // Journals are read in turn, again and again, so closing the latest keeps the most of them open.
  const makeRoom = (journal: Journal): void => {
    if (open.length === MOST_OPEN_JOURNALS) open.pop()?.close();
    open.push(journal);
  };
  try {
    if (lock.lacking) warnings.add(unguardedWarning(name, lock));
    const files = shards.map((shard) => {
      // A finished shard stays as it is, so its lock need not be held, only found free.
      lockName(out, name, shard).release();
      const journal = new Journal(workPaths(out, name, shard).journal, "write", makeRoom);
      journal.scan();
      return { shard, journal };
    });
    const result = await join(files, to);
    for (const { journal } of files) journal.remove();
    return result;
  } finally {
    for (const journal of open) journal.close();
    lock.release();
  }
}

async function join(files: readonly ShardFile[], to: Destination): Promise<SweepOutcome> {
  const { out, name } = to;
  const model = nearestToWhole(files);
  if (!model?.journal.header) {
    const found = await FilesFound.under(sweepPaths(out, name));
    const stored = found.stored([]);
    const finished =
      stored && !model && finishedResults({ stored, found }, stored.manifest.spec, {});
    if (finished) return alreadyFinished(to, finished, {});
    throw new InputError(`no shard of ${name} holds any trials. Run the shards first.`);
  }
  const { spec, presentation } = model.journal.header;
  const headers = files.flatMap(({ journal }) => journal.header ?? []);
  const claim = await claimFiles(to, spec, headers);
  const wantedKind = kindOf(model);
  const misfits = files.filter(
    (file) =>
      file.journal.header &&
      (kindOf(file) !== wantedKind || whatWouldBeLost(file.journal.header.spec, spec).length > 0),
  );
  const finished = misfits.length === 0 && finishedResults(claim, spec, presentation);
  if (finished) return alreadyFinished(to, finished, presentation);

  const problems = misfits.map((file) => describeMisfit(file, model.shard, spec));
  const byLabel = new Map(files.map((file) => [label(file.shard), file]));
  const all = allTrials(spec);
  // A search adds series of its own to those of the spec.
  const bySeries = new Map(all.map((range) => [seriesKey(range.series), { ...range, count: 0 }]));
  for (let index = 1; index <= model.shard.count; index++) {
    const shard = { index, count: model.shard.count };
    const file = byLabel.get(label(shard));
    if (!file) problems.push(`${label(shard)} is missing`);
    else if (!misfits.includes(file)) {
      const { ranges, lacking } = await coverage(file, spec, all);
      if (lacking > 0) {
        problems.push(`${label(shard)} is unfinished, with ${formatCount(lacking)} trials to go`);
      }
      for (const { series, count } of ranges) {
        const known = bySeries.get(seriesKey(series));
        if (known) known.count += count;
        else bySeries.set(seriesKey(series), { series, first: 1, count });
      }
    }
  }
  const journals = files.map(({ journal }) => journal);
  const stores = journals.map((journal) => new TrialStore([journal], spec));
  const difference = problems.length === 0 && differenceIn(sampleOf(all), stores);
  if (difference)
    problems.push(`${difference} The shards used different versions of what it imports or reads`);
  if (problems.length > 0) throw cannotMerge(name, problems);

  const header = { ...model.journal.header, replaces: claim.replaces, written: claim.written };
  const store = new TrialStore(journals, spec);
  const ranges = [...bySeries.values()];
  if (spec.find) ranges.sort(inOrderOfSeries);
  return publish(to, { header, claim, journal: model.journal, store, ranges, computed: 0 });
}

/** Replays a shard's rounds on what it stored, up to the first one that lacks trials. */
async function coverage(
  { shard, journal }: ShardFile,
  spec: Spec,
  all: readonly TrialRange[],
): Promise<{ ranges: TrialRange[]; lacking: number }> {
  const store = new TrialStore([journal], spec);
  let lacking = 0;
  const ranges = await runRounds(shareOf(spec, shard, all), store, (wanted) => {
    lacking = trialsIn(wanted.flatMap((range) => store.missing(range)));
    return lacking === 0;
  });
  return { ranges, lacking };
}

/** Equal for the shards that belong together. */
function kindOf({ shard, journal: { header } }: ShardFile): string {
  if (!header) return "";
  return [shard.count, specHash(header.spec), header.presentation.csvStyle ?? "comma"].join();
}

/** The sweep is taken to be the one whose set of shards is nearest to whole. */
function nearestToWhole(files: readonly ShardFile[]): ShardFile | undefined {
  const kinds = files.map(kindOf);
  const present = new Map<string, number>();
  kinds.forEach((kind, index) => {
    if (kind) present.set(kind, (present.get(kind) ?? 0) + 1 / files[index].shard.count);
  });
  const [winner] = [...present].sort(([, a], [, b]) => b - a);
  return files[winner ? kinds.indexOf(winner[0]) : 0];
}

function describeMisfit({ shard, journal }: ShardFile, { count }: Shard, spec: Spec): string {
  const theirs = journal.header!.spec;
  const [loss] = [...whatWouldBeLost(theirs, spec), ...whatWouldBeLost(spec, theirs)];
  const difference =
    loss?.replace("would be dropped", "are not in both") ??
    (shard.count === count ? "its CSV style or precision differs" : `the others are of ${count}`);
  return `${label(shard)} is from another spec (${difference}): ${journal.path}`;
}

function cannotMerge(name: string, problems: readonly string[]): InputError {
  const more = problems.length - PROBLEMS_SHOWN;
  const lines = [...problems.slice(0, PROBLEMS_SHOWN), ...(more > 0 ? [`and ${more} more`] : [])];
  return new InputError(
    `cannot merge ${name}:\n  ${lines.join("\n  ")}\nRun or copy in the right shards, remove any stray ones, and merge again.`,
  );
}
