// Terms for what holds values: collections, their keys, members with computed names, and the statements that fill them.
import { flatMap } from "../../../base/arrays.js";
import { type NodeId, Op } from "../../facts/facts.js";
import { Form } from "../../facts/forms.js";
import { resolve } from "../evaluate.js";
import type { Unit } from "../unit.js";
import { MIN_KNOWN_LETTERS } from "./caps.js";
import { openParameters } from "./declarations.js";
import type { Describer } from "./describer.js";
import { ANY_KEY, KEY_MARK, MemberKind, Reach, type Shape, Sort, type Term } from "./terms.js";

const GAP = "\0";
const PLACEHOLDER = /%(?:\(\w+\))?[sd]|\{[^{}]*\}/g;
const MAX_NAME_DEPTH = 6;

export function textOf(unit: Unit, node: NodeId): string | undefined {
  const { form, operand } = unit.form(node);
  return form === Form.text ? unit.string(operand) : undefined;
}

export function keyOf({ rules }: Describer, text: string): string {
  return rules.membersAreEntries ? text : KEY_MARK + text;
}

export function collection({ out }: Describer, shape: Shape, entries: readonly (readonly [key: string, value: Term])[]): Term {
  const rows = flatMap(entries, ([key, value]) => (value ? [out.string(key), value, MemberKind.data] : []));
  return out.add(Sort.object, out.list(rows), 0, shape);
}

export function entryOf({ out }: Describer, holder: Term, key: string, reach: Reach): Term {
  return holder && out.reuse(Sort.entry, holder, out.string(key), reach);
}

/** The members that a computed name may mean. 0 if too little of it is known. */
export function memberAt(file: Describer, holder: Term, name: NodeId): Term {
  const { out } = file;
  if (!holder) return 0;
  const parts = spelling(file, name, 0).split(GAP);
  if (parts.length === 1) return out.reuse(Sort.member, holder, out.string(parts[0]));
  const [start, end] = [parts[0], parts.at(-1)!];
  const letters = (start + end).replace(/[^\p{L}]/gu, "").length;
  return letters < MIN_KNOWN_LETTERS ? 0 : out.reuse(Sort.matching, holder, out.string(start), out.string(end));
}

/** A text with GAP for each part that is not known. */
function spelling(file: Describer, node: NodeId, depth: number): string {
  const { unit, binder } = file;
  if (!node || depth > MAX_NAME_DEPTH) return GAP;
  const inner = (part: NodeId): string => spelling(file, part, depth + 1);
  const { form, operand } = unit.form(node);
  if (form === Form.text) return unit.string(operand);
  if (form === Form.joined) return unit.list(operand).map(inner).join("");
  if (form === Form.formatted) return inner(unit.list(operand)[0]).replace(PLACEHOLDER, GAP);
  if (form === Form.same && unit.list(operand).length === 1) return inner(unit.list(operand)[0]);
  if (unit.op(node) === Op.call && unit.op(unit.a(node)) === Op.member) {
    const template = inner(unit.b(unit.a(node)));
    const filled = template.replace(PLACEHOLDER, GAP);
    return filled === template ? GAP : filled;
  }
  if (unit.op(node) !== Op.name) return GAP;
  if (unit.c(node)) return inner(unit.c(node));
  const decl = resolve(binder, unit, node).candidates[0]?.decl;
  const value = decl?.unit === unit && decl.kind !== "parameter" ? inner(decl.value) : GAP;
  // A variable that starts as a whole name is there to be changed.
  return decl?.kind === "constant" || value.includes(GAP) ? value : GAP;
}

export interface Slot {
  readonly name: string;
  /** The node that gives the name, where that is ANY_KEY. */
  readonly key?: NodeId;
  readonly reach?: Reach;
  readonly isGetter?: boolean;
}

export function store(file: Describer, at: NodeId, holder: Term, slot: Slot, value: Term): void {
  const { out } = file;
  if (!holder || !value) return;
  const { unit, binder } = file;
  const owner = file.parameters.get(value)?.owner;
  const isKeyed = owner && slot.name === ANY_KEY && slot.key && unit.op(slot.key) === Op.name;
  const place = isKeyed ? openParameters(file, owner).indexOf(resolve(binder, unit, slot.key).candidates[0]?.decl) : -1;
  const templates = place < 0 ? undefined : templatesWith(file, at, value);
  const details = [out.string(slot.name), templates ? place : -1, slot.reach ?? Reach.any, Number(slot.isGetter ?? false)];
  const statement = out.add(Sort.store, holder, value, out.list(details));
  if (templates) templates.push(statement);
  else out.addRoot(statement);
}

export function inherit(file: Describer, at: NodeId, holder: Term, source: Term, isForeign: boolean): void {
  const { out } = file;
  if (!holder || !source) return;
  const statement = out.add(Sort.inherit, holder, source, Number(isForeign));
  const templates = templatesWith(file, at, holder);
  templates?.push(statement);
  if (!templates || isForeign) out.addRoot(statement);
}

/**
 * A statement about a function's own parameters is run for each call with that call's arguments. Otherwise a helper that sets
 * a member would give every object that it sees every member.
 */
function templatesWith(file: Describer, at: NodeId, term: Term): Term[] | undefined {
  const owner = file.parameters.get(term)?.owner;
  return owner === file.unit.ownerOf(file.unit.scope(at)) ? file.functions.get(owner)?.templates : undefined;
}
