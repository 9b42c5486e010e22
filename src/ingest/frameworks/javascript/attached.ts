// Classes and functions that are handed to a framework, and run for what they are attached to. Those on the way to a route are
// in nest-controllers.ts.
// https://docs.nestjs.com/recipes/passport, https://github.com/typestack/class-validator#custom-validation-classes
// https://angular.dev/guide/routing/route-guards
import type { Decl, Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, flatten, namesOf, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { isConcrete, lineageOf } from "../core/classes.js";
import { type Framework, members } from "../core/framework.js";
import { methodsNamed, runForField } from "../core/hooks.js";
import { projectRootOf } from "../../bind/sight.js";
import { runFor } from "../core/run-for.js";
import { runnersOf } from "../core/runners.js";
import type { Wirer } from "../core/wirer.js";
import { families, option, originsOf } from "./scripts.js";

const VALIDATES = ["validate", "defaultMessage"];
const ENHANCES = ["canActivate", "intercept", "transform", "catch"];
const GUARDS = ["canActivate", "canActivateChild", "canDeactivate", "canMatch", "canLoad", "resolve"];

/** The calls of a library's function that a value is, or that its class extends. */
function mixinsOf(value: Value, name: string, values: Values): Call[] {
  const types = value.kind === "declared" || value.kind === "instance" ? lineageOf(value.decl, values) : [];
  const bases = types.flatMap((type) => type.bases.map((base) => values.at(type.unit, base)));
  return [value, ...bases].flatMap(originsOf).filter(({ names }) => names.includes(`@nestjs/passport.${name}`));
}

const strategyKey = (name: string, unit: Unit, { binder }: Values): string => `strategy ${name} ${projectRootOf(binder, unit)}`;

/** The keys of the Passport strategies that these guards run. */
export function strategiesOf(guards: readonly Value[], unit: Unit, values: Values): string[] {
  return guards
    .flatMap((guard) => flatten(guard))
    .filter((guard) => guard.kind === "opaque" || ("decl" in guard && guard.decl.kind === "class"))
    .flatMap((guard) => mixinsOf(guard, "AuthGuard", values))
    .flatMap((call) => constantsOf(call.argument(0)).map((name) => strategyKey(name, unit, values)));
}

/** A strategy that is given no name has its package's: `passport-jwt` is `jwt`. */
function readStrategy(type: Decl, out: Wirer): void {
  const { values } = out;
  for (const call of mixinsOf(values.ofDecl(type), "PassportStrategy", values)) {
    const implied = /passport-(?:http-)?([a-z]+)/.exec(namesOf(call.argument(0) ?? call.callee)[0] ?? "")?.[1];
    const [name = implied] = constantsOf(call.argument(1));
    if (name)
      out.serve(
        strategyKey(name, out.unit, values),
        methodsNamed(type, ["validate"], values).map((method) => values.ofDecl(method)),
      );
  }
}

function attach(
  out: Wirer,
  to: Decl | undefined,
  word: string,
  code: readonly (Value | undefined)[],
  names: readonly string[],
): void {
  const holder = to?.kind === "parameter" ? to.owner : to;
  for (const value of holder?.isTarget ? code.flatMap((one) => flatten(one)) : []) {
    const { inner } = runnersOf(value, names, out.values);
    if (inner.length) runFor(out, holder!, `${word} ${"decl" in value ? value.decl.name : inner[0].name}`, inner);
  }
}

/** On a resolver, a gateway or a message handler, which has no route to hold them. */
function enhance(call: Call, out: Wirer): void {
  const { annotated, values } = out;
  const type = annotated?.kind === "class" ? annotated : annotated?.owner;
  if (
    !annotated ||
    !type ||
    values.annotationsOf(type).some(({ name }) => !/^(?:Use[A-Z]|Resolver$|WebSocketGateway$)/.test(name))
  )
    return;
  const handlers =
    annotated === type
      ? values.binder.contents(type).filter(({ kind, annotations }) => kind === "method" && annotations.length)
      : [annotated];
  for (const handler of handlers)
    attach(out, handler, call.name.slice("Use".length, -1).toLowerCase(), call.positional, ENHANCES);
}

/** Angular's routes are plain objects. Functions among their guards are used where they are named. */
function readGuards(unit: Unit, out: Wirer): void {
  const { values } = out;
  for (const name of GUARDS) {
    for (const field of unit.declsWithName(name)) {
      if (field.kind !== "field" || field.owner.kind !== "object" || !field.value) continue;
      const given = values.at(unit, field.value);
      const guards = given.kind === "fields" ? given.keys().flatMap((key) => flatten(given.get(key))) : flatten(given);
      const methods = guards.flatMap((guard) =>
        guard.kind === "declared" && isConcrete(guard.decl) ? methodsNamed(guard.decl, [name], values) : [],
      );
      if (methods.length) runForField(out, field, `guard ${name}`, methods);
    }
  }
}

export const attached: readonly Framework[] = [
  {
    name: "nest-passport",
    families,
    signs: ["@nestjs/passport"],
    file(unit, out) {
      for (const decl of unit.declsWithName("PassportStrategy").length ? unit.decls : [])
        if (isConcrete(decl)) readStrategy(decl, out);
    },
  },
  {
    name: "nest-enhancers",
    families,
    signs: ["@nestjs/graphql", "@nestjs/websockets"],
    rules: [{ on: members("@nestjs/common", ["UseGuards", "UseInterceptors", "UsePipes", "UseFilters"]), wire: enhance }],
  },
  {
    name: "class-validator",
    families,
    signs: ["class-validator"],
    runs: VALIDATES,
    rules: [
      {
        on: "class-validator.Validate",
        wire: (call, out) => attach(out, out.annotated, "validator", [call.argument(0)], VALIDATES),
      },
      {
        on: members("class-validator", ["registerDecorator", "ValidateBy"]),
        wire: (call, out) =>
          out.runs(
            `validator ${constantsOf(option(call, call.argument(0), "name"))[0] ?? "custom"}`,
            option(call, call.argument(0), "validator"),
          ),
      },
    ],
  },
  { name: "angular-guards", families, signs: ["@angular/router"], file: readGuards },
];
