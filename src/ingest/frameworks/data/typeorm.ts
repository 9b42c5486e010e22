// TypeORM's entities, repositories and query builders: https://typeorm.io/docs/entity/entities and
// https://typeorm.io/docs/query-builder/select-query-builder
import { underscore } from "inflection";
import type { Decl } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, flatten, list, type Value } from "../../bind/values/value.js";
import { Flag } from "../../facts/facts.js";
import { isAnyOf, lineageOf, typesIn } from "../core/classes.js";
import { declareField, declareModel, type Model, query, queryField, queryFragment, writeAssignedFields } from "../core/data.js";
import { type Framework, members } from "../core/framework.js";
import { entryOf } from "../core/options.js";
import { fieldOf, makersOf } from "../core/picks.js";
import type { Wirer } from "../core/wirer.js";
import { queryKey, recordsIn, writeRows } from "./records.js";
import { anyNamed, argumentsAs, argumentType, heldType, ownType, receiverAs, receiverType } from "./types.js";

const COLUMNS = ["", "Primary", "PrimaryGenerated", "CreateDate", "UpdateDate", "DeleteDate", "Version", "ObjectId", "View"];
const FINDS = "find(?:One|AndCount)?(?:By)?(?:OrFail)?|findByIds|(?:count|exists?)(?:By)?";
const REMOVALS = "delete|softDelete|restore|remove|softRemove|recover|clear";
const CLAUSES = "(?:and|or)?[wW]here|(?:add)?(?:[sS]elect|[oO]rderBy|[gG]roupBy)|(?:and|or)?[hH]aving";
const JOINS = "(?:inner|left)Join(?:AndSelect)?";
const [IS_FIND, IS_REMOVAL, IS_JOIN] = [FINDS, REMOVALS, JOINS].map((names) => anyNamed(names));
const MAX_DEPTH = 6;

export const typeorm: Framework = {
  name: "typeorm",
  families: ["typescript"],
  signs: ["typeorm"],
  file: (_unit, out) => writeAssignedFields(out, ({ owner }) => (owner.kind === "class" ? owner : undefined)),
  rules: [
    { on: members("typeorm", ["Entity", "ViewEntity", "ChildEntity"]), wire: readEntity },
    {
      on: members(
        "typeorm",
        COLUMNS.map((sort) => `${sort}Column`),
      ),
      wire: readColumn,
    },
    { on: members("typeorm", ["ManyToOne", "OneToOne", "OneToMany", "ManyToMany"]), wire: readRelation },
    {
      on: anyNamed(FINDS, REMOVALS, "save|insert|upsert|update|increment|decrement|sum|average|minimum|maximum"),
      wire: readQuery,
    },
    {
      on: anyNamed(CLAUSES, JOINS, "createQueryBuilder|from|into|set|values|update|delete|softDelete|restore"),
      wire: readBuilder,
    },
  ],
};

function nameIn(call: Call): string | undefined {
  return call.positional.flatMap((value) => constantsOf(fieldOf(value, "name", call)))[0];
}

function readEntity(call: Call, out: Wirer): void {
  const entity = out.annotated;
  if (!entity) return;
  const written = call.name === "ChildEntity" ? undefined : (constantsOf(call.argument(0))[0] ?? nameIn(call));
  const table = call.name === "ChildEntity" ? undefined : (written ?? underscore(entity.name));
  declareModel(out, entity, {
    table,
    database: ["schema", "database"].flatMap((key) => constantsOf(entryOf(call.argument(-1), key)))[0],
    isDefault: !written,
    bases: lineageOf(entity, call.values).slice(1),
    aliases: [aliasOf(entity.name)],
  });
}

const aliasOf = (name: string): string => `typeorm ${name}`;

/** Its class may be only a base of entities. */
function declareMember(out: Wirer, mapping: Parameters<typeof declareField>[3]): void {
  const field = out.annotated;
  if (!field?.isMember || field.is(Flag.static)) return;
  declareModel(out, field.owner);
  declareField(out, field.owner, field, mapping);
}

function readColumn(call: Call, out: Wirer): void {
  const written = nameIn(call);
  // With a function, it embeds another class's columns.
  if (!call.functions.length) declareMember(out, { column: written ?? out.annotated?.name, isDefault: !written });
}

function readRelation(call: Call, out: Wirer): void {
  const { values } = call;
  const first = call.argument(0);
  const [name] = constantsOf(first);
  const to = name
    ? aliasOf(name)
    : typesIn(first?.kind === "declared" ? values.at(first.decl.unit, first.decl.value) : undefined)[0];
  const join = out.annotated && values.annotationsOf(out.annotated).find((other) => isAnyOf(other, ["typeorm.JoinColumn"]));
  const written = join && nameIn(join);
  const column = written ?? (join || call.name === "ManyToOne" ? `${out.annotated?.name}Id` : undefined);
  declareMember(out, { to, column, isDefault: !written });
}

