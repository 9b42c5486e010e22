// The terms of calls: what they pass, and which of them go through a value and so ask for links.
import { Flag, isFunctionLike, isTypeLike, type NodeId, Op } from "../../facts/facts.js";
import { SPREAD } from "../../facts/nodes.js";
import { type Argument, argumentsOf } from "../arguments.js";
import { calleeName, chooseCall } from "../calls.js";
import { enclosingType } from "../declarations.js";
import { resolve } from "../evaluate.js";
import type { Found } from "../types.js";
import type { Decl } from "../unit.js";
import { mayHoldFunctions, mayReturnReceiver, openParameters, termOfDecl } from "./declarations.js";
import { type Describer, isNamed } from "./describer.js";
import { typedTerm } from "./expressions.js";
import { collection, entryOf, keyOf, textOf } from "./holders.js";
import { behaviourOf, hasEffect, termOfBehaviour } from "./library-calls.js";
import { ANY_KEY, DECORATING, EXACTLY, LAST, Reach, Shape, Sort, type Term } from "./terms.js";

/** A longer text names no member. */
const MAX_NAME_LENGTH = 60;

/** An argument that may have no node of its own. */
export type Passed = Argument & { readonly term?: Term };

export const passed = (term: Term, mode: string = ""): Passed => ({ node: 0, name: "", mode, term });

/** Makes a term only of a call that does something which the binder has not seen. The others get one if their result is used. */
export function describeCall(file: Describer, call: NodeId): void {
  const { unit, binder } = file;
  const callee = calleeName(unit, call);
  const found = resolve(binder, unit, callee);
  const own = workspaceDecl(found);
  if (!own && hasEffect(behaviourOf(file, callee, found)?.behaviour)) file.termOf(call);
  else if (own && isCode(own) && !file.rules.followsObjects && !own.is(Flag.abstract)) {
    if (unit.list(unit.b(call)).some((argument) => file.termOf(argument))) file.termOf(call);
  } else if (file.termOf(callee) || own) {
    const isKnown = own && isCode(own) && file.termOf(callee) === termOfDecl(file, own) && !own.is(Flag.abstract);
    if (!isKnown || unit.list(unit.b(call)).some((argument) => file.termOf(argument))) file.termOf(call);
  }
}

function workspaceDecl({ candidates }: Found): Decl | undefined {
  return candidates.length && !candidates[0].decl.unit.isLibrary ? candidates[0].decl : undefined;
}

function isCode(decl: Decl): boolean {
  return isFunctionLike(decl) || isTypeLike(decl);
}

export function termOfCall(file: Describer, call: NodeId): Term {
  const { unit, binder, out, rules } = file;
  const callee = calleeName(unit, call);
  const found = resolve(binder, unit, callee);
  const own = workspaceDecl(found);
  const args = argumentsOf(unit, call);
  const receiver = unit.op(callee) === Op.member ? unit.b(callee) : 0;
  if (own && !rules.followsObjects && isCode(own)) return termOfTypedCall(file, call, own, receiver, args);
  const modelled = own ? undefined : behaviourOf(file, callee, found);
  const model = modelled ? termOfBehaviour(file, call, modelled, args) : 0;
  // `table[key]()` may have been read as a call with type arguments.
  const isIndexed = !rules.followsObjects && (unit.c(call) !== 0 || callee !== unit.a(call));
  const target = out.either([file.termOf(callee), isIndexed ? entryOf(file, file.termOf(callee), ANY_KEY, Reach.any) : 0]);
  const typed = !own && (rules.typesLibraries || (!target && found.candidates.length)) ? typedTerm(file, call) : 0;
  if (!target) return out.either([model, typed]);
  // A word for the code's own class, as in `new static`, may mean any subclass.
  const isOwnClass = unit.op(callee) === Op.standIn && out.sort(target) === Sort.classOf;
  const isKnown =
    own !== undefined && isCode(own) && !isOwnClass && out.sort(target) !== Sort.either && out.sort(target) !== Sort.member;
  const isUnbound = own?.receiverParameter?.name && !found.candidates[0].isBound && !own.is(Flag.static);
  const isExact = isUnbound || unit.op(receiver) === Op.super || unit.op(callee) === Op.standIn;
  const holder = receiver && !isKnown && rules.membersAreEntries ? file.termOf(receiver) : 0;
  const unnamed = holder && !own ? out.reuse(Sort.unnamed, holder, out.string(unit.name(callee))) : 0;
  const term = callOf(
    file,
    out.either([target, unnamed]),
    isUnbound ? args.slice(1) : args,
    isExact ? EXACTLY : holder,
    !isKnown,
  );
  if (!isKnown) file.addSite(callee, target, term);
  const result = isKnown ? chainedTo(file, term, own, isUnbound ? (args[0]?.node ?? 0) : receiver, call) : term;
  return out.either([model, result, typed]);
}

