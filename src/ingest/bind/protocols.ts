// Adds the calls that a language makes by itself. A reference is added only where it leads to a member of the workspace,
// and no type is worked out for a protocol whose members the workspace never declares.
import { Flag, isFunctionLike, isTypeLike, Meaning, type NodeId, Op, Role } from "../facts/facts.js";
import { memberKey } from "../facts/keys.js";
import { BY_FUNCTION, Shared } from "../facts/protocol-sites.js";
import type { Binder } from "./binder.js";
import { calleeName, constructorsOf, resultTypeOf } from "./calls.js";
import { hasDeclaredType } from "./confidence.js";
import { mainDeclaration, typeOfFound } from "./declarations.js";
import { resolve, typeOf } from "./evaluate.js";
import { apparentType, ownInstance } from "./hierarchy.js";
import { memberNamed } from "./members.js";
import type { Accessors, Protocol, ProtocolRules } from "./protocol-rules.js";
import type { Place, ReferenceWriter } from "./reference-writer.js";
import { type Found, FOUND_NOTHING, isSettled, membersOfUnion, superType, type Type } from "./types.js";
import type { Decl, Site, Unit } from "./unit.js";

// A member of a wider union says little about which code runs.
const MAX_SUBJECT_TYPES = 8;

type Access = keyof Accessors;

const READ: readonly Access[] = ["get"];
const ACCESSES: ReadonlyMap<string, readonly Access[]> = new Map<string, readonly Access[]>([
  [Shared.set, ["set"]],
  [Shared.delete, ["delete"]],
  [Shared.update, ["get", "set"]],
]);

/** Where references are being added, and the expression whose type they rest on, or 0 if that is always inferred. */
interface Occasion {
  readonly site: Site;
  readonly place: Omit<Place, "name">;
  readonly subject: NodeId;
}

export class ImplicitCalls {
  /** The member nodes that are not just read. */
  private readonly accesses = new Map<NodeId, readonly Access[]>();
  private readonly declared = new Map<string, boolean>();
  /** Undefined for a protocol that can run nothing of the workspace's. */
  private readonly protocols = new Map<string, Protocol | undefined>();

  constructor(
    private readonly binder: Binder,
    private readonly unit: Unit,
    private readonly rules: ProtocolRules,
    private readonly out: ReferenceWriter,
  ) {
    for (let node = 1; node < unit.nodeCount; node++) {
      const accesses = unit.op(node) === Op.protocol ? ACCESSES.get(unit.name(node)) : undefined;
      if (accesses) this.accesses.set(unit.b(node), accesses);
    }
  }

  /** What a use of `member` at the node runs. Of a property that lacks the accessor, the property itself. */
  accessorsAt(node: NodeId, member: Decl): readonly Decl[] {
    const tags = this.rules.accessorTags;
    const accesses = tags && member.kind === "property" ? this.accesses.get(node) : undefined;
    if (!accesses) return [member];
    const all = this.binder.declared(member.unit, member.scope, member.name);
    return accesses.map((access) => all.find(({ overload }) => overload === tags![access]) ?? member);
  }

  addAll(): void {
    const { unit, rules } = this;
    const callsObjects = [rules.call, ...(rules.creation ?? [])].some((name) => this.isDeclared(name));
    const { missing = {}, descriptor = {} } = rules;
    const hooks = [missing.get, missing.set, missing.call, missing.staticCall, descriptor.get, descriptor.set];
    const hooksMembers = hooks.some((name) => this.isDeclared(name));
    for (let node = 1; node < unit.nodeCount; node++) {
      const op = unit.op(node);
      if (op === Op.protocol) this.addSite(node);
      else if (op === Op.member && hooksMembers) this.addMemberHooks(node);
      else if (op === Op.call && callsObjects) this.addNamedCall(calleeName(unit, node));
    }
    if (this.isDeclared(rules.derivation)) for (const decl of unit.decls) this.addDerivation(decl, rules.derivation!);
  }

