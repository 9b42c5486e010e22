// Steps that the extractors share when they say what values are made of: the text of literals, and assignments.
import type { NodeId } from "../facts/facts.js";
import { MAX_TEXT_LENGTH, unescaped } from "../facts/forms.js";
import type { Lowering } from "../facts/lowering.js";
import type { Syntax } from "../syntax/tree.js";

/** A stretch of a literal that is interpolated. */
export interface Hole {
  readonly start: number;
  readonly end: number;
  readonly value: NodeId;
}

export interface TextStyle {
  /** Turns what is written into what is meant. By default, backslash escapes are undone. */
  readonly read?: (written: string) => string;
  /** Whether it starts on the line after its opening mark, and loses the margin that its lines share. */
  readonly isBlock?: boolean;
}

export const verbatim = (written: string): string => written;

/** The literal whose content lies between two offsets. `typed` is as for ValueBuilder. */
export function textBetween(
  { tree, facts }: Lowering,
  typed: NodeId,
  start: number,
  end: number,
  holes: readonly Hole[] = [],
  { read = unescaped, isBlock = false }: TextStyle = {},
): NodeId {
  facts.noteText(start, end, holes);
  if (end - start > MAX_TEXT_LENGTH) return typed;
  const margin = isBlock ? marginOf(tree.source.slice(start, end)) : undefined;
  const piece = (from: number, to: number): string => {
    const written = tree.source.slice(from, to);
    if (!margin) return read(written);
    const flush = written.replace(margin, "\n");
    return read(from === start ? flush.replace(/^[ \t]*\n/, "") : flush);
  };
  if (!holes.length) return facts.constant(typed, piece(start, end));
  const parts: NodeId[] = [];
  let at = start;
  for (const hole of holes) {
    if (at < hole.start) parts.push(facts.constant(0, piece(at, hole.start)));
    parts.push(hole.value);
    at = hole.end;
  }
  if (at < end) parts.push(facts.constant(0, piece(at, end)));
  return facts.joined(typed, parts);
}

/** The literal at `node`, which stands between like quotes after any prefix. */
export function quotedText(
  lowering: Lowering,
  typed: NodeId,
  node: Syntax,
  holes: readonly Hole[] = [],
  isRaw: boolean = false,
): NodeId {
  const { tree } = lowering;
  const match = /^(\w*)(#*(?:"""|'''|["']))/.exec(tree.text(node));
  if (!match) return typed;
  const [opening, , quotes] = match;
  const style = isRaw ? { read: verbatim } : undefined;
  return textBetween(lowering, typed, tree.start(node) + opening.length, tree.end(node) - quotes.length, holes, style);
}

export function holeAt({ tree }: Lowering, node: Syntax, value: NodeId): Hole {
  return { start: tree.start(node), end: tree.end(node), value };
}

function marginOf(content: string): RegExp {
  const widths = Array.from(content.matchAll(/\n([ \t]*)\S/g), (line) => line[1].length);
  return new RegExp(`\\n[ \\t]{0,${Math.min(MAX_TEXT_LENGTH, ...widths)}}`, "g");
}

/** Grammars agree on the words for code that may not run. */
const BRANCHING =
  /(?:^|_)(?:if|switch|when|match|for|foreach|while|loop|catch|ternary|conditional|binary|guard|select|case)(?:_|$)/;
const isBranching = new Map<string, boolean>();

/** Records the assignment at `node`, if its operator sets the target or adds to it. */
export function noteAssignment(
  lowering: Pick<Lowering, "tree" | "facts">,
  node: Syntax,
  target: NodeId,
  value: NodeId,
  operator: string = "=",
): void {
  const { facts } = lowering;
  if (!target || !value) return;
  if (operator === "+=" || operator === ".=")
    facts.assigned(target, facts.joined(0, [target, value]), mayBeSkipped(lowering, node));
  else if (operator === "=") facts.assigned(target, value, mayBeSkipped(lowering, node));
  else if (operator === "??=" || operator === "||=") facts.assigned(target, value, true);
}

function mayBeSkipped({ tree, facts }: Pick<Lowering, "tree" | "facts">, node: Syntax): boolean {
  const { start } = facts.scopeOwner();
  for (let outer = tree.parent(node); outer && tree.start(outer) >= start; outer = tree.parent(outer)) {
    const type = tree.type(outer);
    let branches = isBranching.get(type);
    if (branches === undefined) isBranching.set(type, (branches = BRANCHING.test(type)));
    if (branches) return true;
  }
  return false;
}
