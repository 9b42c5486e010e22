// Active Record's models: their tables, their associations, and the callbacks that saving or destroying one runs.
// https://guides.rubyonrails.org/active_record_basics.html
import type { Binder } from "../../bind/binder.js";
import { mainDeclaration, typeOfDecl } from "../../bind/declarations.js";
import { hierarchyOf, partsOf } from "../../bind/hierarchy.js";
import type { Decl } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, type Value } from "../../bind/values/value.js";
import { classOf } from "../../languages/ruby/classes.js";
import { detailsOf } from "../../languages/ruby/details.js";
import { isModel, rowsOf } from "../../languages/ruby/rails/records.js";
import { declareField, declareModel, query, queryField } from "../core/data.js";
import type { Framework } from "../core/framework.js";
import { entryOf } from "../core/options.js";
import { onBehalfOf } from "../core/run-for.js";
import type { Wirer } from "../core/wirer.js";
import { classLevelCalls } from "./blocks.js";
import { CALLBACK, callbackCode } from "./callbacks.js";
import { wireMigration } from "./migrations.js";
import { callbackKey, wireQueries } from "./queries.js";
import { Application, underscored } from "./rails-application.js";

/** By what is done to a record: the names of the callbacks that it runs. To `store` is to save without validating. */
const RUN_BY: Readonly<Record<string, RegExp>> = {
  validate: /valid/,
  save: /valid|_(?:save|create|update)|after_commit|rollback/,
  create: /valid|_(?:save|create)|after_commit|rollback/,
  update: /valid|_(?:save|update)|after_commit|rollback/,
  store: /_(?:save|update)|after_commit|rollback/,
  destroy: /_destroy|after_commit|rollback/,
  touch: /_touch|after_(?:update_|save_)?commit/,
};

export const activeRecord: Framework = {
  name: "active record",
  families: ["ruby"],
  signs: ["ActiveRecord", "ApplicationRecord"],
  file(unit, out) {
    const { binder } = out.values;
    wireMigration(unit, out);
    for (const type of unit.decls) {
      if (type.kind !== "class" || type.symbol < 0) continue;
      const fields = unit.declsOfKind(type.ownScope, "method").filter((method) => isField(method));
      const isOwn = isModel(binder, type);
      if (!isOwn && !fields.length) continue;
      const model = mainDeclaration(binder, type);
      if (model === type) onBehalfOf(out, type, () => wireModel(model, isOwn, out));
      for (const field of fields) onBehalfOf(out, field, () => wireField(model, field, out));
    }
    wireQueries(unit, out);
  },
};

const isField = (method: Decl): boolean =>
  /^(?:belongs_to|has_one|has_\w*many|alias_attribute)$/.test(detailsOf(method).macro ?? "");

/** A concern is a model with no table, whose associations its includers have. */
function wireModel(model: Decl, hasRows: boolean, out: Wirer): void {
  const { binder } = out.values;
  const bases = hierarchyOf(binder, model)
    .ancestors.slice(1)
    .map(({ decl }) => decl);
  const table = hasRows ? tableOf(model, out) : undefined;
  const calls = hasRows && !isAbstract(binder, model) ? classLevelCalls(model, out.values) : [];
  declareModel(out, model, {
    bases,
    table,
    database: databaseAmong(calls),
    isDefault: table !== detailOf(binder, model, "table"),
  });
  const object: Value = { kind: "instance", decl: model };
  for (const call of calls.filter(({ name }) => CALLBACK.test(name))) {
    const code = callbackCode(call, object);
    for (const action of Object.keys(RUN_BY))
      if (isRunBy(call, action)) out.serve(callbackKey(model, action), { kind: "list", items: () => code });
    out.at(call, () => {
      out.runs(`callback ${call.name}`, code);
      if (/^validates(?!_with)/.test(call.name))
        for (const name of call.positional.flatMap(constantsOf)) queryField(out, "reads", model, name);
    });
  }
}

/** https://guides.rubyonrails.org/active_record_multiple_databases.html */
function databaseAmong(calls: readonly Call[]): string | undefined {
  const call = calls.findLast(({ name }) => name === "connects_to" || name === "establish_connection");
  return constantsOf(entryOf(call?.argument(undefined, "database"), "writing") ?? call?.argument(0))[0];
}

function isRunBy(call: Call, action: string): boolean {
  const occasions = constantsOf(call.argument(undefined, "on"));
  const isLeftOut =
    action === "save" || action === "store"
      ? occasions.every((one) => one === "destroy")
      : action !== "validate" && !occasions.includes(action);
  return RUN_BY[action].test(call.name) && !(occasions.length && isLeftOut);
}

function wireField(model: Decl, field: Decl, out: Wirer): void {
  const { binder } = out.values;
  const { macro, column } = detailsOf(field);
  const type = typeOfDecl(binder, field);
  const to = macro === "alias_attribute" ? undefined : classOf(rowsOf(binder, type) ?? type);
  declareField(out, model, field, { column, to, isDefault: true });
  if (to) query(out, "reads", to);
}

function detailOf<Name extends "table" | "isAbstract">(
  binder: Binder,
  type: Decl,
  name: Name,
): ReturnType<typeof detailsOf>[Name] {
  return partsOf(binder, type)
    .map((part) => (binder.touch(part), detailsOf(part)[name]))
    .find(Boolean);
}

function isAbstract(binder: Binder, model: Decl): boolean {
  return model.name === "ApplicationRecord" || detailOf(binder, model, "isAbstract") === true;
}

/** Undefined for a model that has none, or shares its base's, or works its name out. */
function tableOf(model: Decl, out: Wirer): string | undefined {
  const { binder } = out.values;
  const known = (name: string): string | undefined => (name === "?" ? undefined : name);
  const written = detailOf(binder, model, "table");
  if (written) return known(written);
  const isConcrete = (type: Decl): boolean => isModel(binder, type) && !isAbstract(binder, type);
  if (!isConcrete(model) || hierarchyOf(binder, model).ancestors.some(({ decl }) => decl !== model && isConcrete(decl)))
    return undefined;
  const application = new Application(model.unit, out.values);
  let prefix = "";
  for (let outer = model.owner; !prefix && outer.kind === "class"; outer = outer.owner) {
    const main = mainDeclaration(binder, outer);
    const table = outer === model.owner && isConcrete(main) ? tableOf(main, out) : undefined;
    prefix = table
      ? `${application.inflected(table, false)}_`
      : isModel(binder, main)
        ? ""
        : (detailOf(binder, main, "table") ?? "");
  }
  return known(prefix) === undefined ? undefined : prefix + application.inflected(underscored(model.name), true);
}
