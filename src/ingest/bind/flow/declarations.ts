// The terms of declarations and of types: what a name stands for, wherever it is read.
import { flatMap } from "../../../base/arrays.js";
import { CONSTRUCTOR, Flag, isFunctionLike, isTypeLike, NO_SCOPE, Op } from "../../facts/facts.js";
import { mainDeclaration, typeOfDecl } from "../declarations.js";
import { typeOf } from "../evaluate.js";
import { hierarchyOf, mainPart, partsOf } from "../hierarchy.js";
import { type Found, membersOfUnion, type Type } from "../types.js";
import type { Decl } from "../unit.js";
import { assignmentsNamed } from "../values/assignments.js";
import type { Describer } from "./describer.js";
import { collection } from "./holders.js";
import { About, ANY_KEY, MemberKind, Shape, Sort, STATIC_MARK, type Term } from "./terms.js";

/** What libraries call their types of function, where their declarations are not at hand. */
const FUNCTION_TYPE = /Func|Fn|Handler|Callback|Action|Runnable|Callable|Supplier|Consumer|Predicate|function/;
const PARAMETER_FLAGS = Flag.rest | Flag.keyword;
const MAKING: ReadonlySet<Op> = new Set([Op.new, Op.call, Op.apply, Op.builtin]);
const NOTHING_ABOUT = Object.keys(About).map(() => 0);
const MAX_TYPE_DEPTH = 4;

/** A function's term is completed last, as its body may add to it. */
export interface OpenFunction {
  readonly term: Term;
  readonly about: number[];
  readonly templates: Term[];
  parameters: number;
  result: Term;
}

export function termOfFound(file: Describer, { candidates, type, others }: Found): Term {
  if (candidates.length === 1 && !others) return termOfDecl(file, candidates[0].decl);
  const own = candidates.length ? candidates.map(({ decl }) => termOfDecl(file, decl)) : [termOfType(file, type!)];
  return file.out.either([...own, ...(others ?? []).map((other) => termOfFound(file, other))]);
}

export function termOfDecl(file: Describer, decl: Decl): Term {
  if (decl.unit.isLibrary) return 0;
  let term = file.declTerms.get(decl);
  if (term === undefined) {
    file.declTerms.set(decl, 0);
    const main = isFunctionLike(decl) ? mainDeclaration(file.binder, decl) : decl;
    if (main !== decl) term = termOfDecl(file, main);
    else term = decl.unit === file.unit ? ownTerm(file, decl) : foreignTerm(file, decl);
    file.declTerms.set(decl, term);
    if (term && decl.unit === file.unit && decl.identity && main === decl)
      file.out.publish(decl.identity, term, file.isOwnTerm(decl, term) ? decl.symbol : -1);
  }
  return term;
}

function foreignTerm(file: Describer, decl: Decl): Term {
  const { out, binder, rules } = file;
  binder.touch(decl);
  if (!decl.identity || !(rules.followsObjects || isFunctionLike(decl) || mayHoldFunctions(file, decl))) return 0;
  return out.add(Sort.foreign, out.string(decl.unit.path), decl.identity);
}

function ownTerm(file: Describer, decl: Decl): Term {
  const { followsObjects } = file.rules;
  if (decl.kind === "type" || decl.kind === "type_parameter" || decl.kind === "enum_member" || decl.kind === "macro") return 0;
  if (isTypeLike(decl) || decl.kind === "file") return followsObjects ? objectTerm(file, decl) : 0;
  if (isFunctionLike(decl) || isGetter(file, decl)) return functionTerm(file, decl);
  if (decl.kind === "namespace") {
    const owner = namesakeOf(decl, (other) => isFunctionLike(other));
    return owner ? termOfDecl(file, owner) : followsObjects ? objectTerm(file, decl) : 0;
  }
  if (decl.kind === "alias") return file.termOf(decl.value);
  if (decl.kind === "wildcard" || decl.kind === "extension" || decl.kind === "test") return 0;
  return decl.kind === "parameter" ? parameterTerm(file, decl) : variableTerm(file, decl);
}

export function isGetter({ rules }: Describer, decl: Decl): boolean {
  return decl.kind === "property" && rules.followsObjects === true && decl.ownScope !== NO_SCOPE;
}

