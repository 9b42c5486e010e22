// Parses C one statement or declaration at a time. With names, literals and operators spelled alike, most have a shape that
// was seen before, and copying its tree costs far less than parsing. A shape's tree depends on nothing but its text.
import { scratchIntegers } from "../../../../base/scratch.js";
import type { Parser } from "../../../syntax/parse.js";
import {
  END,
  FIRST_CHILD,
  type GrammarTables,
  NEXT_SIBLING,
  NODE_SIZE,
  PARENT,
  START,
  type Syntax,
  SyntaxTree,
  TYPE_AND_FIELD,
} from "../../../syntax/tree.js";

/** What a file, or a pair of braces, holds a list of. */
interface List {
  /** The text around an item that is parsed alone. */
  readonly before: string;
  readonly after: string;
  readonly separator: ";" | ",";
  /** By the text of an item with nothing between its braces. */
  readonly shapes: Map<string, Shape>;
}

/** The nodes of one item. They are numbered from 1, and their offsets count from the item's start. */
interface Shape {
  readonly nodes: Int32Array;
  /** The last of the nodes that stand directly in the list. */
  readonly last: Syntax;
  /** Its pairs of braces, in order. */
  readonly holes: readonly { readonly node: Syntax; readonly list: List }[];
  readonly tables: GrammarTables;
}

const listOf = (before: string, after: string, separator: List["separator"]): List => ({
  before,
  after,
  separator,
  shapes: new Map(),
});
const FILE = listOf("", "", ";");
/** By the type of the node. */
const LISTS: ReadonlyMap<string, List> = new Map([
  ["declaration_list", FILE],
  ["compound_statement", listOf("{", "}", ";")],
  ["field_declaration_list", listOf("struct{", "};", ";")],
  ["enumerator_list", listOf("enum{", "};", ",")],
  ["initializer_list", listOf("int x={", "};", ",")],
]);
enum Mark {
  openParenthesis = 40,
  closeParenthesis = 41,
  openBracket = 91,
  closeBracket = 93,
  openBrace = 123,
  closeBrace = 125,
}
/** A longer shape is seldom seen again. */
const MAX_KEPT_LENGTH = 80;
const MAX_KEPT_SHAPES = 40_000;
const MAX_BRACE_DEPTH = 100;

/**
 * The tree of text from `spellTokens`, or undefined if only the whole can be parsed, as with any syntax error. Unlike a parsed
 * tree, it is not numbered in pre-order, and a `case` holds only its first statement.
 */
export function parseByShapes(text: string, parser: Parser): SyntaxTree | undefined {
  const closers = pairBraces(text);
  if (!closers) return undefined;
  const assembly = new Assembly(text, closers, parser);
  return assembly.addItems(FILE, 1, 0, text.length) ? assembly.finish() : undefined;
}

/** By the offset of each opening brace, that of its closing one. */
function pairBraces(text: string): Int32Array | undefined {
  const closers = scratchIntegers(text.length);
  const open: number[] = [];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === Mark.openBrace && open.push(at) > MAX_BRACE_DEPTH) return undefined;
    if (code !== Mark.closeBrace) continue;
    if (!open.length) return undefined;
    closers[open.pop()!] = at;
  }
  return open.length ? undefined : closers;
}

class Assembly {
  private nodes: Int32Array;
  /** Node 1 is the root. */
  private count: number = 1;
  private tables: GrammarTables | undefined = undefined;

  constructor(
    private readonly text: string,
    private readonly closers: Int32Array,
    private readonly parser: Parser,
  ) {
    this.nodes = new Int32Array((2 + Math.ceil(1.5 * text.length)) * NODE_SIZE);
    this.nodes[NODE_SIZE + END] = text.length;
  }

  finish(): SyntaxTree | undefined {
    return this.tables && new SyntaxTree(this.text, this.nodes.subarray(0, (this.count + 1) * NODE_SIZE), this.tables, []);
  }

  /** Makes the items between two offsets the children of `parent`. False if one of them does not parse. */
  addItems(list: List, parent: Syntax, from: number, to: number): boolean {
    const { text, closers } = this;
    let link = parent * NODE_SIZE + FIRST_CHILD;
    this.nodes[link] = 0;
    for (let start = from; start < to;) {
      const braces: number[] = [];
      const end = this.endOfItem(list, start, to, braces);
      let key = "";
      let rest = start;
      for (const open of braces) {
        key += text.slice(rest, open + 1);
        rest = closers[open];
      }
      key += text.slice(rest, end);
      const shape = list.shapes.get(key) ?? learn(list, key, this.parser);
      if (shape?.holes.length !== braces.length) return false;
      const base = this.copy(shape, parent, start, braces);
      this.nodes[link] = base + 1;
      link = (base + shape.last) * NODE_SIZE + NEXT_SIBLING;
      for (let index = 0; index < braces.length; index++) {
        const { node, list: inner } = shape.holes[index];
        if (!this.addItems(inner, base + node, braces[index] + 1, closers[braces[index]])) return false;
      }
      start = end;
    }
    return true;
  }

