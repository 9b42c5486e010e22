// Jakarta's container, as in Quarkus: beans, producers and qualifiers.
// https://jakarta.ee/specifications/cdi/4.0/jakarta-cdi-spec-4.0#typesafe_resolution
import { typeOfDecl } from "../../bind/declarations.js";
import { ownInstance } from "../../bind/hierarchy.js";
import type { Decl, Unit } from "../../bind/unit.js";
import { constantsOf } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { isAnyOf, isConcrete, typesIn } from "../core/classes.js";
import type { Framework } from "../core/framework.js";
import { type Container, provide, type Provided, readInjections, resultOfFactory } from "../core/injection.js";
import { isCall } from "../core/origins.js";
import type { Wirer } from "../core/wirer.js";
import {
  classOf,
  defaultNameOf,
  INJECT,
  isOfConstructor,
  jakarta,
  NAMED,
  nameOfQualifier,
  QUALIFIER,
  tokensOfBean,
  wantedByType,
} from "./beans.js";
import { findAnnotation } from "./spring-mappings.js";

const SCOPES = jakarta(
  ...["ApplicationScoped", "RequestScoped", "SessionScoped", "Dependent"].map((name) => `enterprise.context.${name}`),
  ...["inject.Singleton", "ejb.Stateless", "ejb.Stateful", "ejb.Singleton", "decorator.Decorator"],
);
const RESOURCES = jakarta("ws.rs.Path");
const PRODUCES = jakarta("enterprise.inject.Produces");
const CONDITIONS = /^(?:Alternative|Specializes|Decorator|DefaultBean|Mock|(?:If|Unless)Build\w+|Lookup(?:If|Unless)Property)$/;
/** Libraries' qualifiers, whose declarations cannot be read. */
const FOREIGN = ["RestClient", "Channel", "ConfigProperty", "GrpcClient", "Identifier", "Delegate", "Claim"];
const DEFAULT = "@Default()";

/** What has no qualifier but a name has the default one. */
function qualifiersOn(decl: Decl, values: Values, isBean: boolean): string[] {
  const annotations = values.annotationsOf(decl);
  const own = annotations.filter(
    ({ name, callee }) =>
      name === "Default" || FOREIGN.includes(name) || findAnnotation(typesIn(callee), QUALIFIER, values).length,
  );
  const names = annotations
    .filter((call) => isAnyOf(call, NAMED))
    .map((call) => constantsOf(call.argument(0, "value"))[0] ?? defaultNameOf(decl));
  const isDefault = !own.length && (isBean || !(names.length || annotations.some(({ name }) => name === "Any")));
  return [...own.map(nameOfQualifier), ...names, ...(isDefault ? [DEFAULT] : [])];
}

const has = (decl: Decl, names: readonly string[], values: Values): boolean => findAnnotation([decl], names, values).length > 0;

const container: Container = {
  lookups: [],
  wantedAt(point, values) {
    if (isCall(point)) return undefined;
    const isAsked = has(point.kind === "parameter" ? point.owner : point, [...INJECT, ...PRODUCES], values);
    if (!isAsked && !(has(classOf(point), [...SCOPES, ...RESOURCES], values) && isOfConstructor(point, values))) return undefined;
    const wanted = wantedByType(point, values);
    return wanted && { ...wanted, qualifiers: qualifiersOn(point, values, false) };
  },
};

function readFile(unit: Unit, out: Wirer): void {
  const { values } = out;
  for (const decl of unit.decls) {
    if (!decl.annotations.length || !decl.isTarget) continue;
    const traits = (): Provided => ({
      names: qualifiersOn(decl, values, true),
      isConditional: values.annotationsOf(decl).some(({ name }) => CONDITIONS.test(name)),
    });
    if (isConcrete(decl) && has(decl, SCOPES, values))
      provide(out, tokensOfBean([ownInstance(values.binder, decl)], values), { type: decl, ...traits() });
    // Quarkus takes a method with a scope for a producer.
    else if (decl.isMember && decl.kind !== "class" && has(decl, [...PRODUCES, ...SCOPES], values))
      provide(out, tokensOfBean([typeOfDecl(values.binder, decl)], values), {
        ...resultOfFactory(decl, container, values),
        ...traits(),
      });
  }
  readInjections(unit, out, container);
}

export const cdi: Framework = {
  name: "cdi",
  families: ["jvm"],
  signs: ["ApplicationScoped", "RequestScoped", "Stateless"],
  file: readFile,
};
