// Finds brackets and strings that were left open. It reads the grammar's own tokens, so it needs to know no language's
// comments or strings, and takes indentation as the sign of where the writer meant them to end.
import { END, type GrammarTables, NODE_SIZE, START, type Syntax, type SyntaxTree, TYPE_AND_FIELD } from "./tree.js";

const OPENERS = "([{";
const CLOSERS = ")]}";
const QUOTE = 4;
const COMMENT = 5;
/** Lines that are commonly written at or left of their block's own indentation. */
const OUTDENTED = /#|case\b|default\b|[\w ]+:[ \t]*\n/y;

export interface OpenBracket {
  readonly token: Syntax;
  readonly closer: string;
  /** Of the line on which its statement starts. */
  readonly indent: number;
  /** The end of the last token that is indented as if inside it. */
  end: number;
}

const rolesByGrammar = new WeakMap<GrammarTables, Int8Array>();

/** By type: 1 to 3 for an opener, the negative for its closer, QUOTE, COMMENT or 0. */
function rolesOf(tables: GrammarTables): Int8Array {
  let roles = rolesByGrammar.get(tables);
  if (!roles) {
    roles = Int8Array.from(tables.typeNames, (name) => {
      if (/^[^\w\s()[\]{}]{0,2}[([{]$/.test(name)) return OPENERS.indexOf(name.at(-1)!) + 1;
      if (/^[)\]}]$/.test(name)) return -CLOSERS.indexOf(name) - 1;
      if (/^(?:\w{0,2}["'`]+|string_start)$/.test(name)) return QUOTE;
      return name.endsWith("comment") ? COMMENT : 0;
    });
    rolesByGrammar.set(tables, roles);
  }
  return roles;
}

/** How many openers lack a closer of their kind. This one pass is all that most files with errors pay. */
export function countUnclosed({ nodes, tables }: SyntaxTree): number {
  const roles = rolesOf(tables);
  const balances = [0, 0, 0];
  for (let at = NODE_SIZE; at < nodes.length; at += NODE_SIZE) {
    const role = roles[nodes[at + TYPE_AND_FIELD] & 0xffff];
    if (role !== 0 && role < QUOTE && nodes[at + END] > nodes[at + START]) balances[Math.abs(role) - 1] += Math.sign(role);
  }
  return balances.reduce((sum, balance) => sum + Math.max(balance, 0), 0);
}

/** Inner brackets come before those around them. */
export function findOpenBrackets(tree: SyntaxTree): OpenBracket[] {
  const roles = rolesOf(tree.tables);
  const { source } = tree;
  const open: OpenBracket[] = [];
  const unclosed: OpenBracket[] = [];
  let previousEnd = 0;
  let lineEnd = -1;
  let indent = 0;
  const abandonFrom = (index: number): void => {
    for (const bracket of open.splice(index).reverse()) unclosed.push({ ...bracket, end: bracket.end || previousEnd });
  };
  for (let token = tree.root; token < tree.limit; token++) {
    const start = tree.start(token);
    const role = roles[tree.nodes[token * NODE_SIZE + TYPE_AND_FIELD] & 0xffff];
    if (role === COMMENT || tree.firstToken(token) || start === tree.end(token) || source[start] === "\n") continue;
    if (roles[tree.nodes[tree.parent(token) * NODE_SIZE + TYPE_AND_FIELD] & 0xffff] === COMMENT) continue;
    const startsLine = start > lineEnd && previousEnd <= source.lastIndexOf("\n", start);
    if (start > lineEnd) lineEnd = endOfLine(source, start);
    if (startsLine) indent = indentAt(source, start);
    if (role < 0) {
      const closer = CLOSERS[-role - 1];
      let match = open.findLastIndex((bracket) => bracket.closer === closer);
      if (startsLine && match >= 0 && open[match].indent > indent) {
        const aligned = open.findLastIndex((bracket) => bracket.closer === closer && bracket.indent === indent);
        if (aligned >= 0) match = aligned;
      }
      if (match >= 0) {
        abandonFrom(match + 1);
        indent = Math.min(indent, open.pop()!.indent);
      }
    } else if (startsLine) {
      OUTDENTED.lastIndex = start;
      for (let i = open.length - 1; i >= 0 && open[i].indent >= indent; i--) {
        if (open[i].closer === "}" && OUTDENTED.test(source)) break;
        open[i].end ||= previousEnd;
      }
    }
    if (role > 0 && role < QUOTE) open.push({ token, closer: CLOSERS[role - 1], indent, end: 0 });
    previousEnd = tree.end(token);
  }
  abandonFrom(0);
  return unclosed;
}

/** The offsets of the first quote that has no partner, and of the first string that runs on out of its block into an error. */
export function findOpenQuotes(tree: SyntaxTree): number[] {
  const { source, nodes } = tree;
  const roles = rolesOf(tree.tables);
  let runaway: number | undefined;
  for (let token = tree.root; token < tree.limit; token++) {
    if (roles[nodes[token * NODE_SIZE + TYPE_AND_FIELD] & 0xffff] !== QUOTE) continue;
    const start = tree.start(token);
    const parent = tree.parent(token);
    if (tree.type(parent) === "ERROR") {
      const quote = tree.text(token).replace(/^\w+/, "");
      const line = source.slice(source.lastIndexOf("\n", start) + 1, endOfLine(source, start)).replace(/\\./g, "");
      if (line.split(quote).length % 2 === 0 && !line.endsWith("\\")) return runaway === undefined ? [start] : [runaway, start];
    } else if (runaway === undefined && token === parent + 1 && runsIntoError(tree, parent)) runaway = start;
  }
  return runaway === undefined ? [] : [runaway];
}

function runsIntoError(tree: SyntaxTree, string: Syntax): boolean {
  const { source } = tree;
  const [start, end] = [tree.start(string), tree.end(string)];
  if (!tree.text(string).includes("\n") || source[endOfLine(source, start) - 1] === "\\") return false;
  // The quote that ends a runaway string was meant to open the next one, so text follows it at once.
  return /[^\s,;.)\]}]/.test(source[end] ?? "x") || tree.errors.some((error) => error >= start && error <= end + 1);
}

export function endOfLine(source: string, offset: number): number {
  const end = source.indexOf("\n", offset);
  return end < 0 ? source.length : end;
}

function indentAt(source: string, offset: number): number {
  let indent = 0;
  for (let at = source.lastIndexOf("\n", offset) + 1; source[at] === " " || source[at] === "\t"; at++) {
    indent += source[at] === " " ? 1 : 8 - (indent % 8);
  }
  return indent;
}