  /** Adds the item's opening braces to `braces`. Taking two items for one does no harm. */
  private endOfItem({ separator }: List, start: number, to: number, braces: number[]): number {
    const { text } = this;
    const separatorMark = separator.charCodeAt(0);
    for (let at = start, depth = 0; at < to; at++) {
      const mark = text.charCodeAt(at);
      let mayEnd = mark === separatorMark;
      if (mark === Mark.openParenthesis || mark === Mark.openBracket) depth++;
      else if (mark === Mark.closeParenthesis || mark === Mark.closeBracket) depth--;
      else if (mark === Mark.openBrace) {
        const isBlock = at === start || text[at - 1] === ")" || text[at - 1] === ":" || text.endsWith("else", at);
        braces.push(at);
        at = this.closers[at];
        mayEnd = isBlock && text[at + 1] >= "a" && text[at + 1] <= "z";
      }
      if (!mayEnd || depth > 0 || text.startsWith("else", at + 1)) continue;
      if (!text.startsWith("while", at + 1) || !text.slice(start, at).includes("do")) return at + 1;
    }
    return to;
  }

  /** Returns the number before that of the first copied node. */
  private copy(shape: Shape, parent: Syntax, start: number, braces: readonly number[]): Syntax {
    const base = this.count;
    const source = shape.nodes;
    this.count += source.length / NODE_SIZE;
    this.tables = shape.tables;
    if ((this.count + 1) * NODE_SIZE > this.nodes.length) {
      const larger = new Int32Array(2 * (this.count + 1) * NODE_SIZE);
      larger.set(this.nodes);
      this.nodes = larger;
    }
    const { nodes } = this;
    for (let from = 0, to = (base + 1) * NODE_SIZE; from < source.length; from += NODE_SIZE, to += NODE_SIZE) {
      nodes[to + TYPE_AND_FIELD] = source[from + TYPE_AND_FIELD];
      nodes[to + START] = this.pastBraces(start + source[from + START], braces);
      nodes[to + END] = this.pastBraces(start + source[from + END], braces);
      nodes[to + PARENT] = source[from + PARENT] ? base + source[from + PARENT] : parent;
      nodes[to + FIRST_CHILD] = source[from + FIRST_CHILD] && base + source[from + FIRST_CHILD];
      nodes[to + NEXT_SIBLING] = source[from + NEXT_SIBLING] && base + source[from + NEXT_SIBLING];
    }
    return base;
  }

  /** Moves an offset on by what the braces before it hold. */
  private pastBraces(offset: number, braces: readonly number[]): number {
    for (let index = 0; index < braces.length && braces[index] < offset; index++)
      offset += this.closers[braces[index]] - braces[index] - 1;
    return offset;
  }
}

function learn(list: List, item: string, parser: Parser): Shape | undefined {
  const tree = parser(list.before + item + list.after, { repair: false });
  if (tree.errors.length) return undefined;
  let container = tree.root;
  while (list !== FILE && container < tree.limit && LISTS.get(tree.type(container)) !== list) container++;
  // The item's nodes lie between the container's braces.
  const base = list === FILE ? container : container + 1;
  let limit = base + 1;
  while (limit < tree.limit && tree.start(limit) < list.before.length + item.length) limit++;
  if (limit === base + 1) return undefined;
  const nodes = tree.nodes.slice((base + 1) * NODE_SIZE, limit * NODE_SIZE);
  const renumbered = (node: Syntax): Syntax => (node > base && node < limit ? node - base : 0);
  const holes: Shape["holes"][number][] = [];
  let last = 0;
  for (let node = base + 1, at = 0; node < limit; node++, at += NODE_SIZE) {
    nodes[at + START] -= list.before.length;
    nodes[at + END] -= list.before.length;
    for (const link of [PARENT, FIRST_CHILD, NEXT_SIBLING]) nodes[at + link] = renumbered(nodes[at + link]);
    if (!nodes[at + PARENT]) last = node - base;
    const inner = LISTS.get(tree.type(node));
    if (inner) holes.push({ node: node - base, list: inner });
  }
  const shape = { nodes, last, holes, tables: tree.tables };
  if (list.shapes.size === MAX_KEPT_SHAPES) list.shapes.clear();
  // A slice would keep the whole file's text alive.
  if (item.length <= MAX_KEPT_LENGTH) list.shapes.set(Buffer.from(item).toString(), shape);
  return shape;
}