function namesakeOf(decl: Decl, fits: (other: Decl) => boolean): Decl | undefined {
  return decl.name ? decl.unit.named(decl.scope, decl.name).find(fits) : undefined;
}

/** What a written type says that a declaration holds, and whether that is all. */
interface Written {
  readonly term: Term;
  readonly isAll: boolean;
}

function writtenTerm(file: Describer, decl: Decl): Written {
  if (!file.rules.followsObjects) return { term: 0, isAll: !mayHoldFunctions(file, decl) };
  if (!decl.type) return { term: 0, isAll: false };
  const type = typeOfDecl(file.binder, decl);
  return { term: termOfType(file, type), isAll: membersOfUnion(type).every((member) => isSettledType(file, member)) };
}

/** A class of the workspace says all that is needed, and so does a library's type that holds nothing. */
function isSettledType({ rules }: Describer, type: Type): boolean {
  if (type.kind === "self" || type.kind === "null") return true;
  if (type.kind === "static") return type.of.kind === "self";
  if (type.kind !== "instance") return false;
  const { decl } = type;
  if (!decl.unit.isLibrary) return decl.kind !== "interface" && (decl.kind !== "object" || !rules.membersAreEntries);
  const { root, callable } = decl.unit.policy.builtins ?? {};
  return !decl.typeParameters.length && decl.name !== root && decl.name !== callable;
}

/** For a language whose objects are not followed. */
export function mayHoldFunctions(file: Describer, decl: Decl): boolean {
  if (isTypeLike(decl) || decl.kind === "namespace" || decl.kind === "file" || decl.kind === "macro") return false;
  if (
    decl.unit === file.unit &&
    !isFunctionLike(decl) &&
    (file.isCalled(decl.name) || (!decl.type && decl.value && decl.kind !== "parameter"))
  )
    return true;
  return holdsFunctions(typeOfDecl(file.binder, decl), 0);
}

function holdsFunctions(type: Type, depth: number): boolean {
  const inAny = (types: readonly Type[]): boolean =>
    depth < MAX_TYPE_DEPTH && types.some((inner) => holdsFunctions(inner, depth + 1));
  switch (type.kind) {
    case "callable":
      return true;
    case "parameter":
      return type.decl.type !== 0 && isFunctionLike(type.decl.owner);
    case "external":
      return FUNCTION_TYPE.test(type.name) || inAny(type.args);
    case "instance": {
      const { decl } = type;
      const isFunctional = decl.kind === "interface" && decl.unit.policy.hasFunctionalInterfaces === true;
      if (decl.unit.isLibrary) return FUNCTION_TYPE.test(decl.name) || inAny(type.args);
      return isFunctional || decl.kind === "type";
    }
    case "union":
    case "intersection":
    case "tuple":
      return inAny(type.members);
    default:
      return false;
  }
}

function variableTerm(file: Describer, decl: Decl): Term {
  const written = writtenTerm(file, decl);
  if (written.isAll && decl.symbol < 0) return written.term;
  if (written.isAll && !file.rules.followsObjects) return 0;
  const isFixed = decl.symbol < 0 && !assignmentsNamed(file.unit, decl.name).length;
  if (isFixed && (file.rules.followsObjects || !decl.isMember)) return heldBy(file, decl, written);
  return file.begin(decl, Sort.variable, (term) => file.out.fill(term, heldBy(file, decl, written)));
}

function heldBy(file: Describer, decl: Decl, written: Written): Term {
  if (written.isAll) return written.term;
  return file.out.either([written.term, file.termOf(decl.value) || emptyTable(file, decl)]);
}

/** Where objects are not followed, a variable's type tells that it is a table of functions, however that was made. */
function emptyTable(file: Describer, decl: Decl): Term {
  const { unit, binder, rules } = file;
  if (rules.followsObjects || decl.kind === "parameter" || isFunctionLike(decl)) return 0;
  if (!decl.type && !MAKING.has(unit.op(decl.value))) return 0;
  const type = typeOfDecl(binder, decl);
  const isTable = (type.kind === "instance" || type.kind === "external") && type.args.some((held) => holdsFunctions(held, 1));
  return isTable ? file.out.add(Sort.object, 0, 0, Shape.record) : 0;
}

