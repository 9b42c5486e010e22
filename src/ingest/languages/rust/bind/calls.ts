// Which impl a call runs, what it gives, and what it expects of its arguments.
import { type Argument, lambdaAt, matchArguments } from "../../../bind/arguments.js";
import type { Binder } from "../../../bind/binder.js";
import { type CallChoice, calleeName, chooseCall } from "../../../bind/calls.js";
import { Cost } from "../../../bind/conversions.js";
import { typeOfDecl } from "../../../bind/declarations.js";
import { resolve, typeOf, typesOf } from "../../../bind/evaluate.js";
import { expectedTypeAt } from "../../../bind/expected.js";
import { ownInstance } from "../../../bind/hierarchy.js";
import { queryAt } from "../../../bind/names.js";
import type { ReferenceWriter } from "../../../bind/reference-writer.js";
import { bindingsOf, mentions, substitute } from "../../../bind/substitute.js";
import { callable, type Candidate, instance, intersection, type Type, UNKNOWN } from "../../../bind/types.js";
import type { Decl, Site, Unit } from "../../../bind/unit.js";
import { type NodeId, Op, Role } from "../../../facts/facts.js";
import { isTrait } from "./bounds.js";
import { itemOfTrait } from "./members.js";
import { completedBy, isStandard, nameOf } from "./traits.js";
import { isIncomplete, isVague, merge, signatureOf, Unifier } from "./unifier.js";

/** For `Trait::method(x)`, puts the method of the impl that the arguments or the context select in place of the trait's. */
export function signaturesFor(
  binder: Binder,
  signatures: readonly Candidate[],
  args: readonly Argument[],
  site: Site,
): readonly Candidate[] {
  const { unit, node } = site;
  const [signature] = signatures;
  if (!signature) {
    const inner = signatureOf(binder, typeOf(binder, unit, unit.a(node)), site);
    return inner ? [inner] : signatures;
  }
  const { decl } = signature;
  if (decl.owner.kind !== "interface" || decl.kind !== "method" || signature.self) return signatures;
  const unifier = new Unifier(binder, [], site);
  decl.parameters.forEach((parameter, i) => {
    if (args[i] && !lambdaAt(unit, args[i].node) && isVague(unifier.self))
      unifier.unify(typeOfDecl(binder, parameter), typeOf(binder, unit, args[i].node));
  });
  if (isVague(unifier.self)) unifier.unify(typeOfDecl(binder, decl), expectedTypeAt(binder, unit, node));
  const trait = substitute(ownInstance(binder, decl.owner), signature.bindings);
  const found = isVague(unifier.self) ? undefined : itemOfTrait(binder, unifier.self, trait, queryAt(site, decl.name));
  return found?.candidates.length ? found.candidates : signatures;
}

/** Only impls of one generic trait, or for different type arguments, compete. An argument fits one or it does not. */
export function conversionCost(binder: Binder, from: Type, to: Type, site: Site): number {
  if (isVague(from)) return Cost.unknown;
  if (isVague(to) || to.kind === "parameter") return Cost.generic;
  const parameters: Decl[] = [];
  mentions(to, (parameter) => parameters.push(parameter) < 0);
  if (new Unifier(binder, parameters, site).unify(to, from))
    return isIncomplete(from) && !isStandard(from, "IntegerLiteral") ? Cost.possible : Cost.exact;
  return new Unifier(binder, parameters, site).accept(to, from) ? Cost.root : Infinity;
}

/** Solves a call's type parameters from its path and its arguments: the plain ones, then the closures before `limit`. */
function solveCall(
  binder: Binder,
  signature: Candidate,
  args: readonly Argument[],
  site: Site,
  limit: number = Infinity,
): Unifier {
  const { unit, node } = site;
  const { decl } = signature;
  const unifier = openCall(binder, signature, site);
  typesOf(binder, unit, unit.list(unit.c(node))).forEach(
    (type, i) => decl.typeParameters[i] && unifier.set(decl.typeParameters[i], type),
  );
  const { parameters } = matchArguments(signature, args);
  for (const isClosure of [false, true]) {
    args.forEach((argument, i) => {
      const parameter = parameters[i];
      if (!parameter || (lambdaAt(unit, argument.node) !== undefined) !== isClosure || (isClosure && i >= limit)) return;
      const wanted = typeOfDecl(binder, parameter);
      if (!unifier.wants(wanted)) return;
      unifier.accept(wanted, typeOf(binder, unit, argument.node));
      unifier.followBounds();
    });
    if (decl.owner.kind === "interface") unifier.accept(ownInstance(binder, decl.owner), unifier.self);
  }
  unifier.followBounds();
  return unifier;
}

function openCall(binder: Binder, signature: Candidate, site: Site): Unifier {
  const { decl } = signature;
  binder.touch(decl);
  const outer = decl.isMember ? decl.owner.typeParameters : [];
  const unifier = new Unifier(binder, [...decl.typeParameters, ...outer], site);
  unifier.adopt(signature);
  return unifier;
}

