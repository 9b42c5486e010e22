// The terms of expressions other than calls, and the statements that assignments make.
import { Flag, isFunctionLike, isTypeLike, Meaning, NO_SCOPE, type NodeId, Op, Role } from "../../facts/facts.js";
import { Form } from "../../facts/forms.js";
import { SPREAD } from "../../facts/nodes.js";
import { hasDeclaredType } from "../confidence.js";
import { enclosingType } from "../declarations.js";
import { resolve, typeOf } from "../evaluate.js";
import { memberNamed } from "../members.js";
import type { Found } from "../types.js";
import type { Decl, Unit } from "../unit.js";
import { chainedTo, termOfCall } from "./calls.js";
import { isGetter, selfOfType, termOfDecl, termOfFound, termOfType } from "./declarations.js";
import { type Describer, isNamed } from "./describer.js";
import { collection, entryOf, inherit, keyOf, memberAt, store, textOf } from "./holders.js";
import { About, ANY_KEY, CALLED, Reach, Shape, Sort, type Term } from "./terms.js";

/** The items of a longer list are of one kind, and their places mean nothing. */
const MAX_PLACES = 8;

export function termOfNode(file: Describer, node: NodeId): Term {
  const { unit, binder, out } = file;
  const op = unit.op(node);
  if (op === Op.name || op === Op.member) return termOfName(file, node);
  const { form, operand } = unit.form(node);
  if (form === Form.text || form === Form.flag || form === Form.formatted) return 0;
  const isSpelled = form !== Form.none;
  const spelled = isSpelled ? termOfForm(file, node, form, unit.list(operand)) : 0;
  if (op === Op.call || op === Op.new) return out.either([spelled, termOfCall(file, node)]);
  if (isSpelled) return spelled;
  const a = unit.a(node);
  switch (op) {
    case Op.declared:
      return termOfDecl(file, unit.decl(a));
    case Op.module:
    case Op.standIn:
      return op === Op.standIn ? file.termOf(unit.b(node)) : termOfFound(file, resolve(binder, unit, node));
    case Op.this:
    case Op.selfType:
      return file.rules.followsObjects ? selfOfType(file, typeOf(binder, unit, node)) : 0;
    case Op.argument:
    case Op.apply:
      return file.termOf(a);
    case Op.union:
    case Op.intersection:
      return out.either(unit.list(a).map((part) => file.termOf(part)));
    case Op.tuple:
      return listOf(file, unit.list(a));
    case Op.cast:
      return a ? out.either([typedTerm(file, node), file.termOf(a)]) : file.termOf(unit.b(node));
    case Op.narrow:
      return (unit.c(node) === 1 && typedTerm(file, unit.b(node))) || file.termOf(a);
    case Op.staticOf:
      return typedTerm(file, node) || out.reuse(Sort.classOf, file.termOf(a));
    case Op.instanceOf:
      return typedTerm(file, node);
    case Op.unwrap:
      return unit.c(node) & 1 ? file.termOf(a) : typedTerm(file, node) || entryOf(file, file.termOf(a), ANY_KEY, Reach.loop);
    case Op.pick:
      return entryOf(file, file.termOf(a), keyOf(file, String(unit.b(node))), Reach.any);
    case Op.custom:
      return termOfCustom(file, node);
    default:
      return 0;
  }
}

/** What the binder's type of a node says. */
export function typedTerm(file: Describer, node: NodeId): Term {
  return file.rules.followsObjects ? termOfType(file, typeOf(file.binder, file.unit, node)) : 0;
}

function termOfForm(file: Describer, node: NodeId, form: Form, parts: readonly NodeId[]): Term {
  const { out, unit } = file;
  switch (form) {
    case Form.same:
      return out.either(parts.map((part) => file.termOf(part)));
    case Form.list:
      return listOf(file, parts);
    case Form.record:
      return recordOf(file, parts);
    case Form.filled: {
      const type = parts.some((part) => file.termOf(part)) ? typeOf(file.binder, unit, node) : undefined;
      return type && (type.kind !== "instance" || type.decl.unit.isLibrary) ? recordOf(file, parts) : 0;
    }
    case Form.joined: {
      if (parts.some((part) => textOf(unit, part) !== undefined)) return 0;
      const items = parts.map((part) => entryOf(file, file.termOf(part), ANY_KEY, Reach.collections));
      return items.some(Boolean) ? collection(file, Shape.list, [[ANY_KEY, out.either(items)]]) : 0;
    }
    case Form.entry: {
      const holder = file.termOf(parts[0]);
      const named = file.rules.membersAreEntries ? memberAt(file, holder, parts[1]) : 0;
      return named || out.either([declaredItem(file, node, parts[0]), entryOf(file, holder, keyAt(file, parts[1]), Reach.any)]);
    }
    case Form.element:
      return out.either([declaredItem(file, node, parts[0]), entryOf(file, file.termOf(parts[0]), ANY_KEY, Reach.loop)]);
    default:
      return 0;
  }
}