function parameterTerm(file: Describer, decl: Decl): Term {
  const { out } = file;
  const { owner } = decl;
  if (!isFunctionLike(owner) && !isGetter(file, owner) && owner.kind !== "test") return variableTerm(file, decl);
  if (isReceiver(file, decl) && decl.type)
    return file.rules.followsObjects ? selfOfType(file, typeOfDecl(file.binder, decl)) || file.termOf(decl.type) : 0;
  const written = writtenTerm(file, decl);
  if (decl.is(Flag.rest))
    return written.isAll ? 0 : out.add(Sort.object, 0, 0, decl.is(Flag.keyword) ? Shape.record : Shape.list);
  if (written.isAll) return written.term;
  const code = termOfDecl(file, owner);
  const place = openParameters(file, owner).indexOf(decl);
  return file.begin(decl, Sort.parameter, (term) => out.fill(term, heldBy(file, decl, written), code, place));
}

function isReceiver({ rules }: Describer, parameter: Decl): boolean {
  return parameter.is(Flag.receiver) || (parameter.name === rules.receiverName && parameter.owner.parameters[0] === parameter);
}

export function openParameters(file: Describer, decl: Decl): readonly Decl[] {
  const { parameters } = decl;
  return parameters.length && isReceiver(file, parameters[0]) ? parameters.slice(1) : parameters;
}

function functionTerm(file: Describer, decl: Decl): Term {
  const term = file.begin(decl, Sort.function, () => describeFunction(file, decl, open));
  const open: OpenFunction = { term, about: [...NOTHING_ABOUT], templates: [], parameters: 0, result: 0 };
  file.functions.set(decl, open);
  return term;
}

function describeFunction(file: Describer, decl: Decl, open: OpenFunction): void {
  const { out, rules } = file;
  const parameters = openParameters(file, decl);
  const receiver = parameters.length < decl.parameters.length ? decl.parameters[0] : undefined;
  const rows: number[] = [];
  for (const parameter of parameters)
    rows.push(termOfDecl(file, parameter), out.string(parameter.name), parameter.flags & PARAMETER_FLAGS);
  open.parameters = rules.followsObjects || rows.some((part, at) => part && at % 3 === 0) ? out.list(rows) : 0;
  open.result = returnedReceiver(file, decl) || heldBy(file, decl, writtenTerm(file, decl));
  open.about[About.hasNamedReceiver] = Number(Boolean(receiver?.name));
  if (!rules.followsObjects) return;
  open.about[About.isDecorated] = Number(decl.annotations.length > 0 && !decl.is(Flag.local));
  if (receiver && !receiver.type) open.about[About.receiver] = termOfDecl(file, receiver);
  if (decl.isMember && decl.kind !== "constructor" && decl.owner.kind !== "extension") {
    open.about[About.name] = out.string(memberName(decl));
    open.about[About.owner] = termOfDecl(file, mainPart(file.binder, decl.owner));
  }
  const properties = namesakeOf(decl, (other) => other.kind === "namespace");
  if (properties) open.about[About.members] = membersOf(file, properties);
}

const isReceiverType = (type: Type): boolean => (type.kind === "static" ? type.of : type).kind === "self";

/** Goes by the method's type, since another file's code may not be read. */
export function mayReturnReceiver({ binder }: Describer, method: Decl): boolean {
  if (!method.isMember || method.kind === "constructor" || isTypeLike(method)) return false;
  const isOwner = (type: Type): boolean => type.kind === "instance" && type.decl === mainPart(binder, method.owner);
  return membersOfUnion(typeOfDecl(binder, method)).some((type) => isReceiverType(type) || isOwner(type));
}

/** The term for `this`, if a method returns nothing else: also through other methods, or under the name of its own class. */
function returnedReceiver(file: Describer, method: Decl): Term {
  if (!file.rules.followsObjects || !method.value || !mayReturnReceiver(file, method)) return 0;
  const types = membersOfUnion(typeOf(file.binder, file.unit, method.value)).filter(({ kind }) => kind !== "null");
  return types.every(isReceiverType) ? file.out.either(types.map((type) => termOfType(file, type))) : 0;
}

