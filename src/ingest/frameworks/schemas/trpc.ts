// https://trpc.io/docs/server/routers and https://trpc.io/docs/client. A client is made with its router or that router's type,
// so each path leads straight to its procedure, and two routers may share paths.
import type { Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { flatten, type Value } from "../../bind/values/value.js";
import { isFunctionLike, type NodeId, Op, Role } from "../../facts/facts.js";
import { callsOf } from "../core/calls.js";
import type { Framework } from "../core/framework.js";
import { makersOf } from "../core/picks.js";
import { symbolAroundCall } from "../core/places.js";
import { runnersOf } from "../core/runners.js";
import type { Wirer } from "../core/wirer.js";
import { declAt } from "./written.js";

const PROCEDURE = /^(?:query|mutation|subscription)$/;
/** What lies between a client and its paths. */
const HELPER = /^(?:useUtils|useContext|useTRPC|useTRPCClient|client|trpc)$/;
const MAX_DEPTH = 16;

const isOwn = (call: Call): boolean => call.names.some((name) => /^(?:@trpc\/|trpc-)/.test(name));
const originOf = (value: Value): Call | undefined =>
  value.kind === "opaque" && value.origin && isOwn(value.origin) ? value.origin : undefined;

export const trpc: Framework = {
  name: "trpc",
  families: ["typescript"],
  signs: ["@trpc/server"],
  file(unit, out) {
    for (const node of callsOf(unit).all) {
      const call = out.values.callAt(unit, node);
      if (unit.op(call.nameNode) !== Op.member) continue;
      if (PROCEDURE.test(call.name) && call.names.some((name) => name.startsWith("@trpc/server."))) readProcedure(call, out);
      readUse(unit, call.nameNode, out);
    }
  },
};

/** The symbol that a procedure is written in stands for it. */
function readProcedure(call: Call, out: Wirer): void {
  const label = `trpc ${symbolAroundCall(call).name}`;
  const link = (as: "runs" | "handles", code: Value | undefined): void => {
    const { inner, wrappers } = runnersOf(code, [], out.values);
    out.at(call, () => out.consume(label, { as, targets: [...wrappers, ...inner] }));
  };
  link("handles", call.argument(0));
  for (const step of makersOf(call.receiver)) if (step.name === "use") link("runs", step.argument(0));
}

function readUse(unit: Unit, last: NodeId, out: Wirer): void {
  const { values } = out;
  const steps: NodeId[] = [];
  let root = last;
  for (; unit.op(root) === Op.member; root = unit.b(root)) steps.unshift(root);
  // Most calls end here, before anything of another file is read.
  const named = declAt(values, unit, last);
  if (unit.role(last) !== Role.call || (named && isFunctionLike(named))) return;
  let places = flatten(values.at(unit, root)).flatMap((value) => placesOf(value, 0));
  for (const step of steps) {
    places = places.flatMap((place) => follow(place, unit.name(step)));
    for (const { value, path } of places) {
      const procedure = originOf(value);
      if (!procedure || !PROCEDURE.test(procedure.name)) continue;
      const targets = [symbolAroundCall(procedure)];
      out.at(values.callAt(unit, step), () => out.consume(`trpc ${path.join(".")}`, { targets }));
    }
  }
}

/** A router or a procedure, and the keys that lead to it. */
interface Place {
  readonly value: Value;
  readonly path: readonly string[];
}

/** Where in a router a client, or a part of one, stands. */
function placesOf(value: Value, depth: number): Place[] {
  if (value.kind !== "opaque" || depth > MAX_DEPTH) return [];
  const within = (outer: Value | undefined): Place[] => flatten(outer).flatMap((one) => placesOf(one, depth + 1));
  if (value.member !== undefined) return within(value.receiver).flatMap((place) => follow(place, value.member!));
  const call = originOf(value);
  if (!call || isRouter(value)) return [];
  const given = [...call.typeArguments.slice(0, 1), ...(call.name === "createCaller" ? [call.receiver] : []), call.argument(0)];
  const routers = given.flatMap((one) => flatten(one?.kind === "fields" ? one.get("router") : one)).filter(isRouter);
  return routers.length ? routers.map((router) => ({ value: router, path: [] })) : within(call.callee);
}

function isRouter(value: Value): boolean {
  return originOf(value)?.names.some((name) => /\.(?:router|mergeRouters)$/.test(name)) ?? false;
}

function follow(place: Place, key: string): Place[] {
  const found = entryOf(place.value, key, 0).map((value) => ({ value, path: [...place.path, key] }));
  return found.length || place.path.length || !HELPER.test(key) ? found : [place];
}

/** A plain object serves as a router too. */
function entryOf(router: Value, key: string, depth: number): Value[] {
  if (router.kind === "fields") return flatten(router.get(key));
  const call = depth > MAX_DEPTH ? undefined : originOf(router);
  const parts = call && isRouter(router) ? call.positional : [];
  return parts.flatMap((part) => flatten(part)).flatMap((part) => entryOf(part, key, depth + 1));
}
