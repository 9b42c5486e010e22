// The tables and columns of SQLAlchemy's and SQLModel's classes.
// https://docs.sqlalchemy.org/en/20/orm/declarative_tables.html https://sqlmodel.tiangolo.com/tutorial/create-db-and-table/
import type { Decl } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { flatten, type Value, constantsOf, namesOf } from "../../bind/values/value.js";
import { ormDetailsOf } from "../../languages/python/orm/details.js";
import { callOfField, classOf, mapperOf, targetOf } from "../../languages/python/orm/models.js";
import { lineageOf } from "../core/classes.js";
import { changeSchema, declareField, declareModel } from "../core/data.js";
import { entryOf, isFlag } from "../core/options.js";
import type { Wirer } from "../core/wirer.js";
import { ownAttribute } from "./written.js";

const snakeCase = (name: string): string => name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=.)(?=[A-Z][a-z])/g, "_").toLowerCase();

/** As against a base, a mixin or a plain schema, whose columns go into the tables of its subclasses. */
function isStored({ values }: Wirer, type: Decl): boolean {
  values.enter(type.unit);
  const abstract = ownAttribute(type, "__abstract__");
  if (mapperOf(values.binder, type) !== "sqlalchemy" || (abstract && isFlag(values.ofDecl(abstract), true))) return false;
  return !type.bases.some((base) => namesOf(values.at(type.unit, base)).some((name) => /\.DeclarativeBase\w*$/.test(name)));
}

export function readMappedClass(out: Wirer, model: Decl): void {
  const { values } = out;
  if (!isStored(out, model)) return;
  const lineage = lineageOf(model, values);
  const bases = lineage.filter((base) => base !== model && isStored(out, base));
  const isSqlModel = values.library.basesOf(model).some((name) => name.endsWith(".SQLModel"));
  const named = ownAttribute(model, "__tablename__");
  const [written] = constantsOf(named && values.ofDecl(named));
  const usual = bases.length ? undefined : isSqlModel ? model.name.toLowerCase() : snakeCase(model.name);
  const seen = new Set<string>();
  out.at(model, () => {
    declareModel(out, model, {
      table: written ?? usual,
      database: databaseOf(out, lineage),
      isDefault: written === undefined,
      bases,
    });
    for (const holder of lineage.filter((type) => !bases.includes(type))) {
      for (const field of holder.unit.declsIn(holder.ownScope)) {
        if (field.kind !== "field" || seen.has(field.name)) continue;
        seen.add(field.name);
        const { relation, isColumn } = ormDetailsOf(field);
        const isInherited = isSqlModel && holder !== model && field.type !== 0 && !field.name.startsWith("_");
        if (relation) declareField(out, model, field, { to: classOf(targetOf(values.binder, field)) });
        else if (isColumn || isInherited) declareField(out, model, field, { column: columnOf(out, field) });
      }
    }
  });
}

/** Flask-SQLAlchemy's bind, or the table's schema. */
function databaseOf({ values }: Wirer, lineage: readonly Decl[]): string | undefined {
  const given = (name: string): Value[] =>
    lineage
      .flatMap((type) => values.binder.declared(type.unit, type.ownScope, name))
      .flatMap((decl) => flatten(values.ofDecl(decl)));
  return [...given("__bind_key__"), ...given("__table_args__").map((one) => entryOf(one, "schema"))].flatMap(constantsOf)[0];
}

function columnOf({ values }: Wirer, field: Decl): string {
  const node = callOfField(field);
  const call = node ? values.callAt(field.unit, node) : undefined;
  return (call?.name.endsWith("olumn") ? constantsOf(call.argument(0, "name"))[0] : undefined) ?? field.name;
}

/** `Table("followers", metadata, Column("follower_id", …))` */
export function readTable(call: Call, out: Wirer): void {
  const [table] = constantsOf(call.argument(0, "name"));
  const columns = call.positional.flatMap((item) =>
    item.kind === "opaque" && item.origin?.name === "Column" ? item.origin : [],
  );
  if (!table || !columns.length) return;
  const [database] = constantsOf(call.argument(undefined, "schema", "bind_key"));
  changeSchema(out, { change: "create", table, database });
  for (const column of columns)
    for (const member of constantsOf(column.argument(0, "name")))
      out.at(column, () => changeSchema(out, { change: "create", table, database, member }));
}
