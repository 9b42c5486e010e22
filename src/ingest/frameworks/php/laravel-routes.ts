// The routes that one call on Laravel's router adds, with their actions and middleware.
// https://laravel.com/docs/routing, https://laravel.com/docs/controllers
import { singularize } from "inflection";
import type { Decl } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, flatten, list, text, textsOf, UNKNOWN_VALUE, type Value } from "../../bind/values/value.js";
import { bodiesAround, callsIn } from "../core/bodies.js";
import { entriesOf, entryOf, isChosen, isFlag, textOf, textsByKey, wordsOf } from "../core/options.js";
import type { Given, Wirer } from "../core/wirer.js";
import { classNamed, fullName, methodOf } from "./classes.js";
import { Attributes, attributesAround, isOnRouter, middlewareIn, namespaceOfFile, routerOf } from "./laravel-groups.js";

/** A closure has only code, and a method that a library declares has none. */
interface Action {
  readonly code?: Value;
  readonly controller?: Decl;
  readonly method?: string;
}

type Conventional = readonly [action: string, methods: readonly string[], isOfMember: boolean, ending: string];

const CONVENTIONAL: readonly Conventional[] = [
  ["index", ["GET"], false, ""],
  ["create", ["GET"], false, "/create"],
  ["store", ["POST"], false, ""],
  ["show", ["GET"], true, ""],
  ["edit", ["GET"], true, "/edit"],
  ["update", ["PUT", "PATCH"], true, ""],
  ["destroy", ["DELETE"], true, ""],
];
const WITHOUT_ACTION = /^(?:view|inertia|livewire|redirect|permanentRedirect)$/;
const DEFAULT_NAMESPACE = "App\\Http\\Controllers";

export const ADDS_ROUTE =
  /^(?:get|post|put|patch|delete|options|any|match|fallback|view|inertia|livewire|redirect|permanentRedirect)$/;
export const ADDS_RESOURCE = /^(?:resource|apiResource|singleton|apiSingleton)s?$/;

export function wireRoute(call: Call, out: Wirer): void {
  const { name } = call;
  if (!isOnRouter(call) || !call.argument(0, "uri", "action", "methods")) return;
  const at = name === "match" ? 1 : name === "fallback" ? -1 : 0;
  const given = WITHOUT_ACTION.test(name) ? undefined : call.argument(at + 1, "action");
  const attributes = new Attributes(call, given);
  const action = actionOf(attributes.all("uses")[0] ?? entryOf(given, "0") ?? given, call);
  const prefix = attributes.text("prefix", "/");
  const paths = at < 0 ? ["{fallbackPlaceholder}"] : textsOf(call.argument(at, "uri") ?? UNKNOWN_VALUE);
  const verb = /^(?:any|redirect|permanentRedirect)$/.test(name) ? "ALL" : at < 0 || WITHOUT_ACTION.test(name) ? "GET" : name;
  if (at < 0) attributes.shapes.fallbackPlaceholder = ".*";
  add(call, attributes, action, out, {
    method: name === "match" ? call.argument(0, "methods") : verb,
    // `{post:slug}` says how the parameter is looked up.
    path: paths.map((path) => `${prefix}/${path.replace(/\{(\w+):\w+/g, "{$1")}`),
    name: attributes.text("as"),
    order: at < 0 ? Number.MAX_SAFE_INTEGER : undefined,
  });
}

export function wireResources(call: Call, out: Wirer): void {
  if (!isOnRouter(call)) return;
  const isMany = call.name.endsWith("s");
  const attributes = new Attributes(call, call.argument(isMany ? 1 : 2, "options"));
  const resources = isMany
    ? entriesOf(call.argument(0))
    : textsOf(call.argument(0, "name") ?? UNKNOWN_VALUE).map((name) => [name, call.argument(1, "controller")] as const);
  for (const [name, controller] of resources) addResource(call, name, classOf(controller, call), attributes, out);
}

function addResource(call: Call, written: string, controller: Decl | undefined, attributes: Attributes, out: Wirer): void {
  const isSingleton = /singleton/i.test(call.name);
  const slash = written.lastIndexOf("/");
  const name = written.slice(slash + 1);
  const steps = name.split(".");
  const last = steps.pop()!;
  const [from, to] = attributes.words("parameter") ?? [];
  const renamed = new Map(Object.entries({ ...textsByKey(attributes.all("parameters")[0]), [from]: to }));
  const parameter = (step: string): string =>
    `{${(renamed.get(step) ?? singularize(step)).replace(/:.*/, "").replaceAll("-", "_")}}`;
  const [names] = attributes.all("names");
  const [renamedAction, newName] = attributes.words("name") ?? [];
  const only = attributes.words("only");
  const isShallow = attributes.has("shallow") && !isFlag(attributes.all("shallow")[0], false);
  const isDefault = (action: string): boolean => {
    if (call.name.startsWith("api") && !only && (action === "create" || action === "edit")) return false;
    if (!isSingleton || /^(?:show|edit|update)$/.test(action)) return true;
    return action !== "index" && (attributes.has("creatable") || (action === "destroy" && attributes.has("destroyable")));
  };
  for (const [action, method, isOfMember, ending] of CONVENTIONAL) {
    if (!isDefault(action) || !isChosen(action, only, attributes.words("except"))) continue;
    const isAlone = isShallow && isOfMember;
    const parents = isAlone ? [] : steps.flatMap((step) => [step, parameter(step)]);
    const own = isOfMember && !isSingleton ? [last, parameter(last)] : [last];
    const base = names?.kind === "text" ? names.text : isAlone ? last : name;
    const start = attributes.text("as").replace(/[^.]$/, "$&.");
    add(call, attributes, { controller, method: action, code: methodOf(controller, action, call.values) }, out, {
      method,
      path: [attributes.text("prefix", "/"), written.slice(0, slash + 1), ...parents, ...own].join("/") + ending,
      name: (renamedAction === action ? newName : textOf(entryOf(names, action))) ?? `${start}${base}.${action}`,
    });
  }
}

