// Form requests run before the method that takes one, and a rule runs for the code that makes it.
// https://laravel.com/docs/validation
import { typeOfDecl } from "../../../bind/declarations.js";
import type { Unit } from "../../../bind/unit.js";
import { Flag, Op } from "../../../facts/facts.js";
import { derivesFrom } from "../../../languages/php/library-types.js";
import { callsOf } from "../../core/calls.js";
import { classMadeBy } from "../../core/origins.js";
import { runFor } from "../../core/run-for.js";
import type { Wirer } from "../../core/wirer.js";
import { classesIn } from "../classes.js";
import { methodsNamed } from "./classes.js";

const OF_REQUEST =
  "prepareForValidation authorize rules messages attributes withValidator after passedValidation failedValidation failedAuthorization validationData validator".split(
    " ",
  );
const OF_RULE = ["validate", "passes", "message", "__invoke", "setData", "setValidator"];
const RULE = /^(?:Validation|Invokable|Implicit)?Rule$/;

export function wireValidation(unit: Unit, out: Wirer): void {
  const { values } = out;
  const { binder } = values;
  // Elsewhere a request has been checked already.
  for (const controller of classesIn(unit).filter(
    ({ name }) => name.endsWith("Controller") || unit.path.includes("Controllers/"),
  )) {
    for (const method of unit
      .declsOfKind(controller.ownScope, "method")
      .filter((one) => !one.is(Flag.private | Flag.protected))) {
      for (const parameter of method.parameters) {
        const type = typeOfDecl(binder, parameter);
        if (type.kind === "instance" && derivesFrom(binder, type.decl, /^FormRequest$/))
          runFor(out, method, `request ${type.decl.name}`, methodsNamed(binder, type.decl, OF_REQUEST));
      }
    }
  }
  for (const node of callsOf(unit).all) {
    const call = unit.op(node) === Op.new ? values.callAt(unit, node) : undefined;
    const rule = call && classMadeBy(call);
    if (rule && derivesFrom(binder, rule, RULE))
      out.at(call, () => out.consume(`rule ${rule.name}`, { targets: methodsNamed(binder, rule, OF_RULE), as: "runs" }));
  }
}
