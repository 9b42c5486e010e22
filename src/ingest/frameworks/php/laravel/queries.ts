// Finds what Eloquent's queries, the query builder and a model's attributes are about. https://laravel.com/docs/queries
import { pluralize } from "inflection";
import { resolve, typeOf } from "../../../bind/evaluate.js";
import { isInstalled } from "../../../bind/installed.js";
import { membersOfUnion } from "../../../bind/types.js";
import type { Unit } from "../../../bind/unit.js";
import type { Call } from "../../../bind/values/call.js";
import { constantsOf } from "../../../bind/values/value.js";
import { Meaning, type NodeId, Op, Role } from "../../../facts/facts.js";
import { Shared } from "../../../facts/protocol-sites.js";
import { detailsOf } from "../../../languages/php/details.js";
import { FACTORY, MODEL, ROWS } from "../../../languages/php/laravel/models.js";
import { modelBehind } from "../../../languages/php/laravel/refined-types.js";
import { snake } from "../../../languages/php/laravel/spellings.js";
import { accessAt } from "../../../languages/php/laravel/writes.js";
import { asStub } from "../../../languages/php/library-types.js";
import { callTaking, previousCall, receiverNodeOf } from "../../core/bodies.js";
import { typesIn } from "../../core/classes.js";
import { type Access, query, queryField, querySql, type Subject } from "../../core/data.js";
import type { Rule } from "../../core/framework.js";
import { makersOf } from "../../core/picks.js";
import type { Wirer } from "../../core/wirer.js";
import { receiverType } from "../../data/types.js";
import { classesOf, service } from "./classes.js";
import { type Method, queryMethod } from "./columns.js";
import { fire } from "./models.js";

const CONNECTION = [
  "DB.connection",
  "Illuminate.Support.Facades.DB.connection",
  "Illuminate.Database.Connection",
  "Illuminate.Database.ConnectionInterface",
  "Illuminate.Database.DatabaseManager",
];
const MANY_TO_MANY = "Illuminate.Database.Eloquent.Relations.BelongsToMany";
const STARTS = new Set(service("DB", CONNECTION, "table"));
/** A query that changes many rows at once fires no event. */
const FIRES_FROM_QUERY = /reate|^save|^destroy$/;

export const queryRules: readonly Rule[] = [
  {
    on: service("DB", CONNECTION, "select selectOne scalar insert update delete statement unprepared"),
    wire: (call, out) => querySql(out, call.argument(0)),
  },
  { on: /^(?:attach|detach|sync(?:WithoutDetaching|WithPivotValues)?|toggle|updateExistingPivot)$/, wire: writePivot },
];

/** These names are too common for rules, which would read each call again for every function that may wrap it. */
export function wireQueries(unit: Unit, out: Wirer): void {
  for (let node = 1; node < unit.nodeCount; node++) {
    const op = unit.op(node);
    if (op === Op.member && unit.meaning(node) === Meaning.value && unit.role(node) === Role.use) readAttribute(unit, node, out);
    const method = op === Op.call && unit.op(unit.a(node)) === Op.member ? queryMethod(unit.name(unit.a(node))) : undefined;
    if (method && !isDeclared(unit, unit.a(node), out)) readQuery(out.values.callAt(unit, node), method, out);
  }
}

/** Whether a member is one that the workspace really has under that name. */
function isDeclared(unit: Unit, node: NodeId, { values }: Wirer): boolean {
  const member = resolve(values.binder, unit, node).candidates[0]?.decl;
  return member !== undefined && member.isTarget && !detailsOf(member).isPromised && (member.meaning & unit.meaning(node)) !== 0;
}

