// Whoever works out values reads other files' nodes, which are in no surface. So that an edit need not bind all such readers again,
// a file is read in pieces: the inside of each outermost named function, and the rest. Two versions of a file are compared piece by
// piece, with no regard to positions or to the numbers of nodes, and only after an edit, so indexing pays nothing for it.
import { hashText, mixHash } from "../../base/hash.js";
import { Flag, NO_SCOPE, type NodeId, Op, type OperandKind, OPERANDS, type ScopeId } from "../facts/facts.js";
import { Form } from "../facts/forms.js";
import type { Decl, Unit } from "./unit.js";

/** A piece goes by its function's identity. Whoever reads any piece depends on this one too. */
export const REST = 0;

const piecesByUnit = new WeakMap<Unit, (number | undefined)[]>();

export function pieceOf(unit: Unit, scope: ScopeId): number {
  if (scope <= 0) return REST;
  let pieces = piecesByUnit.get(unit);
  if (!pieces) piecesByUnit.set(unit, (pieces = new Array<number | undefined>(unit.scopes.length)));
  return (pieces[scope] ??= pieceOf(unit, unit.scopes[scope].parent) || ownPieceOf(unit.ownerOf(scope), scope));
}

/** All that the types of other code can take from such a function is in the file's surface. */
function ownPieceOf(owner: Decl, scope: ScopeId): number {
  const isFunction = owner.kind === "function" || owner.kind === "method" || owner.kind === "constructor";
  return isFunction && owner.ownScope === scope && owner.symbol >= 0 && owner.name && !owner.is(Flag.local)
    ? owner.identity
    : REST;
}

export function changedPieces(before: Unit, after: Unit): number[] {
  const [old, current] = [before, after].map((unit) => new Fingerprints(unit).compute());
  return [...new Set([...old.keys(), ...current.keys()])].filter((piece) => old.get(piece) !== current.get(piece));
}

/** Numbers the nodes, scopes or declarations of a file anew within each piece. */
class Numbering {
  readonly pieces: Int32Array;
  readonly numbers: Int32Array;

  constructor(count: number, pieceAt: (index: number) => number | undefined) {
    this.pieces = new Int32Array(count);
    this.numbers = new Int32Array(count);
    const counts = new Map<number, number>();
    for (let index = 1; index < count; index++) {
      const piece = pieceAt(index);
      if (piece === undefined) continue;
      this.pieces[index] = piece;
      counts.set(piece, (this.numbers[index] = (counts.get(piece) ?? 0) + 1));
    }
  }
}

class Fingerprints {
  private readonly hashes = new Map<number, number>();
  private readonly nodes: Numbering;
  private readonly scopes: Numbering;
  private readonly decls: Numbering;
  private readonly identitiesBySymbol: ReadonlyMap<number, number>;

  constructor(private readonly unit: Unit) {
    // No value is read from a protocol's node.
    this.nodes = new Numbering(unit.nodeCount, (node) =>
      unit.op(node) === Op.protocol ? undefined : pieceOf(unit, unit.scope(node)),
    );
    this.scopes = new Numbering(unit.scopes.length, (scope) => pieceOf(unit, scope));
    this.decls = new Numbering(unit.declCount, (index) => pieceOf(unit, unit.decl(index).scope));
    this.identitiesBySymbol = new Map(unit.decls.map(({ symbol, identity }) => [symbol, identity]));
  }

  compute(): ReadonlyMap<number, number> {
    const { unit } = this;
    for (let node = 1; node < unit.nodeCount; node++) if (unit.op(node) !== Op.protocol) this.addNode(node);
    for (const decl of unit.decls) this.addDecl(decl);
    unit.scopes.forEach(({ kind, parent, owner, namespace }, scope) => {
      const piece = this.scopes.pieces[scope];
      this.add(piece, hashText(`${kind} ${namespace}`));
      if (parent !== NO_SCOPE) this.addPointer(piece, this.scopes, parent);
      this.addPointer(piece, this.decls, owner);
    });
    return this.hashes;
  }

  private addNode(node: NodeId): void {
    const { unit } = this;
    const piece = this.nodes.pieces[node];
    const op = unit.op(node);
    const head = mixHash(
      mixHash(op, unit.role(node)),
      4 * unit.meaning(node) + 2 * Number(unit.isInHeader(node)) + Number(!unit.line(node)),
    );
    this.add(piece, mixHash(head, this.identitiesBySymbol.get(unit.owningSymbol(node)) ?? 0));
    this.addPointer(piece, this.scopes, unit.scope(node));
    if (op === Op.declared) this.addPointer(piece, this.decls, unit.a(node));
    else
      OPERANDS[op].forEach((kind, at) =>
        this.addOperand(piece, kind, at === 0 ? unit.a(node) : at === 1 ? unit.b(node) : unit.c(node)),
      );
    const { form, operand } = unit.form(node);
    if (form === Form.none) return;
    this.add(piece, form);
    this.addOperand(piece, form === Form.text ? "string" : form === Form.flag ? "number" : "list", operand);
    // The assignments to a name are looked for in every piece, so which has any is a part of the rest.
    if (form === Form.assigned || form === Form.perhapsAssigned)
      this.add(REST, hashText(unit.name(unit.list(operand)[0]), piece));
  }

  private addDecl(decl: Decl): void {
    const piece = this.decls.pieces[decl.index];
    const { kind, name, flags, meaning, overload, encodedDetails, symbol, identity, visibleFrom } = decl;
    const start = this.nodes.pieces[visibleFrom] === piece ? this.nodes.numbers[visibleFrom] : -1;
    this.add(piece, hashText([kind, name, flags, meaning, overload, encodedDetails, symbol < 0, identity, start].join("\0")));
    this.addPointer(piece, this.scopes, decl.scope);
    if (decl.ownScope !== NO_SCOPE) this.addPointer(piece, this.scopes, decl.ownScope);
    for (const nodes of [[decl.type, decl.value], decl.bases, decl.annotations]) this.addNodes(piece, nodes);
  }

  private addOperand(piece: number, kind: OperandKind, operand: number): void {
    if (kind === "node") this.addPointer(piece, this.nodes, operand);
    else if (kind === "list") this.addNodes(piece, this.unit.list(operand));
    else this.add(piece, kind === "string" ? this.unit.hashOf(operand) : operand);
  }

  private addNodes(piece: number, nodes: readonly NodeId[]): void {
    this.add(piece, nodes.length);
    for (const node of nodes) this.addPointer(piece, this.nodes, node);
  }

  /** Where in a function another piece points is a part of that function, which whoever follows the pointer reads. */
  private addPointer(piece: number, { pieces, numbers }: Numbering, target: number): void {
    this.add(piece, pieces[target]);
    this.add(pieces[target] === REST ? piece : pieces[target], numbers[target]);
  }

  private add(piece: number, value: number): void {
    this.hashes.set(piece, mixHash(this.hashes.get(piece) ?? 0, value));
  }
}
