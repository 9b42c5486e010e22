// Ktor's routing blocks, and its client.
// https://ktor.io/docs/server-routing.html  https://ktor.io/docs/server-resources.html  https://ktor.io/docs/client-requests.html
import type { Decl, Unit } from "../../bind/unit.js";
import { assignmentsNamed } from "../../bind/values/assignments.js";
import type { Call } from "../../bind/values/call.js";
import { flatten, GAP, namesOf, text, textsOf, UNKNOWN_VALUE, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { Flag, isTypeLike, Op } from "../../facts/facts.js";
import { callsWithin } from "../core/bodies.js";
import { callsOf } from "../core/calls.js";
import { isAnyOf, typesIn } from "../core/classes.js";
import { appendedTo, type Base, requestUnder, resolvedAgainst, UNKNOWN_BASE, withoutVariables } from "../core/client-bases.js";
import { type Framework, HTTP_METHODS, members } from "../core/framework.js";
import { makersOf } from "../core/picks.js";
import type { Router, Wirer } from "../core/wirer.js";
import { blocksAround, extendsAny, isPlain, ownCallee } from "./blocks.js";

const ROUTING = ["io.ktor.server.routing", "io.ktor.routing"];
const ROUTES = members(ROUTING, ["Route", "Routing", "RoutingRoot", "RoutingNode"]);
const APPLICATIONS = ["io.ktor.server.application.Application", "io.ktor.application.Application"];
const TESTING = "io.ktor.server.testing";
const CLIENT = "io.ktor.client.HttpClient";
/** Blocks that hold routes. Any other library's, such as `forEach`, is looked through. */
const GROUPS = [
  "route",
  "method",
  "resource",
  "authenticate",
  "rateLimit",
  "accept",
  "contentType",
  "header",
  "param",
  "host",
  "port",
];
const SOCKETS = ["webSocket", "sse"];
const HANDLERS = [...HTTP_METHODS, ...SOCKETS, "handle"];
const MAX_NESTING = 8;

function isRouting(call: Call): boolean {
  if (call.name === "install") return namesOf(call.argument(0) ?? UNKNOWN_VALUE).some((name) => ROUTES.includes(name));
  return call.name === "routing" && !ownCallee(call);
}

function isGroup(call: Call): boolean {
  const own = ownCallee(call);
  return own ? extendsAny(own, ROUTES, call.values) : GROUPS.includes(call.name);
}

/** The blocks around a call, if it stands where routes are added: the calls of groups, the innermost first, and what holds those. */
function placeOf(call: Call): { groups: Call[]; holder: Decl | undefined } | undefined {
  const { takers, owner } = blocksAround(call);
  const end = takers.findIndex(isRouting);
  if (end < 0 && !extendsAny(owner, ROUTES, call.values)) return undefined;
  const inner = end < 0 ? takers : takers.slice(0, end);
  if (inner.some(({ name }) => HANDLERS.includes(name) || name === "intercept")) return undefined;
  return { groups: inner.filter(isGroup), holder: end < 0 ? owner : undefined };
}

/** The path of a class that is a `@Resource`, after that of its parent. */
function resourcePath(type: Decl, values: Values, depth: number = 0): string | undefined {
  const resource = values.annotationsOf(type).find((call) => isAnyOf(call, ["io.ktor.resources.Resource"]));
  if (!resource || depth > MAX_NESTING) return undefined;
  const parents = values.binder
    .contents(type)
    .flatMap((member) => (isTypeLike(member) || member.kind === "method" ? [] : typesIn(values.at(member.unit, member.type))));
  const start = parents.map((parent) => resourcePath(parent, values, depth + 1)).find((path) => path !== undefined);
  return `${start ?? ""}/${textsOf(resource.argument(0, "path") ?? text(""))[0]}`.replace(/\/+/g, "/");
}

const isMethod = (value: Value): boolean => namesOf(value).some((name) => name.includes("HttpMethod."));

function pathOf(call: Call): string[] {
  const first = call.argument(0, "path");
  if (first && first.kind !== "declared" && !isMethod(first)) return textsOf(first);
  return [
    typesIn(call.typeArguments[0])
      .map((type) => resourcePath(type, call.values))
      .find(Boolean) ?? "",
  ];
}

const prefixOf = (group: Call): string[] => (group.name === "route" || group.name === "resource" ? pathOf(group) : [""]);

/** What a function of the workspace puts before the routes of the block that it is given. */
function prefixAdded(call: Call, decl: Decl): string {
  const { values } = call;
  const block = decl.parameters.at(-1)!;
  const frame = call.enter(decl, undefined, () => UNKNOWN_VALUE);
  const { unit } = decl;
  const passesBlock = (node: number): boolean =>
    unit.list(unit.b(node)).some((part) => unit.op(part) === Op.name && unit.name(part) === block.name);
  const use = callsWithin(decl, values, frame).find((inner) => inner.name === block.name || passesBlock(inner.node));
  if (!use) return GAP;
  const groups = [use, ...blocksAround(use).takers].filter((inner) => inner.name !== block.name && isGroup(inner));
  return groups.map((group) => (ownCallee(group) ? GAP : prefixOf(group)[0])).reduce((rest, prefix) => `${prefix}/${rest}`, "");
}

function readCall(call: Call, groups: readonly Call[], router: Router, out: Wirer): void {
  const own = ownCallee(call);
  const block = call.argument(-1);
  const hasBlock = block?.kind === "declared" && block.decl.kind === "lambda";
  if (own) {
    if (!extendsAny(own, ROUTES, out.values)) return;
    out.mount(own, router);
    if (hasBlock) out.router(call, { prefix: prefixAdded(call, own), before: call.callee });
    if (hasBlock) out.mount(call, router);
  } else if (call.name === "install" || call.name === "intercept") out.middleware(router, { before: pluginIn(call) });
  else if (!call.functions.length) return;
  else if (GROUPS.includes(call.name)) {
    out.router(call, { prefix: prefixOf(call) });
    out.mount(call, router);
  } else if (HANDLERS.includes(call.name)) {
    const chosen = groups.flatMap(({ positional }) => positional.filter(isMethod));
    const method = call.name === "handle" ? chosen : SOCKETS.includes(call.name) ? "GET" : call.name;
    out.route(router, { method, path: call.name === "handle" ? "" : pathOf(call), handler: block });
  }
}

/** The code of an interceptor, or of a plugin that the workspace makes. */
function pluginIn(call: Call): Value | undefined {
  if (call.name === "intercept") return call.argument(-1);
  const [maker] = makersOf(call.argument(0));
  return maker?.name.endsWith("Plugin") ? maker.argument(-1) : undefined;
}

function readFile(unit: Unit, out: Wirer): void {
  const { values } = out;
  if (!unit.decls.some((decl) => decl.is(Flag.receiver))) return;
  for (const node of callsOf(unit).all) {
    const call = values.callAt(unit, node);
    if (unit.op(node) !== Op.call || !call.name) continue;
    out.at(call, () => {
      if (HTTP_METHODS.includes(call.name) && !isPlain(call)) return readTestRequest(call, out);
      if (!isPlain(call) && !(unit.op(call.nameNode) === Op.member && isThis(call))) return;
      const place = placeOf(call);
      if (place) readCall(call, place.groups, place.groups[0] ?? place.holder ?? out.application(), out);
      else if (
        (call.name === "install" || call.name === "intercept") &&
        extendsAny(blocksAround(call).owner, APPLICATIONS, values)
      )
        out.middleware(out.application(), { before: pluginIn(call) });
    });
  }
}

function isThis({ unit, nameNode }: Call): boolean {
  const receiver = unit.b(nameNode);
  return unit.op(receiver) === Op.this || (unit.op(receiver) === Op.custom && unit.name(receiver) === "this");
}

/** The `client` of a test's block, or one from its `createClient`. */
function readTestRequest(call: Call, out: Wirer): void {
  if (!namesOf(call.receiver).some((name) => /(?:^|\.)(?:client|createClient)$/.test(name))) return;
  const { takers, owner } = blocksAround(call);
  const isBlockOfTest = (taker: Call): boolean => taker.name === "testApplication" || ownCallee(taker) !== undefined;
  if (takers.some(isBlockOfTest) || extendsAny(owner, [`${TESTING}.ApplicationTestBuilder`], out.values))
    send(call, out, appendedTo("/"));
}

/** The plain calls with these names in the block that a call is given. */
function callsInBlock(call: Call, ...names: string[]): Call[] {
  const block = call.functions.at(-1);
  if (block?.kind !== "lambda") return [];
  return callsWithin(block, call.values, call.frame).filter(({ name }) => names.includes(name));
}

function baseOf(client: Value): Base {
  const defaults = makersOf(client).flatMap((maker) => callsInBlock(maker, "defaultRequest"));
  const url = defaults.flatMap((block) => callsInBlock(block, "url"))[0]?.argument(0);
  return url && url.kind !== "declared" ? resolvedAgainst(url) : UNKNOWN_BASE;
}

function send(call: Call, out: Wirer, base: Base = baseOf(call.receiver)): void {
  const { unit, values } = call;
  const first = call.argument(0, "urlString", "url");
  const [resource] = first?.kind === "instance" ? typesIn(first).flatMap((type) => resourcePath(type, values) ?? []) : [];
  const written = first && first.kind !== "declared" ? first : callsInBlock(call, "url")[0]?.argument(0);
  const block = call.functions.at(-1);
  const set = assignmentsNamed(unit, "method").filter(({ node }) => unit.ownerOf(unit.scope(node)) === block);
  const method =
    call.name === "request"
      ? set.flatMap(({ value }) => flatten(values.at(unit, value, call.frame)))
      : call.name.replace(/^submitForm.*/, "POST");
  // A block may add steps to the path.
  const isLonger = callsInBlock(call, "appendPathSegments", "path").length > 0;
  requestUnder(out, base, method, isLonger ? UNKNOWN_VALUE : resource ? withoutVariables(text(resource)) : written);
}

export const ktor: Framework = {
  name: "ktor",
  families: ["jvm"],
  signs: ["ktor", "io.ktor"],
  routing: { hasConditions: true },
  file: readFile,
  rules: [
    {
      on: members(CLIENT, [...HTTP_METHODS, "request", "submitForm", "submitFormWithBinaryData"]),
      wire: (call, out) => send(call, out),
    },
    { on: `${CLIENT}.config`, gives: CLIENT },
    {
      on: `${TESTING}.handleRequest`,
      wire: (call, out) => void (call.positional.length > 1 && out.request({ method: call.argument(0), url: call.argument(1) })),
    },
  ],
};