/** `$order->total` reads or writes the column, whether or not a tag declares it. */
function readAttribute(unit: Unit, node: NodeId, out: Wirer): void {
  const { values } = out;
  const { binder } = values;
  if (isDeclared(unit, node, out)) return;
  const types = membersOfUnion(typeOf(binder, unit, unit.b(node))).filter((type) => asStub(binder, type, MODEL, unit.site(node)));
  if (!types.length) return;
  const call = values.callAt(unit, node);
  const access = accessAt(unit, node);
  const accesses: Access[] = !access ? ["reads"] : access === Shared.update ? ["reads", "writes"] : ["writes"];
  for (const model of types.flatMap((type) => classesOf(type, call)))
    for (const one of accesses) out.at(call, () => queryField(out, one, model, unit.name(node), types.length > 1));
}

function readQuery(call: Call, method: Method, out: Wirer): void {
  const { binder } = out.values;
  const site = call.unit.site(call.node);
  const types = membersOfUnion(receiverType(call));
  const isAny = (name: string): boolean => types.some((type) => asStub(binder, type, name, site));
  // Loaded rows and factories have methods of the same names.
  if (!method.writes && (isAny(ROWS) || isAny(FACTORY))) return;
  const models = types.flatMap((type) =>
    asStub(binder, type, ROWS, site) ? [] : classesOf(modelBehind(binder, type, site), call),
  );
  const isKnown = types.some((type) => type.kind === "self" || (type.kind === "instance" && !isInstalled(type.decl.unit)));
  const subjects: Subject[] = models.length || isKnown ? models : tablesOf(call);
  out.at(call, () => {
    for (const subject of subjects) method.read({ call, subject, isInferred: subjects.length > 1, out });
    if (method.writes && (isAny(MODEL) || FIRES_FROM_QUERY.test(call.name)))
      for (const model of models) fire(model, call.name, out);
  });
}

/** The table between two models is named after both, unless the relation names it. */
function writePivot(call: Call, out: Wirer): void {
  if (!asStub(out.values.binder, receiverType(call), MANY_TO_MANY, call.unit.site(call.node))) return;
  const relation = makersOf(call.receiver).find(({ name }) => /^(?:belongsToMany|morphToMany|morphedByMany)$/.test(name));
  if (!relation) return;
  const isMorph = relation.name !== "belongsToMany";
  const given = relation.argument(isMorph ? 2 : 1, "table");
  const ends = [relation.receiver, relation.argument(0, "related")].flatMap((end) => typesIn(end));
  const usual = isMorph
    ? constantsOf(relation.argument(1, "name")).map((name) => pluralize(name))
    : [
        ends
          .map(({ name }) => snake(name))
          .sort()
          .join("_"),
      ];
  const subjects = [...typesIn(given), ...(given ? constantsOf(given) : usual).map((table) => ({ table }))];
  for (const subject of subjects) query(out, "writes", subject, [], { isWhole: call.name !== "detach" });
}

/** The table that a chain of the query builder starts with. A closure in the chain is given the same query. */
function tablesOf(call: Call, depth: number = 0): { table: string }[] {
  const makers = [];
  for (let maker = previousCall(call); maker; maker = previousCall(maker)) makers.push(maker);
  const first = makers.at(-1) ?? call;
  // A query that is kept in a property is not followed, which spares most calls the search.
  if (call.unit.op(receiverNodeOf(first)) === Op.member && first.name !== "table") return [];
  const { receiver } = first;
  makers.push(...makersOf(receiver));
  const start = makers.find((maker) => maker.name === "table" && maker.names.some((name) => STARTS.has(name)));
  if (makers.slice(0, start && makers.indexOf(start)).some(({ name }) => queryMethod(name)?.isLast)) return [];
  if (start) return constantsOf(start.argument(0)).map((written) => ({ table: written.split(" ")[0] }));
  const closure = receiver.kind === "opaque" && receiver.holder?.kind === "parameter" ? receiver.holder.owner : undefined;
  const outer = closure && !depth ? callTaking(closure, call.values, call.frame) : undefined;
  return outer && /^(?:(?:or)?[wW]here|when|unless)$/.test(outer.name) ? tablesOf(outer, depth + 1) : [];
}
