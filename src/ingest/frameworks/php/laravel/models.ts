// A model's table and fields, and the code that Eloquent runs for it: casts, appended accessors, global scopes and observers.
// https://laravel.com/docs/eloquent
import { pluralize } from "inflection";
import { memberNamed } from "../../../bind/members.js";
import { instance } from "../../../bind/types.js";
import type { Decl } from "../../../bind/unit.js";
import type { Call } from "../../../bind/values/call.js";
import { constantsOf, flatten, type Value } from "../../../bind/values/value.js";
import { Flag } from "../../../facts/facts.js";
import { detailsOf } from "../../../languages/php/details.js";
import { MODEL, relationOf } from "../../../languages/php/laravel/models.js";
import { methodsBehind, snake } from "../../../languages/php/laravel/spellings.js";
import { asStub } from "../../../languages/php/library-types.js";
import { lineageOf, typesIn } from "../../core/classes.js";
import { declareField, declareModel } from "../../core/data.js";
import type { Rule } from "../../core/framework.js";
import { entriesOf } from "../../core/options.js";
import { onBehalfOf } from "../../core/run-for.js";
import type { Wirer } from "../../core/wirer.js";
import { receiverType } from "../../data/types.js";
import { fullName } from "../classes.js";
import { asValue, classesOf, codeIn, methodsNamed, settingOf } from "./classes.js";
import { send } from "./events.js";

/** The base of an application's models is often not declared abstract. */
const BASE = /^(?:Eloquent)?Model$|^(?:Base|Abstract)[A-Z]/;
const CREATE = ["saving", "creating", "created", "saved"];
const UPDATE = ["saving", "updating", "updated", "saved"];
const DELETE = ["deleting", "deleted", "trashed"];
/** By a model's method: the events that it may fire. */
const FIRED: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries({
    "create forceCreate firstOrCreate createOrFirst createOne createMany": CREATE,
    "update updateOrFail touch increment decrement": UPDATE,
    "save saveOrFail saveMany push updateOrCreate": [...CREATE, "updating", "updated"],
    "delete deleteOrFail destroy": DELETE,
    forceDelete: [...DELETE, "forceDeleting", "forceDeleted"],
    restore: [...UPDATE, "restoring", "restored"],
    replicate: ["replicating"],
  }).flatMap(([names, events]) => names.split(" ").map((name) => [name, events] as const)),
);
const EVENTS = [...new Set([...FIRED.values()].flat()), "retrieved"];

export const modelRules: readonly Rule[] = [
  { on: /^observe$/, wire: (call, out) => modelsAt(call).forEach((model) => observe(model, call.argument(0), out)) },
  {
    on: new RegExp(`^(?:${EVENTS.join("|")})$`),
    wire: (call, out) =>
      modelsAt(call).forEach((model) => hear(model, call.name, codeIn(call.argument(0), ["handle"], out), out)),
  },
  { on: /^addGlobalScope$/, wire: (call, out) => out.runs("global scope", codeIn(call.argument(-1), ["apply"], out)) },
];

export function wireModel(type: Decl, out: Wirer): void {
  const { values } = out;
  const { binder } = values;
  if (!asStub(binder, instance(type), MODEL, type.site)) return;
  const annotations = values.annotationsOf(type);
  /** A property, or the attribute that newer versions have for it. */
  const given = (property: string, attribute: string): Value[] => [
    ...annotations.flatMap((call) => (call.name === attribute ? (call.argument(0, "name") ?? []) : [])),
    ...settingOf(type, property, values).map(({ value }) => value),
  ];
  onBehalfOf(out, type, () => {
    const [table] = given("table", "Table").flatMap((value) => constantsOf(value));
    const usual = type.is(Flag.abstract) || !type.name || BASE.test(type.name) ? undefined : tableOf(type, out);
    const [database] = given("connection", "Connection").flatMap((value) => constantsOf(value));
    declareModel(out, type, { table: table ?? usual, database, isDefault: !table, bases: lineageOf(type, values).slice(1) });
    for (const field of binder.contents(type)) if (isStored(field, type, out)) declareField(out, type, field, {});
    for (const observers of given("", "ObservedBy")) observe(type, observers, out);
    out.runs(
      "global scope",
      given("", "ScopedBy").flatMap((value) => codeIn(value, ["apply"], out)),
    );
    for (const [name, cast] of given("casts", "").flatMap(entriesOf))
      out.runs(
        `cast ${name}`,
        typesIn(cast)
          .flatMap((caster) => methodsNamed(binder, caster, ["get", "set", "castUsing", "serialize"]))
          .map(asValue),
      );
    for (const name of given("appends", "Appends").flatMap((value) => constantsOf(value)))
      out.runs(`appends ${name}`, methodsNamed(binder, type, methodsBehind(name, false)).slice(0, 1).map(asValue));
    for (const name of ["with", "withCount", "touches"]
      .flatMap((property) => given(property, ""))
      .flatMap((value) => constantsOf(value))) {
      const relation = relationOf(binder, instance(type), name.split(/[.:]/)[0], type.site);
      if (relation) out.runs(`relation ${relation.method.decl.name}`, asValue(relation.method.decl));
    }
  });
}

/** Whether it is a tag's property that no relation or accessor serves. */
function isStored(field: Decl, model: Decl, { values }: Wirer): boolean {
  if (!field.isTarget || field.kind !== "field" || !detailsOf(field).isPromised) return false;
  return memberNamed(values.binder, instance(model), field.name, model.site).candidates[0]?.decl === field;
}

/** The call fires the model's events, which listeners of its bases and traits hear too. */
export function fire(model: Decl, method: string, out: Wirer): void {
  const events = FIRED.get(method);
  if (!events) return;
  const keys = lineageOf(model, out.values).flatMap((type) => events.map((event) => `model ${fullName(type)}.${event}`));
  out.event({ kind: "emits", label: `model ${model.name}.${method}`, keys });
  for (const { value } of settingOf(model, "dispatchesEvents", out.values))
    for (const [event, sent] of entriesOf(value)) if (events.includes(event)) send(sent, out);
}

/** A pivot's is singular. */
function tableOf(type: Decl, { values }: Wirer): string {
  const isPivot = asStub(values.binder, instance(type), "Illuminate.Database.Eloquent.Relations.Pivot", type.site);
  return snake(type.name).replace(/[^_]+$/, (word) => (isPivot ? word : pluralize(word)));
}

/** In a trait, `static` is whichever model uses it. */
function modelsAt(call: Call): Decl[] {
  const isModel = (type: Decl): boolean =>
    detailsOf(type).isTrait || asStub(call.values.binder, instance(type), MODEL, type.site) !== undefined;
  const receiver = receiverType(call);
  return receiver.kind === "static" ? classesOf(receiver, call).filter(isModel) : [];
}

function observe(model: Decl, observers: Value | undefined, out: Wirer): void {
  for (const observer of flatten(observers).flatMap((value) => typesIn(value))) {
    for (const method of methodsNamed(out.values.binder, observer, EVENTS)) {
      hear(model, method.name, [asValue(method)], out);
      // Much that saves a model is not seen, such as a library.
      out.runs(`observer ${observer.name}`, asValue(method));
    }
  }
}

function hear(model: Decl, event: string, code: readonly Value[], out: Wirer): void {
  out.event({ kind: "listens", label: `model ${model.name}.${event}`, keys: [`model ${fullName(model)}.${event}`] }, code);
}
