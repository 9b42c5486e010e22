// Solves for type parameters. Unlike the shared inference it follows associated types, and says when two types cannot agree.
import { openParameters } from "../../../bind/arguments.js";
import type { Binder } from "../../../bind/binder.js";
import { parameterTypeIn, resultTypeOf } from "../../../bind/calls.js";
import { typeOfDecl } from "../../../bind/declarations.js";
import { bind, mentions, substitute } from "../../../bind/substitute.js";
import {
  type Bindings,
  type Candidate,
  type Instance,
  instance,
  isSameType,
  tuple,
  type Type,
  UNKNOWN,
} from "../../../bind/types.js";
import type { Decl, Site } from "../../../bind/unit.js";
import { INTEGERS } from "../vocabulary.js";
import { boundsOf, isAbstract, isTrait, partsOf } from "./bounds.js";
import { completedBy, dereferenced, isStandard, project, traitViews } from "./traits.js";

const MAX_DEPTH = 10;
const MAX_COERCIONS = 3;

export class Unifier {
  private readonly types = new Map<Decl, Type>();
  private depth: number = 0;
  /** What `Self` stands for in a trait's signatures. */
  self: Type = UNKNOWN;

  constructor(
    private readonly binder: Binder,
    private readonly variables: readonly Decl[],
    private readonly site: Site,
  ) {}

  get(variable: Decl): Type {
    return this.types.get(variable) ?? UNKNOWN;
  }

  set(variable: Decl, type: Type): void {
    if (type.kind !== "unknown") this.types.set(variable, merge(this.get(variable), type));
  }

  /** Whether some variable is still wholly or partly unknown. */
  get isOpen(): boolean {
    return this.variables.some((variable) => isIncomplete(this.get(variable)));
  }

  bindings(rest?: Bindings): Bindings {
    return bind(
      this.variables,
      this.variables.map((variable) => this.get(variable)),
      rest,
    );
  }

  apply(type: Type): Type {
    return substitute(type, this.bindings(), this.self);
  }

  /** Whether a value of the type could tell something new. */
  wants(type: Type): boolean {
    if (type.kind === "self") return isIncomplete(this.self);
    return mentions(type, (parameter) => this.variables.includes(parameter) && isIncomplete(this.get(parameter)));
  }

  /** False if the types are known to differ. */
  unify(wanted: Type, given: Type): boolean {
    if (isVague(given) || isVague(wanted) || this.depth > MAX_DEPTH) return true;
    this.depth++;
    const agrees = this.unifyByKind(wanted, given.kind === "static" && wanted.kind !== "callable" ? given.of : given);
    this.depth--;
    return agrees;
  }

  /** Like `unify`, for a value that may be coerced: to a trait object, or through Deref. */
  accept(wanted: Type, given: Type): boolean {
    if (isTrait(wanted) || wanted.kind === "intersection") {
      this.meet(wanted, given);
      return true;
    }
    let type: Type | undefined = given;
    for (let step = 0; type && step < MAX_COERCIONS; step++, type = dereferenced(this.binder, type, this.site)) {
      if (this.unify(wanted, type)) return true;
    }
    return false;
  }

  /** Learns from the bounds of what is known: `F: Fn() -> R` tells R, and `I: Iterator<Item = T>` tells T. */
  followBounds(): void {
    for (const variable of this.variables) {
      if (!this.isOpen) return;
      if (!variable.type || !this.types.has(variable)) continue;
      const bounds = typeOfDecl(this.binder, variable);
      this.meet(bounds, this.get(variable));
      if (!isIncomplete(this.get(variable))) continue;
      for (const bound of partsOf(bounds))
        this.set(variable, completedBy(this.binder, this.get(variable), this.apply(bound), this.site));
    }
  }

  private meet(bounds: Type, given: Type): void {
    const { binder, site } = this;
    if (isVague(given)) return;
    for (const bound of partsOf(bounds)) {
      if (!this.wants(bound)) continue;
      if (bound.kind === "callable") this.unify(bound, given);
      if (bound.kind !== "instance" && bound.kind !== "external") continue;
      for (const arg of bound.args) {
        if (arg.kind === "external" && arg.name[0] === "=")
          this.unify(arg.args[0], project(binder, given, arg.name.slice(1), bound, site));
      }
      const views = isTrait(bound) && bound.decl.typeParameters.length ? traitViews(binder, given, bound.decl, site) : [];
      if (views.length === 1) this.unifyAll(bound.args.slice(0, views[0].decl.typeParameters.length), views[0].args);
    }
  }

