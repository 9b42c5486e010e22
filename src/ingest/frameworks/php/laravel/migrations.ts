// https://laravel.com/docs/migrations
import type { SchemaChange } from "../../../../graph/wiring.js";
import type { Call } from "../../../bind/values/call.js";
import { constantsOf } from "../../../bind/values/value.js";
import { snake } from "../../../languages/php/laravel/spellings.js";
import { bodiesAround, callsWithin, receiverNodeOf } from "../../core/bodies.js";
import { changeSchema } from "../../core/data.js";
import type { Rule } from "../../core/framework.js";
import { makersOf } from "../../core/picks.js";
import { lastLineOf } from "../../core/places.js";
import { chainFrom } from "../../core/uses.js";
import type { Wirer } from "../../core/wirer.js";
import { typesIn } from "../../core/classes.js";
import { nameAt } from "../../../languages/php/laravel/container.js";
import { service } from "./classes.js";

const BUILDER = ["Schema.connection", "Illuminate.Support.Facades.Schema.connection", "Illuminate.Database.Schema.Builder"];
const TIMESTAMPS = ["created_at", "updated_at"];
/** The methods that add the column that their first argument names. */
const ADDS =
  /^(?:(?:unsigned)?(?:[bB]ig|[mM]edium|[sS]mall|[tT]iny|long)?(?:[iI]nteger|[iI]ncrements|[tT]ext|[dD]ecimal)|string|char|boolean|float|double|date|(?:dateTime|time|timestamp)(?:Tz)?|year|jsonb?|binary|enum|set|foreign(?:Id|Uuid|Ulid)|geometry|geography|point|polygon|vector|computed)$/;
const INDEXES = /^(?:primary|unique|index|fullText|spatialIndex|foreign)$/;
/** By method: the column that it adds unless it is given a name. */
const USUAL: Readonly<Record<string, string>> = {
  id: "id",
  uuid: "uuid",
  ulid: "ulid",
  ipAddress: "ip_address",
  macAddress: "mac_address",
  rememberToken: "remember_token",
  softDeletes: "deleted_at",
  softDeletesTz: "deleted_at",
  softDeletesDatetime: "deleted_at",
};

export const migrationRules: readonly Rule[] = [
  { on: service("Schema", BUILDER, "create table drop dropIfExists rename dropColumns"), wire: migrate },
];

function migrate(call: Call, out: Wirer): void {
  if (bodiesAround(call).some(({ name }) => name === "down")) return;
  const { name } = call;
  const [database] = constantsOf(
    makersOf(call.receiver)
      .find((maker) => maker.name === "connection")
      ?.argument(0),
  );
  for (const table of constantsOf(call.argument(0))) {
    const at = { table, database };
    if (name === "rename") changeSchema(out, { change: "rename", ...at, to: constantsOf(call.argument(1))[0] });
    else if (name === "dropColumns")
      for (const member of constantsOf(call.argument(1))) changeSchema(out, { change: "drop", ...at, member });
    else
      changeSchema(
        out,
        { change: name === "create" ? name : name === "table" ? "alter" : "drop", ...at },
        { endLine: lastLineOf(call) },
      );
    for (const body of call.functions) {
      const isOnTable = (step: Call): boolean => nameAt(step.unit, receiverNodeOf(step)) === body.parameters[0]?.name;
      for (const step of callsWithin(body, out.values, call.frame).filter(isOnTable))
        out.at(step, () => changeColumns(step, at, out));
    }
  }
}

function changeColumns(step: Call, at: Pick<SchemaChange, "table" | "database">, out: Wirer): void {
  const { name } = step;
  const given = constantsOf(step.argument(name === "addColumn" ? 1 : 0));
  const each = (change: "create" | "alter" | "drop", members: readonly string[]): void =>
    members.forEach((member) => changeSchema(out, { change, ...at, member }));
  if (name === "rename") return changeSchema(out, { change: "rename", ...at, to: given[0] });
  if (name === "renameColumn")
    return changeSchema(out, { change: "rename", ...at, member: given[0], to: constantsOf(step.argument(1))[0] });
  if (name === "dropColumn") return each("drop", step.positional.flatMap(constantsOf));
  if (INDEXES.test(name)) return each("alter", given);
  const undone = /^drop(?:Constrained)?([A-Z])(\w+)$/.exec(name);
  const columns = columnsOf(undone ? undone[1].toLowerCase() + undone[2] : name, given, step);
  each(undone ? "drop" : chainFrom(step).some((next) => next.name === "change") ? "alter" : "create", columns);
}

function columnsOf(name: string, given: readonly string[], step: Call): readonly string[] {
  if (/^(?:(?:nullableT|t)imestamps(?:Tz)?|datetimes)$/.test(name)) return TIMESTAMPS;
  if (/[mM]orphs$/.test(name)) return given.flatMap((base) => [`${base}_type`, `${base}_id`]);
  if (name === "foreignIdFor") {
    const column = constantsOf(step.argument(1));
    return column.length ? column : typesIn(step.argument(0)).map((model) => `${snake(model.name)}_id`);
  }
  if (Object.hasOwn(USUAL, name)) return step.positional.length ? given : [USUAL[name]];
  return ADDS.test(name) || name === "addColumn" ? given : [];
}