  private addSite(node: NodeId): void {
    const { unit } = this;
    const name = unit.name(node);
    const [subject, other] = [unit.b(node), unit.c(node)];
    if (ACCESSES.has(name)) return;
    if (name === Shared.call) return this.addCall(this.occasionAt(node, subject));
    if (name === Shared.field) return this.addField(this.occasionAt(node, subject), unit.string(unit.b(other)));
    const isByFunction = name.endsWith(BY_FUNCTION);
    const protocol = this.protocolNamed(isByFunction ? name.slice(0, -BY_FUNCTION.length) : name);
    if (!protocol || (isByFunction && !this.isLibraryFunction(other))) return;
    const type = typeOf(this.binder, unit, subject);
    const hasRun = this.runOnEach(protocol, type, this.occasionAt(node, subject));
    const { reflected } = protocol;
    // An unknown left operand may well take the operator itself. That is no matter where both sides run the same member.
    if (hasRun || !reflected || isByFunction || (type.kind === "unknown" && reflected !== protocol.first[0])) return;
    this.runOnEach({ first: [reflected] }, typeOf(this.binder, unit, other), this.occasionAt(node, 0));
  }

  private addNamedCall(callee: NodeId): void {
    const { binder, unit } = this;
    if (!unit.line(callee)) return;
    const { candidates, isCalled } = resolve(binder, unit, callee);
    if (!isCalled && !(candidates.length && isFunctionLike(candidates[0].decl))) this.addCall(this.occasionAt(callee, callee));
  }

  private addCall(at: Occasion): void {
    const { call, creation } = this.rules;
    for (const [type, occasion] of this.alternatives(typeOf(this.binder, this.unit, at.subject), at)) {
      if (type.kind === "static") for (const name of creation ?? []) this.runMember(name, type.of, occasion);
      else if (call) this.runMember(call, type, occasion);
    }
  }

  private addDerivation(decl: Decl, hook: string): void {
    if (!isTypeLike(decl) || !decl.bases.length || decl.symbol < 0) return;
    const at = { site: decl.site, place: { line: decl.line, column: decl.column, from: decl.symbol }, subject: 0 };
    const found = memberNamed(this.binder, superType(ownInstance(this.binder, decl), true), hook, at.site, this.rules.meaning);
    if (found.candidates.length) this.addTargets(found, at);
  }

  /** A named argument of a class is its field, unless a constructor of the workspace has a parameter of that name. */
  private addField(at: Occasion, name: string): void {
    const { binder, unit, rules } = this;
    if (!this.isDeclared(name)) return;
    for (const [type, occasion] of this.alternatives(typeOf(binder, unit, at.subject), at)) {
      const made = type.kind === "static" ? type.of : type;
      const field = memberNamed(binder, made, name, at.site).candidates[0]?.decl;
      if (field?.kind !== "field" || !field.isTarget || rules.isDeclaredField?.(field) === false) continue;
      const constructors = type.kind === "static" ? constructorsOf(binder, made, at.site) : [];
      const takesIt = constructors.some(
        ({ decl }) => (binder.touch(decl), decl.isTarget && decl.parameters.some((parameter) => parameter.name === name)),
      );
      if (!takesIt) this.out.add("use", this.confidenceOf(occasion), { ...at.place, name }, field);
    }
  }

  private addMemberHooks(node: NodeId): void {
    const { binder, unit } = this;
    const role = unit.role(node);
    if (role !== Role.use && role !== Role.call) return;
    const { missing, descriptor, isDeclaredField } = this.rules;
    const found = resolve(binder, unit, node);
    const accesses = this.accesses.get(node) ?? READ;
    const member = found.candidates[0]?.decl;
    if (found === FOUND_NOTHING && missing && !missing.except?.test(unit.name(node))) {
      const receiver = typeOf(binder, unit, unit.b(node));
      const caller = receiver.kind === "static" ? missing.staticCall : (missing.call ?? missing.get);
      for (const name of role === Role.call ? [caller] : accesses.map((access) => missing[access]))
        this.runMember(name, receiver, this.occasionAt(node, 0));
    } else if (descriptor && member?.kind === "field" && member.isTarget && isDeclaredField?.(member) !== false) {
      const held = typeOfFound(binder, { candidates: found.candidates }, Meaning.value);
      const isOnClass = typeOf(binder, unit, unit.b(node)).kind === "static";
      // Assigning through the class replaces the descriptor.
      for (const access of accesses)
        if (access === "get" || !isOnClass) this.runMember(descriptor[access], held, this.occasionAt(node, 0));
    }
  }

  /** Returns whether anything of the workspace's runs. */
  private runOnEach(protocol: Protocol, type: Type, at: Occasion): boolean {
    let hasRun = false;
    for (const [member, occasion] of this.alternatives(type, at)) hasRun = this.run(protocol, member, occasion) || hasRun;
    return hasRun;
  }

