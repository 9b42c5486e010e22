// Works out values by following names, fields and calls through the workspace. Nothing is run, and what cannot be followed is
// unknown. Unlike types, values are no part of a file's surface, so a reader depends on each file, or piece of one, that it enters.
import { Flag, isFunctionLike, isTypeLike, Meaning, type NodeId, Op, Role, type ScopeId, WILDCARD } from "../../facts/facts.js";
import { readingKey } from "../../facts/keys.js";
import type { Binder } from "../binder.js";
import { constructorsOf } from "../calls.js";
import { enclosingType, mainDeclaration } from "../declarations.js";
import { resolve, typeOf } from "../evaluate.js";
import { ownInstance } from "../hierarchy.js";
import { memberNamed } from "../members.js";
import { type Found, moduleType, staticOf } from "../types.js";
import type { Decl, Site, Unit } from "../unit.js";
import { basedBranch } from "./based-urls.js";
import { Call } from "./call.js";
import { Frame } from "./frame.js";
import { fullNameOf, LibraryNames } from "./library-names.js";
import { fieldsOfObject, valueOfForm } from "./spelled.js";
import {
  choice,
  type Fields,
  type Instance,
  isUnknown,
  list,
  mapOptions,
  named,
  namesOf,
  type Opaque,
  UNKNOWN_VALUE,
  type Value,
} from "./value.js";
import { assignedValues } from "./assignments.js";

/** What is known of libraries, which their names alone do not tell. */
export interface Models {
  /** What a call of a library's function gives. */
  resultOf(call: Call): Value | undefined;
  /** The same for a function of the workspace, where the user has said what it gives. */
  ownResultOf(callee: Decl, call: Call): Value | undefined;
  /** What a library's variable or property holds. */
  memberValue(member: Opaque): Value | undefined;
  /** What a framework puts in an annotated field. */
  fieldValue(field: Decl, values: Values): Value | undefined;
  /** What a framework passes for a parameter. */
  argumentFor(parameter: Decl, values: Values): Value | undefined;
}

// Wiring lies a few steps from where it is used. Past these a value is unknown, so that no question costs much.
const MAX_DEPTH = 80;
const MAX_STEPS = 5000;
const MAX_CALL_DEPTH = 8;
const SHORT_CHAIN = 3;

/** Serves the questions of one file, `home`. It keeps nothing for another, so that no answer depends on the order of files. */
export class Values {
  readonly library = new LibraryNames(this);
  readonly asWritten = new Frame();
  /** The other files of which only pieces were entered. */
  readonly partlyEntered = new Set<Unit>();
  private readonly framesOfObjects = new Map<Call | Decl, Frame>();
  private depth: number = 0;
  private steps: number = 0;

  constructor(
    readonly binder: Binder,
    private readonly home: Unit,
    private readonly models?: Models,
  ) {}

  /** Must come before any of another file's nodes are read, other than through `at` or a `Call`. */
  enter(unit: Unit): void {
    if (!this.binder.isReadingFor(unit)) this.binder.note(readingKey(unit.path));
  }

  /** The same for the function around a scope, and what lies outside all functions. Positions are no part of it. */
  enterPiece(unit: Unit, scope: ScopeId): void {
    // Even the home file counts within a result that other files may take over.
    if (this.binder.isReadingFor(unit)) return;
    if (unit !== this.home) this.partlyEntered.add(unit);
    this.binder.readPiece(unit, scope);
  }

  at(unit: Unit, node: NodeId, frame: Frame = this.asWritten): Value {
    this.enterPiece(unit, unit.scope(node));
    if (!node) return UNKNOWN_VALUE;
    const known = frame.knownIn(unit);
    let value = known.get(node);
    if (value) return value;
    if (!this.depth) this.steps = 0;
    if (this.depth >= MAX_DEPTH || ++this.steps > MAX_STEPS) return UNKNOWN_VALUE;
    known.set(node, UNKNOWN_VALUE);
    this.depth++;
    value = valueOfForm(this, unit, node, frame) ?? this.compute(unit, node, frame);
    this.depth--;
    known.set(node, value);
    return value;
  }

