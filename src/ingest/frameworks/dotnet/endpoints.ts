// ASP.NET's minimal APIs and its middleware.
// https://learn.microsoft.com/aspnet/core/fundamentals/minimal-apis/route-handlers
import { typeOfDecl } from "../../bind/declarations.js";
import { resolve } from "../../bind/evaluate.js";
import { memberNamed } from "../../bind/members.js";
import { external } from "../../bind/types.js";
import type { Decl, Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { flatten, namesOf, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { Flag, Meaning, Op } from "../../facts/facts.js";
import { extensionMethodKey } from "../../facts/keys.js";
import { callTaking, callsWithin } from "../core/bodies.js";
import { withBuilders } from "../core/builders.js";
import { callsOf } from "../core/calls.js";
import { methodsOf } from "../core/classes.js";
import { type Framework, members, SAME } from "../core/framework.js";
import { argument, RECEIVER } from "../core/picks.js";
import { idOfCall, idOfDecl } from "../core/places.js";
import { handOver } from "../core/rows.js";
import type { Given, Wirer } from "../core/wirer.js";
import { applicationOf, controllersOf, typesNamed } from "./names.js";

const BUILDER = "Microsoft.AspNetCore.Builder";
const ROUTING = "Microsoft.AspNetCore.Routing";
const APPS = typesNamed(BUILDER, "WebApplication");
const PIPELINES = [...APPS, ...typesNamed(BUILDER, "IApplicationBuilder")];
const ROOTS = [...APPS, ...typesNamed(ROUTING, "IEndpointRouteBuilder")];
const GROUPS = typesNamed(ROUTING, "RouteGroupBuilder");
const ROUTERS = [...ROOTS, ...GROUPS];
const ENDPOINTS = typesNamed(BUILDER, "RouteHandlerBuilder", "IEndpointConventionBuilder");
const MAPS = ["MapGet", "MapPost", "MapPut", "MapPatch", "MapDelete", "MapMethods", "Map"];

/** Stands for all that is added to an endpoint, or that an extension method adds to its receiver. */
const keyOf = (owner: Call | Decl): string => `aspnet ${"node" in owner ? idOfCall(owner) : idOfDecl(owner)}`;

/** The name of the library's type that a parameter is declared with. It takes no reading of the parameter's file. */
function typeNameOf(parameter: Decl, { binder }: Values): string {
  const type = typeOfDecl(binder, parameter);
  return type.kind === "external" ? type.name : type.kind === "instance" && type.decl.unit.isLibrary ? type.decl.name : "";
}

function addFilter(receiver: Value, code: Given, out: Wirer): void {
  for (const value of flatten(receiver)) {
    if (value.kind !== "opaque") continue;
    const isAny = (types: readonly string[]): boolean => value.names.some((name) => types.includes(name));
    const { holder, origin } = value;
    const isExtended = holder?.is(Flag.receiver) && holder.owner.is(Flag.extensionMethod);
    if (isExtended) out.serve(keyOf(holder!.owner), code);
    if (isAny(GROUPS)) out.middleware(value, { before: code });
    else if (isAny(ENDPOINTS) && origin) out.serve(keyOf(origin), code);
    else if (isAny(PIPELINES) && !isExtended && holder?.owner.kind !== "lambda")
      out.middleware(applicationOf(out), { before: code });
  }
}

function map(call: Call, out: Wirer): void {
  const handler = call.argument(-1, "handler", "requestDelegate");
  // `Map` also branches the pipeline, with a function that is given a builder.
  if (
    call.positional.length + call.keywords.keys().length < 2 ||
    (call.name === "Map" && call.functions.some((decl) => isBranch(decl, call.values)))
  )
    return;
  const method = call.name === "MapMethods" ? call.argument(1, "httpMethods") : call.name.slice("Map".length) || undefined;
  out.route(call.receiver, { method, path: call.argument(0, "pattern"), handler, before: keyOf(call) });
}

function isBranch(decl: Decl, values: Values): boolean {
  const [parameter] = decl.parameters;
  if (decl.parameters.length !== 1) return false;
  if (parameter.type) return PIPELINES.includes(typeNameOf(parameter, values));
  return callsWithin(decl, values).some(({ name }) => /^(?:Use|Run$|Map)/.test(name));
}

/** Modules that map endpoints are mostly found by reflection, or called through an interface. */
function readMethod(method: Decl, out: Wirer): void {
  const { values } = out;
  for (const [index, parameter] of method.parameters.entries()) {
    const type = parameter.type ? typeNameOf(parameter, values) : "";
    if (!ROUTERS.includes(type)) continue;
    if (ROOTS.includes(type)) out.mount(parameter, applicationOf(out), { isFallback: true });
    const bases = method.isMember
      ? methodsOf(method.owner, values)
          .find(([first]) => first === method)
          ?.slice(1)
      : undefined;
    for (const base of bases ?? []) out.mount(parameter, base.parameters[index]);
  }
}

/** The binder loses the type of a chain at a library's call that is given a lambda, but the rules here know it. */
function extensionFor(call: Call): Decl | undefined {
  const { unit, values, name } = call;
  if (!values.binder.isPublished(extensionMethodKey(unit.language.family, name))) return undefined;
  const type = namesOf(call.receiver).find((known) => [...ROUTERS, ...PIPELINES, ...ENDPOINTS].includes(known));
  const found =
    type && memberNamed(values.binder, external(type.replace(/.*\./, "")), name, unit.site(call.nameNode), Meaning.method);
  return found ? found.candidates[0]?.decl : undefined;
}

function readCall(call: Call, out: Wirer): void {
  const { unit, values, nameNode } = call;
  if (unit.op(nameNode) !== Op.member) return;
  const bound = resolve(values.binder, unit, nameNode).candidates[0]?.decl;
  const callee = bound ?? extensionFor(call);
  if (callee?.kind !== "method" || callee.unit.isLibrary) return;
  values.binder.touch(callee);
  const receiver = callee.is(Flag.extensionMethod) ? callee.receiverParameter : undefined;
  if (receiver && [...PIPELINES, ...GROUPS, ...ENDPOINTS].includes(typeNameOf(receiver, values)))
    addFilter(call.receiver, keyOf(callee), out);
  if (receiver && !bound && ROUTERS.includes(typeNameOf(receiver, values))) out.mount(receiver, call.receiver);
  for (const [index, parameter] of callee.is(Flag.abstract) ? callee.parameters.entries() : [])
    if (ROUTERS.includes(typeNameOf(parameter, values))) out.mount(parameter, call.argument(index, parameter.name));
}

function readFile(unit: Unit, out: Wirer): void {
  for (const decl of unit.decls) if (decl.kind === "method") out.at(decl, () => readMethod(decl, out));
  for (const node of callsOf(unit).all) {
    const call = out.values.callAt(unit, node);
    out.at(call, () => readCall(call, out));
  }
}

const filter = (call: Call, out: Wirer): void => addFilter(call.receiver, call.typeArguments.at(-1) ?? call.argument(0), out);

export const endpoints: Framework = {
  name: "aspnet-endpoints",
  families: ["dotnet"],
  signs: ["WebApplication", "IApplicationBuilder", "IEndpointRouteBuilder", "RouteGroupBuilder"],
  routers: Object.fromEntries(ROUTERS.map((type) => [type, "part"])),
  runs: ["Invoke", "InvokeAsync"],
  routing: { ignoresCase: true },
  file: readFile,
  argumentFor(parameter, values) {
    const taker = callTaking(parameter.owner, values);
    const isGiven = taker?.name === "UseEndpoints" && namesOf(taker.receiver).some((name) => PIPELINES.includes(name));
    return isGiven ? { kind: "opaque", names: ROOTS.slice(-1) } : undefined;
  },
  ...withBuilders(
    [...GROUPS, ...ENDPOINTS, ...PIPELINES.slice(APPS.length)],
    [
      {
        on: members(APPS, ["CreateBuilder", "CreateSlimBuilder", "CreateEmptyBuilder"]),
        gives: `${BUILDER}.WebApplicationBuilder`,
      },
      {
        on: [...members(typesNamed(BUILDER, "WebApplicationBuilder"), "Build"), ...members(APPS, "Create")],
        gives: APPS[0],
        router: {},
        wire: (call, out) => out.mount(call, applicationOf(out)),
      },
      {
        on: members(PIPELINES, "UseEndpoints"),
        gives: SAME,
        wire: (call, out) => handOver(call.argument(0), applicationOf(out), out),
      },
      { on: members(ROUTERS, "MapGroup"), gives: GROUPS[0], router: { prefix: argument(0, "prefix"), under: RECEIVER } },
      { on: members(ROUTERS, ["NewVersionedApi", "MapApiGroup"]), gives: GROUPS[0], router: { under: RECEIVER } },
      { on: members(ROUTERS, MAPS), gives: ENDPOINTS[0], wire: map },
      { on: members(GROUPS, "MapControllers"), wire: (call, out) => out.mount(controllersOf(out), call.receiver) },
      { on: members([...GROUPS, ...ENDPOINTS], ["AddEndpointFilter", "AddEndpointFilterFactory"]), gives: SAME, wire: filter },
      { on: members(PIPELINES, ["UseMiddleware", "Use"]), gives: SAME, wire: filter },
    ],
  ),
};
