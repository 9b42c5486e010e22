// Entity Framework's model, by convention, attributes and the fluent calls, and its migrations:
// https://learn.microsoft.com/ef/core/modeling/ and https://learn.microsoft.com/ef/core/managing-schemas/migrations/managing
import type { SchemaChange } from "../../../graph/wiring.js";
import { typeOfDecl } from "../../bind/declarations.js";
import { resolve } from "../../bind/evaluate.js";
import { partsOf } from "../../bind/hierarchy.js";
import type { Decl } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf } from "../../bind/values/value.js";
import { Flag } from "../../facts/facts.js";
import { detailsOf } from "../../languages/csharp/details.js";
import { firstOfChain, previousCall } from "../core/bodies.js";
import { annotationsOn, lineageOf } from "../core/classes.js";
import { changeSchema, declareField, declareModel, writeAssignedFields } from "../core/data.js";
import type { Framework } from "../core/framework.js";
import { makersOf } from "../core/picks.js";
import { lastLineOf } from "../core/places.js";
import type { Wirer } from "../core/wirer.js";
import { queryRules, readSetUses } from "./entity-queries.js";
import { anyNamed, argumentsAs, heldType, ownType, receiverAs } from "./types.js";

const BUILDER = /^EntityTypeBuilder$/;

export const entityFramework: Framework = {
  name: "entity framework",
  families: ["dotnet"],
  signs: ["DbSet", "DbContext", "IdentityDbContext", "MigrationBuilder"],
  file(unit, out) {
    for (const set of unit.decls) {
      const isSet = set.kind === "property" && set.type && set.owner.bases.length;
      const entity = isSet
        ? ownType(argumentsAs(out.values.binder, typeOfDecl(out.values.binder, set), /^DbSet$/, set.site)?.[0])
        : undefined;
      if (entity) declareEntity(entity, set.name, out);
    }
    writeAssignedFields(out, ({ kind, owner }) =>
      kind === "property" && owner.kind === "class" ? partsOf(out.values.binder, owner)[0] : undefined,
    );
    readSetUses(unit, out);
  },
  rules: [
    { on: anyNamed("ToTable|ToView|HasColumnName|OwnsOne|Ignore"), wire: readFluent },
    { on: anyNamed("(?:Create|Drop|Rename)Table|(?:Add|Drop|Rename|Alter)Column"), wire: readMigration },
    ...queryRules,
  ],
};

const attribute = (decl: Decl, name: string, { values }: Wirer): Call | undefined =>
  annotationsOn(decl, values).find((call) => call.name === name || call.name === `${name}Attribute`);

function propertiesOf(type: Decl, { values }: Wirer): Decl[] {
  const members = partsOf(values.binder, type).flatMap((part) => values.binder.contents(part));
  return members.filter(
    (decl) => decl.kind === "property" && !decl.is(Flag.static | Flag.private | Flag.protected | Flag.callable),
  );
}

/** Its bases are models too, so that they hold the fields which several entities share. */
function declareEntity(entity: Decl, defaultTable: string | undefined, out: Wirer): void {
  const lineage = lineageOf(entity, out.values);
  lineage.forEach((type, index) => {
    const stored = attribute(type, "Table", out);
    const [written] = constantsOf(stored?.argument(0, "name"));
    declareModel(out, type, {
      table: written ?? (index ? undefined : defaultTable),
      database: constantsOf(stored?.argument(undefined, "Schema"))[0],
      isDefault: !written,
      bases: lineage.slice(index + 1, index + 2),
    });
    for (const property of propertiesOf(type, out).filter((decl) => !attribute(decl, "NotMapped", out))) {
      const held = heldType(typeOfDecl(out.values.binder, property));
      const [column] = constantsOf(attribute(property, "Column", out)?.argument(0, "name"));
      if (held?.kind === "class" && !column) declareField(out, type, property, { to: held });
      else if (column || !detailsOf(property).isGetOnly)
        declareField(out, type, property, { column: column ?? property.name, isDefault: !column });
    }
  });
}

/** The property that a lambda such as `order => order.Total` gives. */
function selectedBy(call: Call | undefined): Decl | undefined {
  const [lambda] = call?.functions ?? [];
  const decl = lambda && resolve(call!.values.binder, lambda.unit, lambda.value).candidates[0]?.decl;
  return decl?.isMember ? decl : undefined;
}

function readFluent(call: Call, out: Wirer): void {
  let start = call;
  while (call.name === "HasColumnName" && start.name !== "Property" && previousCall(start)) start = previousCall(start)!;
  const entity = ownType(receiverAs(start, BUILDER)?.[0]);
  if (!entity) return;
  const [name] = constantsOf(call.argument(0, "name"));
  const property = selectedBy(start);
  if (call.name.startsWith("To") && name) {
    declareEntity(entity, undefined, out);
    declareModel(out, entity, { table: name, database: constantsOf(call.argument(1, "schema"))[0] });
  } else if (property && call.name === "HasColumnName" && name) declareField(out, entity, property, { column: name });
  else if (property && call.name === "Ignore") declareField(out, entity, property, { column: "" });
  const owned = property && call.name === "OwnsOne" ? ownType(typeOfDecl(call.values.binder, property)) : undefined;
  if (owned) declareModel(out, owned);
  for (const inner of owned ? propertiesOf(owned, out) : []) {
    if (detailsOf(inner).isGetOnly) continue;
    declareField(out, owned!, inner, {});
    declareField(out, entity, inner, {
      name: `${property!.name}.${inner.name}`,
      column: `${property!.name}_${inner.name}`,
      isDefault: true,
    });
  }
}

function readMigration(call: Call, out: Wirer): void {
  if (!receiverAs(call, /^MigrationBuilder$/)) return;
  const text = (position: number | undefined, name: string): string | undefined => constantsOf(call.argument(position, name))[0];
  const verb = /^[A-Z][a-z]+/.exec(call.name)![0].toLowerCase();
  const change = (verb === "add" ? "create" : verb) as SchemaChange["change"];
  const isColumn = call.name.endsWith("Column");
  const [table, name] = [isColumn ? text(1, "table") : text(0, "name"), text(0, "name")];
  const to = change === "rename" ? text(2, "newName") : undefined;
  const database = text(undefined, "schema");
  if (!table || !name || (change === "rename" && !to)) return;
  changeSchema(out, { change, table, database, member: isColumn ? name : undefined, to }, { endLine: lastLineOf(call) });
  const lambda = call.name === "CreateTable" ? call.argument(1, "columns") : undefined;
  const columns = lambda?.kind === "declared" ? call.values.at(lambda.decl.unit, lambda.decl.value) : undefined;
  for (const key of columns?.kind === "fields" ? columns.keys() : []) {
    const maker = makersOf(columns!.kind === "fields" ? columns!.get(key) : undefined)[0] ?? call;
    const definition = firstOfChain(maker);
    const member = (definition === call ? undefined : constantsOf(definition.argument(undefined, "name"))[0]) ?? key;
    out.at(definition, () => changeSchema(out, { change, table, database, member }));
  }
}
