// https://sinatrarb.com/intro.html, https://sinatrarb.com/contrib/namespace.html
import { mainDeclaration } from "../../bind/declarations.js";
import type { Decl, Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { textsOf, UNKNOWN_VALUE, type Value } from "../../bind/values/value.js";
import { bodiesAround, callsIn, callTaking } from "../core/bodies.js";
import { type Framework, HTTP_METHODS } from "../core/framework.js";
import { entriesOf, textOf } from "../core/options.js";
import type { Router, Wirer } from "../core/wirer.js";
import { blockOf, classLevelCalls, isBare, methodsCalledIn, plainArguments, framesOfBlock } from "./blocks.js";

/** An application, and the object that its blocks run on. */
interface App {
  readonly router: () => Router;
  readonly self: Value;
}

const BASES = ["Sinatra.Base", "Sinatra.Application"];

export const sinatra: Framework = {
  name: "sinatra",
  families: ["ruby"],
  signs: ["sinatra", "Sinatra"],
  runs: ["call"],
  routing: { takesFirst: true, concatenates: true },
  file: wireFile,
  rules: [
    { on: /^run$/, wire: run },
    {
      on: "Rack.URLMap",
      wire(call, out) {
        for (const [prefix, app] of entriesOf(call.argument(0) ?? call.keywords)) mountOnRack(app, prefix, out);
      },
    },
  ],
};

function wireFile(unit: Unit, out: Wirer): void {
  const { values } = out;
  const file = unit.decl(0);
  const own = callsIn(file, values).filter(isBare);
  // At the top of a file, these are the classic application's.
  if (own.some((call) => /^(?:get|post|put|patch|delete|namespace)$/.test(call.name) && blockOf(call) && isPath(call)))
    walk(own, { router: () => out.application(), self: { kind: "declared", decl: file } }, "", out);
  for (const part of unit.decls) {
    const decl = part.kind === "class" && part.symbol >= 0 ? mainDeclaration(values.binder, part) : undefined;
    if (!decl || !values.library.basesOf(decl).some((base) => BASES.includes(base))) continue;
    out.router(decl, { isApp: true });
    // A subclass has the filters of its bases.
    const inherited = classLevelCalls(decl, values).filter(
      (call) => /^(?:before|after|use)$/.test(call.name) && bodiesAround(call)[0] !== part,
    );
    walk([...inherited, ...callsIn(part, values)], { router: () => decl, self: { kind: "instance", decl } }, "", out);
  }
}

function isPath(call: Call): boolean {
  return call.name !== "namespace" || textOf(call.argument(0))?.startsWith("/") === true;
}

function walk(calls: readonly Call[], app: App, prefix: string, out: Wirer): void {
  const { values } = out;
  for (const call of calls) {
    const block = blockOf(call);
    const name = isBare(call) ? call.name : "";
    const [first] = plainArguments(call);
    const paths = (first ? textsOf(first) : [""]).map((path) => prefix + path);
    const inBlock = (body: Decl, inner: string): void =>
      framesOfBlock(call).forEach((frame) => walk(callsIn(body, values, frame), app, inner, out));
    if (name === "use" && first?.kind === "declared") {
      const isApp = values.library.basesOf(first.decl).some((base) => BASES.includes(base));
      if (isApp) out.mount(first.decl, app.router());
      else out.middleware(app.router(), { before: first });
    } else if (!block) continue;
    else if (HTTP_METHODS.includes(name) && first)
      out.at(call, () => out.route(app.router(), { method: name, path: paths, handler: values.ofDecl(block) }));
    else if (name === "before" || name === "after")
      out.middleware(app.router(), { before: filterOf(block, app, out), prefix: paths });
    else if (name === "namespace") for (const path of paths) inBlock(block, path);
    else if (!name) inBlock(block, prefix);
  }
}

/** A filter's block is no symbol, so the methods that it calls stand for it. Those of a `helpers` block are no members. */
function filterOf(block: Decl, { self }: App, { values }: Wirer): Value[] {
  const helpers = callsIn(block, values).flatMap((call) =>
    isBare(call) ? block.unit.declsWithName(call.name).filter(({ owner }) => callTaking(owner, values)?.name === "helpers") : [],
  );
  return [...methodsCalledIn(block, self, values), ...helpers.map((helper) => values.ofDecl(helper))];
}

/** `map "/admin" do run Admin end` */
function run(call: Call, out: Wirer): void {
  const maps = bodiesAround(call).flatMap((body) => callTaking(body, call.values) ?? []);
  const prefixes = maps.filter(({ name }) => name === "map").map((map) => textOf(map.argument(0)));
  if (isBare(call) && prefixes.length) mountOnRack(call.argument(0) ?? UNKNOWN_VALUE, prefixes.reverse().join(""), out);
}

function mountOnRack(app: Value, prefix: string, out: Wirer): void {
  if (app.kind !== "declared" && app.kind !== "instance") return;
  const rack = `rack ${out.unit.path}`;
  out.router(rack, { isApp: true });
  out.mount(app.decl, rack, { prefix: prefix.replace(/\/$/, "") });
}
