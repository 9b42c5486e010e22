// Where a Laravel route stands: the chain of calls that it is part of, the groups around that, and who loads its file.
// https://laravel.com/docs/routing#route-groups
import { rootMarkedBy } from "../../bind/sight.js";
import type { Decl, Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, flatten, list, namesOf, text, textsOf, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { isFunctionLike, Op } from "../../facts/facts.js";
import { isTestPath } from "../../files/conventions.js";
import { bodiesAround, bodyOf, callsIn, callTaking, firstOfChain, previousCall } from "../core/bodies.js";
import { callsOf } from "../core/calls.js";
import { entriesOf, textOf, textsByKey } from "../core/options.js";
import type { Given, Router, Wirer } from "../core/wirer.js";
import { classesIn, fileAt } from "./classes.js";

const ROUTERS = [
  "Illuminate.Support.Facades.Route",
  "Route",
  "Illuminate.Routing.Router",
  "Illuminate.Contracts.Routing.Registrar",
];
const SHAPES: Readonly<Record<string, string>> = { whereNumber: "[0-9]+" };
const MAX_CHAIN = 32;

/** What the calls of a chain and an array of options say, by the array's keys. */
export class Attributes {
  private readonly byKey = new Map<string, Value[]>();
  readonly shapes: Record<string, string> = {};

  /** `main` is the call that makes the route or the group. */
  constructor(main: Call, options?: Value) {
    const chain: Call[] = [];
    for (let call = previousCall(main); call && chain.length < MAX_CHAIN; call = previousCall(call)) chain.unshift(call);
    for (let call = main.next; call && chain.length < MAX_CHAIN; call = call.next) chain.push(call);
    for (const [key, value] of entriesOf(options)) this.add(key, [value]);
    for (const call of chain) this.add(call.name === "name" && call.positional.length < 2 ? "as" : call.name, call.positional);
  }

  has(key: string): boolean {
    return this.byKey.has(key);
  }

  /** The arguments of all the calls with that name. */
  all(key: string): Value[] {
    return this.byKey.get(key) ?? [];
  }

  text(key: string, separator: string = ""): string {
    return this.all(key)
      .map((value) => textOf(value))
      .join(separator);
  }

  words(key: string): string[] | undefined {
    return this.has(key) ? constantsOf(list(this.all(key))) : undefined;
  }

  private add(key: string, args: readonly Value[]): void {
    this.byKey.set(key, [...this.all(key), ...args]);
    const shape = key === "where" ? textOf(args[1]) : key === "whereIn" ? constantsOf(args[1]).join("|") : SHAPES[key];
    if (typeof shape === "string") for (const name of constantsOf(args[0])) this.shapes[name] = shape;
    else if (key === "where") Object.assign(this.shapes, textsByKey(args[0]));
  }
}

/** Whether a chain of calls starts at the router. */
export function isOnRouter(call: Call): boolean {
  const first = firstOfChain(call);
  if (first.unit.op(first.nameNode) !== Op.member) return first.name === "app" && textOf(first.argument(0)) === "router";
  // What follows `Route::current()` is about a route that is running.
  if (first !== call && /^(?:current|get[A-Z]|input)/.test(first.name)) return false;
  const { receiver } = first;
  if (namesOf(receiver).some((name) => ROUTERS.includes(name))) return true;
  const holder = receiver.kind === "opaque" ? receiver.holder : undefined;
  return holder?.kind === "parameter" && groupTaking(holder.owner, call.values) !== undefined;
}

function groupTaking(body: Decl, values: Values): Call | undefined {
  const call = callTaking(body, values);
  return call?.name === "group" && isOnRouter(call) ? call : undefined;
}

export function attributesOfGroup(group: Call): Attributes {
  return new Attributes(group, group.positional.length > 1 ? group.argument(0) : undefined);
}

/** Of the groups that are written around a call, the outermost first. */
export function attributesAround(call: Call): Attributes[] {
  return bodiesAround(call)
    .flatMap((body) => groupTaking(body, call.values) ?? [])
    .map(attributesOfGroup)
    .reverse();
}

/** The folder of the application that a file belongs to, which its modules and packages share. */
export function rootOf(unit: Unit, { binder }: Values): string {
  return rootMarkedBy(binder, unit, "bootstrap/app.php");
}

export function applicationOf(out: Wirer): string {
  return out.application(rootOf(out.unit, out.values));
}

/** The key of a middleware's alias or group. Parameters follow a colon. */
export function middlewareKey(name: string, out: Wirer): string {
  return `laravel middleware ${rootOf(out.unit, out.values)} ${name.replace(/:.*/s, "")}`;
}

export function middlewareIn(given: readonly (Value | undefined)[], out: Wirer): Given[] {
  return given
    .flatMap((value) => flatten(value))
    .map((value) => (value.kind === "text" ? middlewareKey(value.text, out) : value));
}

const idOfFile = (path: string): string => `laravel file ${path}`;

/** The router that the routes in a body are added to. */
export function routerOf(body: Decl, out: Wirer): Router {
  const { values } = out;
  if (!body.index) return isTestPath(body.unit.path) ? applicationOf(out) : idOfFile(body.unit.path);
  if (body.kind === "lambda")
    return (
      groupTaking(body, values) ??
      (body.unit.path.endsWith("bootstrap/app.php")
        ? applicationOf(out)
        : routerOf(bodyOf(body.unit, body.unit.nodeOf(body)), out))
    );
  const isStart = isProvider(body.owner, values) && /^(?:boot|register|map)$/.test(body.name);
  return isStart || isTestPath(body.unit.path) ? applicationOf(out) : body;
}

function isProvider(type: Decl, values: Values): boolean {
  return values.library.basesOf(type).some((base) => base.endsWith("ServiceProvider"));
}

export function wireGroup(group: Call, out: Wirer): void {
  if (!isOnRouter(group)) return;
  const attributes = attributesOfGroup(group);
  const before = middlewareIn(attributes.all("middleware"), out);
  out.router(group, { prefix: attributes.text("prefix", "/"), name: attributes.text("as"), before });
  out.mount(group, routerOf(bodiesAround(group)[0], out));
  load(group.argument(-1), group, out);
}

/** Puts the routes of files and functions under a router. */
export function load(routes: Value | undefined, router: Router, out: Wirer, more: { prefix?: Given; before?: Given } = {}): void {
  for (const value of flatten(routes)) {
    if (value.kind === "text") {
      const path = fileAt(value.text, out.unit, out.values);
      if (path) out.mount(idOfFile(path), router, more);
    } else if (value.kind === "declared" && value.decl.kind !== "lambda") out.mount(value.decl, router, more);
    else if (value.kind === "declared" && value.decl.unit === out.unit) loadAllIn(value.decl, () => router, out);
  }
}

/** The files that a body requires, and the functions that it calls, add their routes where it stands. */
function loadAllIn(body: Decl, router: () => Router, out: Wirer, isWanted: (name: string) => boolean = () => true): void {
  for (const path of filesRequiredIn(body, out.values)) out.mount(idOfFile(path), router());
  for (const call of callsIn(body, out.values)) {
    const callee = isWanted(call.name) ? call.callee : undefined;
    if (callee?.kind !== "declared" || !isFunctionLike(callee.decl)) continue;
    out.mount(callee.decl, router());
    // Its arguments may say which file it loads.
    const inner = call.positional.length
      ? callsIn(callee.decl, out.values, call.enter(callee.decl, undefined, callee.receiver))
      : [];
    for (const group of inner.filter((one) => one.name === "group" && isOnRouter(one))) {
      const asWritten = constantsOf(out.values.callAt(group.unit, group.node).argument(-1));
      load(
        list(
          constantsOf(group.argument(-1))
            .filter((path) => !asWritten.includes(path))
            .map(text),
        ),
        group,
        out,
      );
    }
  }
}

function filesRequiredIn(body: Decl, values: Values): string[] {
  const { unit } = body;
  const { firsts, lasts } = callsOf(unit);
  const paths: string[] = [];
  for (let node = firsts[body.ownScope]; node <= lasts[body.ownScope]; node++) {
    const path = unit.op(node) === Op.module && bodyOf(unit, node) === body ? fileAt(unit.name(node), unit, values) : undefined;
    if (path) paths.push(path);
  }
  return paths;
}

/** Files of routes and providers load others outside any group too. */
export function wireLoading(unit: Unit, out: Wirer): void {
  const { path } = unit;
  if (/(?:^|\/)routes(?:\/|\.php$)/i.test(path)) {
    // These are served from the root even where their provider is not seen.
    if (/(?:^|\/)(?:routes\/web|Http\/routes)\.php$/.test(path)) out.router(idOfFile(path), { isApp: true });
    loadAllIn(unit.decl(0), () => idOfFile(path), out);
  }
  const isStart = path.endsWith("bootstrap/app.php");
  if (!isStart && !(path.endsWith("Provider.php") && classesIn(unit).some((type) => isProvider(type, out.values)))) return;
  for (const body of unit.decls) {
    if (!isFunctionLike(body) || groupTaking(body, out.values)) continue;
    const isOwn = (name: string): boolean => /rout/i.test(name) || unit.declsWithName(name).length > 0;
    loadAllIn(body, () => routerOf(body, out), out, isOwn);
  }
}

/** The namespace of controllers that a route service provider gives the routes of a file. */
export function namespaceOfFile(unit: Unit, values: Values): string {
  const { binder } = values;
  for (const provider of binder.files.named("RouteServiceProvider.php").flatMap((path) => binder.unit(path) ?? [])) {
    values.enter(provider);
    for (const group of callsOf(provider).all.map((node) => values.callAt(provider, node))) {
      const routes = group.name === "group" ? flatten(group.argument(-1)) : [];
      const paths = routes.flatMap((value) =>
        value.kind === "declared" && value.decl.unit === provider
          ? filesRequiredIn(value.decl, values)
          : textsOf(value).map((path) => fileAt(path, provider, values)),
      );
      if (paths.includes(unit.path)) return attributesOfGroup(group).text("namespace", "\\");
    }
  }
  return "";
}
