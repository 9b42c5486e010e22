// The tables and columns of Django's models, and the fields that their options name.
// https://docs.djangoproject.com/en/stable/ref/models/options/
import { nameOf } from "../../../base/paths.js";
import type { Type } from "../../bind/types.js";
import type { Decl } from "../../bind/unit.js";
import { constantsOf, flatten, type Value } from "../../bind/values/value.js";
import { ormDetailsOf } from "../../languages/python/orm/details.js";
import {
  applicationFolder,
  callOfField,
  classOf,
  isLibraryUser,
  labelsNear,
  mapperOf,
  targetOf,
} from "../../languages/python/orm/models.js";
import { lineageOf } from "../core/classes.js";
import { declareField, declareModel, type Model } from "../core/data.js";
import { isFlag } from "../core/options.js";
import { onBehalfOf } from "../core/run-for.js";
import type { Wirer } from "../core/wirer.js";
import { Lookups } from "./django-lookups.js";
import { argumentAt, ownAttribute, positionalAt } from "./written.js";

/** Stands for Django's own user, through which look-ups reach the workspace's models. */
export const LIBRARY_USER_KEY = "django auth.User";
const LISTS_FIELDS = ["ordering", "get_latest_by", "order_with_respect_to", "unique_together", "index_together"];

export const keyOfModel = (model: Type): Model | undefined =>
  classOf(model) ?? (isLibraryUser(model) ? LIBRARY_USER_KEY : undefined);

function optionOf(out: Wirer, model: Decl, name: string): Value | undefined {
  out.values.enter(model.unit);
  const option = ownAttribute(ownAttribute(model, "Meta"), name);
  return option && out.values.ofDecl(option);
}

export const isAbstract = (out: Wirer, model: Decl): boolean => isFlag(optionOf(out, model, "abstract"), true);

export function readModel(out: Wirer, model: Decl): void {
  const { unit, values } = out;
  const { binder } = values;
  const text = (name: string): string | undefined => constantsOf(optionOf(out, model, name))[0];
  const bases = lineageOf(model, values).filter((base) => base !== model && mapperOf(binder, base));
  const hasTable = !isAbstract(out, model) && !isFlag(optionOf(out, model, "proxy"), true);
  const label = text("app_label") ?? labelsNear(binder, model)[0] ?? (nameOf(applicationFolder(unit)) || binder.build.name);
  const written = text("db_table");
  const fields = unit.declsIn(model.ownScope).filter((field) => ormDetailsOf(field).isColumn || ormDetailsOf(field).relation);
  out.at(model, () => {
    const table = hasTable ? (written ?? `${label}_${model.name.toLowerCase()}`) : undefined;
    declareModel(out, model, { table, isDefault: written === undefined, bases });
    const keys = fields.filter((field) => readField(out, model, field));
    if (keys.length || !hasTable || bases.some((base) => !isAbstract(out, base) || hasKey(out, base))) return;
    for (const name of ["id", "pk"]) declareField(out, model, name, { column: "id", isDefault: true });
  });
  readOptions(out, model);
}

function hasKey({ values }: Wirer, { unit, ownScope }: Decl): boolean {
  const calls = unit.declsIn(ownScope).flatMap((field) => (ormDetailsOf(field).isColumn && callOfField(field)) || []);
  return calls.some((call) => isFlag(values.callAt(unit, call).argument(undefined, "primary_key"), true));
}

/** Returns whether it is the primary key. */
function readField(out: Wirer, model: Decl, field: Decl): boolean {
  const { unit, values } = out;
  const { relation, isColumn } = ormDetailsOf(field);
  const call = values.callAt(unit, callOfField(field));
  const text = (name: string): string | undefined => constantsOf(call.argument(undefined, name))[0];
  const to = relation && keyOfModel(targetOf(values.binder, field));
  const column = isColumn ? (text("db_column") ?? (relation ? `${field.name}_id` : field.name)) : undefined;
  const isKey = isFlag(call.argument(undefined, "primary_key"), true);
  for (const name of isKey ? [field.name, "pk"] : [field.name]) declareField(out, model, field, { column, to, name });
  if (!to) return isKey;
  if (typeof to === "string") declareModel(out, to);
  const own = model.name.toLowerCase();
  const accessor = text("related_name") ?? constantsOf(optionOf(out, model, "default_related_name"))[0];
  const names = new Set([text("related_query_name") ?? accessor ?? own, accessor ?? `${own}_set`]);
  if (!isAbstract(out, model) && !accessor?.endsWith("+"))
    for (const name of names) declareField(out, to, field, { name, to: model });
  return isKey;
}

function readOptions(out: Wirer, model: Decl): void {
  const { unit, values } = out;
  const meta = ownAttribute(model, "Meta");
  for (const option of meta ? unit.declsIn(meta.ownScope) : []) {
    const lookups = new Lookups(out, model);
    if (LISTS_FIELDS.includes(option.name)) onBehalfOf(out, option, () => lookups.fields(option.value));
    if (option.name !== "indexes" && option.name !== "constraints") continue;
    for (const item of flatten(values.ofDecl(option))) {
      const call = "origin" in item && item.origin?.unit === unit ? item.origin : undefined;
      if (!call) continue;
      const named = ["fields", "include", "condition", "check"].map((name) => argumentAt(unit, call.node, name));
      out.at(call, () => [...positionalAt(unit, call.node), ...named].forEach((node) => lookups.fields(node)));
    }
  }
}