function add(
  call: Call,
  own: Attributes,
  action: Action,
  out: Wirer,
  route: { method: Given; path: Given; name: string; order?: number },
): void {
  const all = [...attributesAround(call), own];
  const { controller, method = "" } = action;
  const named = (key: string): Value[] => all.flatMap((attributes) => attributes.all(key));
  const [actions, forSome] = own.all("middlewareFor");
  const before = [...own.all("middleware"), constantsOf(actions).includes(method) ? forSome : undefined];
  out.route(routerOf(bodiesAround(call)[0], out), {
    ...route,
    handler: action.code,
    before: middlewareIn([...before, ...(controller ? middlewareOfController(controller, method, call) : [])], out),
    skips: middlewareIn([...named("withoutMiddleware"), ...named("excluded_middleware")], out),
    aliases: controller && [actionAlias(controller, method)],
    shapes: Object.assign({}, ...all.map(({ shapes }) => shapes)),
  });
}

/** The other name of each route that leads to a controller's method. */
export function actionAlias(controller: Decl, method: string): string {
  return `${fullName(controller)}@${method}`;
}

/** A closure, `[Class::class, 'method']`, a class that can be invoked, `'Class@method'`, or a method of the group's controller. */
export function actionOf(given: Value | undefined, call: Call): Action {
  const of = (controller: Decl | undefined, method: string): Action => ({
    controller,
    method,
    code: methodOf(controller, method, call.values),
  });
  if (given?.kind === "list") return of(classOf(given.items()[0], call), textOf(given.items()[1]) ?? "__invoke");
  if (given?.kind === "declared") {
    if (given.decl.kind === "class") return of(given.decl, "__invoke");
    const holder = given.decl.kind === "method" ? given.receiver?.() : undefined;
    return holder?.kind === "declared" ? of(holder.decl, given.decl.name) : { code: given };
  }
  if (given?.kind !== "text") return {};
  const [name, method] = given.text.split("@");
  const shared = [...attributesAround(call), new Attributes(call)].flatMap((attributes) => attributes.all("controller")).at(-1);
  return method === undefined && shared ? of(classOf(shared, call), name) : of(classOf(text(name), call), method ?? "__invoke");
}

function classOf(given: Value | undefined, call: Call): Decl | undefined {
  if (given?.kind === "declared") return given.decl;
  if (given?.kind !== "text") return undefined;
  const { unit, values } = call;
  const written = [...attributesAround(call).map((attributes) => attributes.text("namespace", "\\")), given.text];
  const name = written
    .slice(
      Math.max(
        0,
        written.findLastIndex((part) => part.startsWith("\\")),
      ),
    )
    .join("\\");
  const outer = values.binder.memo({ unit }, `php controllers of ${unit.path}`, "", () => namespaceOfFile(unit, values));
  return (
    classNamed(`${outer}\\${name}`, unit, values) ??
    classNamed(name, unit, values) ??
    classNamed(`${DEFAULT_NAMESPACE}\\${name}`, unit, values)
  );
}

/** What its constructor asks for, and what its static method `middleware` lists. */
function middlewareOfController(controller: Decl, method: string, { values }: Call): Value[] {
  const chosen = (call: Call, options: Value | undefined): boolean => {
    const attributes = new Attributes(call, options);
    return isChosen(method, attributes.words("only"), attributes.words("except"));
  };
  const inConstructor = (constructor: Value | undefined, seen: readonly Decl[]): Value[] =>
    constructor?.kind !== "declared" || seen.includes(constructor.decl)
      ? []
      : callsIn(constructor.decl, values).flatMap((call) => {
          if (call.name === "__construct") return inConstructor(call.callee, [...seen, constructor.decl]);
          return call.name === "middleware" && chosen(call, call.argument(1)) ? (call.argument(0) ?? []) : [];
        });
  const listing = methodOf(controller, "middleware", values);
  const listed = flatten(listing?.kind === "declared" ? values.at(listing.decl.unit, listing.decl.value) : undefined).map(
    (item) => {
      const last = item.kind === "opaque" ? item.origin : undefined;
      if (!last) return item;
      // `(new Middleware('auth'))->only('index')`
      const isNarrowed = last.name === "only" || last.name === "except";
      const made = isNarrowed && last.receiver.kind === "opaque" ? (last.receiver.origin ?? last) : last;
      const limit = (name: string, position: number): Value | undefined =>
        last.name === name ? list(last.positional) : made.argument(position, name);
      return isChosen(method, wordsOf(limit("only", 1)), wordsOf(limit("except", 2)))
        ? made.argument(0, "middleware")
        : undefined;
    },
  );
  return [...inConstructor(methodOf(controller, "__construct", values), []), ...listed.filter((item) => item !== undefined)];
}
