// What forms, serializers and schemas run for their fields, by a method's name, by a decorator or as an option.
// https://docs.djangoproject.com/en/stable/ref/forms/validation/ https://www.django-rest-framework.org/api-guide/serializers/
// https://wtforms.readthedocs.io/en/stable/validators/ https://docs.pydantic.dev/latest/concepts/validators/
import type { Decl } from "../../bind/unit.js";
import { constantsOf, flatten, type Value } from "../../bind/values/value.js";
import { callOfField } from "../../languages/python/orm/models.js";
import { type Framework, members } from "../core/framework.js";
import { runFor } from "../core/run-for.js";
import type { Wirer } from "../core/wirer.js";
import { functionsOf, methodsNamed } from "./code.js";
import { memberOfClass } from "./model-writes.js";
import { argumentAt, atNode, namesAt, positionalAt } from "./written.js";

/** By a library's base: the methods that it finds by their names. */
const BY_NAME: readonly (readonly [base: RegExp, method: RegExp])[] = [
  [/^django\..*Form(?:Set)?$/, /^clean(?:_\w+)?$/],
  [/^rest_framework\..*Serializer$/, /^validate(?:_(?!empty_values)\w+)?$/],
  [/^(?:flask_wtf|wtforms)\..*Form$/, /^(?:validate|filter)_(?!on_submit)\w+$/],
];
const MAY_BE_HOOK = /^(?:clean|validate|filter_)/;
const OPTIONS = ["validators", "default", "upload_to", "default_factory", "onupdate"];

const DECORATORS = [
  ...members(["pydantic", "pydantic.v1"], ["field_validator", "model_validator", "validator", "root_validator"]),
  ...members("pydantic", ["field_serializer", "model_serializer", "computed_field"]),
  ...members("marshmallow", ["validates", "validates_schema", "pre_load", "post_load", "pre_dump", "post_dump"]),
  ...members("sqlalchemy.orm", ["validates", "reconstructor"]),
];

function readClass(out: Wirer, type: Decl): void {
  const { unit, values } = out;
  for (const member of unit.declsIn(type.ownScope)) {
    if (member.name === "default_validators") runGiven(out, type, member.name, values.ofDecl(member));
    else if (member.kind === "field") readField(out, member);
    if (member.kind !== "method" || !MAY_BE_HOOK.test(member.name)) continue;
    const bases = values.library.basesOf(type);
    if (!BY_NAME.some(([base, method]) => method.test(member.name) && bases.some((name) => base.test(name)))) continue;
    runFor(out, type, `validator ${member.name}`, [member]);
    const field = memberOfClass(out, type, member.name.replace(/^[a-z]+_?/, ""));
    if (field?.kind === "field" && field.unit === unit) runFor(out, field, `validator ${member.name}`, [member]);
  }
}

function readField(out: Wirer, field: Decl): void {
  const { unit, values } = out;
  const node = callOfField(field);
  const call = node ? values.callAt(unit, node) : undefined;
  if (!call || !/Field$|olumn$/.test(call.name)) return;
  if (call.name === "SerializerMethodField") {
    const name = constantsOf(call.argument(0, "method_name"))[0] ?? `get_${field.name}`;
    for (const from of [field, field.owner]) runFor(out, from, `field ${field.name}`, methodsNamed(field.owner, [name], values));
  }
  for (const option of OPTIONS)
    if (argumentAt(unit, node, option)) runGiven(out, field.owner, `${option} ${field.name}`, call.argument(undefined, option));
}

/** It runs for every object of the class, whether or not any code names the field. */
function runGiven(out: Wirer, type: Decl, label: string, given: Value | undefined): void {
  const code = flatten(given).flatMap((value) =>
    value.kind === "instance" ? methodsNamed(value.decl, ["__call__"], out.values) : functionsOf(value),
  );
  runFor(
    out,
    type,
    label,
    code.filter(({ symbol }) => symbol > 0),
  );
}

export const validators: Framework = {
  name: "validators",
  families: ["python"],
  signs: ["django", "rest_framework", "wtforms", "flask_wtf", "pydantic", "marshmallow", "sqlalchemy", "sqlmodel"],
  file(unit, out) {
    for (const type of unit.declsOfKind(0, "class")) if (type.bases.length) readClass(out, type);
  },
  rules: [
    {
      on: DECORATORS,
      wire(call, out) {
        const method = out.annotated;
        if (!method?.isMember || method.owner.symbol <= 0 || method.unit !== out.unit) return;
        runFor(out, method.owner, `validator ${method.name}`, [method]);
        for (const { name, node } of call.node === call.nameNode
          ? []
          : positionalAt(out.unit, call.node).flatMap((one) => namesAt(out, one))) {
          const field = memberOfClass(out, method.owner, name);
          if (field) atNode(out, node, () => out.consume(`field ${name}`, { targets: [field], as: "use" }));
        }
      },
    },
  ],
};