/** A repository and an active record know their entity. A manager is given it, or an object of it. */
function subjectOf(call: Call): [Decl | undefined, Value[]] {
  const { values, unit, node, positional } = call;
  const own = receiverAs(call, /^Repository$/)?.[0];
  if (own) return [ownType(own), positional];
  const type = receiverType(call);
  const isRecord = argumentsAs(values.binder, type.kind === "static" ? type.of : type, /^BaseEntity$/, unit.site(node));
  if (isRecord) return [ownType(type), positional];
  if (!receiverAs(call, /^EntityManager$/)) return [undefined, []];
  const first = argumentType(call, 0);
  return [heldType(first), first.kind === "static" ? positional.slice(1) : positional];
}

function readQuery(call: Call, out: Wirer): void {
  const { name, values } = call;
  const [entity, [first, second]] = subjectOf(call);
  if (!entity) return;
  const isRead = IS_FIND.test(name) || /^(?:sum|average|minimum|maximum)$/.test(name);
  if (!out.current.fills) query(out, isRead ? "reads" : "writes", entity);
  if (IS_FIND.test(name) && !name.includes("By")) {
    for (const key of recordsIn(first, values).keys) {
      if (key.name !== "cache" && key.name !== "lock") readFields(out, entity, key.value());
      if (key.name === "select" || key.name === "relations")
        for (const path of constantsOf(key.value())) queryKey(out, "reads", entity, path.split("."), key);
    }
  } else if (/^(?:save|insert|upsert)$/.test(name)) {
    // What `create` makes has only the values that it was given.
    const given = flatten(first).map(
      (value) => (makersOf(value)[0]?.name === "create" ? makersOf(value)[0].argument(-1) : undefined) ?? value,
    );
    if (first) writeFields(out, entity, list(given));
    else query(out, "writes", entity, [], { isWhole: true });
  } else if (isRead || IS_REMOVAL.test(name) || name === "update" || name.endsWith("crement")) {
    const isAggregate = isRead && !IS_FIND.test(name);
    readFields(out, entity, isAggregate ? second : first);
    if (name === "update") writeFields(out, entity, second);
    else
      for (const field of constantsOf(isAggregate ? first : second)) queryField(out, isRead ? "reads" : "writes", entity, field);
  }
}

function readFields(out: Wirer, entity: Model, value: Value | undefined, path: readonly string[] = []): void {
  for (const key of path.length < MAX_DEPTH ? recordsIn(value, out.values).keys : []) {
    queryKey(out, "reads", entity, [...path, key.name], key);
    readFields(out, entity, key.value(), [...path, key.name]);
  }
}

function writeFields(out: Wirer, entity: Model, value: Value | undefined): void {
  const records = recordsIn(value, out.values);
  writeRows(out, entity, records);
  for (const key of records.keys) queryKey(out, "writes", entity, key.name, key);
}

function readBuilder(call: Call, out: Wirer): void {
  const { name } = call;
  const isStart = name === "createQueryBuilder";
  const held = receiverAs(call, /^QueryBuilder$/);
  if (!held && !isStart) return;
  const named = /^(?:createQueryBuilder|from|into|update)$/.test(name) ? ownType(argumentType(call, 0)) : undefined;
  const entity = named ?? (held ? ownType(held[0]) : subjectOf(call)[0]);
  if (!entity) return;
  const earlier = makersOf(call.receiver);
  const first = call.argument(0);
  const isChange = (step: Call | undefined): boolean => /^(?:insert|update|delete|softDelete|restore)$/.test(step?.name ?? "");
  if (name === "set" || name === "values") writeFields(out, entity, first);
  else if (isChange(call) || name === "into" || (name === "from" && earlier.some(isChange))) query(out, "writes", entity);
  else if (isStart || name === "from") {
    if (!isChange(call.next)) query(out, "reads", entity);
  } else {
    const aliases = aliasesIn([call, ...earlier], entity);
    const joined = IS_JOIN.test(name) ? ownType(argumentType(call, 0)) : undefined;
    if (joined) query(out, "reads", joined);
    for (const value of IS_JOIN.test(name) ? [first, call.argument(2)] : flatten(first)) {
      if (value?.kind === "fields") readFields(out, entity, value);
      else queryFragment(out, entity, value, "where", aliases);
    }
  }
}

/** What each alias of a builder's chain stands for: a model, and the relations that lead on from it. */
function aliasesIn(chain: readonly Call[], entity: Decl): Map<string, [Model, ...string[]]> {
  const aliases = new Map<string, [Model, ...string[]]>();
  for (const step of chain.toReversed()) {
    const [first, second] = [0, 1].map((position) => constantsOf(step.argument(position))[0] as string | undefined);
    const named = ownType(argumentType(step, 0));
    const [holder, ...path] = first?.split(".") ?? [];
    if (named && second) aliases.set(second, [named]);
    else if (step.name === "createQueryBuilder" && first) aliases.set(first, [entity]);
    else if (IS_JOIN.test(step.name) && second && aliases.has(holder)) aliases.set(second, [...aliases.get(holder)!, ...path]);
  }
  return aliases;
}
