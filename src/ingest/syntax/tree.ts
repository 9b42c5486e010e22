// A flat copy of a tree-sitter tree. Extractors read this and never the tree-sitter API, whose every step crosses into
// WebAssembly and costs as much in all as parsing.

/** A node of a SyntaxTree. 0 is "no node": every accessor accepts it, and its type is "". */
export type Syntax = number;

/** The names behind a grammar's numbers. */
export interface GrammarTables {
  /** By type number. Number 0 is "", and the last is "ERROR". */
  readonly typeNames: readonly string[];
  /** By type number: 1 for a named node, 0 for punctuation, keywords and comments. */
  readonly isNamed: Uint8Array;
  readonly fieldIds: ReadonlyMap<string, number>;
}

/** A node is NODE_SIZE integers. Nodes are numbered in pre-order from 1, the root. */
export const NODE_SIZE = 6;
/** The type number in the low 16 bits, and the field number above them. */
export const TYPE_AND_FIELD = 0;
export const START = 1;
export const END = 2;
export const PARENT = 3;
export const FIRST_CHILD = 4;
export const NEXT_SIBLING = 5;

export class SyntaxTree {
  readonly root: Syntax = 1;

  constructor(
    /** The text that was parsed. Offsets count its UTF-16 units. */
    readonly source: string,
    readonly nodes: Int32Array,
    readonly tables: GrammarTables,
    /** Offsets of the syntax errors and missing tokens, in order. */
    readonly errors: readonly number[],
  ) {}

  /** One more than the last node, for passes over the whole tree. */
  get limit(): Syntax {
    return this.nodes.length / NODE_SIZE;
  }

  type(node: Syntax): string {
    return this.tables.typeNames[this.nodes[node * NODE_SIZE + TYPE_AND_FIELD] & 0xffff];
  }

  /** An index into the tables. */
  typeNumber(node: Syntax): number {
    return this.nodes[node * NODE_SIZE + TYPE_AND_FIELD] & 0xffff;
  }

  /** False for punctuation, keywords and comments. */
  isNamed(node: Syntax): boolean {
    return this.tables.isNamed[this.nodes[node * NODE_SIZE + TYPE_AND_FIELD] & 0xffff] === 1;
  }

  start(node: Syntax): number {
    return this.nodes[node * NODE_SIZE + START];
  }

  end(node: Syntax): number {
    return this.nodes[node * NODE_SIZE + END];
  }

  text(node: Syntax): string {
    return this.source.slice(this.start(node), this.end(node));
  }

  parent(node: Syntax): Syntax {
    return this.nodes[node * NODE_SIZE + PARENT];
  }

  /** The first child, of any sort. */
  firstToken(node: Syntax): Syntax {
    return this.nodes[node * NODE_SIZE + FIRST_CHILD];
  }

  /** The next sibling, of any sort. */
  nextToken(node: Syntax): Syntax {
    return this.nodes[node * NODE_SIZE + NEXT_SIBLING];
  }

  /** The previous sibling, of any sort. Costs the depth of that sibling. */
  previousToken(node: Syntax): Syntax {
    const parent = this.parent(node);
    if (!parent || node - 1 === parent) return 0;
    let previous = node - 1;
    while (this.parent(previous) !== parent) previous = this.parent(previous);
    return previous;
  }

  /** The first named child. */
  first(node: Syntax): Syntax {
    const child = this.firstToken(node);
    return !child || this.isNamed(child) ? child : this.next(child);
  }

  /** The next named sibling. */
  next(node: Syntax): Syntax {
    let sibling = this.nextToken(node);
    while (sibling && !this.isNamed(sibling)) sibling = this.nextToken(sibling);
    return sibling;
  }

  /** The last named child. */
  last(node: Syntax): Syntax {
    let last = 0;
    for (let child = this.first(node); child; child = this.next(child)) last = child;
    return last;
  }

  /** The named children. */
  children(node: Syntax): Syntax[] {
    const children: Syntax[] = [];
    for (let child = this.first(node); child; child = this.next(child)) children.push(child);
    return children;
  }

  /** The first child of a type, which may be a keyword or punctuation. */
  child(node: Syntax, type: string): Syntax {
    let child = this.firstToken(node);
    while (child && this.type(child) !== type) child = this.nextToken(child);
    return child;
  }

  childrenOfType(node: Syntax, type: string): Syntax[] {
    const children: Syntax[] = [];
    for (let child = this.firstToken(node); child; child = this.nextToken(child)) {
      if (this.type(child) === type) children.push(child);
    }
    return children;
  }

  /** The first child in a field. */
  field(node: Syntax, name: string): Syntax {
    const id = this.tables.fieldIds.get(name);
    let child = this.firstToken(node);
    while (child && this.fieldId(child) !== id) child = this.nextToken(child);
    return child;
  }

  /** Every child in a field. */
  fields(node: Syntax, name: string): Syntax[] {
    const id = this.tables.fieldIds.get(name);
    const children: Syntax[] = [];
    for (let child = this.firstToken(node); child; child = this.nextToken(child)) {
      if (this.fieldId(child) === id) children.push(child);
    }
    return children;
  }

  /** Whether the node fills that field of its parent. */
  isField(node: Syntax, name: string): boolean {
    return this.fieldId(node) === this.tables.fieldIds.get(name);
  }

  private fieldId(node: Syntax): number {
    return this.nodes[node * NODE_SIZE + TYPE_AND_FIELD] >>> 16;
  }
}