/** Joins the call of a known method to its receiver, if it may return that. One that is not written is the code's own `this`. */
export function chainedTo(file: Describer, call: Term, method: Decl, receiver: NodeId, at: NodeId): Term {
  const { unit, out } = file;
  if (!call || !mayReturnReceiver(file, method)) return call;
  const isWritten = receiver && unit.op(receiver) !== Op.super;
  const around = isWritten ? undefined : enclosingType(unit.site(at));
  const held = around ? out.reuse(Sort.self, termOfDecl(file, around)) : file.termOf(receiver) || typedTerm(file, receiver);
  return out.reuse(Sort.chained, call, held);
}

/** The binder knows which overload runs, and of a functional interface's method that it runs the receiver. */
function termOfTypedCall(file: Describer, call: NodeId, named: Decl, receiver: NodeId, args: readonly Argument[]): Term {
  const { unit, binder } = file;
  const held = named.is(Flag.abstract) && unit.policy.hasFunctionalInterfaces ? file.termOf(receiver) : 0;
  if (held) return callThrough(file, unit.a(call), held, args);
  const isPassing = args.some(({ node }) => file.termOf(node));
  if (!isPassing && !mayHoldFunctions(file, named)) return 0;
  const { signature, matching } = chooseCall(binder, unit, call);
  if (!signature || !matching) return 0;
  const inOrder = openParameters(file, signature.decl).flatMap((parameter) => {
    const given = args.filter((_, index) => matching.parameters[index] === parameter);
    const terms = given.map(({ node, mode }) => passed(file.termOf(node), mode === SPREAD ? SPREAD : ""));
    return terms.length ? terms : [passed(0)];
  });
  return callOf(file, termOfDecl(file, signature.decl), inOrder, 0, false);
}

/** A call of a value, with links at the name in `written`. */
export function callThrough(file: Describer, written: NodeId, callee: Term, args: readonly Passed[], receiver: Term = 0): Term {
  const term = callOf(file, callee, args, receiver, true);
  file.addSite(written, callee, term);
  return term;
}

/** Only a call whose callee is open needs the arguments that hold nothing, to tell which functions it fits. */
export function callOf(file: Describer, callee: Term, given: readonly Passed[], receiver: Term, isOpen: boolean): Term {
  const { unit, out, rules } = file;
  if (!callee) return 0;
  const args = rules.gathersNames ? withRecordOfNames(file, given) : given;
  const terms = args.map(({ node, term }) => term ?? file.termOf(node));
  const isPassing = terms.some(Boolean);
  if (!isPassing && !isOpen) return out.reuse(Sort.call, callee, 0, receiver);
  const rows: number[] = [];
  args.forEach(({ node, name, mode }, index) => {
    const written = isOpen && unit.op(node) === Op.name ? unit.name(node) : "";
    const text = (terms[index + 1] && textOf(unit, node)) || "";
    const label = mode === SPREAD ? SPREAD : mode === "trailing" ? (rules.trailingName ?? LAST) : name;
    rows.push(terms[index], out.string(label), out.string(written), out.string(text.length > MAX_NAME_LENGTH ? "" : text));
  });
  const term = out.add(Sort.call, callee, out.list(rows), receiver);
  if (isPassing || receiver > 0) out.addRoot(term);
  return term;
}

function withRecordOfNames(file: Describer, args: readonly Passed[]): readonly Passed[] {
  if (!args.some(({ name, node }) => name && file.termOf(node))) return args;
  const entries = args.flatMap(({ name, node }) => (name ? [[keyOf(file, name), file.termOf(node)] as const] : []));
  return args.toSpliced(
    args.findIndex(({ name }) => name),
    0,
    passed(collection(file, Shape.record, entries)),
  );
}

/** A decorator is called with what it decorates. The name keeps standing for the function as written. */
export function describeDecorators(file: Describer, decl: Decl): void {
  const { unit } = file;
  for (const decorator of decl.annotations) {
    if (isNamed(unit, decorator) || unit.op(decorator) === Op.call) {
      const callee = file.termOf(decorator);
      const term =
        callee && callOf(file, callee, [passed(termOfDecl(file, decl))], isNamed(unit, decorator) ? 0 : DECORATING, true);
      if (unit.op(decorator) === Op.call) file.addSite(decorator, callee, term);
    }
  }
}
