// Adds the calls that a language makes by itself. A reference is added only where it leads to a member of the workspace,
// and no type is worked out for a protocol whose members the workspace never declares.
import { Flag, isFunctionLike, isTypeLike, Meaning, type NodeId, Op, Role } from "../facts/facts.js";
import { memberKey } from "../facts/keys.js";
import { BY_FUNCTION, Shared } from "../facts/protocol-sites.js";
import type { Binder } from "./binder.js";
import { calleeName, chooseCall, constructorsOf, parameterTypeIn, resultTypeOf } from "./calls.js";
import { hasDeclaredType } from "./confidence.js";
import { conversionCost } from "./conversions.js";
import { mainDeclaration, typeOfFound, valueType } from "./declarations.js";
import { resolve, typeOf } from "./evaluate.js";
import { apparentType, ownInstance } from "./hierarchy.js";
import { memberNamed } from "./members.js";
import { queryAt } from "./names.js";
import type { Accessors, Protocol, ProtocolRules } from "./protocol-rules.js";
import type { Place, ReferenceWriter } from "./reference-writer.js";
import { type Candidate, type Found, FOUND_NOTHING, isSettled, staticOf, superType, type Type } from "./types.js";
import type { Decl, Site, Unit } from "./unit.js";

// A member of a wider union says little about which code runs.
const MAX_SUBJECT_TYPES = 8;

type Access = keyof Accessors;

const ACCESS_NAMES: readonly Access[] = ["get", "set", "delete"];
const READ: readonly Access[] = ["get"];
const ACCESSES: ReadonlyMap<string, readonly Access[]> = new Map<string, readonly Access[]>([
  [Shared.set, ["set"]],
  [Shared.delete, ["delete"]],
  [Shared.update, ["get", "set"]],
]);

/** Where references are being added, and the expression whose type they rest on, or 0 if that is always inferred. */
interface Occasion {
  readonly site: Site;
  readonly line: number;
  readonly column: number;
  readonly from: number;
  readonly subject: NodeId;
  /** An operator's right operand, or 0. */
  readonly operand: NodeId;
}

