// Where in its file a fact stands, and the ids by which files name the same router.
import type { Decl, Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { type NodeId, Op } from "../../facts/facts.js";

export interface Place {
  readonly line: number;
  readonly column: number;
  /** The index of the enclosing symbol. */
  readonly from: number;
}

const MAX_ARGUMENT_DEPTH = 6;
const bySymbol = new WeakMap<Unit, Map<number, Decl>>();

/** An annotation stands beside the declaration that it is on, and not in it. */
export function placeOfCall({ unit, node, nameNode }: Call, annotated?: Decl): Place {
  let written = nameNode;
  // A callee may be unwritten, and then what it was made from stands for it.
  while (written && !unit.line(written))
    written = unit.op(written) === Op.member ? unit.b(written) : unit.op(written) === Op.call ? unit.a(written) : 0;
  const from = annotated ? placeOfDecl(annotated).from : unit.owningSymbol(node);
  return written
    ? { line: unit.line(written), column: unit.column(written), from }
    : { ...placeOfDecl(unit.ownerOf(unit.scope(node))), from };
}

export function placeOfDecl(decl: Decl): Place {
  let outer = decl.owner;
  while (outer.symbol < 0) outer = outer.owner;
  return { line: decl.line || outer.line || 1, column: decl.column || 1, from: outer.symbol };
}

/** The declaration itself if it is a symbol, and else the function or variable that it is written in. */
export function symbolAround(decl: Decl): Decl {
  const { unit } = decl;
  const node = decl.symbol < 0 && decl.kind === "lambda" ? unit.nodeOf(decl) : 0;
  let outer = decl;
  while (outer.symbol < 0) outer = outer.owner;
  const symbol = node ? unit.owningSymbol(node) : outer.symbol;
  return symbol === outer.symbol ? outer : (declOfSymbol(unit, symbol) ?? outer);
}

/** The symbol that a call is written in. */
export function symbolAroundCall({ unit, node }: Call): Decl {
  return declOfSymbol(unit, unit.owningSymbol(node))!;
}

function declOfSymbol(unit: Unit, symbol: number): Decl | undefined {
  let decls = bySymbol.get(unit);
  if (!decls) bySymbol.set(unit, (decls = new Map(unit.decls.toReversed().map((decl) => [decl.symbol, decl]))));
  return decls.get(symbol);
}

/** The last line on which a call's arguments write a name or a lambda. */
export function lastLineOf({ unit, node, nameNode }: Call): number {
  let last = unit.line(nameNode);
  const visit = (part: NodeId, depth: number): void => {
    const op = unit.op(part);
    last = Math.max(last, op === Op.declared ? unit.decl(unit.a(part)).endLine : unit.line(part));
    if (depth < MAX_ARGUMENT_DEPTH && op !== Op.name && op !== Op.member)
      unit.forEachPart(part, (inner) => visit(inner, depth + 1));
  };
  visit(node, 0);
  return last;
}

/** An edit anywhere in the call's file may give it another number. */
export function idOfCall({ values, unit, node }: Call): string {
  values.enter(unit);
  return `${unit.path}@${node}`;
}

export function idOfDecl(decl: Decl): string {
  if (decl.kind === "parameter") return `${idOfDecl(decl.owner)}(${decl.owner.parameters.indexOf(decl)})`;
  if (decl.index && !decl.identity) decl.unit.onSearch?.();
  return `${decl.unit.path}#${decl.index && (decl.identity || decl.index)}`;
}