  callAt(unit: Unit, node: NodeId, frame: Frame = this.asWritten): Call {
    return new Call(this, unit, node, frame);
  }

  annotationsOf(decl: Decl): Call[] {
    this.enterPiece(decl.unit, decl.scope);
    return decl.annotations.map((node) => this.callAt(decl.unit, node));
  }

  /** What a declaration stands for. `receiver` is what it was reached through, and `read` the node of its own file that reads it. */
  ofDecl(decl: Decl, frame: Frame = this.asWritten, receiver?: () => Value, read: NodeId = 0): Value {
    const { kind, unit } = decl;
    if (unit.isLibrary) return named(fullNameOf(decl));
    const seen = decl.is(Flag.local) || !decl.name ? frame : undefined;
    if (kind === "object" && decl.symbol < 0) return fieldsOfObject(this, decl, frame);
    if (kind === "file" || kind === "namespace" || isTypeLike(decl) || isFunctionLike(decl))
      return { kind: "declared", decl: mainDeclaration(this.binder, decl), frame: seen, receiver };
    this.enterPiece(unit, decl.scope);
    this.enterPiece(unit, unit.scope(decl.value));
    if (kind === "type") return this.at(unit, decl.type);
    if (kind === "parameter") {
      if (decl.is(Flag.receiver) && !decl.owner.is(Flag.extensionMethod) && decl.owner.isMember)
        return frame.argumentFor(decl) ?? this.selfOf(decl.owner.owner, decl);
      const given = frame.argumentFor(decl) ?? this.models?.argumentFor(decl, this);
      const first = this.withType(given ?? { kind: "opaque", names: [], holder: decl }, decl, frame);
      return this.afterAssignments(decl, read, frame, () => first);
    }
    const inner = seen ?? (decl.isMember ? this.frameOfMember(decl, receiver) : undefined);
    const held = this.afterAssignments(decl, read, inner, () => this.at(unit, decl.value, inner));
    const isOpen = isUnknown(held) && !(held as Opaque).origin && (kind === "field" || !decl.is(Flag.local));
    const injected = isOpen && decl.annotations.length ? this.models?.fieldValue(decl, this) : undefined;
    if (injected) return injected;
    return this.withType(isOpen ? { kind: "opaque", names: [], holder: decl } : held, decl, frame);
  }

  member(holder: Value, name: string): Value {
    return mapOptions(holder, (value) => {
      if (value.kind === "fields") return value.get(name) ?? UNKNOWN_VALUE;
      const set = value.kind === "instance" || value.kind === "opaque" ? this.fieldOf(value, name) : undefined;
      if (set) return set;
      if (value.kind === "declared" || value.kind === "instance") return this.memberOfDecl(value, name);
      const owners = value.kind === "opaque" ? value.names : [value.kind];
      return this.libraryMember(
        value,
        name,
        owners.map((owner) => (owner ? `${owner}.${name}` : name)),
      );
    });
  }

  /** The object that a `new` or a structure's literal makes, with the fields that it sets. */
  objectAt(unit: Unit, node: NodeId, frame: Frame, fields: Fields): Value {
    const made = this.compute(unit, node, frame);
    return mapOptions(made, (value) => {
      if (value.kind === "declared") return { kind: "instance", decl: value.decl, fields };
      if (value.kind === "instance" || (value.kind === "opaque" && value.names.length)) return { ...value, fields };
      const type = typeOf(this.binder, unit, node);
      return type.kind === "instance" && !type.decl.unit.isLibrary ? { kind: "instance", decl: type.decl, fields } : fields;
    });
  }

  /** The object that the code at a node runs on. */
  self(unit: Unit, node: NodeId, frame: Frame): Value {
    const type = enclosingType(unit.site(node));
    if (type) return frame.receiver() ?? this.selfOf(type);
    const declared = unit.ownerOf(unit.scope(node)).receiverParameter;
    return frame.receiver() ?? (declared?.type ? asObject(this.at(unit, declared.type), UNKNOWN_VALUE) : UNKNOWN_VALUE);
  }