  private run({ first, otherwise, also, then }: Protocol, type: Type, at: Occasion): boolean {
    for (const name of also ?? []) this.runMember(name, type, at);
    let mayHaveOne = false;
    for (const name of otherwise ? [...first, ...otherwise] : first) {
      if (mayHaveOne && !first.includes(name)) break;
      const found = this.memberOf(type, name, at.site);
      mayHaveOne ||= found !== FOUND_NOTHING;
      if (!found.candidates.length) continue;
      const next = then && first.includes(name) ? this.protocolNamed(then) : undefined;
      if (next) this.runOnEach(next, resultTypeOf(this.binder, found.candidates[0]), { ...at, subject: 0 });
      return this.addTargets(found, at);
    }
    return false;
  }

  private runMember(name: string | undefined, type: Type, at: Occasion): void {
    if (this.isDeclared(name)) this.runOnEach({ first: [name!] }, type, at);
  }

  /** A class does not run the methods of its instances. */
  private memberOf(type: Type, name: string, site: Site): Found {
    const found = memberNamed(this.binder, type, name, site, this.rules.meaning);
    const decl = found.candidates[0]?.decl;
    return decl && (decl.name !== name || (type.kind === "static" && !decl.is(Flag.static))) ? FOUND_NOTHING : found;
  }

  private addTargets(found: Found, at: Occasion): boolean {
    const { binder } = this;
    const decls = found.candidates.map(({ decl }) => decl);
    const chosen = this.unit.policy.overloads === "latest" ? decls.at(-1)! : fewestParameters(binder, decls);
    if (chosen.unit.isLibrary) return false;
    const targets = [chosen];
    // `__radd__ = __add__` runs the function that it was given.
    if (!isFunctionLike(chosen) && chosen.kind !== "property") {
      const held = typeOfFound(binder, found, Meaning.value);
      if (held.kind === "callable") targets.push(...held.signatures.slice(0, 1).map(({ decl }) => decl));
    }
    for (const target of targets.map((decl) => mainDeclaration(binder, decl)))
      if (target.isTarget) this.out.add("implicit", this.confidenceOf(at), { ...at.place, name: target.name }, target);
    return true;
  }

  /** The types in `type` that can have members of the workspace's. */
  private alternatives(type: Type, at: Occasion): [Type, Occasion][] {
    const members = membersOfUnion(type);
    const occasion = members.length > 1 ? { ...at, subject: 0 } : at;
    return members.length > MAX_SUBJECT_TYPES
      ? []
      : members.flatMap((member): [Type, Occasion][] => {
          const apparent = apparentType(this.binder, member.kind === "static" ? member.of : member, at.site);
          const isOwn = apparent.kind === "intersection" || (apparent.kind === "instance" && !apparent.decl.unit.isLibrary);
          return isOwn ? [[member, occasion]] : [];
        });
  }

  private protocolNamed(name: string): Protocol | undefined {
    if (!this.protocols.has(name)) {
      const rows = this.rules.protocols;
      const protocol = rows && Object.hasOwn(rows, name) ? rows[name] : { first: [name] };
      const { first, otherwise = [], also = [], reflected } = protocol;
      const isLive = [...first, ...otherwise, ...also, reflected].some((member) => this.isDeclared(member));
      this.protocols.set(name, isLive ? protocol : undefined);
    }
    return this.protocols.get(name);
  }

  private isDeclared(name: string | undefined): boolean {
    if (name === undefined) return false;
    let isDeclared = this.declared.get(name);
    if (isDeclared === undefined)
      this.declared.set(name, (isDeclared = this.binder.isPublished(memberKey(this.unit.language.family, name))));
    return isDeclared;
  }

  private isLibraryFunction(callee: NodeId): boolean {
    const found = resolve(this.binder, this.unit, callee);
    return isSettled(found) ? found.candidates[0]?.decl.unit.isLibrary === true : found.type!.kind === "external";
  }

  private confidenceOf({ subject }: Occasion): "exact" | "inferred" {
    return subject && hasDeclaredType(this.binder, this.unit, subject) ? "exact" : "inferred";
  }

  private occasionAt(node: NodeId, subject: NodeId): Occasion {
    const { unit } = this;
    return {
      site: unit.site(node),
      place: { line: unit.line(node), column: unit.column(node), from: unit.owningSymbol(node) },
      subject,
    };
  }
}

/** `toString()`, and not `toString(int radix)`. */
function fewestParameters(binder: Binder, decls: readonly Decl[]): Decl {
  for (const decl of decls) binder.touch(decl);
  return decls.reduce((best, decl) => (decl.parameters.length < best.parameters.length ? decl : best));
}
