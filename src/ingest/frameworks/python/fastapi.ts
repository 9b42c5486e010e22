// https://fastapi.tiangolo.com/tutorial/bigger-applications/ and https://fastapi.tiangolo.com/tutorial/dependencies/
import { resolve } from "../../bind/evaluate.js";
import type { Decl, Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { flatten, list, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { isTypeLike, Op } from "../../facts/facts.js";
import { Form } from "../../facts/forms.js";
import { type Framework, HTTP_METHODS, members } from "../core/framework.js";
import { argument, keyword } from "../core/picks.js";
import type { Given, Router, Wirer } from "../core/wirer.js";
import { appliedTo, callsAmong, declared, declsOf, decoratorsOf, functionsOf, methodsNamed } from "./code.js";
import { inheritedRules } from "./starlette.js";
import { atNode } from "./written.js";

const APPS = ["fastapi.FastAPI", "fastapi.applications.FastAPI"];
const PARTS = ["fastapi.APIRouter", "fastapi.routing.APIRouter"];
const ROUTERS = [...APPS, ...PARTS];
const DEPENDS = members(["fastapi", "fastapi.params", "fastapi.param_functions"], ["Depends", "Security"]);
const MAX_ALIASES = 8;

/** The functions that FastAPI calls for a dependency. */
function calledFor(dependency: Value | undefined, values: Values): Decl[] {
  return flatten(dependency).flatMap((value) => {
    if (value.kind === "instance") return methodsNamed(value.decl, ["__call__"], values);
    if (value.kind === "declared" && isTypeLike(value.decl))
      return [...methodsNamed(value.decl, ["__init__"], values), value.decl].slice(0, 1);
    return functionsOf(value.kind === "opaque" && value.names.includes("functools.partial") ? value.origin?.argument(0) : value);
  });
}

/** What `Annotated` says of a parameter, there or in an alias. */
function marksOf(decl: Decl, values: Values, depth: number = 0): Value[] {
  const { unit, type } = decl;
  values.enter(unit);
  const isNamed = unit.op(type) === Op.name || unit.op(type) === Op.member;
  const alias = isNamed && depth < MAX_ALIASES ? resolve(values.binder, unit, type).candidates[0]?.decl : undefined;
  const own = decl.annotations.map((node) => values.at(unit, node));
  return alias?.kind === "type" && !alias.unit.isLibrary ? [...marksOf(alias, values, depth + 1), ...own] : own;
}

/** All that runs for these `Depends(…)` and for the parameters of these functions, each after its own dependencies. */
function dependencies(marks: Value | undefined, functions: readonly Decl[], values: Values): Value {
  const seen = new Set<Decl>(functions);
  const order: Value[] = [];
  const visit = (value: Value | undefined, parameter?: Decl): void => {
    for (const call of callsAmong(value, DEPENDS)) {
      const dependency = call.argument(0, "dependency") ?? (parameter && values.at(parameter.unit, parameter.type));
      for (const decl of calledFor(dependency, values).filter((other) => !seen.has(other))) {
        seen.add(decl);
        visitParameters(decl);
        order.push(declared(decl));
      }
    }
  };
  const visitParameters = ({ unit, parameters }: Decl): void => {
    for (const parameter of parameters) visit(list([...marksOf(parameter, values), values.at(unit, parameter.value)]), parameter);
  };
  visit(marks);
  functions.forEach(visitParameters);
  return list(order);
}

const before = (call: Call): Value => dependencies(call.argument(undefined, "dependencies"), [], call.values);

function addRoute(router: Router, method: Given, call: Call, out: Wirer): void {
  const handler = out.annotated ? declared(out.annotated) : (call.argument(1, "endpoint") ?? appliedTo(call));
  if (!handler) return;
  const functions = functionsOf(handler);
  out.route(router, {
    method,
    path: call.argument(0, "path"),
    handler,
    before: [dependencies(call.argument(undefined, "dependencies"), functions, out.values), decoratorsOf(functions, out.values)],
    name: call.argument(undefined, "name") ?? functions[0]?.name,
  });
}

/** `app.dependency_overrides[real] = fake`: the code around it has the other one run, with its own dependencies. */
function readOverrides(unit: Unit, out: Wirer): void {
  const { values } = out;
  for (const stored of unit.nodesOfForm(Form.stored)) {
    const [target, value] = unit.list(unit.form(stored).operand);
    const { form, operand } = unit.form(target);
    const [holder, key] = form === Form.entry ? unit.list(operand) : [target];
    if (unit.op(holder) !== Op.member || unit.name(holder) !== "dependency_overrides") continue;
    const whole = unit.form(value);
    const pairs = key ? [key, value] : whole.form === Form.record ? unit.list(whole.operand) : [];
    for (let index = 0; index < pairs.length; index += 2) {
      const [replaced] = declsOf(values.at(unit, pairs[index]));
      const own = calledFor(values.at(unit, pairs[index + 1]), values).filter(({ symbol }) => symbol > 0);
      const code = [dependencies(undefined, own, values), own.map(declared)];
      atNode(out, holder, () => out.runs(`override ${replaced?.name ?? "dependency"}`, code));
    }
  }
}

const listedMethods = (call: Call): Given => call.argument(undefined, "methods") ?? "GET";

export const fastapi: Framework = {
  name: "fastapi",
  families: ["python"],
  signs: ["fastapi"],
  routers: Object.fromEntries(ROUTERS.map((type) => [type, APPS.includes(type) ? "app" : "part"])),
  runs: ["dispatch", "__call__"],
  routing: { takesFirst: true, concatenates: true },
  file: readOverrides,
  memberValue: ({ names, receiver }) => (names.includes("fastapi.FastAPI.router") ? receiver : undefined),
  rules: [
    { on: ROUTERS, router: { prefix: keyword("prefix"), before } },
    { on: members(ROUTERS, "include_router"), mount: { child: argument(0, "router"), prefix: keyword("prefix"), before } },
    {
      on: members(ROUTERS, [...HTTP_METHODS, "trace"]),
      // Without this, any `get(key, default)` of an unknown receiver would be looked into.
      wire: (call, out) => (out.annotated || appliedTo(call)) && addRoute(call.receiver, call.name, call, out),
    },
    {
      on: members(ROUTERS, ["api_route", "add_api_route", "websocket", "add_api_websocket_route"]),
      wire: (call, out) => addRoute(call.receiver, listedMethods(call), call, out),
    },
    { on: "fastapi.routing.APIRoute", wire: (call, out) => addRoute(call, listedMethods(call), call, out) },
    ...inheritedRules(ROUTERS, ["fastapi.Request", "fastapi.requests.Request", "fastapi.WebSocket"]),
    {
      on: DEPENDS,
      // A function is named here, and so has a reference already. The method of an object or a class is not.
      wire(call, out) {
        const dependency = call.argument(0, "dependency");
        const named = functionsOf(dependency);
        out.runs(
          "Depends",
          calledFor(dependency, out.values)
            .filter((decl) => !named.includes(decl) && !isTypeLike(decl))
            .map(declared),
        );
      },
    },
  ],
};
