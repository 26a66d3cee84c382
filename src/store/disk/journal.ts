import { closeSync, constants, fdatasyncSync, ftruncateSync, openSync } from "node:fs";
import { readSync, rmSync, writeSync } from "node:fs";
import { crc32 } from "node:zlib";
import * as v from "valibot";
import { seriesKey } from "../../axes/axes.js";
import { isBounded } from "../../cells/surface.js";
import { InputError } from "../../input/input-error.js";
import { survivors } from "../../measures/survivors.js";
import { GROWTH_RULE } from "../../players/growth.js";
import { BlockColumns, ENGINES } from "../../trials/block.js";
import type { ColumnWidths, Engine, Outcome } from "../../trials/block.js";
import { seriesEntries, storedSpecSchema } from "../../trials/spec.js";
import type { Spec, TrialRange } from "../../trials/spec.js";
import { CSV_STYLES } from "../csv-style.js";
import { parseStored, wordsEntries } from "../manifest.js";
import type { Presentation } from "../manifest.js";
import { linesOf } from "../read/bytes.js";
import { TrialStorage } from "../storage.js";
import type { KeptBlock } from "../storage.js";
import { onFile } from "./file-errors.js";
import { bytesOf } from "./open-table.js";

const JOURNAL_VERSION = 2;

/** What a journal's trials are for. The last one written holds. */
export interface JournalHeader {
  readonly spec: Spec;
  readonly presentation: Presentation;
  readonly randomSeed: boolean;
  /** Checksums of the files that `--force` gave up for this spec, and for no other. */
  readonly replaces: readonly string[];
  /** Checksums of the files that were written from this journal, and so hold nothing more. */
  readonly written: readonly string[];
}

type Reader = (position: number, length: number) => string;

/** A block on disk, read one column at a time. A sweep may have a million, so each holds little. */
class StoredBlock implements KeptBlock {
  constructor(
    readonly first: number,
    readonly count: number,
    private readonly valuesAt: number,
    private readonly columns: BlockColumns,
    private readonly read: Reader,
  ) {}

  /** Base64 writes three bytes as four characters, so any stretch can be read on its own. */
  column(name: string, generationIndex: number): Float64Array {
    const length = this.count * Float64Array.BYTES_PER_ELEMENT;
    const start = this.columns.placeOf(name, generationIndex) * length;
    const [from, to] = [Math.floor(start / 3), Math.ceil((start + length) / 3)];
    const bytes = Buffer.from(this.read(this.valuesAt + 4 * from, 4 * (to - from)), "base64");
    const offset = bytes.byteOffset + (start % 3);
    return new Float64Array(bytes.buffer.slice(offset, offset + length));
  }
}

const entrySchema = v.union([
  v.object({
    series: v.object(seriesEntries),
    first: v.number(),
    count: v.number(),
    lengths: v.optional(v.array(v.number())),
    engine: v.optional(v.picklist(ENGINES)),
  }),
  v.object({
    formatVersion: v.picklist([1, JOURNAL_VERSION]),
    spec: storedSpecSchema,
    presentation: v.object({ ...wordsEntries, csvStyle: v.optional(v.picklist(CSV_STYLES)) }),
    randomSeed: v.boolean(),
    replaces: v.array(v.string()),
    written: v.optional(v.array(v.string()), []),
    growthRule: v.optional(v.number()),
    columns: v.optional(v.array(v.tuple([v.string(), v.number()]))),
  }),
]);

/** Version 1 did not name its columns. */
const columnsInVersion1 = ({ generations, settle }: Spec): ColumnWidths => [
  ["initial", 1],
  ["survivors", generations.length],
  ...(settle ? ["settled_at", "period"] : []).map((name) => [name, 1] as const),
];

const CHECKSUM_LENGTH = 8;
const CR = 13;
/** Written lines outlive the process at once; this bounds what a power cut can take. */
const SYNC_EVERY_MS = 5000;

const checksumOf = (bytes: Buffer): string =>
  crc32(bytes).toString(16).padStart(CHECKSUM_LENGTH, "0");

/**
 * The finished trials of an unfinished sweep, in the order they came. A line holds a checksum, an
 * entry as JSON, and a block's values in base64 or the text of some sums. Only positions are kept in memory.
 */
export class Journal extends TrialStorage {
  header: JournalHeader | undefined;
  /** Of the blocks that follow the last header. */
  private columns = new BlockColumns([]);
  private openFile: number | undefined;
  private growthRule: number | undefined;
  /** The series of blocks that were passed over, because an earlier rule gave up some of their soups. */
  private readonly outdated = new Set<string>();
  /** Where the last sound line ends. Anything after it is a torn write, and is written over. */
  private end = 0;
  private syncedAt = performance.now();

  /** The file is opened on first use. `onOpen` is told each time, for an owner of many journals. */
  constructor(
    readonly path: string,
    private readonly access: "read" | "write",
    private readonly onOpen?: (journal: Journal) => void,
  ) {
    super();
  }

  get holdsTrials(): boolean {
    return this.blocks.size > 0;
  }

