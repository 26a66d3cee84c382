import { NONE, VECTOR_BYTES, add, and, andNot, constant, define, load } from "../wasm/code.js";
import { multiply, op, orWords, shuffleWords, subtract } from "../wasm/code.js";
import type { Bits, Code } from "../wasm/code.js";
import {
  AWAKE,
  DIRECTIONS,
  FIELD,
  LINK_BYTES,
  NOBODY,
  RECORD_BITS,
  RECORD_BYTES,
  VOID,
} from "./layout.js";

/** Marks are a byte for each tile. The list, from address 0, holds the addresses of records. */
export interface Waking {
  /** Lists the tiles that are marked, and returns the end of the list. */
  list(marks: number, tiles: number): number;
  /**
   * Clears the listed tiles' marks, and sets `nextMarks` for the tiles that their changes may reach.
   * The list becomes the frontier, whose end is returned: the numbers of the tiles that woke the void.
   */
  wake(marks: number, nextMarks: number, listEnd: number): number;
}

export const waking = (): string => list() + wake();

export const ENTRY_BYTES = 4;
const TILES_AT = constant("tilesAt");

function eachListed(code: Code, listEnd: string, visit: (record: string) => void): void {
  code.when(listEnd, () =>
    code.count(0, listEnd, ENTRY_BYTES, (entry) => visit(code.keepInt(op("i32.load", entry)))),
  );
}

function list(): string {
  return define("list", ["marks", "tiles"], (code, marks, tiles) => {
    const end = code.variable(0, "i32");
    code.emit("i32.store8", add(marks, NOBODY), 0);
    code.count(0, tiles, 2 * VECTOR_BYTES, (first) => {
      const [low, high] = [0, VECTOR_BYTES].map((offset) =>
        op("i8x16.bitmask", load(add(marks, first), offset)),
      );
      const pending = code.variable(op("i32.or", low, op("i32.shl", high, VECTOR_BYTES)), "i32");
      code.when(pending.value, () =>
        code.repeat(() => {
          const tile = add(first, op("i32.ctz", pending.value));
          code.emit("i32.store", end.value, add(TILES_AT, multiply(tile, RECORD_BYTES)));
          end.set(add(end.value, ENTRY_BYTES));
          pending.set(op("i32.and", pending.value, subtract(pending.value, 1)));
          return pending.value;
        }),
      );
    });
    return end.value;
  });
}

/**
 * Works out whom a tile's changes wake, and returns the tile itself if it is among them. Branches
 * would be unpredictable, so a neighbour that need not wake has its number masked to NOBODY.
 */
export function noteWoken(code: Code, record: string, changes: Bits): string {
  // Words 0 and 3 are the columns in the western and the eastern rim. All of a byte's rows that are
  // in the northern rim share its lowest bit, and those in the southern its highest.
  const anyColumn = orWords(code, changes);
  const firstTile = op("i32x4.splat", op("i32.shr_u", TILES_AT, RECORD_BITS));
  [DIRECTIONS.slice(0, 4), DIRECTIONS.slice(4)].forEach((four, half) => {
    const columns = four.map(([, across], word) => [0, 4 + word, 3][across + 1]);
    const rows = four.map(([down]) => [0x01010101, -1, 0x80808080][down + 1]);
    const near = and(
      shuffleWords(changes, anyColumn, columns),
      `(v128.const i32x4 ${rows.join(" ")})`,
    );
    const links = load(record, FIELD.links + half * VECTOR_BYTES);
    const tiles = op("i32x4.sub", op("i32x4.shr_u", links, RECORD_BITS), firstTile);
    code.store(
      record,
      andNot(tiles, op("i32x4.eq", near, NONE)),
      FIELD.woken + half * VECTOR_BYTES,
    );
  });
  const tile = op("i32.shr_u", subtract(record, TILES_AT), RECORD_BITS);
  const itself = code.keepInt(op("select", tile, NOBODY, op("i32x4.extract_lane 0", anyColumn)));
  code.emit(`i32.store offset=${FIELD.woken + LINK_BYTES}`, record, itself);
  return itself;
}

function wake(): string {
  return define("wake", ["marks", "nextMarks", "listEnd"], (code, marks, nextMarks, listEnd) => {
    const frontierEnd = code.variable(0, "i32");
    eachListed(code, listEnd, (record) => {
      const tile = code.keepInt(op("i32.shr_u", subtract(record, TILES_AT), RECORD_BITS));
      code.emit("i32.store8", add(marks, tile), 0);
      for (let offset = 0; offset <= LINK_BYTES; offset += 4) {
        const woken = op(`i32.load offset=${FIELD.woken + offset}`, record);
        code.emit("i32.store8", add(nextMarks, woken), AWAKE);
      }
      code.when(op(`i32.load8_u offset=${VOID}`, nextMarks), () => {
        code.emit("i32.store", frontierEnd.value, tile);
        frontierEnd.set(add(frontierEnd.value, ENTRY_BYTES));
        code.emit(`i32.store8 offset=${VOID}`, nextMarks, 0);
      });
    });
    return frontierEnd.value;
  });
}
