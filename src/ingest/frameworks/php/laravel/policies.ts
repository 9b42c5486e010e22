// https://laravel.com/docs/authorization
import { instance, instanceOf } from "../../../bind/types.js";
import type { Decl } from "../../../bind/unit.js";
import type { Call } from "../../../bind/values/call.js";
import { constantsOf, flatten, isSupplied, PARAMETER_GAP, type Value } from "../../../bind/values/value.js";
import { heldIn } from "../../../languages/php/laravel/models.js";
import { attributeNote } from "../../../languages/php/laravel/notes.js";
import { lowerFirst, studly } from "../../../languages/php/laravel/spellings.js";
import { enclosingType } from "../../../bind/declarations.js";
import { derivesFrom } from "../../../languages/php/library-types.js";
import { lineageOf, typesIn } from "../../core/classes.js";
import { members, type Rule } from "../../core/framework.js";
import { onBehalfOf } from "../../core/run-for.js";
import type { Wirer } from "../../core/wirer.js";
import { classNamed, fullName } from "../classes.js";
import { asValue, classesGiven, codeIn, methodsNamed, publicMembers, service, settingOf } from "./classes.js";
import { classTable } from "./events.js";

const GATE = ["Illuminate.Contracts.Auth.Access.Gate", "Gate.forUser", "Illuminate.Support.Facades.Gate.forUser"];
/** By a resource's action: the ability that it needs. */
const ABILITIES = {
  index: "viewAny",
  show: "view",
  create: "create",
  store: "create",
  edit: "update",
  update: "update",
  destroy: "delete",
};

export const policyRules: readonly Rule[] = [
  { on: service("Gate", GATE, "allows denies check any none inspect"), wire: (call, out) => check(call, 0, out) },
  {
    on: /^(?:authorize|can|cannot|cant|canAny)$/,
    wire: (call, out) => check(call, Number(call.names[0] === `blade.${call.name}`), out),
  },
  { on: members("blade", ["canany", "elsecan", "elsecannot", "elsecanany"]), wire: (call, out) => check(call, 1, out) },
  { on: /^authorizeForUser$/, wire: (call, out) => check(call, 1, out) },
  { on: /^authorizeResource$/, wire: guardResource },
  { on: service("Gate", GATE, "policy"), wire: (call, out) => register(call.argument(0), call.argument(1), out) },
  {
    on: service("Gate", GATE, "define"),
    wire: (call, out) =>
      constantsOf(call.argument(0)).forEach((name) => out.serve(`gate ${name}`, codeIn(call.argument(1), ["__invoke"], out))),
  },
];

export function wirePolicies(type: Decl, out: Wirer): void {
  const { values } = out;
  for (const { holder } of derivesFrom(values.binder, type, /ServiceProvider$/) ? settingOf(type, "policies", values) : [])
    for (const [model, policy] of classTable(holder, values)) register(model, policy, out);
}

const keyOf = (model: Decl, method: string): string => `policy ${fullName(model)}.${method}`;

function register(models: Value | undefined, policies: Value | undefined, out: Wirer): void {
  for (const model of typesIn(models))
    for (const method of typesIn(policies).flatMap((policy) => publicMembers(policy, out.values)))
      out.serve(keyOf(model, method.name), asValue(method));
}

/** The ability stands at `position`, and behind it the model, alone or first in a list. */
function check(call: Call, position: number, out: Wirer): void {
  const given = call.argument(position + 1);
  const models = given?.kind === "list" ? typesIn(given.items()[0]) : classesGiven(call, position + 1);
  if (flatten(call.argument(position)).some(isSupplied)) out.consume(`gate ${PARAMETER_GAP}`, { as: "runs" });
  for (const ability of constantsOf(call.argument(position))) ask(ability, models, out);
}

function ask(ability: string, models: readonly Decl[], out: Wirer): void {
  const name = lowerFirst(studly(ability));
  let isFound = false;
  for (const model of models) {
    const lineage = lineageOf(model, out.values);
    const policy = lineage.map((type) => policyOf(type, out)).find(Boolean);
    const targets = policy ? methodsNamed(out.values.binder, policy, [name]) : [];
    isFound ||= targets.length > 0;
    if (targets.length)
      out.consume(keyOf(model, name), {
        targets: [...methodsNamed(out.values.binder, policy!, ["before"]), ...targets],
        as: "runs",
      });
    else for (const type of lineage) for (const method of ["before", name]) out.consume(keyOf(type, method), { as: "runs" });
  }
  if (!isFound) out.consume(`gate ${ability}`, { as: "runs" });
}

/** By the model's attribute, or else in a `Policies` namespace at or above the model's own. */
function policyOf(model: Decl, { values }: Wirer): Decl | undefined {
  const chosen = instanceOf(heldIn(values.binder, instance(model), attributeNote("UsePolicy"), model.site));
  if (chosen.kind === "instance") return chosen.decl;
  const parts = fullName(model).split("\\").slice(0, -1);
  const namespaces = [
    parts.map((part) => (part === "Models" ? "Policies" : part)),
    ...parts.map((_, at) => [...parts.slice(0, parts.length - at), "Policies"]),
  ];
  return namespaces
    .map((namespace) => classNamed([...namespace, `${model.name}Policy`].join("\\"), model.unit, values))
    .find(Boolean);
}

function guardResource(call: Call, out: Wirer): void {
  const controller = enclosingType(call.unit.site(call.node));
  for (const [action, ability] of controller ? Object.entries(ABILITIES) : [])
    for (const method of methodsNamed(out.values.binder, controller!, [action]))
      onBehalfOf(out, method, () => ask(ability, classesGiven(call, 0), out));
}
