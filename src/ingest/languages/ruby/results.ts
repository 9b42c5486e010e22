// The types that Ruby's libraries give, which no declaration says: those of custom nodes, and of calls.
import type { Binder } from "../../bind/binder.js";
import type { CallChoice } from "../../bind/calls.js";
import { typeOf } from "../../bind/evaluate.js";
import { hierarchyOf } from "../../bind/hierarchy.js";
import { ownMembers } from "../../bind/members.js";
import { type Found, membersOfUnion, type Type, union, UNKNOWN } from "../../bind/types.js";
import type { Decl, Site, Unit } from "../../bind/unit.js";
import { type NodeId, Op } from "../../facts/facts.js";
import { classOf } from "./classes.js";
import { GIVEN, givenBy, MAKING, PAIRED, pairedIn, resultOnCollection } from "./collections.js";
import { resultInTest } from "./examples.js";
import { isMailer, resultInView } from "./rails/views.js";
import { RELATION, recordThrough, relationOf, resultOfDerived, resultOfQuery, rowsOf, THROUGH } from "./rails/records.js";
import { TASK, taskNamed } from "./tasks.js";

export function evaluate(binder: Binder, operator: string, [operand = 0]: readonly NodeId[], site: Site): Type | Found {
  const { unit, node } = site;
  const text = unit.string(unit.c(node));
  const type = typeOf(binder, unit, operand);
  switch (operator) {
    case GIVEN:
      return union(membersOfUnion(type).map((holder) => givenByAny(binder, holder, text)));
    case PAIRED:
      return pairedIn(type, Number(text));
    case RELATION:
      return relationOf(type);
    case THROUGH:
      return recordThrough(binder, type, text, site);
    default:
      return operator.startsWith(TASK) ? taskNamed(binder, operator, text, site) : UNKNOWN;
  }
}

function givenByAny(binder: Binder, holder: Type, method: string): Type {
  const rows = rowsOf(binder, holder);
  if (!rows) return givenBy(holder, method);
  return MAKING.has(method) ? rows : method === "in_batches" ? relationOf(rows) : givenBy(relationOf(rows), method);
}

export function callResult(binder: Binder, { signature, constructs, args }: CallChoice, { unit, node }: Site): Type | undefined {
  const callee = unit.a(node);
  const op = unit.op(callee);
  if (constructs || (op !== Op.member && op !== Op.standIn && op !== Op.name)) return undefined;
  const name = unit.name(callee);
  const isBare = op === Op.name || (op === Op.member && isSelf(unit, unit.b(callee)));
  const isOnFactories = op === Op.member && unit.op(unit.b(callee)) === Op.name && unit.name(unit.b(callee)) === "FactoryBot";
  const inView = signature || args.length ? undefined : resultInView(binder, unit, callee);
  const given =
    inView ?? (!signature && (isBare || isOnFactories) ? resultInTest(binder, name, args, unit.site(callee)) : undefined);
  if (given || op === Op.name) return given;
  if (signature)
    return op === Op.member && signature.decl.name !== name ? resultOfDerived(signature.decl, name, signature.self!) : undefined;
  const resultOn = (receiver: Type): Type | undefined =>
    resultOfQuery(binder, unit, receiver, name, args) ??
    (receiver.kind === "external" ? resultOnCollection(binder, unit, receiver, name, args) : undefined) ??
    (isConfigured(binder, receiver, name) ? receiver : undefined);
  const results = membersOfUnion(typeOf(binder, unit, unit.b(callee))).flatMap((receiver) => resultOn(receiver) ?? []);
  // What a table holds may well be the workspace's own.
  return results.length ? union(results) : name === "[]" ? UNKNOWN : undefined;
}

/** `Mailer.with(…)` and `Job.set(…)` are called on as their classes are. */
function isConfigured(binder: Binder, receiver: Type, name: string): boolean {
  const type = (name === "with" || name === "set") && receiver.kind === "static" ? classOf(receiver.of) : undefined;
  return type !== undefined && (name === "with" ? isMailer(binder, type) : isJob(binder, type));
}

const isJob = (binder: Binder, type: Decl): boolean =>
  hierarchyOf(binder, type).ancestors.some(({ decl }) => ownMembers(binder, decl, "perform").length);

function isSelf(unit: Unit, node: NodeId): boolean {
  return unit.op(unit.op(node) === Op.staticOf ? unit.a(node) : node) === Op.selfType;
}