const NO_ALTERNATIVES: readonly Type[] = [];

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
    const hooks = [...ACCESS_NAMES.flatMap((access) => [missing[access], descriptor[access]]), missing.call, missing.staticCall];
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
    if (name === Shared.chosen) return this.addChosen(subject, this.occasionAt(node, 0));
    if (name === Shared.field) return this.addField(this.occasionAt(node, subject), unit.string(unit.b(other)));
    const isByFunction = name.endsWith(BY_FUNCTION);
    const protocol = this.protocolNamed(isByFunction ? name.slice(0, -BY_FUNCTION.length) : name);
    if (!protocol || (isByFunction && !this.isLibraryFunction(other))) return;
    const type = typeOf(this.binder, unit, subject);
    const hasRun = this.runOnEach(protocol, type, this.occasionAt(node, subject, isByFunction ? 0 : other));
    const { reflected } = protocol;
    // An unknown left operand may well take the operator itself. That is no matter where both sides run the same member.
    if (hasRun || !reflected || isByFunction || (type.kind === "unknown" && reflected !== protocol.first[0])) return;
    this.runOnEach({ first: [reflected] }, typeOf(this.binder, unit, other), this.occasionAt(node, 0));
  }

  private addNamedCall(callee: NodeId): void {
    const { binder, unit } = this;
    if (!unit.line(callee)) return;
    const { candidates, isCalled } = resolve(binder, unit, callee);
    const named = candidates[0]?.decl;
    if (isCalled || (named && (isFunctionLike(named) || (this.rules.instancesAreClasses && isTypeLike(named))))) return;
    this.addCall(this.occasionAt(callee, callee));
  }

  private addChosen(call: NodeId, at: Occasion): void {
    const { signature, isGuess, matching } = chooseCall(this.binder, this.unit, call);
    if (signature && matching?.fits && !isGuess) this.add(signature.decl, at);
  }

  private addCall(at: Occasion): void {
    const { call, creation, instancesAreClasses } = this.rules;
    const callee = typeOf(this.binder, this.unit, at.subject);
    const occasion = forPartOf(callee, at);
    for (const type of this.alternatives(callee, at)) {
      if (type.kind === "static" && !instancesAreClasses)
        for (const name of creation ?? []) this.runMember(name, type.of, occasion);
      else if (this.isDeclared(call)) this.run({ first: [call!], hasArguments: true }, type, occasion);
    }
  }

  private addDerivation(decl: Decl, hook: string): void {
    if (!isTypeLike(decl) || !decl.bases.length || decl.symbol < 0) return;
    const at = { site: decl.site, line: decl.line, column: decl.column, from: decl.symbol, subject: 0, operand: 0 };
    const found = memberNamed(this.binder, superType(ownInstance(this.binder, decl), true), hook, at.site, this.rules.meaning);
    if (found.candidates.length) this.add(found.candidates[0].decl, at);
  }

  /** A named argument of a class is its field, unless a constructor of the workspace has a parameter of that name. */
  private addField(at: Occasion, name: string): void {
    const { binder, unit, rules } = this;
    if (!this.isDeclared(name)) return;
    const subject = typeOf(binder, unit, at.subject);
    for (const type of this.alternatives(subject, at)) {
      const made = type.kind === "static" ? type.of : type;
      const field = memberNamed(binder, made, name, at.site).candidates[0]?.decl;
      if (field?.kind !== "field" || !field.isTarget || rules.isDeclaredField?.(field) === false) continue;
      const constructors = type.kind === "static" ? constructorsOf(binder, made, at.site) : [];
      const takesIt = constructors.some(
        ({ decl }) => (binder.touch(decl), decl.isTarget && decl.parameters.some((parameter) => parameter.name === name)),
      );
      if (!takesIt) this.out.add("use", this.confidenceOf(forPartOf(subject, at)), placeOf(at, name), field);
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
    if ((found === FOUND_NOTHING || found.isCaught) && missing && !missing.except?.test(unit.name(node))) {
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
    for (const member of this.alternatives(type, at)) hasRun = this.run(protocol, member, forPartOf(type, at)) || hasRun;
    return hasRun;
  }

  private run(protocol: Protocol, type: Type, at: Occasion): boolean {
    const { binder } = this;
    const { first, otherwise, also = [], then } = protocol;
    let mayHaveOne = false;
    for (const name of otherwise ? [...first, ...otherwise] : first) {
      if (mayHaveOne && !first.includes(name)) break;
      const found = this.memberOf(protocol, type, name, at.site);
      // What every object has gives way to the next choice, as `valueOf` does.
      const holder = found.candidates[0]?.decl.owner;
      if (holder?.unit.isStandard && holder.name === this.unit.policy.builtins?.root) continue;
      mayHaveOne ||= found !== FOUND_NOTHING;
      if (!holder) continue;
      const chosen = chooseMember(binder, found.candidates, protocol, at.operand, at.site);
      if (!chosen) return false;
      for (const other of also) this.runMember(other, type, at);
      const next = then && then !== name && first.includes(name) && chosen.decl.isTarget ? this.protocolNamed(then) : undefined;
      if (next) this.runOnEach(next, resultTypeOf(binder, chosen), { ...at, subject: 0, operand: 0 });
      // `__radd__ = __add__` runs the function that it was given.
      const held = chosen.decl.kind === "field" && chosen.decl.isTarget ? valueType(binder, chosen) : undefined;
      if (held?.kind === "callable" && held.signatures.length) this.add(held.signatures[0].decl, at);
      return this.add(chosen.decl, at);
    }
    return false;
  }

  private runMember(name: string | undefined, type: Type, at: Occasion): void {
    if (this.isDeclared(name)) this.runOnEach({ first: [name!] }, type, at);
  }

  /** A class does not run the methods of its instances. */
  private memberOf({ owner, isStatic }: Protocol, type: Type, name: string, site: Site): Found {
    const { binder, rules } = this;
    if (owner) return rules.lookUp!(binder, type, owner, queryAt(site, name));
    const found = memberNamed(binder, isStatic && type.kind !== "static" ? staticOf(type) : type, name, site, rules.meaning);
    const decl = found.candidates[0]?.decl;
    const isOutOfReach = type.kind === "static" && !rules.instancesAreClasses && !decl?.is(Flag.static);
    return decl && (decl.name !== name || isOutOfReach) ? FOUND_NOTHING : found;
  }

  /** Returns whether the member is the workspace's. */
  private add(member: Decl, at: Occasion): boolean {
    const target = mainDeclaration(this.binder, member);
    if (target.isTarget) this.out.add("implicit", this.confidenceOf(at), placeOf(at, target.name), target);
    return target.isTarget;
  }

  /** The types in `type` that can have members of the workspace's. */
  private alternatives(type: Type, { site }: Occasion): readonly Type[] {
    if (type.kind !== "union") return this.isOwn(type, site) ? [type] : NO_ALTERNATIVES;
    return type.members.length > MAX_SUBJECT_TYPES ? NO_ALTERNATIVES : type.members.filter((member) => this.isOwn(member, site));
  }

  private isOwn(type: Type, site: Site): boolean {
    const apparent = apparentType(this.binder, type.kind === "static" ? type.of : type, site);
    return apparent.kind === "intersection" || (apparent.kind === "instance" && !apparent.decl.unit.isLibrary);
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

  private isLibraryFunction(node: NodeId): boolean {
    const { unit } = this;
    const found = resolve(this.binder, unit, unit.op(node) === Op.call ? calleeName(unit, node) : node);
    return isSettled(found) ? found.candidates[0]?.decl.unit.isLibrary === true : found.type!.kind === "external";
  }

  private confidenceOf({ subject }: Occasion): "exact" | "inferred" {
    return subject && hasDeclaredType(this.binder, this.unit, subject) ? "exact" : "inferred";
  }

  private occasionAt(node: NodeId, subject: NodeId, operand: NodeId = 0): Occasion {
    const { unit } = this;
    return {
      site: unit.site(node),
      line: unit.line(node),
      column: unit.column(node),
      from: unit.owningSymbol(node),
      subject,
      operand,
    };
  }
}

/** Which member of a union is meant is always inferred. */
function forPartOf(type: Type, at: Occasion): Occasion {
  return type.kind === "union" ? { ...at, subject: 0 } : at;
}

function placeOf({ line, column, from }: Occasion, name: string): Place {
  return { name, line, column, from, owners: undefined };
}

/** Of a member's declarations, the one that the protocol runs. Undefined where overloads leave that in doubt. */
function chooseMember(
  binder: Binder,
  all: readonly Candidate[],
  { hasArguments }: Protocol,
  operand: NodeId,
  site: Site,
): Candidate | undefined {
  const { overloads } = site.unit.policy;
  if (overloads === "latest") return all.at(-1);
  const takesArguments = ({ decl }: Candidate): boolean => (
    binder.touch(decl),
    decl.parameters.some((parameter) => !parameter.is(Flag.receiver | Flag.optional | Flag.rest))
  );
  const shaped = hasArguments ? all : all.filter((member) => takesArguments(member) === (operand !== 0));
  if (overloads !== "best") return shaped[0] ?? all[0];
  const takesOperand = (member: Candidate): boolean => {
    const wanted = parameterTypeIn(binder, member, member.decl.parameters.at(-1)!);
    return conversionCost(binder, typeOf(binder, site.unit, operand), wanted, site) < Infinity;
  };
  const fitting = operand && !hasArguments ? shaped.filter(takesOperand) : shaped;
  const isRival = ({ decl }: Candidate): boolean =>
    decl !== fitting[0].decl && (decl.owner === fitting[0].decl.owner || decl.owner.kind === "extension");
  return (hasArguments || operand) && fitting.some(isRival) ? undefined : fitting[0];
}