  /** What calling a value gives. */
  resultOf(callee: Value, call: Call): Value {
    if (callee.kind === "opaque") return this.models?.resultOf(call) ?? { kind: "opaque", names: callee.names, origin: call };
    if (callee.kind !== "declared") return { kind: "opaque", names: [], origin: call };
    const { decl } = callee;
    if (isTypeLike(decl)) return { kind: "instance", decl, origin: call };
    const described = this.models?.ownResultOf(decl, call);
    if (described) return described;
    const isFollowed = call.frame.depth < MAX_CALL_DEPTH && isFunctionLike(decl);
    const result = isFollowed ? this.at(decl.unit, decl.value, call.enter(decl, callee.frame, callee.receiver)) : UNKNOWN_VALUE;
    return mapOptions(this.withType(result, decl, this.asWritten), (value) => {
      if (value.kind === "declared") return { ...value, origin: call };
      return value.kind === "opaque" && (isUnknown(value) || !(value.origin ?? value.holder ?? value.receiver))
        ? { ...value, origin: call }
        : value;
    });
  }

  /** A literal may also set fields by their position. */
  private fieldOf(object: Instance | Opaque, name: string): Value | undefined {
    const set = object.fields?.get(name);
    if (set || object.kind !== "instance" || !object.fields?.keys().includes("0")) return set;
    const fields = this.binder.contents(object.decl).filter(({ kind }) => kind === "field");
    return object.fields.get(String(fields.findIndex((field) => field.name === name)));
  }

  private afterAssignments(decl: Decl, read: NodeId, frame: Frame | undefined, first: () => Value): Value {
    const { nodes, isReplaced } = assignedValues(this, decl, read);
    if (!nodes.length) return first();
    return choice([...(isReplaced ? [] : [first()]), ...nodes.map((node) => this.at(decl.unit, node, frame))]);
  }

  private compute(unit: Unit, node: NodeId, frame: Frame): Value {
    const a = unit.a(node);
    switch (unit.op(node)) {
      case Op.name:
      case Op.member: {
        const flowing = this.at(unit, unit.c(node), frame);
        if (isUnknown(flowing) && unit.c(node)) return choice([flowing, this.ofName(unit, node, frame)]);
        return unit.c(node) ? flowing : this.ofName(unit, node, frame);
      }
      case Op.module:
      case Op.namespace:
        return (
          this.ofFound(resolve(this.binder, unit, node), frame) ??
          named(unit.policy.fullName?.(unit.name(node)) ?? unit.name(node))
        );
      case Op.declared:
        return this.ofDecl(unit.decl(a), frame);
      case Op.call:
      case Op.implied:
      case Op.new: {
        this.readChain(unit, node, frame);
        const call = new Call(this, unit, node, frame);
        return mapOptions(call.callee, (callee) => this.resultOf(callee, call));
      }
      case Op.this:
      case Op.super:
      case Op.selfType:
        return this.self(unit, node, frame);
      case Op.union: {
        const at = (option: NodeId): Value => this.at(unit, option, frame);
        return (frame.caller && basedBranch(unit, unit.list(a), at)) ?? choice(unit.list(a).map(at));
      }
      case Op.tuple:
        return list(unit.list(a).map((item) => this.at(unit, item, frame)));
      case Op.pick:
        // Of a function's several results, the first is the one that is made.
        return mapOptions(this.at(unit, a, frame), (value) =>
          value.kind === "list" ? (value.items()[unit.b(node)] ?? UNKNOWN_VALUE) : unit.b(node) ? UNKNOWN_VALUE : value,
        );
      case Op.cast: {
        const value = this.at(unit, a, frame);
        return isUnknown(value) ? choice([value, asObject(this.at(unit, unit.b(node), frame), value)]) : value;
      }
      case Op.staticOf:
        return unit.op(a) === Op.builtin ? named(unit.name(a)) : this.at(unit, a, frame);
      case Op.standIn:
        return this.at(unit, unit.b(node), frame);
      case Op.argument:
      case Op.apply:
      case Op.narrow:
      case Op.instanceOf:
      case Op.unwrap:
        return this.at(unit, a, frame);
      case Op.custom:
        return this.ofFound(resolve(this.binder, unit, node), frame) ?? UNKNOWN_VALUE;
      default:
        return UNKNOWN_VALUE;
    }
  }

