// ASP.NET's controllers, with their attributes and filters. Those of Core, MVC 5 and Web API 2 are read alike.
// https://learn.microsoft.com/aspnet/core/mvc/controllers/routing
import { mainPart } from "../../bind/hierarchy.js";
import type { Decl, Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, GAP, text, textsOf, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { Flag } from "../../facts/facts.js";
import { callTaking } from "../core/bodies.js";
import { annotationsOn, atMapping, isAnyOf, isConcrete, lineageOf, methodsOf, type Overrides } from "../core/classes.js";
import { type Framework, members } from "../core/framework.js";
import type { Wirer } from "../core/wirer.js";
import { Conventions, type Tokens } from "./conventions.js";
import { FILTER_METHODS, filtersOf } from "./filters.js";
import { attributes, controllersOf, MVC, NAMESPACES, typesNamed, VERBS } from "./names.js";

const ROUTES = attributes("Route");
const PREFIXES = attributes("RoutePrefix");
const METHODS = attributes(...VERBS.map((verb) => `Http${verb}`));
const ACCEPT_VERBS = attributes("AcceptVerbs");
const BASES = members(NAMESPACES, ["Controller", "ControllerBase", "ApiController"]);
const OPTIONS = typesNamed(MVC, "MvcOptions");
const OPTION_TAKERS = ["AddControllers", "AddControllersWithViews", "AddMvc", "AddMvcCore", "AddMvcOptions"];

/** One way to reach an action. With no template, it is by the controller's or by convention. */
interface Selector {
  readonly attribute: Call | undefined;
  readonly template: Value | undefined;
  readonly methods: readonly string[];
}

/** A verb without a template restricts the `[Route]`s beside it, and where there are none, it stands by itself. */
function selectorsOf(overrides: Overrides, values: Values): Selector[] {
  const read = (attribute: Call): Selector[] => {
    const verb = attribute.names.find((name) => METHODS.includes(name));
    const template = attribute.argument(0, "template");
    if (verb) return [{ attribute, template, methods: [/Http([A-Z][a-z]+)Attribute$/.exec(verb)![1]] }];
    if (isAnyOf(attribute, ROUTES)) return [{ attribute, template: template ?? text(""), methods: [] }];
    const methods = (): string[] =>
      attribute.positional.flatMap((value) => (value.kind === "opaque" ? (value.member ?? []) : constantsOf(value)));
    return isAnyOf(attribute, ACCEPT_VERBS)
      ? [{ attribute, template: attribute.argument(undefined, "Route"), methods: methods() }]
      : [];
  };
  const all = overrides.map((method) => values.annotationsOf(method).flatMap(read)).find((found) => found.length) ?? [];
  if (!all.length) return [{ attribute: undefined, template: undefined, methods: [] }];
  const bare = all.filter(({ template }) => !template);
  if (all.every(({ methods }) => methods.length)) return all;
  return all
    .filter(({ template }) => template)
    .map((selector) => (selector.methods.length ? selector : { ...selector, methods: bare.flatMap(({ methods }) => methods) }));
}

function readFile(unit: Unit, out: Wirer): void {
  let conventions: Conventions | undefined;
  for (const type of unit.decls) {
    if (!isConcrete(type) || type.typeParameters.length || type.isMember) continue;
    if (!type.bases.length && !type.annotations.length && !type.name.endsWith("Controller") && !type.is(Flag.partial)) continue;
    readClass(type, out, () => (conventions ??= new Conventions(out)));
  }
}

function readClass(part: Decl, out: Wirer, conventions: () => Conventions): void {
  const { values, unit } = out;
  const type = mainPart(values.binder, part);
  const byClass = lineageOf(type, values).flatMap((decl) => (decl.kind === "class" ? [annotationsOn(decl, values)] : []));
  const has = (...names: string[]): Call | undefined => byClass.flat().find((call) => isAnyOf(call, attributes(...names)));
  const bases = values.library.basesOf(type);
  const isCertain = bases.some((base) => BASES.includes(base)) || has("Controller", "ApiController") !== undefined;
  // A library's base may be a controller, and then the attributes tell.
  if (has("NonController") || !(isCertain || bases.length || type.name.endsWith("Controller"))) return;
  const isWebApi = bases.includes("System.Web.Http.ApiController");
  const prefixes =
    byClass.map((own) => own.filter((call) => isAnyOf(call, [...ROUTES, ...PREFIXES]))).find((own) => own.length) ?? [];
  for (const overrides of methodsOf(type, values)) {
    const [method] = overrides;
    // Each part of a class gives the routes that are written in it.
    const isHere = mainPart(values.binder, method.owner) === type ? method.owner === part : part === type;
    if (
      !isHere ||
      !method.is(Flag.exported) ||
      method.is(Flag.protected | Flag.private | Flag.abstract) ||
      method.typeParameters.length
    )
      continue;
    const own = overrides.flatMap((decl) => values.annotationsOf(decl));
    const named = (name: string): Call | undefined => own.find((call) => isAnyOf(call, attributes(name)));
    if (named("NonAction") || [...FILTER_METHODS, "Dispose", "ToString", "Equals", "GetHashCode"].includes(method.name)) continue;
    const tokens: Tokens = {
      controller: type.name.replace(/Controller$/, ""),
      action: constantsOf(named("ActionName")?.argument(0))[0] ?? method.name.replace(/(?<=.)Async$/, ""),
      area: constantsOf((named("Area") ?? has("Area"))?.argument(0))[0] ?? "",
    };
    for (const { attribute, template, methods } of selectorsOf(overrides, values)) {
      if (!isCertain && !attribute && !(prefixes.length && type.name.endsWith("Controller"))) continue;
      const starts = prefixes
        .filter((call) => template || isAnyOf(call, ROUTES))
        .flatMap((call) => templatesIn(call.argument(0, "template")));
      const path =
        template || starts.length
          ? combined(starts, templatesIn(template)).map((whole) => withTokens(whole, tokens, conventions()))
          : (conventions().pathsOf(tokens, isWebApi) ?? (isCertain ? [`${GAP}/${tokens.controller}/${tokens.action}`] : []));
      if (!path.length) continue;
      const before = filtersOf(type, [...byClass.flat(), ...own], values);
      const verbs = methods.length || !isWebApi ? methods : (VERBS.find((verb) => method.name.startsWith(verb)) ?? "POST");
      const route = { method: verbs, path, handler: values.ofDecl(method), before };
      atMapping(out, controllers, part, method, attribute?.unit === unit ? attribute : undefined, () =>
        out.route(controllersOf(out), route),
      );
    }
  }
}

const templatesIn = (value: Value | undefined): string[] => (value ? textsOf(value) : [""]);

function combined(starts: readonly string[], ends: readonly string[]): string[] {
  const whole = ends.flatMap((end) => (/^~?\//.test(end) || !starts.length ? [end] : starts.map((start) => `${start}/${end}`)));
  return whole.map((path) => path.replace(/^~/, ""));
}

function withTokens(template: string, tokens: Tokens, conventions: Conventions): string {
  return template.replace(/\[\[|\]\]|\[(controller|action|area)\]/gi, (whole, name: string | undefined) =>
    name ? conventions.spelled(tokens[name.toLowerCase()]) || GAP : whole[0],
  );
}

export const controllers: Framework = {
  name: "aspnet",
  families: ["dotnet"],
  signs: ["Controller", "ControllerBase", "ApiController", "RouteAttribute", ...VERBS.map((verb) => `Http${verb}Attribute`)],
  runs: FILTER_METHODS,
  routing: { ignoresCase: true, hasConditions: true },
  file: readFile,
  argumentFor: (parameter, values) =>
    OPTION_TAKERS.includes(callTaking(parameter.owner, values)?.name ?? "") ? { kind: "opaque", names: OPTIONS } : undefined,
  rules: [
    {
      on: members([...members(OPTIONS, "Filters"), `${MVC}.Filters.FilterCollection`], ["Add", "AddService"]),
      wire: (call, out) => out.middleware(controllersOf(out), { before: call.typeArguments[0] ?? call.argument(0) }),
    },
  ],
};
