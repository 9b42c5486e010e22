// Binds one file: turns each written name into a reference with a target and a confidence.
import type { Confidence, ReferenceKind } from "../../graph/vocabulary.js";
import { isDistinctive } from "../../graph/loose-names.js";
import type { BoundFile } from "../../graph/bound-file.js";
import type { Wiring } from "../../graph/wiring.js";
import { Flag, isFunctionLike, isTypeLike, type NodeId, Op, Role } from "../facts/facts.js";
import type { Binder } from "./binder.js";
import { type CallChoice, calleeName, chooseCall } from "./calls.js";
import { hasDeclaredType } from "./confidence.js";
import { mainDeclaration } from "./declarations.js";
import { resolve, typeOf } from "./evaluate.js";
import { describeFlow } from "./flow/describer.js";
import { MAX_OTHER_DEFINITIONS, noteGap } from "./gaps.js";
import { ImplicitCalls } from "./protocols.js";
import { type Place, placeAt, ReferenceWriter } from "./reference-writer.js";
import { addRelations } from "./relations.js";
import { mayMeetMember } from "./sight.js";
import { surfaceOf } from "./surface.js";
import { givingKeys, type Rendering } from "./templates/given.js";
import type { Candidate, Found } from "./types.js";
import type { Decl, Unit } from "./unit.js";

const NO_DECLS: readonly Decl[] = [];
const KINDS_BY_ROLE = Object.keys(Role).filter((name) => Number.isNaN(Number(name))) as ReferenceKind[];

/** What frameworks' rules find in a bound file, and what that adds to its surface. */
export interface FileWiring {
  readonly wiring: Wiring | undefined;
  readonly surface: ReadonlyMap<number, number>;
  readonly renderings: readonly Rendering[];
  /** The steps of the work that made those. A template asks for them alone, when it has the file read again. */
  readonly givingSteps: readonly number[];
}

export type Wire = (binder: Binder, unit: Unit, isWanted?: (step: number) => boolean) => FileWiring | undefined;

export function bindFile(binder: Binder, unit: Unit, wire: Wire): BoundFile {
  return binder.reading(unit, () => {
    unit.expectAllNodes();
    const out = new ReferenceWriter();
    const implicit = unit.language.protocols && new ImplicitCalls(binder, unit, unit.language.protocols, out);
    const callOf = new Int32Array(unit.nodeCount);
    for (let node = 1; node < unit.nodeCount; node++) {
      const op = unit.op(node);
      if (op === Op.call || op === Op.new) callOf[calleeName(unit, node)] ||= node;
    }
    for (let node = 1; node < unit.nodeCount; node++)
      if (unit.role(node) !== Role.none) addReference(binder, unit, node, callOf[node], out, implicit);
    implicit?.addAll();
    addRelations(binder, unit, out);
    unit.policy.moreReferences?.(binder, unit, out);
    const wired = wire(binder, unit);
    const flow = describeFlow(binder, unit);
    const surface = surfaceOf(binder, unit, wired?.surface, wired?.renderings);
    const gives = givingKeys(unit, wired?.renderings ?? [], wired?.givingSteps ?? []);
    const { references, names, targetFiles } = out.finish();
    return {
      references,
      names,
      targetFiles,
      wiring: wired?.wiring,
      flow,
      trace: { lookups: new Int32Array([...unit.lookups]).sort(), surface, gives },
    };
  });
}

function addReference(
  binder: Binder,
  unit: Unit,
  node: NodeId,
  call: NodeId,
  out: ReferenceWriter,
  implicit: ImplicitCalls | undefined,
): void {
  const found = resolve(binder, unit, node);
  const kind = found.isCalled && unit.role(node) === Role.use ? "call" : kindAt(binder, unit, node);
  const first = found.candidates[0]?.decl;
  if (first && first.symbol < 0 && kind !== "call" && !first.unit.isLibrary) return;
  if (!first?.isTarget && unit.op(node) === Op.template) return;
  const name = unit.op(node) === Op.custom ? unit.string(unit.c(node)) : unit.name(node);
  const owners = first && !first.unit.isLibrary ? undefined : unit.policy.libraryOwners?.(binder, found, unit.site(node), call);
  const place = placeAt(unit, node, name, owners);
  if (!first) return addUndeclared(binder, unit, node, kind, found, place, out);
  const isExact =
    !found.isInferred && (unit.op(node) !== Op.member || (!found.others && hasDeclaredType(binder, unit, unit.b(node))));
  const confidence = isExact ? "exact" : "inferred";
  if (kind === "call" && call && !isPlainFunction(unit, found))
    addCall(binder, unit, found, chooseCall(binder, unit, call), confidence, place, out);
  else if (implicit && first.kind === "property")
    for (const accessor of implicit.accessorsAt(node, preferred(found)))
      addTarget(binder, kind, confidence, place, accessor, out);
  else addTarget(binder, kind, confidence, place, preferred(found), out);
  for (const decl of found.others ? new Set(found.others.map((other) => other.candidates[0]?.decl)) : NO_DECLS) {
    if (decl && decl !== first && !decl.unit.isLibrary) addTarget(binder, kind, confidence, place, decl, out);
  }
  // Importing a name is also importing from the file that defines it, which a barrel would otherwise hide.
  if (unit.op(node) === Op.module && first.kind !== "file") addTarget(binder, kind, confidence, place, first.unit.decl(0), out);
}

