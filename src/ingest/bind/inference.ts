// Works out type arguments by matching the types that are wanted against the ones that are given.
import { Flag, Meaning } from "../facts/facts.js";
import { openParameters } from "./arguments.js";
import type { Binder } from "./binder.js";
import { parameterTypeIn, resultTypeOf, signaturesOf, signatureWantedBy } from "./calls.js";
import { isStructural } from "./conversions.js";
import { defaultOf, typeOfDecl, typeOfFound } from "./declarations.js";
import { apparentType, viewAs } from "./hierarchy.js";
import { memberNamed } from "./members.js";
import { bind, mentions, substitute } from "./substitute.js";
import { type Bindings, type Candidate, type Instance, membersOfUnion, type Type, union, UNKNOWN, widen } from "./types.js";
import type { Decl, Site } from "./unit.js";

const MAX_DEPTH = 8;
// Matching member by member is for small option and callback types, near the surface.
const MAX_STRUCTURAL_DEPTH = 3;
const MAX_STRUCTURAL_MEMBERS = 16;

export class Inference {
  private readonly types = new Map<Decl, Type>();
  private depth: number = 0;

  constructor(
    private readonly binder: Binder,
    private readonly variables: readonly Decl[],
    private readonly site: Site,
    /** What the other type parameters stand for in the variables' defaults and bounds. */
    private readonly outer?: Bindings,
  ) {}

  get isOpen(): boolean {
    return this.types.size < this.variables.length;
  }

  set(variable: Decl, type: Type): void {
    if (type.kind !== "unknown" && type.kind !== "null" && !this.types.has(variable)) this.types.set(variable, type);
  }

  /** Whether matching against this type could tell anything new. */
  wants(type: Type): boolean {
    return this.isOpen && mentions(type, (parameter) => !this.types.has(parameter) && this.variables.includes(parameter));
  }

  /** What was inferred. A variable that was not takes its default, or else its bound. */
  bindings(rest?: Bindings): Bindings {
    const known = this.variables.map((variable) => this.types.get(variable) ?? UNKNOWN);
    if (!this.isOpen) return bind(this.variables, known, rest);
    const sofar = bind(this.variables, known, rest ?? this.outer);
    const fallback = (variable: Decl): Type =>
      substitute(variable.value ? defaultOf(this.binder, variable) : typeOfDecl(this.binder, variable), sofar);
    return bind(
      this.variables,
      known.map((type, i) => (type.kind === "unknown" ? fallback(this.variables[i]) : type)),
      rest,
    );
  }

  match(wanted: Type, given: Type): void {
    if (given.kind === "unknown" || given.kind === "null" || this.depth >= MAX_DEPTH || !this.wants(wanted)) return;
    this.depth++;
    this.matchByKind(wanted, given);
    this.depth--;
  }

  private matchByKind(wanted: Type, given: Type): void {
    switch (wanted.kind) {
      case "parameter": {
        const bound = typeOfDecl(this.binder, wanted.decl);
        this.set(wanted.decl, bound.kind === "unknown" ? widen(given) : given);
        // `F: Fn(A) -> R` tells R.
        return this.match(bound, given);
      }
      case "union":
        return this.matchUnion(wanted.members, given);
      case "intersection":
        return wanted.members.forEach((member) => this.match(member, given));
      case "static":
        return given.kind === "static" ? this.match(wanted.of, given.of) : undefined;
      case "tuple":
        return given.kind === "tuple" ? this.matchAll(wanted.members, given.members) : undefined;
      case "external":
        return given.kind === "external" && given.name === wanted.name ? this.matchAll(wanted.args, given.args) : undefined;
      case "callable":
        return this.matchSignature(wanted.signatures[0], given);
      case "instance":
        return membersOfUnion(given).forEach((member) => this.matchInstance(wanted, member));
    }
  }

  private matchAll(wanted: readonly Type[], given: readonly Type[]): void {
    wanted.forEach((type, i) => this.match(type, given[i] ?? UNKNOWN));
  }

  /** In `T | Promise<T>`, the bare variable takes only what no other member does. */
  private matchUnion(members: readonly Type[], given: Type): void {
    const shaped = members.filter((member) => member.kind !== "parameter");
    const isTaken = (type: Type): boolean =>
      shaped.some((member) =>
        member.kind === "instance" ? viewAs(this.binder, type, member.decl, this.site) : member.kind === type.kind,
      );
    for (const member of shaped) this.match(member, given);
    const rest = membersOfUnion(given).filter((type) => !isTaken(type));
    for (const member of members) if (member.kind === "parameter" && rest.length) this.match(member, union(rest));
  }

  private matchInstance(wanted: Instance, given: Type): void {
    const { binder, site } = this;
    const view = viewAs(binder, given, wanted.decl, site);
    if (view && wanted.args.length) return this.matchAll(wanted.args, view.args);
    const apparent = apparentType(binder, given, site);
    // A result is matched against the type that is expected of it, which may be its base.
    const base = apparent.kind === "instance" && apparent.args.length ? viewAs(binder, wanted, apparent.decl, site) : undefined;
    if (base) return this.matchAll(base.args, (apparent as Instance).args);
    if (apparent.kind === "callable") return this.matchSignature(signatureWantedBy(binder, wanted, site), apparent);
    if (!isStructural(wanted) || this.depth > MAX_STRUCTURAL_DEPTH) return;
    const typeIn = (type: Type, name: string): Type => typeOfFound(binder, memberNamed(binder, type, name, site), Meaning.value);
    for (const member of binder.contents(wanted.decl).slice(0, MAX_STRUCTURAL_MEMBERS)) {
      const type = member.name && member.kind !== "type_parameter" ? typeIn(wanted, member.name) : UNKNOWN;
      if (this.wants(type)) this.match(type, typeIn(given, member.name));
    }
  }

  private matchSignature(wanted: Candidate | undefined, given: Type): void {
    const { binder, site } = this;
    if (!wanted) return;
    const result = resultTypeOf(binder, wanted);
    if (given.kind === "static") return this.match(result, given.of);
    const wantedParameters = openParameters(wanted);
    const all = signaturesOf(binder, given, site);
    const signature =
      all.find((other) => openParameters(other).length === wantedParameters.length) ??
      all[0] ??
      signatureWantedBy(binder, given, site);
    if (!signature) return;
    // A generic function's own type parameters mean nothing outside it.
    const erased = bind(signature.decl.typeParameters, []);
    openParameters(signature).forEach((parameter, i) => {
      if (!wantedParameters[i] || wantedParameters[i].is(Flag.rest)) return;
      this.match(
        parameterTypeIn(binder, wanted, wantedParameters[i]),
        substitute(parameterTypeIn(binder, signature, parameter), erased),
      );
    });
    if (this.wants(result)) this.match(result, substitute(resultTypeOf(binder, signature), erased));
  }
}
