// https://laravel.com/docs/events
import { enclosingType } from "../../../bind/declarations.js";
import type { Decl } from "../../../bind/unit.js";
import type { Call } from "../../../bind/values/call.js";
import { flatten, GAP, mapOptions, named, text, type Value } from "../../../bind/values/value.js";
import type { Values } from "../../../bind/values/values.js";
import { isFunctionLike } from "../../../facts/facts.js";
import { Form } from "../../../facts/forms.js";
import { derivesFrom } from "../../../languages/php/library-types.js";
import { isConcrete } from "../../core/classes.js";
import { emit, listen } from "../../core/events.js";
import type { Rule } from "../../core/framework.js";
import { onBehalfOf } from "../../core/run-for.js";
import type { Wirer } from "../../core/wirer.js";
import { asValue, codeIn, methodsNamed, publicMembers, service, settingOf } from "./classes.js";

const DISPATCHER = ["Illuminate.Contracts.Events.Dispatcher", "Illuminate.Events.Dispatcher"];
const HANDLES = ["handle", "__invoke"];
const FOR_BROADCAST = ["broadcastWhen", "broadcastOn", "broadcastAs", "broadcastWith"];
const LISTENERS = /(?:^|\/)Listeners\//;

export const eventRules: readonly Rule[] = [
  {
    on: ["event", "broadcast", ...service("Event", DISPATCHER, "dispatch until")],
    wire: (call, out) => send(call.argument(0), out),
  },
  { on: service("Event", DISPATCHER, "listen"), wire: addListener },
];

export function send(event: Value | undefined, out: Wirer): void {
  emit(out, { as: "event", key: event && mapOptions(event, asKey) });
}

export function wireListeners(type: Decl, out: Wirer): void {
  const { values } = out;
  const { binder } = values;
  if (derivesFrom(binder, type, /^ShouldBroadcast(?:Now)?$/))
    out.at(type, () => listen(out, { as: "event", key: asValue(type) }, methodsNamed(binder, type, FOR_BROADCAST).map(asValue)));
  // A provider lists listeners, and a subscriber may return the names of its own methods.
  const tables = [...(derivesFrom(binder, type, /ServiceProvider$/) ? ["listen"] : []), "subscribe"];
  for (const { holder } of tables.flatMap((name) => settingOf(type, name, values)))
    onBehalfOf(out, holder, () => classTable(holder, values).forEach(([event, code]) => hear(event, code, type, out)));
  if (!LISTENERS.test(type.unit.path) || !isConcrete(type)) return;
  for (const method of publicMembers(type, values).filter(({ name }) => name.startsWith("handle") || name === "__invoke"))
    onBehalfOf(out, method.unit === type.unit ? method : type, () =>
      hear(eventsTakenBy(method, values), asValue(method), type, out),
    );
}

/** The entries of the array that a property holds or a method returns. Its keys are classes, which a record's cannot be. */
export function classTable({ unit, value }: Decl, values: Values): [key: Value, value: Value][] {
  const { form, operand } = unit.form(value);
  const parts = form === Form.record ? unit.list(operand).map((part) => values.at(unit, part)) : [];
  return parts.flatMap((key, index): [Value, Value][] => (index % 2 ? [] : [[key, parts[index + 1]]]));
}

function addListener(call: Call, out: Wirer): void {
  const [first, second] = call.positional;
  const owner = enclosingType(call.unit.site(call.node));
  if (second) return hear(first, second, owner, out);
  // A closure says by its parameter's type what it waits for.
  const closure = first?.kind === "opaque" && first.origin ? first.origin.argument(0) : first;
  if (closure?.kind === "declared" && isFunctionLike(closure.decl))
    hear(eventsTakenBy(closure.decl, out.values), closure, owner, out);
}

function hear(events: Value, given: Value, owner: Decl | undefined, out: Wirer): void {
  const code = flatten(given).flatMap((value) => {
    const own = value.kind === "text" && owner ? methodsNamed(out.values.binder, owner, [value.text]) : [];
    return own.length ? own.map(asValue) : codeIn(value, HANDLES, out);
  });
  for (const event of flatten(events)) {
    const key = event.kind === "text" ? text(event.text.replaceAll("*", GAP)) : asKey(event);
    listen(out, { as: "event", key }, code);
    // A library sends its own events, which no call here shows.
    if (key.kind === "opaque" && key.names.length) out.runs(`event ${key.names[0].replace(/.*\./, "")}`, code);
  }
}

/** An object of a library's class goes by that class. */
function asKey(event: Value): Value {
  return event.kind === "opaque" && event.names.length ? named(event.names[0]) : event;
}

function eventsTakenBy({ unit, parameters }: Decl, values: Values): Value {
  return values.at(unit, parameters[0]?.type ?? 0);
}
