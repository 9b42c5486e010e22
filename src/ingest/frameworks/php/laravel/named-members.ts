// The relations, scopes and factories that a query names without calling them. https://laravel.com/docs/eloquent-relationships
import { typeOf } from "../../../bind/evaluate.js";
import { instance, membersOfUnion, type Type, UNKNOWN } from "../../../bind/types.js";
import type { Call } from "../../../bind/values/call.js";
import { constantsOf, flatten, type Value } from "../../../bind/values/value.js";
import { FACTORY, relationOf, rowOf, scopeOf } from "../../../languages/php/laravel/models.js";
import { modelBehind, ON_RELATION } from "../../../languages/php/laravel/refined-types.js";
import { asStub } from "../../../languages/php/library-types.js";
import type { Rule } from "../../core/framework.js";
import type { Wirer } from "../../core/wirer.js";
import { receiverType } from "../../data/types.js";
import { asValue, classesOf, methodsNamed } from "./classes.js";
import { keysOf } from "./columns.js";

const LOADS = /^(?:with(?:Only|Count|Exists|Sum|Min|Max|Avg)?|load(?:Missing|Count|Exists|Sum|Min|Max|Avg)?)$/;

export const namingRules: readonly Rule[] = [
  { on: new RegExp(`${LOADS.source}|${ON_RELATION.source}`), wire: nameRelations },
  { on: /^scopes$/, wire: nameScopes },
  { on: /^factory$/, wire: useFactory },
];

function modelsAt(call: Call): readonly Type[] {
  const model = modelBehind(call.values.binder, receiverType(call), call.unit.site(call.node));
  return model.kind === "unknown" ? [] : membersOfUnion(model);
}

/** `with('author.roles:id')` runs each relation on the way. */
function nameRelations(call: Call, out: Wirer): void {
  const { binder } = out.values;
  const site = call.unit.site(call.node);
  for (const start of modelsAt(call)) {
    const given = /^(?:with(?:Only|Count)?|load(?:Missing|Count)?)$/.test(call.name)
      ? call.positional
      : call.positional.slice(0, 1);
    for (const path of given.flatMap(namesIn)) {
      let model = start;
      for (const name of path.split(/[: ]/)[0].split(".")) {
        const relation = relationOf(binder, model, name, site);
        if (relation) out.consume(`relation ${name}`, { targets: [relation.method.decl], as: "runs" });
        model = rowOf(binder, relation?.type ?? UNKNOWN, site);
      }
    }
  }
}

function nameScopes(call: Call, out: Wirer): void {
  for (const model of modelsAt(call)) {
    for (const name of call.positional.flatMap(namesIn)) {
      const scope = scopeOf(out.values.binder, model, name, call.unit.site(call.node));
      if (scope) out.consume(`scope ${name}`, { targets: [scope.decl], as: "runs" });
    }
  }
}

/** An array may mix plain names with names that are keys. */
function namesIn(given: Value): string[] {
  return flatten(given).flatMap((value) => [
    ...constantsOf(value),
    ...keysOf(value).flatMap((key) => (/^\d+$/.test(key) && value.kind === "fields" ? constantsOf(value.get(key)) : key)),
  ]);
}

function useFactory(call: Call, out: Wirer): void {
  const { binder } = out.values;
  for (const factory of classesOf(typeOf(binder, call.unit, call.node), call))
    if (asStub(binder, instance(factory), FACTORY, factory.site))
      out.runs(`factory ${factory.name}`, methodsNamed(binder, factory, ["definition", "configure"]).map(asValue));
}