function kindAt(binder: Binder, unit: Unit, node: NodeId): ReferenceKind {
  const kind = KINDS_BY_ROLE[unit.role(node)];
  if (kind !== "extends" || !unit.language.mixesBases || unit.ownerOf(unit.scope(node)).kind === "interface") return kind;
  const base = typeOf(binder, unit, node);
  return base.kind === "intersection" || (base.kind === "instance" && base.decl.kind === "interface") ? "implements" : kind;
}

/** Most calls name one function and leave nothing to choose, so their arguments need not be looked at. */
function isPlainFunction({ policy }: Unit, { candidates, type }: Found): boolean {
  const { kind, symbol } = candidates[0].decl;
  const mayGoElsewhere = policy.signaturesFor ?? policy.chooseOverload ?? policy.seesExtensionMethod;
  return candidates.length === 1 && !type && !mayGoElsewhere && symbol >= 0 && (kind === "function" || kind === "method");
}

/** Of the declarations that a name has, the one that a reference other than a call leads to. */
function preferred({ candidates }: Found): Decl {
  return (candidates.find(({ decl }) => decl.symbol >= 0 && decl.kind !== "namespace") ?? candidates[0]).decl;
}

function addTarget(
  binder: Binder,
  kind: ReferenceKind,
  confidence: Confidence,
  place: Place,
  decl: Decl,
  out: ReferenceWriter,
): void {
  const main = mainDeclaration(binder, decl);
  if (main.unit.isLibrary) out.add(kind, "external", place);
  else if (main.symbol >= 0) out.add(kind, confidence, place, main);
  else if (kind === "call") out.add(kind, "unresolved", place);
}

function addCall(
  binder: Binder,
  unit: Unit,
  found: Found,
  choice: CallChoice,
  confidence: Confidence,
  place: Place,
  out: ReferenceWriter,
): void {
  const named = (found.candidates.find(mayBeCalled) ?? found.candidates[0]).decl;
  const chosen = choice.signature?.decl;
  const made = choice.constructs?.kind === "self" ? choice.constructs.bound : choice.constructs;
  if (made && unit.policy.typeCallsConvert) return addTarget(binder, "type", confidence, place, named, out);
  // Calling an alias of a library's type runs nothing of the workspace's.
  const isLibraryType = made?.kind === "instance" ? made.decl.unit.isLibrary : (made ?? choice.callee).kind === "external";
  if (named.kind === "type" && !isTypeLike(named) && isLibraryType) {
    out.add("call", "external", place);
    return addTarget(binder, "type", confidence, place, named, out);
  }
  if (choice.isGuess && !made) return out.add("call", "name_only", place);
  const isLocalValue = named.symbol < 0 && !named.unit.isLibrary;
  if (made?.kind === "instance" && (isTypeLike(named) || named.kind === "type" || isLocalValue)) {
    const sureness = isLocalValue ? "inferred" : confidence;
    if (choice.isGuess) {
      out.add("call", "name_only", place);
      return addTarget(binder, "type", sureness, place, made.decl, out);
    }
    const isOwn =
      chosen !== undefined &&
      (chosen.owner.name === made.decl.name || chosen.owner.kind === "extension") &&
      chosen.symbol >= 0 &&
      !chosen.unit.isLibrary;
    addTarget(binder, "call", sureness, place, isOwn ? chosen : made.decl, out);
    // An inherited constructor runs too, so a change to it reaches this code.
    if (chosen && !isOwn && !chosen.unit.isLibrary) addTarget(binder, "use", sureness, place, chosen, out);
    return;
  }
  if (chosen && isFunctionLike(named) && (chosen.name === named.name || found.candidates.some(({ decl }) => decl === chosen))) {
    if (found.candidates.length > 1 && unit.policy.overloads !== "best") addOtherDefinitions(binder, found, chosen, place, out);
    return addTarget(binder, "call", confidence, place, chosen, out);
  }
  if (chosen?.is(Flag.extensionMethod) && chosen.name === place.name)
    return addTarget(binder, "call", confidence, place, chosen, out);
  // A local variable that was set to one function stands for it. A parameter may be given any.
  const isKnownFunction =
    isLocalValue &&
    named.kind !== "parameter" &&
    !named.type &&
    choice.callee.kind === "callable" &&
    chosen &&
    chosen.symbol >= 0;
  if (isKnownFunction) return addTarget(binder, "call", "inferred", place, chosen, out);
  if (isLocalValue && choice.callee.kind === "external") return out.add("call", "external", place);
  addTarget(binder, "call", confidence, place, named, out);
}