  private unifyByKind(wanted: Type, given: Type): boolean {
    switch (wanted.kind) {
      case "parameter":
        if (!this.variables.includes(wanted.decl)) return given === wanted;
        this.set(wanted.decl, given);
        return true;
      case "self":
        this.self = merge(this.self, given);
        return true;
      case "instance":
        if (given.kind === "instance" && given.decl === wanted.decl) return this.unifyAll(wanted.args, given.args);
        if (isTrait(wanted)) this.meet(wanted, given);
        return (
          areIntegers(wanted, given) ||
          (isTrait(wanted) && partsOf(given).some((part) => isTrait(part) && part.decl === wanted.decl))
        );
      case "intersection":
        return wanted.members.map((member) => this.unify(member, given)).includes(true);
      case "external":
        return given.kind === "external" && given.name === wanted.name && this.unifyAll(wanted.args, given.args);
      case "tuple":
        return (
          given.kind === "tuple" && given.members.length === wanted.members.length && this.unifyAll(wanted.members, given.members)
        );
      case "callable":
        return this.unifySignature(wanted.signatures[0], given);
      default:
        return true;
    }
  }

  private unifyAll(wanted: readonly Type[], given: readonly Type[]): boolean {
    return !wanted.map((type, i) => this.unify(type, given[i] ?? UNKNOWN)).includes(false);
  }

  private unifySignature(wanted: Candidate, given: Type): boolean {
    const { binder, site } = this;
    const result = resultTypeOf(binder, wanted);
    if (given.kind === "static") return this.unify(result, given.of);
    const signature = signatureOf(binder, given, site);
    if (!signature) return false;
    const isClosure = signature.decl.kind === "lambda";
    const own = new Unifier(
      binder,
      isClosure ? [] : [...signature.decl.typeParameters, ...signature.decl.outerTypeParameters],
      site,
    );
    own.adopt(signature);
    const parameters = openParameters(wanted);
    openParameters(signature).forEach((parameter, i) => {
      // A closure's untyped parameters have their types from `wanted`.
      if (!parameter.type || !parameters[i]) return;
      const passed = parameterTypeIn(binder, wanted, parameters[i]);
      if (isClosure) return void this.unify(passed, parameterTypeIn(binder, signature, parameter));
      own.unify(typeOfDecl(binder, parameter), this.apply(passed));
      this.unify(passed, own.apply(typeOfDecl(binder, parameter)));
    });
    if (this.wants(result))
      this.unify(result, isClosure ? resultTypeOf(binder, signature) : own.apply(typeOfDecl(binder, signature.decl)));
    return true;
  }

  /** Starts from what was known when a declaration was reached. */
  adopt({ bindings, self }: Candidate): void {
    this.self = self ?? UNKNOWN;
    for (let entry = bindings; entry; entry = entry.rest)
      if (this.variables.includes(entry.parameter)) this.set(entry.parameter, entry.type);
  }
}

/** How a function, a closure, or a value that is bound by `Fn`, maybe in a box, is called. */
export function signatureOf(binder: Binder, callee: Type, site: Site): Candidate | undefined {
  let type: Type | undefined = callee;
  for (let step = 0; type && step < MAX_COERCIONS; step++, type = dereferenced(binder, type, site)) {
    const found = (isAbstract(type) ? boundsOf(binder, type, site) : [type]).find((bound) => bound.kind === "callable");
    if (found) return found.signatures[0];
  }
  return undefined;
}

/** Whether nothing is known of the type but, at most, that a library made it. */
export function isVague(type: Type): boolean {
  return type.kind === "unknown" || (type.kind === "external" && !type.name);
}

export function isIncomplete(type: Type): boolean {
  if (type.kind === "tuple") return type.members.some(isIncomplete);
  if (type.kind !== "instance") return isVague(type);
  return type.args.length < type.decl.typeParameters.length || type.args.some(isIncomplete) || isStandard(type, "IntegerLiteral");
}

/** Two accounts of one type: the first, with its gaps filled from the second. */
export function merge(first: Type, second: Type): Type {
  if (second.kind === "unknown" || isSameType(first, second)) return first;
  if (isVague(first) || (isStandard(first, "IntegerLiteral") && areIntegers(first, second))) return second;
  if (first.kind === "tuple" && second.kind === "tuple")
    return tuple(first.members.map((member, i) => merge(member, second.members[i] ?? UNKNOWN)));
  if (first.kind !== "instance" || second.kind !== "instance" || first.decl !== second.decl) return first;
  const length = Math.max(first.args.length, second.args.length);
  return instance(
    first.decl,
    Array.from({ length }, (_, i) => merge(first.args[i] ?? UNKNOWN, second.args[i] ?? UNKNOWN)),
  );
}

/** An integer literal may be of any integer type. */
function areIntegers(a: Type, b: Type): boolean {
  const isInteger = (type: Type): boolean => type.kind === "instance" && INTEGERS.has((type as Instance).decl.name);
  return (isStandard(a, "IntegerLiteral") && isInteger(b)) || (isStandard(b, "IntegerLiteral") && isInteger(a));
}