/** What is put into a collection flows by itself, so its type is needed only where that was written. */
function declaredItem(file: Describer, item: NodeId, holder: NodeId): Term {
  const { binder, unit, rules } = file;
  return rules.followsObjects && isNamed(unit, holder) && hasDeclaredType(binder, unit, holder) ? typedTerm(file, item) : 0;
}

export function keyAt(file: Describer, key: NodeId): string {
  const text = textOf(file.unit, key);
  return text === undefined ? ANY_KEY : keyOf(file, text);
}

function listOf(file: Describer, items: readonly NodeId[]): Term {
  const { unit } = file;
  const isSpread = (item: NodeId): boolean => unit.op(item) === Op.argument && unit.string(unit.c(item)) === SPREAD;
  const hasPlaces = items.length <= MAX_PLACES && !items.some(isSpread);
  const entries = items.map((item, index): [string, Term] => [
    hasPlaces ? keyOf(file, String(index)) : ANY_KEY,
    isSpread(item) ? entryOf(file, file.termOf(item), ANY_KEY, Reach.loop) : file.termOf(item),
  ]);
  return items.length && !entries.some(([, term]) => term) ? 0 : collection(file, Shape.list, entries);
}

function recordOf(file: Describer, parts: readonly NodeId[]): Term {
  const entries: [string, Term][] = [];
  for (let at = 0; at < parts.length; at += 2) {
    const value = file.termOf(parts[at + 1]);
    if (value) entries.push(parts[at] ? [keyAt(file, parts[at]), value] : [ANY_KEY, entryOf(file, value, ANY_KEY, Reach.any)]);
  }
  return parts.length && !entries.length ? 0 : collection(file, Shape.record, entries);
}

function termOfCustom(file: Describer, node: NodeId): Term {
  const { unit, out, binder } = file;
  const [first = 0, second = 0] = unit.list(unit.b(node));
  switch (file.rules.operators?.[unit.name(node)]) {
    case "same":
      return file.termOf(first);
    case "member":
      return memberAt(file, file.termOf(first), second);
    case "arguments": {
      const owner = functionWithThis(unit, node);
      const about = owner && termOfDecl(file, owner) ? file.functions.get(owner)?.about : undefined;
      return about ? (about[About.arguments] ||= out.add(Sort.object, 0, 0, Shape.list)) : 0;
    }
    default:
      // Without objects, an operator can only take a function's address or give it back.
      return file.rules.followsObjects ? termOfFound(file, resolve(binder, unit, node)) : file.termOf(first);
  }
}

function functionWithThis(unit: Unit, node: NodeId): Decl | undefined {
  for (let scope = unit.scope(node); scope !== NO_SCOPE; scope = unit.scopes[scope].parent)
    if (unit.ownerOf(scope).is(Flag.ownThis)) return unit.ownerOf(scope);
  return undefined;
}

function termOfName(file: Describer, node: NodeId): Term {
  const { unit, binder, out, rules } = file;
  const flowing = unit.c(node);
  if (flowing) {
    const term = file.termOf(flowing);
    if (term || unit.op(flowing) === Op.builtin) return term;
  }
  const found = resolve(binder, unit, node);
  if (unit.meaning(node) === Meaning.type && !found.candidates.length) return 0;
  const first = found.candidates[0]?.decl;
  if (unit.op(node) === Op.name || !rules.followsObjects) return termOfFound(file, found);
  const known = termOfFound(file, found);
  const declared =
    first && isGetter(file, first) && known ? chainedTo(file, out.reuse(Sort.call, known), first, unit.b(node), node) : known;
  const holder = dependsOnHolder(file, node, found) ? file.termOf(unit.b(node)) : 0;
  const held = out.reuse(Sort.member, holder, holder && out.string(unit.name(node)));
  return out.sort(holder) === Sort.self && first?.isMember ? held : out.either([declared, held]);
}