  /** A builder's chain of calls may be longer than MAX_DEPTH, so a long one is read from its start. */
  private readChain(unit: Unit, last: NodeId, frame: Frame): void {
    const known = frame.knownIn(unit);
    const earlier: NodeId[] = [];
    for (let node = last; unit.op(node) === Op.call && unit.op(unit.a(node)) === Op.member;) {
      node = unit.b(unit.a(node));
      if (known.has(node)) break;
      earlier.push(node);
    }
    if (earlier.length > SHORT_CHAIN) for (const node of earlier.reverse()) this.at(unit, node, frame);
  }

  private ofName(unit: Unit, node: NodeId, frame: Frame): Value {
    const found = resolve(this.binder, unit, node);
    const first = found.candidates[0]?.decl;
    // What is installed goes by the name that the imports spell, as it does where it is not.
    const declared = first?.unit.isStandard ? first : undefined;
    const isMember = unit.op(node) === Op.member;
    const receiver = (): Value => (isMember ? this.at(unit, unit.b(node), frame) : this.self(unit, node, frame));
    const isOwnField =
      isMember && unit.op(unit.b(node)) === Op.this && first?.kind === "field" && first.owner.kind !== "object" && !frame.self;
    if (
      isMember &&
      !isOwnField &&
      first &&
      !first.unit.isLibrary &&
      first.isMember &&
      !isTypeLike(first) &&
      (frame.args || !isFunctionLike(first))
    ) {
      // The object may be known better than its type is: a literal, a subclass, or what a caller passed.
      const exact = this.member(receiver(), unit.name(node));
      if (exact.kind !== "opaque" || exact.origin || exact.holder) return this.called(found, exact, unit, node, frame);
      return this.called(
        found,
        choice([exact.names.length ? UNKNOWN_VALUE : exact, this.ofFound(found, frame)!]),
        unit,
        node,
        frame,
      );
    }
    const own = this.ofFound(
      found,
      frame,
      first?.isMember || first?.is(Flag.extensionMethod) ? receiver : undefined,
      unit.site(node),
    );
    if (own) return this.called(found, own, unit, node, frame);
    if (!isMember) return this.library.ofName(unit, node, frame, declared);
    const member = this.member(receiver(), unit.name(node));
    const { fullName } = unit.policy;
    if (member.kind !== "opaque" || !(declared ?? fullName)) return member;
    const names = member.names.map((name) => fullName?.(name) ?? name);
    return { ...member, names: declared ? [...new Set([...names, fullNameOf(declared)])] : names };
  }

  /** In some languages, naming a function calls it. */
  private called(found: Found, value: Value, unit: Unit, node: NodeId, frame: Frame): Value {
    if (!found.isCalled || unit.role(node) === Role.call) return value;
    return mapOptions(value, (callee) => this.resultOf(callee, new Call(this, unit, node, frame)));
  }

  /** Undefined unless it is the workspace's. */
  private ofFound({ candidates, type }: Found, frame: Frame, receiver?: () => Value, site?: Site): Value | undefined {
    if (!candidates.length)
      return type!.kind === "module" && !type!.unit.isLibrary
        ? { kind: "declared", decl: type!.unit.ownerOf(type!.scope) }
        : undefined;
    const own = candidates.filter(({ decl }) => !decl.unit.isLibrary);
    if (!own.length) return undefined;
    const main = own.find(({ decl }) => decl.meaning & Meaning.value && decl.kind !== "namespace") ?? own[0];
    const isData = !isFunctionLike(main.decl) && !isTypeLike(main.decl);
    return choice(
      (isData ? own : [main]).map(({ decl }) => this.ofDecl(decl, frame, receiver, site?.unit === decl.unit ? site.node : 0)),
    );
  }

