// The views that Spring's controllers name, and what they put in the model.
// https://docs.spring.io/spring-framework/reference/web/webmvc/mvc-controller/ann-methods/return-types.html
import { typeOfDecl } from "../../bind/declarations.js";
import type { Type } from "../../bind/types.js";
import type { Decl, Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, flatten, list, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { isFunctionLike } from "../../facts/facts.js";
import { isConcrete, lineageOf, methodsOf } from "../core/classes.js";
import { argumentType, type ContextEntry, entriesOf, putBy } from "../core/contexts.js";
import { type Framework, members } from "../core/framework.js";
import { giveToAll, render, within } from "../core/templates.js";
import { callsIn } from "../core/uses.js";
import type { Wirer } from "../core/wirer.js";
import { findAnnotation, mappingOf, WEB } from "./spring-mappings.js";

const CONTROLLER = "org.springframework.stereotype.Controller";
const WITH_BODY = members(WEB, ["ResponseBody", "RestController"]);
const MODEL_ATTRIBUTE = [`${WEB}.ModelAttribute`];
const PUTS = /^(?:add(?:All)?(?:Attribute|Object)s?|put|setAttribute)$/;
const MAX_HELPERS = 2;

/** A name may select a fragment after two colons. */
function files(name: string): string[] {
  const view = name.replace(/\s*::.*/, "").replace(/^\/|\.html$/g, "");
  return /^(?:redirect|forward):/.test(name)
    ? []
    : [".html", ".ftlh", ".ftl", ".mustache", ".jsp"].map((ending) => view + ending);
}

function readFile(unit: Unit, out: Wirer): void {
  const { values } = out;
  for (const type of unit.decls) {
    if (!isConcrete(type) || !type.annotations.length) continue;
    const lineage = lineageOf(type, values);
    if (findAnnotation([type], [`${WEB}.ControllerAdvice`], values).length) giveToAll(out, preparedBy(type, values));
    if (!findAnnotation(lineage, [CONTROLLER], values).length || findAnnotation(lineage, WITH_BODY, values).length) continue;
    const prepared = preparedBy(type, values);
    for (const overrides of methodsOf(type, values)) {
      const [method] = overrides;
      if (!mappingOf(overrides, values) || findAnnotation(overrides, WITH_BODY, values).length) continue;
      const calls = callsFrom(method, values);
      const returned = flatten(values.at(method.unit, method.value)).filter(({ kind }) => kind === "text");
      const made = calls.filter(({ name }) => name === "ModelAndView" || name === "setViewName");
      const names = list([...returned, ...made.flatMap((call) => call.argument(0) ?? [])]);
      const entries = [
        ...prepared,
        ...method.parameters.flatMap((parameter) => attributeOf(parameter, values)),
        ...calls.flatMap(putInModel),
      ];
      within(out, method.unit === unit ? method : type, () => render(out, names, { files, entries }));
    }
  }
}

/** Those of a method, and of the methods of its class that it calls. */
function callsFrom(method: Decl, values: Values, depth: number = 0): Call[] {
  return callsIn(method, values).flatMap((call) => {
    const helper = depth < MAX_HELPERS ? method.unit.named(method.scope, call.name).find(isFunctionLike) : undefined;
    return helper && helper !== method ? callsFrom(helper, values, depth + 1) : [call];
  });
}

function putInModel(call: Call): ContextEntry[] {
  const [first, second]: (Value | undefined)[] = call.positional;
  if (call.name === "ModelAndView")
    return call.positional.length > 2
      ? constantsOf(second).map((name) => [name, argumentType(call, 2)])
      : entriesOf(second, call.values, call);
  if (!PUTS.test(call.name)) return [];
  return second || first?.kind === "fields" ? putBy(call) : namedByType(argumentType(call, 0)());
}

function preparedBy(type: Decl, values: Values): ContextEntry[] {
  return methodsOf(type, values).flatMap(([method]) =>
    findAnnotation([method], MODEL_ATTRIBUTE, values).length && !mappingOf([method], values)
      ? [...attributeOf(method, values), ...callsIn(method, values).flatMap(putInModel)]
      : [],
  );
}

/** A method's result or a parameter, under the name that its annotation gives or else its class's. */
function attributeOf(decl: Decl, values: Values): ContextEntry[] {
  const type = (): Type => typeOfDecl(values.binder, decl);
  const [name] = constantsOf(findAnnotation([decl], MODEL_ATTRIBUTE, values)[0]?.argument(0, "value", "name"));
  return name ? [[name, type]] : namedByType(type());
}

function namedByType(type: Type): ContextEntry[] {
  if (type.kind !== "instance" || type.decl.unit.isLibrary) return [];
  return [[type.decl.name.replace(/^./, (letter) => letter.toLowerCase()), () => type]];
}

export const springViews: Framework = {
  name: "spring-views",
  families: ["jvm"],
  signs: ["Controller", "addViewController"],
  file: readFile,
  rules: [
    {
      on: /^setViewName$/,
      wire(call, out) {
        const { receiver } = call;
        if (receiver.kind === "opaque" && receiver.origin?.name === "addViewController") render(out, call.argument(0), { files });
      },
    },
  ],
};
