// Code that a framework runs for no call at all: on a schedule, or at a point in an object's life.
import { scheduleLabel, UNKNOWN_PART } from "../../../graph/links.js";
import type { Decl } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, flatten, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { Flag } from "../../facts/facts.js";
import { methodsOf } from "./classes.js";
import type { Rule } from "./framework.js";
import { type Pick, picked } from "./picks.js";
import { placeOfDecl } from "./places.js";
import { runFor } from "./run-for.js";
import type { Given, Wirer } from "./wirer.js";

/** A library's constant goes by its name. */
function whenOf(value: Value | undefined): string {
  const [constant] = flatten(value).flatMap((one) => (one.kind === "opaque" && one.member && one.names.length ? one.member : []));
  return constantsOf(value)[0] || (constant ?? UNKNOWN_PART);
}

/** Links the code that is being read to what it has run by the clock. */
export function schedule(out: Wirer, when: Value | undefined, code: Given): void {
  out.runs(scheduleLabel(whenOf(when)), code);
}

/** A call that schedules `code`. */
export const schedules = (on: Rule["on"], when: Pick | undefined, code: Pick): Rule => ({
  on,
  wire: (call, out) => schedule(out, picked(when, call), picked(code, call)),
});

/** An annotation that schedules the method that it stands on. */
export const schedulesAnnotated = (on: Rule["on"], when: Pick): Rule => ({
  on,
  wire(call, out) {
    const method = out.annotated;
    if (!method?.isTarget) return;
    const place = { ...placeOfDecl(method), from: method.symbol };
    out.on({ ...out.current, place }, () => schedule(out, picked(when, call), out.values.ofDecl(method)));
  },
});

/** An annotation on a method that runs for each object of its class. */
export const annotatedHook = (on: Rule["on"]): Rule => ({
  on,
  wire(call: Call, out) {
    const method = out.annotated;
    if (method?.isTarget && method.isMember && method.owner.isTarget) runFor(out, method.owner, `hook ${call.name}`, [method]);
  },
});

/** The methods of these names that an object of the class has, its own or inherited. */
export function methodsNamed(type: Decl, names: readonly string[], values: Values): Decl[] {
  return methodsOf(type, values).flatMap(([method]) =>
    names.includes(method.name) && !method.is(Flag.abstract | Flag.prototype) ? [method] : [],
  );
}

/** Links a class of the file being read to its methods of these names. */
export function runHooks(out: Wirer, type: Decl, names: readonly string[]): void {
  for (const method of methodsNamed(type, names, out.values)) runFor(out, type, `hook ${method.name}`, [method]);
}

/** Links the symbol that an object literal is written in to the methods that one of its fields hands to a framework. */
export function runForField(out: Wirer, { unit, value }: Decl, label: string, methods: readonly Decl[]): void {
  const parts = new Set([value]);
  for (const part of parts) if (!unit.line(part)) unit.forEachPart(part, (inner) => parts.add(inner));
  const written = [...parts].find((part) => unit.line(part)) ?? 0;
  const place = { line: unit.line(written) || 1, column: unit.column(written) || 1, from: unit.owningSymbol(value) };
  out.on({ ...out.current, place }, () => out.consume(label, { targets: methods, as: "runs" }));
}