/** Whether a member may be other than the binder found: its receiver's type is not written, or it is data. */
function dependsOnHolder(file: Describer, member: NodeId, found: Found): boolean {
  const { binder, unit } = file;
  const first = found.candidates[0]?.decl;
  if (first && !first.unit.isLibrary) {
    if (!first.isMember) return false;
    if (!isFunctionLike(first) && !isTypeLike(first)) return true;
    if (first.owner.kind === "interface" || (first.owner.kind === "object" && first.symbol < 0)) return true;
  } else if (!first && found.type!.kind !== "external") return found.type!.kind === "unknown";
  const receiver = unit.b(member);
  if (unit.op(receiver) === Op.name && !resolve(binder, unit, receiver).candidates.length) return false;
  return !hasDeclaredType(binder, unit, receiver) || (file.rules.membersAreEntries === true && !first);
}

/** A member of a receiver whose type is not known. */
export function describeRead(file: Describer, node: NodeId): void {
  const { binder, unit, out } = file;
  const found = resolve(binder, unit, node);
  const first = found.candidates[0]?.decl;
  if (unit.role(node) === Role.type || unit.role(node) === Role.import || !dependsOnHolder(file, node, found)) return;
  if (first && !first.unit.isLibrary && hasDeclaredType(binder, unit, unit.b(node))) return;
  const holder = file.termOf(unit.b(node));
  if (holder)
    file.addSite(node, out.reuse(Sort.member, holder, out.string(unit.name(node))), unit.role(node) === Role.call ? CALLED : 0);
}

export function describeAssignment(file: Describer, node: NodeId, target: NodeId, written: NodeId): void {
  const { unit, binder, rules } = file;
  const value = file.termOf(written);
  if (!value) return;
  if (!isNamed(unit, target)) {
    const [holder, key] = partsOf(unit, target, Form.entry);
    const [source, sourceKey] = partsOf(unit, written, Form.entry);
    const isCopy = key && sourceKey && isNamed(unit, key) && isNamed(unit, sourceKey) && unit.name(key) === unit.name(sourceKey);
    if (isCopy) inherit(file, node, file.termOf(holder), file.termOf(source), false);
    else if (holder) store(file, node, file.termOf(holder), { name: keyAt(file, key), key }, value);
    return;
  }
  const decl = resolve(binder, unit, target).candidates[0]?.decl;
  const isHeld = unit.op(target) === Op.member && rules.followsObjects && (!decl || decl.isMember);
  const holder = isHeld ? file.termOf(unit.b(target)) : 0;
  const isOwnField = file.out.sort(holder) === Sort.self && decl?.unit === unit && decl.symbol >= 0 && decl.kind === "field";
  if (isOwnField && decl.owner === enclosingType(unit.site(node))) assign(file, decl, value);
  else if (holder) store(file, node, holder, { name: unit.name(target) }, value);
  else if (decl && !isFunctionLike(decl)) assign(file, decl, value);
}

function partsOf(unit: Unit, node: NodeId, wanted: Form): readonly NodeId[] {
  const { form, operand } = unit.form(node);
  return form === wanted ? unit.list(operand) : [];
}

function assign(file: Describer, decl: Decl, value: Term): void {
  const { out } = file;
  const target = termOfDecl(file, decl);
  const sort = out.sort(target);
  if (sort === Sort.variable || sort === Sort.parameter || sort === Sort.foreign)
    out.addRoot(out.add(Sort.assign, target, value));
}

/** The fields that a structure starts with. */
export function describeFields(file: Describer, made: NodeId, parts: readonly NodeId[]): void {
  const { unit, binder } = file;
  for (let at = 0; at < parts.length; at += 2) {
    const name = textOf(unit, parts[at]);
    const value = name ? file.termOf(parts[at + 1]) : 0;
    const field = value ? memberNamed(binder, typeOf(binder, unit, made), name!, unit.site(made)).candidates[0] : undefined;
    if (field) assign(file, field.decl, value);
  }
}