/** An interface or a namespace may share its name with a function or a class. */
function mayBeCalled({ decl }: Candidate): boolean {
  return !decl.meaning || (decl.kind !== "interface" && decl.kind !== "namespace");
}

/** A function that is defined once for each platform or version may run as any of them, so none may look unused. */
function addOtherDefinitions(binder: Binder, { candidates }: Found, chosen: Decl, place: Place, out: ReferenceWriter): void {
  let count = 0;
  for (const { decl } of candidates) {
    const isAlternative = decl.unit === chosen.unit && decl.scope === chosen.scope && decl.symbol !== chosen.symbol;
    if (!isAlternative || !isFunctionLike(decl) || decl.unit.isLibrary) continue;
    if (++count > MAX_OTHER_DEFINITIONS) {
      noteGap(binder, "definitions");
      return out.add("use", "name_only", place);
    }
    addTarget(binder, "use", "inferred", place, decl, out);
  }
}

/** A name with no declaration: a module, a namespace, or something outside the workspace or unknown. */
function addUndeclared(
  binder: Binder,
  unit: Unit,
  node: NodeId,
  kind: ReferenceKind,
  found: Found,
  place: Place,
  out: ReferenceWriter,
): void {
  const type = found.type!;
  const isMember = unit.op(node) === Op.member;
  if (type.kind === "module" && kind === "import") {
    const decl = type.unit.ownerOf(type.scope);
    return addTarget(binder, kind, "exact", place, decl, out);
  }
  if (type.kind === "external") {
    // The `os` of `os.getcwd()` says nothing that the member's reference does not.
    const user = kind === "use" && !isMember ? unit.userOf(node) : 0;
    if (typeof user === "number" && unit.op(user) === Op.member) return;
    if (isMember && mayBeOwnMember(binder, unit, node, kind)) out.addOpen(kind, place);
    else out.add(kind, "external", place);
  } else if (type.kind === "unknown") {
    const receiver = isMember ? typeOf(binder, unit, unit.b(node)).kind : "module";
    const mayFit = receiver !== "module" && receiver !== "namespace" && mayMeetMember(binder, unit, place.name);
    out.add(kind, mayFit ? "name_only" : "unresolved", place);
  } else if (kind === "call") {
    const decl = type.kind === "callable" ? type.signatures[0]?.decl : undefined;
    if (decl) addTarget(binder, kind, "inferred", place, decl, out);
    else out.add(kind, "unresolved", place);
  }
}

/** Whether a member that is taken for a library's may be the workspace's all the same, as on a row that a query returned. */
function mayBeOwnMember(binder: Binder, unit: Unit, node: NodeId, kind: ReferenceKind): boolean {
  const receiver = unit.b(node);
  const type = typeOf(binder, unit, receiver);
  // A package may hand out the workspace's subclass of its own type.
  if (type.kind === "instance") return !type.decl.unit.isStandard;
  if (type.kind !== "external" || unit.op(receiver) !== Op.name) return true;
  if (resolve(binder, unit, receiver).candidates.length) return !hasDeclaredType(binder, unit, receiver);
  // An imported name may stand for the workspace's data, as `settings.SITE_ROOT` does, and `json.dumps()` does not.
  return kind === "use" || (kind === "call" && isDistinctive(unit.name(node)));
}
