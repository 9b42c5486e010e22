// JPA's entities and its entity manager: https://jakarta.ee/specifications/persistence/
import { underscore } from "inflection";
import { typeOfDecl } from "../../bind/declarations.js";
import type { Decl } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, namesOf, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { Flag } from "../../facts/facts.js";
import { detailsOf } from "../../languages/java/details.js";
import { annotationsOn, isAnyOf, lineageOf } from "../core/classes.js";
import { declareField, declareModel, query, querySql, writeAssignedFields } from "../core/data.js";
import { type Framework, members } from "../core/framework.js";
import type { Wirer } from "../core/wirer.js";
import { anyNamed, argumentType, heldType, receiverAs } from "./types.js";

const PACKAGES = ["jakarta.persistence", "javax.persistence"];
const RELATION = anyNamed("ManyToOne|OneToOne|OneToMany|ManyToMany");

export const jpa: Framework = {
  name: "jpa",
  families: ["jvm"],
  signs: [...PACKAGES, "Entity"],
  file: (_unit, out) => writeAssignedFields(out, ({ owner }) => (owner.annotations.length ? owner : undefined)),
  rules: [
    { on: members(PACKAGES, ["Entity", "MappedSuperclass", "Embeddable"]), wire: readEntity },
    { on: members(PACKAGES, "NamedQuery"), wire: (call, out) => queryEntities(out, call.argument(undefined, "query")) },
    { on: anyNamed("find|getReference|persist|merge|remove|create(?:Selection|Mutation)?Query"), wire: readManager },
  ],
};

const aliasOf = (name: string): string => `jpa ${name}`;

/** JPQL, which names entities and their fields. */
export function queryEntities(out: Wirer, text: Value | undefined): void {
  querySql(out, text, aliasOf);
}

export function fieldsOf(type: Decl, { binder }: Values): Decl[] {
  return binder.contents(type).filter((decl) => (decl.kind === "field" || decl.kind === "property") && !decl.is(Flag.static));
}

const annotation = (all: readonly Call[], name: string): Call | undefined =>
  all.find((call) => isAnyOf(call, members(PACKAGES, name)));
const nameIn = (call: Call | undefined): string | undefined =>
  constantsOf(call?.argument(undefined, "name"))[0]?.replace(/["`]/g, "");

function readEntity(call: Call, out: Wirer): void {
  const { values } = call;
  const type = out.annotated;
  if (!type) return;
  const bases = lineageOf(type, values).slice(1);
  const name = nameIn(call) ?? type.name;
  const stored = annotation(annotationsOn(type, values), "Table");
  const written = nameIn(stored);
  const [database] = constantsOf(stored?.argument(undefined, "schema", "catalog"));
  const table = call.name === "Entity" && !sharesTable(bases, values) ? (written ?? underscore(name)) : undefined;
  declareModel(out, type, { table, database, isDefault: !written, bases, aliases: [aliasOf(name)] });
  for (const field of fieldsOf(type, values)) readField(type, field, out);
}

/** Unless its root says otherwise, a hierarchy of entities has one table. */
function sharesTable(bases: readonly Decl[], values: Values): boolean {
  const root = bases.map((base) => annotationsOn(base, values)).findLast((all) => annotation(all, "Entity"));
  const strategy = root && annotation(root, "Inheritance")?.argument(undefined, "strategy");
  return root !== undefined && (!strategy || namesOf(strategy).some((name) => name.endsWith("SINGLE_TABLE")));
}

function readField(model: Decl, field: Decl, out: Wirer, prefix: string = ""): void {
  const { values } = out;
  const { unit, owner, name } = field;
  const getters = values.binder.declared(unit, owner.ownScope, `get${name.charAt(0).toUpperCase()}${name.slice(1)}`);
  const all = [field, ...getters].flatMap((decl) => values.annotationsOf(decl));
  if (
    detailsOf(field).isTransient ||
    annotation(all, "Transient") ||
    annotation(all, "ElementCollection") ||
    annotation(all, "Formula")
  )
    return;
  const held = heldType(typeOfDecl(values.binder, field));
  const relation = all.find((call) => RELATION.test(call.name));
  const isEmbedded = held && !relation && annotation(annotationsOn(held, values), "Embeddable");
  if (isEmbedded) {
    // Its fields are columns of the entity's own table.
    for (const inner of prefix ? [] : fieldsOf(held, values)) readField(model, inner, out, `${name}.`);
    return declareField(out, model, field, { name: prefix + name });
  }
  const hasColumn =
    !relation || (relation.name.endsWith("ToOne") && !relation.argument(undefined, "mappedBy") && !annotation(all, "JoinTable"));
  const written = nameIn(annotation(all, relation ? "JoinColumn" : "Column"));
  const column = hasColumn ? (written ?? underscore(relation ? `${name}Id` : name)) : undefined;
  declareField(out, model, field, { name: prefix + name, column, to: relation && held, isDefault: !written });
}

function readManager(call: Call, out: Wirer): void {
  if (!receiverAs(call, /^(?:EntityManager|Session)$/)) return;
  if (call.name.startsWith("create")) return queryEntities(out, call.argument(0));
  const entity = heldType(argumentType(call, 0));
  const isRead = call.name === "find" || call.name === "getReference";
  if (entity) query(out, isRead ? "reads" : "writes", entity, [], { isWhole: !isRead && call.name !== "remove" });
}
