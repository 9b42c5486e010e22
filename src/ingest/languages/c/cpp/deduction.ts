// Matches a type that has template parameters in it against a given one. Unlike the shared inference it can fail, which
// is what overloads and specialisations are chosen by.
import type { Binder } from "../../../bind/binder.js";
import { viewAs } from "../../../bind/hierarchy.js";
import { bind } from "../../../bind/substitute.js";
import { type Bindings, type Type, UNKNOWN } from "../../../bind/types.js";
import type { Decl, Site } from "../../../bind/unit.js";
import { Flag } from "../../../facts/facts.js";
import { isPointer } from "../bind/pointers.js";
import { ARRAY } from "../marks.js";
import { isOpaque, pointerTo } from "./types.js";

export const Verdict = { no: 0, maybe: 1, yes: 2 } as const;

export class Deduction {
  readonly types = new Map<Decl, Type>();

  /** With `isOrdering`, the given types are another template's, and its parameters are types unlike any other. */
  constructor(
    private readonly binder: Binder,
    private readonly variables: readonly Decl[],
    private readonly site: Site,
    private readonly isOrdering: boolean = false,
  ) {}

  /** Whether an argument could tell something about the variables in a type. Those under `typename X<T>::` it cannot. */
  isDeducible(type: Type): boolean {
    if (type.kind === "parameter") return this.variables.includes(type.decl);
    if (type.kind === "callable")
      return type.signatures[0].decl.outerTypeParameters.some((outer) => this.variables.includes(outer));
    return (type.kind === "instance" || type.kind === "external") && type.args.some((inner) => this.isDeducible(inner));
  }

  bindings(rest?: Bindings): Bindings {
    return bind(
      this.variables,
      this.variables.map((variable) => this.types.get(variable) ?? UNKNOWN),
      rest,
    );
  }

  /** With `takesBases`, a class also matches as one of its bases. */
  match(pattern: Type, actual: Type, takesBases: boolean = false): number {
    const wanted = pattern.kind === "self" ? pattern.bound : pattern;
    const given = actual.kind === "self" ? actual.bound : actual;
    if (wanted.kind === "parameter" && this.variables.includes(wanted.decl)) {
      const earlier = this.types.get(wanted.decl);
      if (!earlier || earlier.kind === "unknown") this.types.set(wanted.decl, given);
      return !earlier || wanted.decl.is(Flag.rest)
        ? Verdict.yes
        : new Deduction(this.binder, [], this.site, this.isOrdering).match(earlier, given);
    }
    if (wanted.kind === "deferred" || wanted.kind === "unknown") return Verdict.maybe;
    if (wanted.kind === "parameter" && given.kind === "parameter" && wanted.decl === given.decl) return Verdict.yes;
    if (isPointer(wanted) && isPointer(given)) {
      if (wanted.name === ARRAY && given.name !== ARRAY) return Verdict.no;
      return this.match(wanted.args[0] ?? UNKNOWN, given.args[0] ?? UNKNOWN, takesBases);
    }
    if (wanted.kind === "external" && given.kind === "external" && wanted.name && wanted.name === given.name)
      return this.matchAll(wanted.args, given.args);
    if (this.isOrdering && given.kind === "parameter") return Verdict.no;
    const isNamed = (type: Type): boolean => type.kind === "external" && type.name !== "";
    if (isOpaque(wanted) || isOpaque(given)) {
      const other = isOpaque(wanted) ? given : wanted;
      const isOwnClass = other.kind === "instance" && !other.decl.unit.isLibrary;
      return isOwnClass && isNamed(isOpaque(wanted) ? wanted : given) ? Verdict.no : Verdict.maybe;
    }
    if (wanted.kind === "instance" && given.kind === "instance") {
      const view =
        wanted.decl === given.decl ? given : takesBases ? viewAs(this.binder, given, wanted.decl, this.site) : undefined;
      return view ? this.matchAll(wanted.args, view.args) : Verdict.no;
    }
    if (given.kind === "callable")
      return wanted.kind === "callable" || (isPointer(wanted) && wanted.args[0]?.kind === "callable")
        ? Verdict.maybe
        : Verdict.no;
    return wanted.kind === given.kind && wanted.kind === "null" ? Verdict.yes : Verdict.no;
  }

  matchAll(wanted: readonly Type[], given: readonly Type[]): number {
    let verdict: number = Verdict.yes;
    wanted.forEach((type, i) => {
      const isPack = type.kind === "parameter" && type.decl.is(Flag.rest);
      if (given[i] || !isPack) verdict = Math.min(verdict, this.match(type, given[i] ?? UNKNOWN));
    });
    return verdict;
  }
}

/** An array that is passed by value is a pointer. */
export function decayed(type: Type): Type {
  return isPointer(type) && type.name === ARRAY ? pointerTo(type.args[0] ?? UNKNOWN) : type;
}

/** Whether every use that fits `a` fits `b`, and not the other way round. */
export function isMoreSpecialized(binder: Binder, a: Pattern, b: Pattern, site: Site): boolean {
  const covers = (general: Pattern, special: Pattern): boolean =>
    new Deduction(binder, general.variables, site, true).matchAll(general.types, special.types) !== Verdict.no;
  return covers(b, a) && !covers(a, b);
}

export interface Pattern {
  readonly variables: readonly Decl[];
  readonly types: readonly Type[];
}