export function closeFunction({ out }: Describer, { term, about, templates, parameters, result }: OpenFunction): void {
  about[About.templates] = out.list(templates);
  out.fill(term, parameters, result, about.some(Boolean) ? out.list(about) : 0);
}

function objectTerm(file: Describer, decl: Decl): Term {
  if (decl.kind === "object" && isPlainData(decl)) return 0;
  return file.begin(decl, Sort.object, (term) => describeObject(file, decl, term));
}

function describeObject(file: Describer, decl: Decl, term: Term): void {
  const { out, binder, unit } = file;
  const isType = isTypeLike(decl) && decl.kind !== "object";
  const { ancestors, open } = isType ? hierarchyOf(binder, mainPart(binder, decl)) : { ancestors: [], open: "unknown" };
  const others = flatMap(ancestors, (ancestor) => partsOf(binder, ancestor.decl)).filter((part) => part !== decl);
  const shape = isType ? Shape.class : decl.kind === "object" ? Shape.object : Shape.module;
  out.fill(term, membersOf(file, decl), out.list(others.map((part) => termOfDecl(file, part)).filter(Boolean)), shape);
  for (const base of open === "unknown" ? decl.bases : []) {
    const value = unit.op(base) === Op.name && isType && ancestors.length > 1 ? 0 : file.termOf(base);
    if (value) out.addRoot(out.add(Sort.inherit, term, value));
  }
}

/** An object literal of texts and numbers. */
function isPlainData({ unit, ownScope, bases }: Decl): boolean {
  const members = unit.declsIn(ownScope);
  const isPlain = ({ kind, value }: Decl): boolean =>
    kind === "field" && unit.op(value) === Op.builtin && !unit.b(value) && unit.form(value).operand !== 0;
  return !bases.length && members.length > 0 && members.every(isPlain);
}

function memberName(member: Decl): string {
  if (member.kind === "constructor") return CONSTRUCTOR;
  return member.is(Flag.static) && member.unit.policy.separatesStatics ? STATIC_MARK + member.name : member.name;
}

function membersOf(file: Describer, holder: Decl): number {
  const rows: number[] = [];
  for (const member of file.unit.declsIn(holder.ownScope)) {
    const isImport = member.kind === "wildcard" || (member.kind === "alias" && !holder.index && !member.is(Flag.exported));
    const isSetter = member.kind === "property" && openParameters(file, member).length > 0;
    if (!member.name || isImport || isSetter || member.kind === "type_parameter" || member.is(Flag.prototype)) continue;
    const isCode = isFunctionLike(member) || isTypeLike(member) || member.kind === "alias";
    const kind = isGetter(file, member) ? MemberKind.getter : isCode ? MemberKind.code : MemberKind.data;
    rows.push(file.out.string(memberName(member)), termOfDecl(file, member), kind);
  }
  return file.out.list(rows);
}

/** What `this` is where it has that type. */
export function selfOfType(file: Describer, type: Type): Term {
  const inner = type.kind === "self" ? type.bound : type;
  if (inner.kind === "instance") return file.out.reuse(Sort.self, termOfDecl(file, inner.decl));
  return inner.kind === "module" ? file.out.reuse(Sort.self, termOfType(file, inner)) : termOfType(file, inner);
}

export function termOfType(file: Describer, type: Type): Term {
  const { out } = file;
  if (!file.rules.followsObjects) return 0;
  switch (type.kind) {
    case "instance": {
      const term = termOfDecl(file, type.decl);
      return type.decl.kind === "object" ? term : out.reuse(Sort.instance, term, 1);
    }
    case "self":
      return selfOfType(file, type);
    case "static": {
      if (type.of.kind === "self") return out.reuse(Sort.classOf, selfOfType(file, type.of));
      return type.of.kind === "instance" ? termOfDecl(file, type.of.decl) : 0;
    }
    case "module":
      return termOfDecl(file, type.unit.ownerOf(type.scope));
    case "external": {
      const item = file.rules.typesLibraries && type.args.length ? termOfType(file, type.args[0]) : 0;
      return item && collection(file, Shape.list, [[ANY_KEY, item]]);
    }
    case "union":
    case "intersection":
      return out.either(type.members.map((member) => termOfType(file, member)));
    default:
      return 0;
  }
}
