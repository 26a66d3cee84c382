// Squares of cells as a quadtree in which equal squares are one node. A node of level n is 2^n cells
// wide. At level 3 it is a leaf, which holds its 64 cells. Any other holds four nodes of the level below.

/** The square without a live cell, at any level. */
export const EMPTY = 0;

export const LEAF_LEVEL = 3;

/** A leaf has its upper and its lower four rows, at a byte each, and then this twice. */
export const LEAF = -1;

/** A node is known by its number. Nodes are only ever added, each after its quarters. */
export class Nodes {
  /** Each node has so many words, of which the first four are its quarters in reading order. */
  protected readonly stride: number = 4;
  protected words: Int32Array = new Int32Array(4 * 256);
  private added = 1;

  /** A hash table of the nodes, at most half full. */
  private slots = new Int32Array(2 * 256);

  get count(): number {
    return this.added;
  }

  join(a: number, b: number, c: number, d: number): number {
    if ((a | b | c | d) === EMPTY) return EMPTY;
    const { words, slots } = this;
    let slot = hashOf(a, b, c, d) & (slots.length - 1);
    for (let node; (node = slots[slot]) !== EMPTY; slot = (slot + 1) & (slots.length - 1)) {
      const at = 4 * node;
      if (words[at] === a && words[at + 1] === b && words[at + 2] === c && words[at + 3] === d)
        return node;
    }
    const node = (slots[slot] = this.added++);
    const at = 4 * node;
    words[at] = a;
    words[at + 1] = b;
    words[at + 2] = c;
    words[at + 3] = d;
    if (4 * this.added === words.length) this.grow();
    return node;
  }

  leaf(upper: number, lower: number): number {
    return (upper | lower) === 0 ? EMPTY : this.join(upper | 0, lower | 0, LEAF, LEAF);
  }

  /** The leaf whose rows `cellsOf` gives, each with its first cell in the lowest of 8 bits. */
  leafOfRows(cellsOf: (row: number) => number): number {
    const half = (top: number): number =>
      [0, 1, 2, 3].reduce((bits, row) => bits | ((cellsOf(top + row) & 0xff) << (8 * row)), 0);
    return this.leaf(half(0), half(4));
  }

  isLeaf(node: number): boolean {
    return this.quarter(node, 3) === LEAF;
  }

  /** 0 and 1 are the upper quarters, 2 and 3 the lower. */
  quarter(node: number, which: number): number {
    return this.words[node * this.stride + which];
  }

  quarters(node: number): Int32Array {
    return this.words.slice(node * this.stride, node * this.stride + 4);
  }

  rowOfLeaf(leaf: number, row: number): number {
    return (this.quarter(leaf, row >> 2) >>> (8 * row)) & 0xff;
  }

  /** The square of the level above that has this one in its middle. */
  framed(node: number): number {
    const [a, b, c, d] = this.quarters(node);
    return this.join(
      this.join(0, 0, 0, a),
      this.join(0, 0, b, 0),
      this.join(0, c, 0, 0),
      this.join(d, 0, 0, 0),
    );
  }

  /** The square of the level below that lies in the middle of one of level 5 or more. */
  middle(node: number): number {
    const inner = (which: number): number => this.quarter(this.quarter(node, which), 3 - which);
    return this.join(inner(0), inner(1), inner(2), inner(3));
  }

  /** The same square, made of nodes from here. */
  copy(from: Nodes, root: number): number {
    const copies = new Int32Array(root + 1);
    const copyOf = (node: number): number => {
      if (node === EMPTY || copies[node] !== EMPTY) return copies[node];
      const at = node * from.stride;
      const { words } = from;
      return (copies[node] = from.isLeaf(node)
        ? this.leaf(words[at], words[at + 1])
        : this.join(
            copyOf(words[at]),
            copyOf(words[at + 1]),
            copyOf(words[at + 2]),
            copyOf(words[at + 3]),
          ));
    };
    return copyOf(root);
  }

  private grow(): void {
    const [words, slots] = [
      new Int32Array(2 * this.words.length),
      new Int32Array(2 * this.slots.length),
    ];
    words.set(this.words);
    for (let node = 1, at = 4; node < this.added; node++, at += 4) {
      let slot =
        hashOf(words[at], words[at + 1], words[at + 2], words[at + 3]) & (slots.length - 1);
      while (slots[slot] !== EMPTY) slot = (slot + 1) & (slots.length - 1);
      slots[slot] = node;
    }
    [this.words, this.slots] = [words, slots];
  }
}

/** Multiplying carries each bit upwards, and the shift brings the best mixed ones back down. */
function hashOf(a: number, b: number, c: number, d: number): number {
  const upper = Math.imul(a, 0x9e3779b1) + Math.imul(b ^ (b >>> 16), 0x85ebca6b);
  const all = upper + Math.imul(c, 0xc2b2ae35) + Math.imul(d, 0x27d4eb2f) + (a >>> 16);
  return Math.imul(all ^ (all >>> 15), 0x2c1b3c6d) >>> 7;
}
