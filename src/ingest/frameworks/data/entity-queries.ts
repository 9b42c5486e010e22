// What LINQ and the change tracker read and write: https://learn.microsoft.com/ef/core/querying/ and
// https://learn.microsoft.com/ef/core/saving/, and the same through https://specification.ardalis.com/
import { resolve, typeOf } from "../../bind/evaluate.js";
import type { Decl, Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { type NodeId, Op } from "../../facts/facts.js";
import { callsOf } from "../core/calls.js";
import { query, queryField } from "../core/data.js";
import type { Rule } from "../core/framework.js";
import type { Wirer } from "../core/wirer.js";
import { anyNamed, argumentType, heldType, ownType, receiverAs } from "./types.js";

const CHANGE = /^(?:Add|Update|Remove|Delete)(?:Range)?(?:Async)?$/;
const BULK_CHANGE = /^Execute(?:Update|Delete)(?:Async)?$/;
const REPOSITORY = /^I?(?:Read)?RepositoryBase$/;
const QUERY = /^(?:IQueryable|ISpecificationBuilder)$/;
const OPERATORS =
  "Where|Select(?:Many)?|(?:Order|Then)By(?:Descending)?|GroupBy|(?:Group)?Join|(?:Then)?Include|" +
  "(?:(?:First|Single|Last)(?:OrDefault)?|Any|All|(?:Long)?Count|Sum|Min|Max|Average|ToDictionary)(?:Async)?";

export const queryRules: readonly Rule[] = [
  { on: CHANGE, wire: readChange },
  { on: BULK_CHANGE, wire: readBulkChange },
  { on: anyNamed(OPERATORS), wire: (call, out) => receiverAs(call, QUERY) && readLambdas(call, out) },
  { on: /^(?:GetBy(?:Id|Spec)|List|(?:First|Single)OrDefault|Count|Any)Async$/, wire: readRepository },
];

/** A set is read wherever it is named, unless it is there to be changed. */
export function readSetUses(unit: Unit, out: Wirer): void {
  const { values } = out;
  const { binder } = values;
  for (let node = 1; node < unit.nodeCount; node++) {
    const op = unit.op(node);
    if (op !== Op.member && op !== Op.name) continue;
    const isCall = unit.name(node) === "Set";
    const used = isCall ? callAround(unit, node) : resolve(binder, unit, node).candidates[0]?.decl.kind === "property" ? node : 0;
    const type = typeOf(binder, unit, used);
    const entity = type.kind === "instance" && type.decl.name === "DbSet" ? ownType(type.args[0]) : undefined;
    // `Boats => Set<Boat>()` only passes it on.
    const isPassedOn = isCall && unit.ownerOf(unit.scope(node)).kind === "property";
    if (entity && !isPassedOn && !isChanged(values.callAt(unit, used)))
      out.at(values.callAt(unit, used), () => query(out, "reads", entity));
  }
}

function callAround(unit: Unit, node: NodeId): NodeId {
  const user = unit.userOf(node);
  if (typeof user !== "number") return 0;
  return unit.op(user) === Op.apply ? callAround(unit, user) : unit.op(user) === Op.call ? user : 0;
}

function isChanged(set: Call): boolean {
  let last = set.next;
  if (last && CHANGE.test(last.name)) return true;
  while (last?.next) last = last.next;
  return BULK_CHANGE.test(last?.name ?? "");
}

function readChange(call: Call, out: Wirer): void {
  const isContext = receiverAs(call, /DbContext$/) !== undefined;
  const entity = isContext
    ? heldType(argumentType(call, 0))
    : ownType((receiverAs(call, /^DbSet$/) ?? receiverAs(call, REPOSITORY))?.[0]);
  if (entity) query(out, "writes", entity, [], { isWhole: /^(?:Add|Update)/.test(call.name) });
}

function readBulkChange(call: Call, out: Wirer): void {
  const entity = ownType(receiverAs(call, QUERY)?.[0]);
  if (!entity) return;
  query(out, "writes", entity);
  readLambdas(call, out);
}

function readRepository(call: Call, out: Wirer): void {
  const entity = ownType(receiverAs(call, REPOSITORY)?.[0]);
  if (entity) query(out, "reads", entity);
}

/** The properties that a query's lambdas take from their parameters. The first lambda of `SetProperty` names what is written. */
function readLambdas(call: Call, out: Wirer): void {
  const { unit, values } = call;
  const { firsts, lasts } = callsOf(unit);
  for (const lambda of call.functions.filter((decl) => decl.unit === unit && decl.kind === "lambda")) {
    for (let node = firsts[lambda.ownScope]; node <= lasts[lambda.ownScope]; node++) {
      const path: string[] = [];
      let root = node;
      for (; unit.op(root) === Op.member; root = unit.b(root)) path.unshift(unit.name(root));
      const holder = path.length ? resolve(values.binder, unit, root).candidates[0]?.decl : undefined;
      const entity = isRow(holder, lambda) ? ownType(typeOf(values.binder, unit, root)) : undefined;
      const here = values.callAt(unit, node);
      const setter = here.around?.call;
      const isWritten = setter?.name === "SetProperty" && setter.functions[0]?.value === node;
      if (entity) out.at(here, () => queryField(out, isWritten ? "writes" : "reads", entity, path));
    }
  }
}

/** Other variables hold objects that are in memory already. */
function isRow(decl: Decl | undefined, lambda: Decl): boolean {
  return decl?.kind === "parameter" && decl.owner.kind === "lambda" && decl.owner.index >= lambda.index;
}