export function callResult(binder: Binder, { callee, signature, args, isGuess }: CallChoice, site: Site): Type | undefined {
  const made = tupleStructOf(callee, site);
  if (made?.kind === "instance") {
    const values = args.map(({ node }) => node);
    return built(
      binder,
      made,
      values.map((_, i) => binder.declared(made.decl.unit, made.decl.ownScope, String(i))[0]),
      values,
      site,
    );
  }
  if (!signature) return undefined;
  if (signature.decl.kind === "lambda") return substitute(typeOfDecl(binder, signature.decl), signature.bindings, signature.self);
  const result = typeOfDecl(binder, signature.decl);
  const unifier = solveCall(binder, signature, args, site);
  // Impls that could not be told apart still agree that a constructor gives their type.
  if (isGuess && nameOf(result) !== signature.decl.owner.name) return UNKNOWN;
  if (unifier.wants(result)) {
    unifier.unify(result, expectedTypeAt(binder, site.unit, site.node));
    unifier.followBounds();
  }
  if (signature.decl.owner.kind === "interface")
    unifier.self = completedBy(binder, unifier.self, unifier.apply(ownInstance(binder, signature.decl.owner)), site);
  return unifier.apply(result);
}

/** `Self(x)` names the type as a type, where other constructors name it as a value. */
function tupleStructOf(callee: Type, { unit, node }: Site): Type | undefined {
  if (callee.kind === "static") return callee.of;
  return unit.op(unit.a(node)) === Op.selfType ? callee : undefined;
}

/** A struct or enum whose type arguments are completed from the values that its fields are given. */
export function built(
  binder: Binder,
  type: Type,
  fields: readonly (Decl | undefined)[],
  values: readonly NodeId[],
  site: Site,
): Type {
  if (type.kind !== "instance" || !isIncomplete(type)) return type;
  const { typeParameters } = type.decl;
  const unifier = new Unifier(binder, typeParameters, site);
  fields.forEach((field, i) => {
    const wanted = field ? typeOfDecl(binder, field) : UNKNOWN;
    if (unifier.wants(wanted)) unifier.accept(wanted, typeOf(binder, site.unit, values[i]));
  });
  return merge(
    type,
    instance(
      type.decl,
      typeParameters.map((parameter) => unifier.get(parameter)),
    ),
  );
}

export function expectedArgument(binder: Binder, unit: Unit, call: NodeId, argument: NodeId): Type {
  const site = unit.site(call);
  const index = unit.list(unit.b(call)).indexOf(argument);
  if (index < 0) return UNKNOWN;
  const { callee, signature, args, matching } = chooseCall(binder, unit, call);
  const made = tupleStructOf(callee, site);
  if (made?.kind === "instance") {
    const field = binder.declared(made.decl.unit, made.decl.ownScope, String(index))[0];
    return field ? substitute(typeOfDecl(binder, field), bindingsOf(made)) : UNKNOWN;
  }
  const parameter = matching?.parameters[index];
  if (!signature || !parameter?.type) return UNKNOWN;
  const wanted = typeOfDecl(binder, parameter);
  if (signature.decl.kind === "lambda") return substitute(wanted, signature.bindings, signature.self);
  const isClosure = lambdaAt(unit, argument) !== undefined;
  // Other arguments' types may rest on what is expected of them, so only a closure waits for them.
  const unifier = isClosure ? solveCall(binder, signature, args, site, index) : openCall(binder, signature, site);
  const bound = isClosure && wanted.kind === "parameter" ? typeOfDecl(binder, wanted.decl) : UNKNOWN;
  if (unifier.wants(wanted)) unifier.unify(typeOfDecl(binder, signature.decl), expectedTypeAt(binder, unit, call));
  const expected = unifier.apply(wanted);
  if (!isClosure) return isTrait(expected) ? UNKNOWN : expected;
  const shape = signatureOf(binder, intersection([unifier.apply(bound), expected]), site);
  return shape ? callable([shape]) : UNKNOWN;
}

/** A capitalised callee is a tuple struct or a variant, which is used and not called, unless it turns out to be a function. */
export function addConstructions(binder: Binder, unit: Unit, out: ReferenceWriter): void {
  for (let node = 1; node < unit.nodeCount; node++) {
    const callee = unit.op(node) === Op.call ? calleeName(unit, node) : 0;
    if (!unit.line(callee) || unit.role(callee) !== Role.none) continue;
    const { candidates, type } = resolve(binder, unit, callee);
    const decl = candidates[0]?.decl;
    const place = {
      name: unit.name(callee),
      line: unit.line(callee),
      column: unit.column(callee),
      from: unit.owningSymbol(callee),
    };
    if (!decl || decl.unit.isLibrary) out.add("use", decl || type!.kind === "external" ? "external" : "unresolved", place);
    else if (decl.symbol >= 0)
      out.add(decl.kind === "struct" || decl.kind === "enum_member" ? "use" : "call", "exact", place, decl);
  }
}
