// The calls and annotations of a file, and which of a function's calls its parameters have a part in.
import { addTo, type Decl, type Unit } from "../../bind/unit.js";
import { Flag, isFunctionLike, NO_SCOPE, type NodeId, Op, type ScopeId } from "../../facts/facts.js";
import { Form } from "../../facts/forms.js";

export interface CallsOfFile {
  /** In order. An annotation with no arguments is among them. */
  readonly all: readonly NodeId[];
  readonly annotated: ReadonlyMap<NodeId, Decl>;
  /** Where the result of a call, or a name's value, is stored in a member. */
  readonly assignments: readonly NodeId[];
  /** By scope: its first and last node, with those of the scopes inside it. */
  readonly firsts: Int32Array;
  readonly lasts: Int32Array;
}

const known = new WeakMap<Unit, CallsOfFile>();
const knownUses = new WeakMap<Decl, readonly NodeId[]>();

const isCall = (op: Op): boolean => op === Op.call || op === Op.new || op === Op.implied;

export function callsOf(unit: Unit): CallsOfFile {
  let calls = known.get(unit);
  if (calls) return calls;
  const annotated = new Map<NodeId, Decl>();
  for (const decl of unit.decls) for (const node of decl.annotations) annotated.set(node, decl);
  const all: NodeId[] = [];
  const assignments: NodeId[] = [];
  const firsts = new Int32Array(unit.scopes.length).fill(unit.nodeCount);
  const lasts = new Int32Array(unit.scopes.length);
  for (let node = 1; node < unit.nodeCount; node++) {
    const op = unit.op(node);
    // These are added last, far from the other nodes of their scope.
    if (op === Op.protocol) continue;
    const scope = unit.scope(node);
    if (isCall(op) || (annotated.size > 0 && annotated.has(node))) all.push(node);
    else if (op === Op.cast && unit.a(node) && unit.op(unit.b(node)) === Op.member) assignments.push(node);
    firsts[scope] = Math.min(firsts[scope], node);
    lasts[scope] = node;
  }
  for (let scope = unit.scopes.length - 1; scope > 0; scope--) {
    const { parent } = unit.scopes[scope];
    firsts[parent] = Math.min(firsts[parent], firsts[scope]);
    lasts[parent] = Math.max(lasts[parent], lasts[scope]);
  }
  known.set(unit, (calls = { all, annotated, assignments, firsts, lasts }));
  return calls;
}

/** With the entries that it reads. Goes by spelling, through local variables and object literals, so it may give too many. */
export function callsUsingParameters(decl: Decl): readonly NodeId[] {
  let calls = knownUses.get(decl);
  if (!calls) knownUses.set(decl, (calls = decl.ownScope === NO_SCOPE ? [] : findUses(decl)));
  return calls;
}

function findUses({ unit, ownScope, parameters }: Decl): NodeId[] {
  const { firsts, lasts } = callsOf(unit);
  const [first, last] = [firsts[ownScope], lasts[ownScope]];
  const names = new Set(
    parameters
      .filter((parameter) => !parameter.is(Flag.receiver) || parameter.owner.is(Flag.extensionMethod))
      .map(({ nameHash }) => nameHash),
  );
  if (first > last || !names.size) return [];
  const isReached = new Uint8Array(last - first + 1);
  const reaches = (node: NodeId): boolean => isReached[node - first] === 1;
  const locals = new Map<NodeId, Decl[]>();
  const seen = new Set<ScopeId>();
  const calls: NodeId[] = [];
  for (let node = first; node <= last; node++) {
    const scope = unit.scope(node);
    if (!seen.has(scope))
      for (const local of unit.declsIn(scope)) if (local.value && local.kind === "variable") addTo(locals, local.value, local);
    seen.add(scope);
    const op = unit.op(node);
    let isUse = op === Op.name && names.has(unit.hashOf(unit.a(node)));
    if (op === Op.declared) isUse = parameters.includes(unit.decl(unit.a(node))) || holdsAny(unit.decl(unit.a(node)), reaches);
    unit.forEachPart(node, (part) => (isUse ||= reaches(part)));
    if (!isUse) continue;
    isReached[node - first] = 1;
    for (const local of locals.get(node) ?? []) names.add(local.nameHash);
    if (isCall(op) || unit.form(node).form === Form.entry) calls.push(node);
  }
  return calls;
}

function holdsAny(object: Decl, reaches: (node: NodeId) => boolean): boolean {
  return (
    !isFunctionLike(object) &&
    (object.bases.some(reaches) || object.unit.declsIn(object.ownScope).some(({ value }) => reaches(value)))
  );
}
