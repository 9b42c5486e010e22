// .NET's container: what is registered on a service collection, and the places that get it.
// https://learn.microsoft.com/dotnet/core/extensions/dependency-injection
import { ANY_TOKEN } from "../../../graph/wiring.js";
import { argumentsOf } from "../../bind/arguments.js";
import { typeOfDecl } from "../../bind/declarations.js";
import { typeOf } from "../../bind/evaluate.js";
import type { Type } from "../../bind/types.js";
import type { Decl, Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { isFunctionLike, type NodeId, Op } from "../../facts/facts.js";
import { Form } from "../../facts/forms.js";
import { isConcrete } from "../core/classes.js";
import type { Framework } from "../core/framework.js";
import { methodsNamed } from "../core/hooks.js";
import {
  argumentsOfType,
  type Container,
  nameOfType,
  provide,
  type Provided,
  providedBy,
  readInjections,
  resultOfFactory,
  tokensOffering,
  type Wanted,
  wantedType,
} from "../core/injection.js";
import { isCall, originOf } from "../core/origins.js";
import type { Wirer } from "../core/wirer.js";

const LIFETIMES = "(?:Scoped|Transient|Singleton)";
export const REGISTERS = new RegExp(
  `^(?:(?:Try)?Add(?:Keyed)?${LIFETIMES}|(?:Keyed)?${LIFETIMES}|AddHttpClient|AddDbContext(?:Pool)?|Decorate)$`,
);
const LOOKUPS = ["GetService", "GetRequiredService", "GetKeyedService", "GetRequiredKeyedService", "GetServices"];
/** A key that is not known fits no registration, and one that is registered may be any. */
const UNKNOWN_KEY = "?";

const isTypeOf = (unit: Unit, node: NodeId): boolean => unit.op(node) === Op.builtin && unit.form(node).form === Form.same;

/** The types that a call names, as its type arguments or with `typeof`. */
export function typesNamedBy({ unit, node, values: { binder } }: Call): Type[] {
  const callee = unit.a(node);
  const applied = unit.list(unit.op(callee) === Op.apply ? unit.b(callee) : unit.c(node));
  const named = argumentsOf(unit, node).flatMap(({ node: given }) =>
    isTypeOf(unit, given) ? unit.list(unit.form(given).operand).slice(0, 1) : [],
  );
  return [...applied, ...named].map((one) => typeOf(binder, unit, one));
}

function keyOf(value: Value | undefined): string {
  const member = value && "holder" in value && value.holder?.kind === "enum_member" ? value.holder : undefined;
  return constantsOf(value)[0] ?? (member ? `${member.owner.name}.${member.name}` : UNKNOWN_KEY);
}

const keyed = (tokens: readonly string[], key: string | undefined): string[] =>
  tokens.map((token) => (key === undefined ? token : `${token} as ${key}`));

function wanted(written: Type | undefined, key: string | undefined, isList: boolean): Wanted | undefined {
  const type = written?.kind === "union" ? written.members.find(({ kind }) => kind !== "null") : written;
  if (type && nameOfType(type) === "IEnumerable") return wanted(argumentsOfType(type)[0], key, true);
  const found =
    type && !(type.kind === "instance" && type.decl.unit.isStandard && type.decl.kind !== "interface")
      ? wantedType(type)
      : undefined;
  return found && key !== UNKNOWN_KEY ? { ...found, tokens: keyed(found.tokens, key), isEvery: isList } : undefined;
}

/** A parameter of a primary constructor is declared twice: for the constructor, and for the members that use it. */
function attributesOf(point: Decl, values: Values): Call[] {
  const { owner } = point;
  const twins =
    point.kind === "parameter" && owner.kind === "class"
      ? values.binder
          .contents(owner)
          .filter(({ kind, symbol }) => kind === "constructor" && symbol < 0)
          .flatMap(({ parameters }) => parameters.filter(({ name }) => name === point.name))
      : [];
  return [point, ...twins].flatMap((decl) => values.annotationsOf(decl));
}

const container: Container = {
  lookups: LOOKUPS,
  wantedAt(point, values) {
    if (isCall(point)) {
      const key = point.name.includes("Keyed") ? keyOf(point.argument(-1)) : undefined;
      return LOOKUPS.includes(point.name) ? wanted(typesNamedBy(point)[0], key, point.name === "GetServices") : undefined;
    }
    const attributes = attributesOf(point, values);
    const marked = attributes.find(({ name }) => /^(?:FromServices|FromKeyedServices|Inject)(?:Attribute)?$/.test(name));
    if (!marked && !(point.kind === "parameter" && (point.owner.kind === "constructor" || point.owner.kind === "class")))
      return undefined;
    const key = marked?.name.startsWith("FromKeyed") ? marked.argument(0) : marked?.argument(undefined, "Key");
    return wanted(typeOfDecl(values.binder, point), key && keyOf(key), false);
  },
};

/** What the last argument of a registration gives: a factory, or the object itself. */
function givenTo(call: Call, isKeyed: boolean): Provided | undefined {
  const { unit, values } = call;
  const last = argumentsOf(unit, call.node)
    .filter(({ node }) => !isTypeOf(unit, node))
    .slice(Number(isKeyed))
    .at(-1);
  const value = last && values.at(unit, last.node);
  if (value?.kind === "declared" && isFunctionLike(value.decl)) return resultOfFactory(value.decl, container, values);
  return last && providedBy(originOf(values, unit, last.node), container, values);
}

function register(call: Call, out: Wirer): void {
  const { name, values, unit } = call;
  const isKeyed = name.includes("Keyed");
  const [written, implementation] = typesNamedBy(call);
  // The arguments of these set options.
  const isSetUp = /^Add(?:Http|Db)/.test(name);
  if (!written && (isSetUp || !name.includes("Add"))) return;
  const given = isSetUp ? undefined : givenTo(call, isKeyed);
  const last = argumentsOf(unit, call.node).at(-1);
  const inferred = given?.type ? typeOfDecl(values.binder, given.type) : last && typeOf(values.binder, unit, last.node);
  const service = written ?? (inferred?.kind === "static" ? inferred.of : inferred);
  const key = isKeyed ? keyOf(call.positional.find(({ kind }) => kind !== "declared")) : undefined;
  // Types that are only known as it runs may be any.
  const hasTwoTypes = !isKeyed && call.positional.length > 1 && !call.typeArguments.length;
  const isReflected = hasTwoTypes
    ? !isTypeOf(unit, argumentsOf(unit, call.node)[0].node)
    : !written && !!service && nameOfType(service) === "Type";
  if (service?.kind === "parameter" || (isReflected && !isSetUp) || key === UNKNOWN_KEY) return provide(out, [ANY_TOKEN], {});
  const made = implementation ?? service;
  const provided = given && (given.type || !implementation) ? given : { type: made?.kind === "instance" ? made.decl : undefined };
  if (service) provide(out, keyed(tokensOffering(service), key), provided);
}

function addHostedService(call: Call, out: Wirer): void {
  const [named] = typesNamedBy(call);
  const type = named?.kind === "instance" ? named.decl : givenTo(call, false)?.type;
  if (!type || !isConcrete(type)) return;
  const stages = ["ExecuteAsync", "StartAsync", "StopAsync", "StartingAsync", "StartedAsync", "StoppingAsync", "StoppedAsync"];
  out.runs(
    `service ${type.name}`,
    methodsNamed(type, stages, out.values).map((method) => out.values.ofDecl(method)),
  );
}

export const services: Framework = {
  name: "dotnet-services",
  families: ["dotnet"],
  signs: [
    ...["Scoped", "Transient", "Singleton"].flatMap((lifetime) => [`Add${lifetime}`, `TryAdd${lifetime}`, `AddKeyed${lifetime}`]),
    "AddHostedService",
    "AddHttpClient",
  ],
  file: (unit, out) => readInjections(unit, out, container),
  rules: [
    { on: REGISTERS, wire: register },
    { on: /^AddHostedService$/, wire: addHostedService },
    // Scrutor and Autofac register what is not read here.
    {
      on: /^(?:AddClasses|RegisterAssemblyTypes|RegisterType|RegisterGeneric|RegisterDecorator|RegisterInstance)$/,
      wire: (_, out) => provide(out, [ANY_TOKEN], {}),
    },
    { on: /^ServiceDescriptor$/, wire: (call, out) => provide(out, typesNamedBy(call).slice(0, 1).flatMap(tokensOffering), {}) },
  ],
};