  private memberOfDecl(holder: Extract<Value, { kind: "declared" | "instance" }>, name: string): Value {
    const { binder } = this;
    const { decl } = holder;
    const isModule = decl.kind === "file" || decl.kind === "namespace";
    if (!isModule && !isTypeLike(decl)) return this.libraryMember(holder, name, [`function.${name}`]);
    const own = isModule ? moduleType(decl.unit, decl.ownScope) : ownInstance(binder, decl);
    const type = isModule || holder.kind === "instance" ? own : staticOf(own);
    const found = this.ofFound(
      memberNamed(binder, type, name, decl.site, Meaning.any),
      this.asWritten,
      isModule ? undefined : () => holder,
    );
    if (found) return found;
    if (!isModule)
      return this.libraryMember(
        holder,
        name,
        this.library.basesOf(decl).map((base) => `${base}.${name}`),
      );
    // A module may pass on what it imports from a library.
    const [alias] = binder.declared(decl.unit, decl.ownScope, name);
    if (alias) return this.at(decl.unit, alias.value);
    const sources = binder
      .declared(decl.unit, decl.ownScope, WILDCARD)
      .flatMap((wildcard) => namesOf(this.at(decl.unit, wildcard.value)));
    return named(...sources.map((source) => `${source}.${name}`));
  }

  private libraryMember(receiver: Value, member: string, names: readonly string[]): Value {
    const value: Opaque = { kind: "opaque", names, receiver, member };
    return (names.length || receiver.kind === "instance" ? this.models?.memberValue(value) : undefined) ?? value;
  }

  /** A field's initialisers see the object, and the arguments that it was made with. */
  private frameOfMember(member: Decl, receiver: (() => Value) | undefined): Frame | undefined {
    const object = receiver?.();
    if (object?.kind !== "instance" || (object.decl === member.owner && !object.origin)) return undefined;
    let frame = this.framesOfObjects.get(object.origin ?? object.decl);
    if (frame) return frame;
    const { decl, origin } = object;
    const [constructor] =
      origin && origin.frame.depth < MAX_CALL_DEPTH ? constructorsOf(this.binder, ownInstance(this.binder, decl), decl.site) : [];
    frame = constructor ? origin!.enter(constructor.decl, undefined, () => object) : new Frame(undefined, () => object);
    this.framesOfObjects.set(origin ?? decl, frame);
    return frame;
  }

  private selfOf(type: Decl, parameter?: Decl): Value {
    if (type.kind === "extension") return asObject(this.at(type.unit, type.type), UNKNOWN_VALUE);
    if (type.kind === "object") return this.ofDecl(type);
    if (isTypeLike(type)) return { kind: "instance", decl: type };
    return parameter ? asObject(this.at(parameter.unit, parameter.type), UNKNOWN_VALUE) : UNKNOWN_VALUE;
  }

  /** Adds what a declaration's written type tells of a value that is no more than a library's or unknown. */
  private withType(value: Value, decl: Decl, frame: Frame): Value {
    if (decl.type && value.kind === "choice") return mapOptions(value, (option) => this.withType(option, decl, frame));
    if (!decl.type || value.kind !== "opaque") return value;
    const typed = asObject(this.at(decl.unit, decl.type, frame), value);
    if (typed.kind === "instance")
      return value.names.length || (value.holder?.kind === "parameter" && !hasMethods(this.binder, typed)) ? value : typed;
    return { ...value, names: [...new Set([...value.names, ...namesOf(typed)])] };
  }
}

/** A value of a written type. `like` is where it came from. */
function asObject(type: Value, like: Value): Value {
  const { origin, holder } = like as Opaque;
  return mapOptions(type, (option) => {
    if (option.kind === "declared" && isTypeLike(option.decl)) return { kind: "instance", decl: option.decl, holder };
    if (option.kind === "instance") return option;
    return option.kind === "opaque" && option.names.length
      ? { kind: "opaque", names: option.names, origin, holder }
      : UNKNOWN_VALUE;
  });
}

/** A type with no methods is a record of options, whose fields a caller fills. */
function hasMethods(binder: Binder, { decl }: Instance): boolean {
  return decl.bases.length > 0 || decl.kind === "struct" || binder.contents(decl).some(isFunctionLike);
}