  /** Reads what the file holds. A bad line with a sound one after it is damage, not a torn write. */
  scan(): void {
    let [number, firstBad] = [0, 0];
    this.use((fd) => {
      for (const bytes of linesOf(bytesOf(fd))) {
        number++;
        const line = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
        // A copy to or from Windows may have put a carriage return at its end.
        const body = line.subarray(CHECKSUM_LENGTH, line.at(-1) === CR ? -1 : undefined);
        if (line.toString("latin1", 0, CHECKSUM_LENGTH + 1) !== `${checksumOf(body)}\t`)
          firstBad ||= number;
        else if (firstBad > 0) throw new InputError(`${this.path} is damaged at line ${firstBad}.`);
        else {
          this.note(body.subarray(1, body.indexOf("\t", 1)));
          this.end += line.length + 1;
        }
      }
    });
    // A torn first line has no newline yet.
    if (firstBad === 1) throw new InputError(`${this.path} is damaged, or is not a journal.`);
  }

  clear(): void {
    this.use((fd) => ftruncateSync(fd, 0));
    this.blocks.clear();
    this.sums.clear();
    this.end = 0;
    this.header = undefined;
    this.engine = undefined;
  }

  declare(header: JournalHeader): void {
    this.use((fd) => ftruncateSync(fd, this.end));
    this.columns = BlockColumns.of(header.spec);
    const entry = {
      formatVersion: JOURNAL_VERSION,
      ...header,
      growthRule: GROWTH_RULE,
      columns: this.columns.widths,
    };
    this.growthRule = GROWTH_RULE;
    this.end += this.write(JSON.stringify(entry), "");
    this.header = header;
  }

  append(part: Outcome, engine?: Engine): void {
    const { series, first, count } = part;
    const lengths = "texts" in part ? part.texts.map((text) => text.length) : undefined;
    const entry = { series, first, count, lengths, engine };
    const json = JSON.stringify(entry);
    const length = this.write(json, "texts" in part ? part.texts.join("") : inBase64(part.values));
    this.locate(entry, Buffer.byteLength(json));
    this.end += length;
    if (performance.now() - this.syncedAt > SYNC_EVERY_MS) this.sync();
  }

  sync(): void {
    this.use(fdatasyncSync);
    this.syncedAt = performance.now();
  }

  /** Any later use opens the file again. */
  close(): void {
    if (this.openFile !== undefined) closeSync(this.openFile);
    this.openFile = undefined;
  }

  remove(): void {
    this.close();
    rmSync(this.path, { force: true });
  }

  private use<T>(action: (fd: number) => T): T {
    return onFile(this.path, () => {
      if (this.openFile === undefined) {
        const flags = this.access === "read" ? "r" : constants.O_RDWR | constants.O_CREAT;
        this.openFile = openSync(this.path, flags);
        this.onOpen?.(this);
      }
      return action(this.openFile);
    });
  }

  private note(json: Buffer): void {
    const entry = parseStored(entrySchema, json.toString(), this.path, JOURNAL_VERSION);
    if (!("spec" in entry)) return this.locate(entry, json.length);
    const { formatVersion: _version, columns, growthRule, ...header } = entry;
    this.growthRule = growthRule;
    this.header = header;
    this.columns = new BlockColumns(columns ?? columnsInVersion1(header.spec));
  }

  private write(json: string, payload: string): number {
    const body = Buffer.from(`\t${json}\t${payload}`);
    const line = Buffer.concat([Buffer.from(checksumOf(body)), body, Buffer.from("\n")]);
    for (let done = 0; done < line.length;) {
      done += this.use((fd) => writeSync(fd, line, done, line.length - done, this.end + done));
    }
    return line.length;
  }

  /** Notes where the payload of the line at `this.end` lies. */
  private locate(
    { series, first, count, lengths, engine }: TrialRange & { lengths?: number[]; engine?: Engine },
    jsonBytes: number,
  ): void {
    const payloadAt = this.end + CHECKSUM_LENGTH + jsonBytes + 2;
    const isOld = this.growthRule !== GROWTH_RULE;
    if (lengths) {
      if (isOld && this.outdated.has(seriesKey(series))) return;
      let at = payloadAt;
      const starts = lengths.map((length) => (at += length) - length);
      const text = (index: number): string => this.read(starts[index], lengths[index]);
      return this.index(series, { series, first, count, text }, engine);
    }
    const block = new StoredBlock(first, count, payloadAt, this.columns, this.read);
    if (
      isOld &&
      !isBounded(series) &&
      block.column(survivors.summarised, Infinity).some(Number.isNaN)
    ) {
      this.outdated.add(seriesKey(series));
    } else this.index(series, block, engine);
  }

  private readonly read: Reader = (position, length) => {
    const text = Buffer.allocUnsafe(length);
    if (this.use((fd) => readSync(fd, text, 0, length, position)) < length) {
      throw new Error(`${this.path} was cut short while in use.`);
    }
    return text.toString("latin1");
  };
}

const inBase64 = ({ buffer, byteOffset, byteLength }: Float64Array): string =>
  Buffer.from(buffer, byteOffset, byteLength).toString("base64");
