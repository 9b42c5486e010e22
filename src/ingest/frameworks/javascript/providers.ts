// Injection in NestJS and Angular, which write their providers alike.
// https://docs.nestjs.com/fundamentals/custom-providers, https://angular.dev/guide/di/dependency-injection-providers
import { typeOfDecl } from "../../bind/declarations.js";
import type { Decl, Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { flatten, list, namesOf, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { isFunctionLike, isTypeLike, type NodeId, Op } from "../../facts/facts.js";
import { isConcrete, typesIn } from "../core/classes.js";
import { type Framework, members } from "../core/framework.js";
import { methodsNamed, runForField, runHooks } from "../core/hooks.js";
import {
  type Container,
  provide,
  type Provided,
  providedBy,
  readInjections,
  resultOfFactory,
  tokenOfValue,
  type Wanted,
} from "../core/injection.js";
import { isCall, originOf } from "../core/origins.js";
import { idOfCall, idOfDecl } from "../core/places.js";
import type { Wirer } from "../core/wirer.js";
import { classesIn } from "./nest-controllers.js";
import { families, option, returnedBy } from "./scripts.js";

const PACKAGES = ["@nestjs/", "@angular/core"];
/** Storybook gives components stand-ins, which the application never sees. */
const STORIES = /\.stories\.\w+$|(?:^|\/)\.storybook\//;
const NEST_HOOKS = [
  "onModuleInit",
  "onApplicationBootstrap",
  "onModuleDestroy",
  "beforeApplicationShutdown",
  "onApplicationShutdown",
];
const ANGULAR_HOOKS = [
  "OnChanges",
  "OnInit",
  "DoCheck",
  "AfterContentInit",
  "AfterContentChecked",
  "AfterViewInit",
  "AfterViewChecked",
  "OnDestroy",
].map((stage) => `ng${stage}`);
/** By a library's token: what it calls on the classes that are provided under it. */
const CALLED: Readonly<Record<string, string>> = {
  HTTP_INTERCEPTORS: "intercept",
  ErrorHandler: "handleError",
  NG_VALIDATORS: "validate",
};

/** The framework's own decorators on a declaration. */
function decoratorsOn(decl: Decl, values: Values): Call[] {
  return values.annotationsOf(decl).filter(({ names }) => names.some((name) => PACKAGES.some((start) => name.startsWith(start))));
}

function wantedToken({ unit, values }: Call, node: NodeId, value: Value | undefined): Wanted | undefined {
  const token = tokenOfValue(value);
  const isNamed = unit.op(node) === Op.name || unit.op(node) === Op.member;
  const name = isNamed
    ? unit.name(node)
    : value?.kind === "text"
      ? value.text
      : (typesIn(value)[0]?.name ?? values.callAt(unit, node).name);
  return token ? { name, tokens: [token] } : undefined;
}

const askedBy = (call: Call): Wanted | undefined =>
  wantedToken(call, call.unit.list(call.unit.b(call.node))[0], call.argument(0));

const container: Container = {
  lookups: ["inject"],
  replacesClasses: true,
  wantedAt(point, values) {
    if (isCall(point)) return point.names.includes("@angular/core.inject") ? askedBy(point) : undefined;
    const own = values.annotationsOf(point).filter(({ name }) => name.startsWith("Inject"));
    if (own.length) return own[0].name === "Inject" && own[0].positional.length ? askedBy(own[0]) : undefined;
    if (point.owner.kind !== "constructor" || !decoratorsOn(point.owner.owner, values).length) return undefined;
    const type = typeOfDecl(values.binder, point);
    return type.kind === "instance" && type.decl.isTarget ? { name: type.decl.name, tokens: [idOfDecl(type.decl)] } : undefined;
  },
};

/** What `useClass` and its peers say. A class that is chosen by a condition gives one binding for each choice. */
function recipesOf(recipe: Value | undefined, values: Values, object?: Decl): Provided[] {
  const get = (...keys: string[]): Value | undefined =>
    recipe?.kind === "fields" ? keys.map((key) => recipe.get(key)).find(Boolean) : undefined;
  const [useClass, useExisting, factory] = [get("useClass"), get("useExisting"), get("useFactory", "factory")];
  if (useClass) return flatten(useClass).map((one) => ({ type: classesIn(one)[0] }));
  if (useExisting) return flatten(useExisting).map((one) => ({ alias: [tokenOfValue(one) ?? ""], type: classesIn(one)[0] }));
  if (factory?.kind === "declared" && isFunctionLike(factory.decl)) return [resultOfFactory(factory.decl, container, values)];
  const value = object?.unit.declsIn(object.ownScope).find(({ name }) => name === "useValue");
  if (value) return [providedBy(originOf(values, value.unit, value.value), container, values)];
  const given = get("useValue");
  return factory || given ? [{ type: given?.kind === "instance" && given.origin ? given.decl : undefined }] : [];
}

function addProvider(provider: Value, out: Wirer, more: (token: string) => Provided, object?: Decl): void {
  const token = tokenOfValue(provider.kind === "fields" ? provider.get("provide") : provider);
  if (!token) return;
  const recipes =
    provider.kind === "fields" ? recipesOf(provider, out.values, object) : classesIn(provider).map((type) => ({ type }));
  for (const recipe of recipes) {
    // A plain class is listed for nothing but its scope, unless it has a base that code may call it through.
    const isPlain = provider.kind !== "fields" && !recipe.type!.bases.length;
    provide(out, [token], { ...(isPlain ? {} : recipe), ...more(token) });
  }
}

/** A module's or a component's providers hide others of the same token from the classes that it holds. */
function addScope(type: Decl, decorator: Call, out: Wirer): void {
  const listed = (key: string): Value[] => flatten(option(decorator, decorator.argument(0), key));
  const providers = [...listed("providers"), ...listed("viewProviders")];
  const scope = idOfDecl(type);
  const tokenOf = (one: Value): string | undefined => tokenOfValue(one.kind === "fields" ? one.get("provide") : one);
  const exported = listed("exports").map(tokenOf);
  // What an Angular module provides goes to the whole application.
  const isGlobal = decorator.name === "NgModule";
  for (const provider of providers)
    addProvider(provider, out, (token) => (isGlobal ? {} : { scope, isExported: exported.includes(token) }));
  if (isGlobal || !(providers.length || decorator.name === "Module")) return;
  const partOf =
    (key: string) =>
    (one: Value): Value =>
      one.kind === "fields" ? (one.get(key) ?? one) : one;
  const holds = [type, ...classesIn(list([...providers.map(partOf("useClass")), ...listed("controllers")]))];
  const imports = classesIn(list(listed("imports").map(partOf("module"))));
  out.add({ kind: "scope", scope, holds: holds.map(idOfDecl), imports: imports.map(idOfDecl) });
}

function readClass(type: Decl, out: Wirer): void {
  const decorators = decoratorsOn(type, out.values);
  for (const decorator of decorators) {
    if (["Module", "NgModule", "Component", "Directive"].includes(decorator.name)) addScope(type, decorator, out);
    if (decorator.name !== "Service" && !option(decorator, decorator.argument(0), "providedIn")) continue;
    const recipes = recipesOf(decorator.argument(0), out.values);
    for (const recipe of recipes.length ? recipes : [type.bases.length ? { type } : {}]) provide(out, [idOfDecl(type)], recipe);
  }
  if (decorators.length && isConcrete(type)) runHooks(out, type, [...NEST_HOOKS, ...ANGULAR_HOOKS]);
}

/** A provider counts wherever it is written, since lists of them are put together in ways that cannot all be followed. */
function readProvider(object: Decl, decorated: readonly Decl[], out: Wirer): void {
  const { values } = out;
  const provider = values.ofDecl(object);
  if (provider.kind !== "fields") return;
  // One that is written in a class's decorator is read with its scope.
  const written = object.unit.named(object.ownScope, "provide")[0];
  const isScoped = decorated.some((type) => type.symbol === object.unit.owningSymbol(written.value));
  if (!isScoped) addProvider(provider, out, () => ({}), object);
  const token = namesOf(provider.get("provide") ?? provider)[0]?.replace(/.*\./, "");
  const called = Object.hasOwn(CALLED, token) ? [CALLED[token]] : [];
  const types = called.length ? classesIn(provider.get("useClass") ?? provider.get("useExisting")) : [];
  const methods = types.flatMap((type) => methodsNamed(type, called, values));
  if (methods.length) runForField(out, written, `provider ${token}`, methods);
}

function readFile(unit: Unit, out: Wirer): void {
  if (STORIES.test(unit.path)) return;
  const classes = unit.decls.filter((decl) => isTypeLike(decl) && decl.annotations.length);
  for (const { owner } of unit.declsWithName("provide")) if (owner.kind === "object") readProvider(owner, classes, out);
  for (const type of classes) readClass(type, out);
  if (classes.length || unit.declsWithName("inject").length) readInjections(unit, out, container);
}

export const providers: Framework = {
  name: "providers",
  families,
  signs: ["@nestjs", "@angular/core"],
  file: readFile,
  rules: [
    { on: "@angular/core.forwardRef", value: (call) => returnedBy(call.argument(0), call.values) },
    {
      on: "@angular/core.InjectionToken",
      wire: (call, out) => recipesOf(call.argument(1), out.values).forEach((recipe) => provide(out, [idOfCall(call)], recipe)),
    },
    {
      on: members("@nestjs/testing.Test.createTestingModule.overrideProvider", ["useClass", "useValue", "useFactory"]),
      wire(call, out) {
        const token = call.receiver.kind === "opaque" ? tokenOfValue(call.receiver.origin?.argument(0)) : undefined;
        if (token) provide(out, [token], { type: classesIn(call.argument(0))[0] });
      },
    },
  ],
};
