// A bracket or string left open in mid-edit can make the grammar misread the rest of a file. This parses the text again
// with it closed, and keeps the result when it is clearly better. The tree's text and offsets stay the original's.
import { ParseLimitError } from "./limits.js";
import { END, NODE_SIZE, START, SyntaxTree } from "./tree.js";
import { countUnclosed, endOfLine, findOpenBrackets, findOpenQuotes, type OpenBracket } from "./unclosed.js";

/** Nobody edits a larger file by hand, and each attempt costs a parse. */
const MAX_REPAIRED_LENGTH = 2 ** 20;
/** More than this is no slip of an editor, but macros or another language. */
const MAX_OPEN_BRACKETS = 6;
/** What an error or an unclosed bracket weighs, beside the characters inside errors. */
const FAULT_WEIGHT = 20;
/** Branches of a conditional compilation may each open a bracket that is closed once. */
const OTHER_BRANCH = /^[ \t]*#[ \t]*el(?:se|if)/m;

/** Blanks `blank` characters at an offset, or inserts text there. */
type Edit = { readonly at: number; readonly insert: string } | { readonly at: number; readonly blank: number };

interface Attempt {
  readonly edits: readonly Edit[];
  /** The offset to report as the error. */
  readonly cause: number;
}

export function repair(tree: SyntaxTree, parseText: (text: string) => SyntaxTree | null): SyntaxTree {
  if (tree.source.length > MAX_REPAIRED_LENGTH) return tree;
  let best = tree;
  let toBeat: number | undefined;
  for (const { edits, cause } of attemptsOn(tree)) {
    toBeat ??= damageOf(tree) * 0.75;
    const repaired = tryParse(applyEdits(tree.source, edits), parseText);
    if (!repaired) break;
    const damage = damageOf(repaired);
    if (damage >= toBeat) continue;
    best = restoreOffsets(repaired, tree.source, edits, cause);
    toBeat = damage;
    if (damage === 0) break;
  }
  return best;
}

function tryParse(text: string, parseText: (text: string) => SyntaxTree | null): SyntaxTree | null {
  try {
    return parseText(text);
  } catch (error) {
    if (error instanceof ParseLimitError) return null;
    throw error;
  }
}

/** The likeliest and least destructive come first. */
function* attemptsOn(tree: SyntaxTree): Generator<Attempt> {
  const { source } = tree;
  for (const quote of findOpenQuotes(tree)) yield { edits: [blankLine(source, quote)], cause: quote };
  const excess = countUnclosed(tree);
  if (excess === 0 || excess > MAX_OPEN_BRACKETS) return;
  const brackets = findOpenBrackets(tree);
  if (brackets.length > MAX_OPEN_BRACKETS || brackets.every((bracket) => isHarmless(tree, bracket))) return;
  const cause = Math.min(...brackets.map((bracket) => tree.start(bracket.token)));
  const closeAt = (place: (bracket: OpenBracket) => number, after = ""): Edit[] =>
    brackets.map((bracket, i) => ({ at: place(bracket), insert: bracket.closer + (i === brackets.length - 1 ? after : "") }));
  const ways = [
    closeAt((bracket) => placeOnOwnLine(tree, bracket) ?? beforeSemicolon(source, bracket)),
    closeAt((bracket) => bracket.end, ";"),
    // The head of a block is half typed, and its body and last brace are still there.
    closeAt((bracket) => endOfLine(source, tree.start(bracket.token)), " {"),
    brackets.map((bracket) => blankLine(source, tree.start(bracket.token))),
  ];
  for (const edits of ways) yield { edits: edits.sort((a, b) => a.at - b.at), cause };
}

/** The grammar supplied the closer in the right place by itself, or the bracket is not open in any one build. */
function isHarmless(tree: SyntaxTree, bracket: OpenBracket): boolean {
  const owner = tree.parent(bracket.token);
  if (tree.type(owner) !== "ERROR" && tree.end(owner) <= bracket.end) return true;
  return OTHER_BRANCH.test(tree.source.slice(tree.start(bracket.token), bracket.end + 80));
}

/** In `if (ready {` and `def run(self:` the bracket ends before the block begins. */
function placeOnOwnLine(tree: SyntaxTree, bracket: OpenBracket): number | undefined {
  const start = tree.end(bracket.token);
  const rest = tree.source.slice(start, endOfLine(tree.source, start));
  if (bracket.closer === "}" || /(?:=>|->|[,=]|\))\s*\{\s*$/.test(rest)) return undefined;
  const block = rest.search(/[{:]\s*$/);
  return block < 0 || rest.startsWith("{") ? undefined : start + block;
}

function beforeSemicolon(source: string, { closer, end }: OpenBracket): number {
  return closer !== "}" && source[end - 1] === ";" ? end - 1 : end;
}

/** A brace that ends the line after `offset` is kept, since its partner is further down. */
function blankLine(source: string, offset: number): Edit {
  const at = source.lastIndexOf("\n", offset) + 1;
  const end = endOfLine(source, offset);
  return { at, blank: (source[end - 1] === "{" && end - 1 > offset ? end - 1 : end) - at };
}

function applyEdits(source: string, edits: readonly Edit[]): string {
  return edits.reduceRight(
    (text, edit) =>
      text.slice(0, edit.at) +
      ("insert" in edit ? edit.insert + text.slice(edit.at) : " ".repeat(edit.blank) + text.slice(edit.at + edit.blank)),
    source,
  );
}

function damageOf(tree: SyntaxTree): number {
  if (!tree.errors.length) return 0;
  let damage = (tree.errors.length + countUnclosed(tree)) * FAULT_WEIGHT;
  for (let node = tree.root, coveredTo = 0; node < tree.limit; node++) {
    if (tree.type(node) !== "ERROR" || tree.start(node) < coveredTo) continue;
    coveredTo = tree.end(node);
    damage += coveredTo - tree.start(node);
  }
  return damage;
}

/** Inserted tokens end up with no width, like the tokens that the grammar itself supplies. */
function restoreOffsets(repaired: SyntaxTree, source: string, edits: readonly Edit[], cause: number): SyntaxTree {
  const original = (offset: number): number =>
    edits.reduce((at, edit) => ("insert" in edit && at > edit.at ? Math.max(edit.at, at - edit.insert.length) : at), offset);
  const { nodes } = repaired;
  for (let at = NODE_SIZE; at < nodes.length; at += NODE_SIZE) {
    nodes[at + START] = original(nodes[at + START]);
    nodes[at + END] = original(nodes[at + END]);
  }
  const errors = [...new Set([cause, ...repaired.errors.map(original)])].sort((a, b) => a - b);
  return new SyntaxTree(source, nodes, repaired.tables, errors);
}
